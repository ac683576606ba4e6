"""The GM's hand in the stash: loot that is typed, picked or found on an NPC, and whatever the party loses."""

from collections.abc import Sequence

from campaigns.access import require_gm
from campaigns.acts import Act, operation
from campaigns.models import Event
from campaigns.refusals import Conflict
from characters import files
from characters.access import npc_access
from characters.models import Character
from characters.operations import money
from characters.operations.item_rows import row_of
from loot import goods
from loot.events import NpcLooted
from loot.models import Place
from loot.operations import carrying, lots
from loot.operations.stash import amount_held, change_stash
from rules.core.messages import BadValue, Message, in_field
from rules.core.schema import whole_number

_MOST_FIGURES = 999


@operation
def drop_typed(act: Act, name: str, cost: str, quantity: str) -> None:
    require_gm(act.member)
    _drop(act, [goods.typed(act.campaign, name, cost, quantity)])


@operation
def drop_from_catalogue(act: Act, keys: Sequence[str]) -> None:
    require_gm(act.member)
    _drop(act, goods.from_catalogue(act.campaign, keys))


def _drop(act: Act, pieces: Sequence[goods.Pieces]) -> None:
    for each, count in pieces:
        change_stash(act, "dropped", count or 1, each)


@operation
def drop_money(act: Act, amount: str) -> None:
    require_gm(act.member)
    change_stash(act, "dropped", money.positive_amount(amount, act.campaign.currency))


@operation
def remove_money(act: Act, amount: str) -> None:
    require_gm(act.member)
    change_stash(act, "removed", -amount_held(act, amount))


@operation
def remove_item(act: Act, lot_id: str, quantity: str) -> None:
    require_gm(act.member)
    lot = lots.lot_of(act, Place.STASH, lot_id)
    change_stash(act, "removed", -lots.count_from(lot, quantity), lot.goods)


def is_group(npc: Character) -> bool:
    return npc.campaign.system.combat.is_group(files.evaluate(npc))


def lootings_of(npc: Character) -> list[NpcLooted]:
    return [event.payload_as(NpcLooted) for event in Event.objects.filter(subject=npc.id, kind=NpcLooted.kind)]


@operation
def loot_npc(
    act: Act, npc_id: str, item_ids: Sequence[str], figures: str, amount: str, combatant_id: str, seen: str
) -> None:
    """One NPC loses what is taken. A group's sheet serves other groups too, so each figure gives a copy.

    `seen` is how many lootings the GM was told of, so that two tabs or two GMs do not drop the same things twice.
    """
    access = npc_access(act.member, npc_id)
    npc, keeps_items = access.character, is_group(access.character)
    if seen != str(len(lootings_of(npc))):
        raise Conflict(Message("This NPC has been looted since you opened this. Look again."))
    with in_field("figures"):
        count = whole_number(figures, 1, _MOST_FIGURES) if keeps_items else 1
    coins = money.read_amount(amount.strip() or "0", act.campaign.currency, "amount")
    if not (item_ids or coins):
        raise BadValue(Message("tick an item or type an amount"), "amount")
    found: list[goods.Pieces] = []
    for row in [row_of(npc, each) for each in dict.fromkeys(item_ids)]:
        if keeps_items:
            found.append((carrying.loose_goods(access, row), row["quantity"] * count))
        else:
            found.append(carrying.part_with(act, access, row, str(row["quantity"]), "stashed"))
    act.record(NpcLooted(figures=count, combatant=combatant_id), subject=npc.id, only_for=[])
    _drop(act, [(each, pieces) for each, pieces in found if not goods.as_money(act.campaign, each)])
    coins += sum(goods.as_money(act.campaign, each) * (pieces or 1) for each, pieces in found)
    if coins:
        change_stash(act, "dropped", coins)


def undo_looting(act: Act, event: Event) -> None:
    looted, npc = event.payload_as(NpcLooted), npc_access(act.member, event.subject).character
    act.record(looted.model_copy(update={"figures": -looted.figures}), subject=npc.id, only_for=[])
