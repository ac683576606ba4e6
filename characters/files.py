"""Assembles a character's rows into the character file, which is all that the rules ever see."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet, Sum

from campaigns import house_rules
from characters.models import Character, Item, LedgerEntry
from rules.evaluation import Evaluation, Problem
from rules.numbers import to_major
from rules.paths import Document, without_secrets
from rules.system import AnyFile

_ITEM_COLUMNS = ("id", "position", "name", "quantity", "cost", "paid", "was_owned", "status", "bad_karma")


def item_rows(character: Character) -> list[Document]:
    return _rows(Item.objects.filter(character=character), *_ITEM_COLUMNS)


def item_rows_of_each(characters: Iterable[Character]) -> dict[str, list[Document]]:
    rows = defaultdict(list)
    for row in _rows(Item.objects.filter(character__in=characters), "character", *_ITEM_COLUMNS):
        rows[row.pop("character")].append(row)
    return rows


def _rows(items: QuerySet[Item], *columns: str) -> list[Document]:
    """As in the file, a row's cost is in major units."""
    return [row.pop("details") | row | {"cost": to_major(row["cost"])} for row in items.values(*columns, "details")]


def item_from(character: Character, row: Document) -> Item:
    columns = {key: row[key] for key in _ITEM_COLUMNS} | {"cost": round(row["cost"] * 100)}
    return Item(character=character, details={key: row[key] for key in row.keys() - columns.keys()}, **columns)


def balance(character: Character) -> int | None:
    if not character.has_ledger:
        return None
    return int(LedgerEntry.objects.filter(character=character).aggregate(sum=Sum("amount", default=0))["sum"])


def balance_of_each(characters: Iterable[Character]) -> dict[str, int]:
    sums = LedgerEntry.objects.filter(character__in=characters).values_list("character").annotate(Sum("amount"))
    return {character_id: int(total) for character_id, total in sums}


def rules_in_force(character: Character) -> Document:
    return house_rules.in_force(character.campaign, character.owner.house_rules, character.house_rules)


def assemble(character: Character, items: Sequence[Document] = (), purse: int | None = None, **more: Any) -> AnyFile:
    """The secrets text and the GM's notes are no part of it, and nor are the sheet's secret fields unless given."""
    campaign = character.campaign
    return campaign.system.file_schema.model_validate(
        {
            "system": campaign.system_key,
            "name": character.name,
            "player": character.owner.name,
            "campaign": campaign.name,
            "house_rules": rules_in_force(character),
            "kind": character.kind,
            "sheet": without_secrets(character.sheet, campaign.system.sheet_paths),
            "equipment": items,
            "purse": None if purse is None else to_major(purse),
            **more,
        }
    )


def evaluate(character: Character, **more: Any) -> Evaluation:
    return character.campaign.system.evaluate(assemble(character, item_rows(character), **more))


def evaluate_each(characters: Sequence[Character]) -> dict[str, Evaluation]:
    items = item_rows_of_each(characters)
    return {each.id: each.campaign.system.evaluate(assemble(each, items[each.id])) for each in characters}


def is_waived(character: Character, problem: Problem) -> bool:
    return [problem.code, problem.path] in character.waivers


def standing_errors(character: Character, evaluation: Evaluation) -> list[Problem]:
    return [problem for problem in evaluation.errors if not is_waived(character, problem)]
