"""What the apps read from the catalogue: names for search, and gear to copy onto a sheet."""

from collections.abc import Iterator

from rules.core.messages import Sayable
from rules.core.paths import Document
from rules.core.schema import validate
from rules.core.wording import Wording
from rules.savage.catalogue.entries import Entry
from rules.savage.house_rules import Rules
from rules.savage.sheet.schema import File, Item


def catalogue_names(house_rules: Rules) -> Iterator[tuple[str, Sayable]]:
    catalogue = house_rules.catalogue()
    for kind in ("skill", "edge", "hindrance", "race", "power", "arcana"):
        yield from ((entry.key, entry.label) for entry in catalogue.all(kind))


def new_item(house_rules: Rules, key: str, words: Wording) -> Document | None:
    """The fields of an item copied from the catalogue. None if the entry is unknown, banned or deleted."""
    return next((_bought(entry, words) for entry in house_rules.catalogue().offered("gear") if entry.key == key), None)


def book_items(house_rules: Rules, words: Wording) -> dict[str, Document]:
    return {entry.key: _bought(entry, words) for entry in house_rules.published.all("gear")}


def homebrew_gear(house_rules: Rules, words: Wording) -> File:
    gear = [entry for entry in house_rules.homebrew if entry.kind == "gear" and not entry.deleted]
    items = [validate(Item, _bought(entry, words)) for entry in gear]
    return File(system="savage", house_rules=house_rules, equipment=items)


def _bought(entry: Entry, words: Wording) -> Document:
    return entry.as_item(words) | when_bought(entry)


def when_bought(gear: Entry | Item) -> Document:
    """Armour and shields are put on at once. A weapon's effects wait until it is taken in hand."""
    return {"equipped": not gear.damage}
