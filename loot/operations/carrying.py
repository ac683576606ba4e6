"""The character's side of a deal: pieces leave a sheet as goods, and goods arrive on one."""

from campaigns.acts import Act
from campaigns.refusals import Conflict
from characters import files
from characters.access import CharacterAccess
from characters.equipment import changes as item_changes
from characters.equipment import payments
from characters.events.equipment import ItemAction
from characters.models import Character, ItemStatus
from characters.operations import gifts, trading
from characters.operations.item_rows import check_size, next_position, replace_row
from loot.goods import goods_of, refuse_secret
from rules.core.messages import Message
from rules.core.paths import Document
from rules.core.schema import as_document, validate
from rules.ids import new_id
from rules.system import System


def why_held_back(access: CharacterAccess, row: Document) -> Message | None:
    """Goods have no place for the consequence of insisting, so not even a GM can pass such an item on here."""
    if row["status"] != ItemStatus.APPROVED:
        return Message("Only an approved item can be sold or given away.")
    return trading.why_not_transferable(access, row)


def loose_goods(access: CharacterAccess, row: Document) -> Document:
    if reason := why_held_back(access, row):
        raise Conflict(reason)
    return goods_of(access.member.campaign.system, gifts.without_personal_fields(access, row))


def part_with(
    act: Act, access: CharacterAccess, row: Document, quantity: str, what: ItemAction
) -> tuple[Document, int]:
    goods = loose_goods(access, row)
    count, kept = trading.take_pieces(access, row, quantity)
    replace_row(act, access.character, row, kept, what, count=count)
    return goods, count


def receive(act: Act, hero: Character, goods: Document, count: int, what: ItemAction, *, paid: int = 0) -> None:
    """The pieces join a row of the same item. Only `paid` can ever be refunded for them, whatever their price."""
    system = act.campaign.system
    refuse_secret(act.campaign, goods)
    before = next((row for row in files.item_rows(hero) if _can_join(system, row, goods)), None)
    if what == "bought":
        goods = {**goods, **system.items.when_bought(validate(system.items.schema, goods))}
    after = payments.with_more(before or _empty_row(system, hero, goods), count, paid)
    check_size(after, "quantity")
    replace_row(act, hero, before, after, what, count=count)


def _can_join(system: System, row: Document, goods: Document) -> bool:
    is_tied = any(rule.reviewed and row.get(field) for field, rule in item_changes.personal_fields(system).items())
    is_plain = row["status"] == ItemStatus.APPROVED and not (is_tied or row["unsettled"] or row["approved_as"])
    return is_plain and row["name"] == goods["name"] and goods_of(system, row) == goods_of(system, goods)


def _empty_row(system: System, hero: Character, goods: Document) -> Document:
    row = as_document(validate(system.items.schema, goods | {"id": new_id(), "quantity": 0}))
    return payments.as_new(row | {"position": next_position(hero), "was_owned": True, "approved_as": {}})
