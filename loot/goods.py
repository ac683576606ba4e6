"""Goods are what an item is while nobody carries it: its name, price, numbers and approval.

They hold nothing of its last owner: no quantity, no payment, and no field that refers to a sheet.
"""

import re
from collections.abc import Iterable, Sequence

from accounts.language import current_wording
from campaigns import house_rules
from campaigns.importing import ImportContext, not_allowed
from campaigns.models import Campaign
from campaigns.refusals import Conflict
from characters.equipment import changes as item_changes
from characters.models import ItemStatus
from characters.operations.item_rows import check_size, read_count
from characters.operations.npcs import empty_file
from rules import limits
from rules.core.messages import BadValue, Message, excerpt, in_field
from rules.core.numbers import currency_pattern, normalise, read_money, to_minor
from rules.core.paths import Document
from rules.core.presenter import Presenter
from rules.core.schema import required, validate
from rules.core.wording import Wording
from rules.system import AnyFile, System

# Goods, and how many. With no number the stash gets one piece, and the shop never runs out.
Pieces = tuple[Document, int | None]


def goods_of(system: System, row: Document) -> Document:
    apart = {"quantity", *item_changes.personal_fields(system)}
    described = {key: value for key, value in item_changes.description(system, row).items() if key not in apart}
    return described | {"status": row.get("status", ItemStatus.APPROVED.value)}


def as_money(campaign: Campaign, goods: Document) -> int:
    """The worth of one piece, in minor units, if its name is an amount such as the "$40" of a stat block. Else 0."""
    if not re.search(currency_pattern(campaign.currency), normalise(goods["name"]).lower()):
        return 0
    try:
        return max(to_minor(read_money(goods["name"], campaign.currency)), 0)
    except BadValue:
        return 0


def typed(campaign: Campaign, name: str, cost: str, quantity: str) -> Pieces:
    item = validate(campaign.system.items.schema, {"name": name, "cost": cost.strip() or 0}, campaign.currency)
    with in_field("name"):
        required(item.name)
    count = read_count(quantity, limits.QUANTITY) if quantity.strip() else None
    return goods_of(campaign.system, item.model_dump(mode="json")), count


def from_catalogue(campaign: Campaign, keys: Sequence[str]) -> list[Pieces]:
    """Secret homebrew is not on offer."""
    if not keys:
        raise BadValue(Message("tick at least one"), "gear")
    system, rules, found = campaign.system, public_file(campaign).house_rules, list[Pieces]()
    for key in dict.fromkeys(keys):
        if not (listed := system.catalogue and system.catalogue.new_item(rules, key, current_wording())):
            raise BadValue(Message("The catalogue has no “%(key)s”.", key=excerpt(key)))
        found.append((goods_of(system, listed), None))
    return found


def imported(raw: Document, context: ImportContext) -> Document:
    goods = goods_of(context.system, raw)
    with in_field("name"):
        required(goods["name"])
    if goods["status"] not in (ItemStatus.APPROVED, ItemStatus.PROPOSED):
        raise not_allowed(goods["status"], "status")
    check_size(goods | {"quantity": 1}, "cost")
    return goods


def public_file(campaign: Campaign) -> AnyFile:
    """A blank character under the house rules that players know, against which goods are read and described."""
    rules = house_rules.without_secrets(campaign.system, campaign.house_rules)
    return empty_file(campaign).model_copy(update={"house_rules": validate(campaign.system.house_rules.schema, rules)})


def summaries(file: AnyFile, system: System, listed: Iterable[Document], words: Wording) -> list[str]:
    """Their numbers, as a sheet's equipment shows them."""
    evaluation, page = system.evaluate(file), Presenter(words, {})
    lines = (system.pages.item_line(evaluation, validate(system.items.schema, goods), page) for goods in listed)
    return [line.get("summary", "") for line in lines]


def secret_entries(campaign: Campaign) -> list[Document]:
    return [entry for entry in campaign.house_rules.get(campaign.system.homebrew.path, []) if entry.get("secret")]


def why_secret(campaign: Campaign, goods: Document) -> Message | None:
    """Goods that name secret homebrew, such as a skill, would give it away and would not work for a hero."""
    if not (secrets := secret_entries(campaign)):
        return None
    homebrew, blank = campaign.system.homebrew, empty_file(campaign)
    carrying = blank.model_copy(update={"equipment": [validate(campaign.system.items.schema, goods)]})
    used = homebrew.used_by(carrying) - homebrew.used_by(blank)
    if any(f"{homebrew.path}.{entry['id']}" in used for entry in secrets):
        return Message("“%(item)s” relies on homebrew that is the GM's alone.", item=goods["name"])
    return None


def refuse_secret(campaign: Campaign, goods: Document) -> None:
    if reason := why_secret(campaign, goods):
        raise Conflict(reason)
