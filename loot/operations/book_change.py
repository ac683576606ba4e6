"""The shop and the stash follow a campaign into another edition."""

from collections import defaultdict
from collections.abc import Iterator

from accounts.language import all_wordings, current_wording
from campaigns.acts import Act
from campaigns.live.topics import LOOT
from campaigns.models import Campaign, Member
from characters.operations.npcs import empty_file
from loot.access import lots_for, shop_changes_for
from loot.events import ShopChanged
from loot.goods import goods_of
from rules.core.character_file import HouseRules
from rules.core.paths import Document
from rules.core.schema import as_document, validate


def follow_book(act: Act, old_rules: HouseRules) -> None:
    campaign, lots = act.campaign, list(lots_for(act.member))
    pairs, former_names = list(_in_both_books(campaign, old_rules)), _former_names(act.member)
    for lot, converted in zip(lots, _converted(campaign, old_rules, [lot.goods for lot in lots]), strict=True):
        goods = goods_of(campaign.system, lot.goods)
        changed = _successor(goods, former_names[lot.id], pairs) or converted
        if changed != goods:
            lot.save_changes(goods=changed)
    act.touched.add(LOOT)


def _in_both_books(campaign: Campaign, old_rules: HouseRules) -> Iterator[tuple[Document, Document]]:
    """Each item as the old book has it and as the new one does, in each language that it may have been picked in."""
    system, rules = campaign.system, campaign.rules
    if system.catalogue:
        for words in all_wordings():
            old, new = system.catalogue.book_items(old_rules, words), system.catalogue.book_items(rules, words)
            yield from ((goods_of(system, old[key]), goods_of(system, new[key])) for key in old if key in new)


def _former_names(gm: Member) -> defaultdict[str, set[str]]:
    """By the ids of the shop's lots."""
    found = defaultdict(set)
    for event in shop_changes_for(gm):
        if before := event.payload_as(ShopChanged).before:
            found[before.id].add(before.goods["name"])
    return found


def _successor(goods: Document, former_names: set[str], pairs: list[tuple[Document, Document]]) -> Document | None:
    """Goods keep no key, so a book's item is known by its numbers and a name that it has had.

    A name or a price that the GM has set stays.
    """
    for old, new in pairs:
        own = {key: goods[key] for key in ("name", "cost") if goods[key] != old[key]}
        if goods == old | own and ("name" not in own or former_names & {old["name"], new["name"]}):
            return new | own
    return None


def _converted(campaign: Campaign, old_rules: HouseRules, listed: list[Document]) -> list[Document]:
    """As they would arrive with a character: with their own numbers, and the new book's skills."""
    system = campaign.system
    equipment = [validate(system.items.schema, goods) for goods in listed]
    carrier = empty_file(campaign).model_copy(update={"house_rules": old_rules, "equipment": equipment})
    arrived = system.sheet.converted(carrier, campaign.rules, current_wording()).file
    return [goods_of(system, as_document(item)) for item in arrived.equipment]
