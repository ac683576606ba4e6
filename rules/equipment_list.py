"""Reads a list of equipment as people type it, or as they paste it from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits, numbers
from rules.character_file import Item
from rules.messages import BadValue, Message, excerpt
from rules.schema import clean_text, required, validate

_HEADINGS = {
    "name": "name|item|items|equipment|gear|nazwa|przedmiot|rzecz|ekwipunek|sprzęt|nome|equipamento|objeto",
    "quantity": "quantity|qty|count|amount|ilość|ilosc|liczba|szt|sztuk|quantidade|qtd|qtde|quant",
    "cost": "cost|price|unit price|each|cena|cena jednostkowa|koszt|preço|preco|preço unitário|custo|valor",
}
_TOTAL = re.compile(r"(?:sum|total|subtotal|razem|suma|łącznie|soma)\b[\s:=-]*(?:\S{0,3}\s?\d.*)?", re.I)
_BULLET = re.compile(r"^(?:[-*•·▪◦>+]\s*(?:\[[ xX]?\]\s*)?|\d{1,3}[.)]\s+)")
_PIECES = r"(?:szt\.?|sztuki?|pcs\.?|un\.?|unid\.?|unidades?)"
# In "10 m liny" the number is a measure, not a count.
_MEASURES = r"(?:[cmk]?m|metr\w*|meters?|k?g|m?l|litr\w*|lit[er]+s?|ft|feet|foot|lbs?|oz|mah|v|w)\b"
_LEADING_COUNT = re.compile(
    rf"^(?:(\d{{1,7}}) ?(?:[x×*](?=\s)|×|{_PIECES}(?=\s)) ?|(\d{{1,7}})x(?=[^\W\d])|(\d{{1,3}}) (?!{_MEASURES})(?=\D))",
    re.I,
)
_TRAILING_COUNT = re.compile(rf"[ (]+(?:[x×] ?(\d{{1,7}})|(\d{{1,7}}) ?(?:[x×]|{_PIECES}))\)?$", re.I)
_NUMBER = r"(?:\d{1,3}(?:[ .,]\d{3})+|\d+)(?:[.,](?:\d{1,2}|-))?"
_EACH = r"(?: ?(?:each|ea\.?|cada|za sztukę|za szt\.?|/ ?szt\.?))?"
_SEPARATORS = " -–—:=,;@"


class PastedLine(NamedTuple):
    """An item, or the reason why its line could not be read."""

    number: int
    text: str
    item: Item | None
    fault: Message | None


def read_equipment_list(text: str, currency: str = "") -> list[PastedLine]:
    if len(text.encode(errors="replace")) > limits.PASTE_BYTES:
        raise BadValue(Message("the text is longer than %(limit)s KB", limit=limits.PASTE_BYTES // limits.KB))
    read: list[PastedLine] = []
    for number, line, fields in _rows(clean_text(text.replace("\t", "\t "), limits.PASTE_BYTES * 2), currency):
        if len(read) == limits.ITEMS:
            raise BadValue(Message("too many rows: the limit is %(limit)s", limit=limits.ITEMS))
        try:
            item = validate(Item, {key: value for key, value in fields.items() if value}, currency)
            required(item.name)
        except BadValue as fault:
            read.append(PastedLine(number, excerpt(line), None, fault.message))
        else:
            read.append(PastedLine(number, excerpt(line), item, None))
    return read


def _rows(text: str, currency: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    lines = text.split("\n")
    columns: list[str | None] = []
    for number, line in enumerate(lines, 1):
        if len(line) > 5 * limits.NAME_LENGTH:
            yield number, line, {"name": line}
            continue
        cells = _cells(line, currency, has_headings=len(columns) > 1)
        filled = [cell for cell in cells if cell]
        if not re.search(r"\w", line) or _TOTAL.fullmatch(" ".join(filled)):
            continue
        headings = [_heading(cell) for cell in cells]
        if "name" in headings and not any(_is_amount(cell, currency) for cell in filled):
            columns = headings
        elif len(cells) > 1 and len(columns) > 1:
            yield number, line, {key: cell for key, cell in zip(columns, cells, strict=False) if key}
        elif len(filled) > 1:
            yield number, line, _by_content(filled, currency)
        elif not filled[0].endswith(":"):
            # A single line is a whole list: "knife, rope, 2x torch".
            for phrase in re.split(r"[,;] (?![^()]*\))", filled[0]) if len(lines) == 1 else filled:
                yield number, phrase, _from_phrase(phrase, currency)


def _cells(line: str, currency: str, has_headings: bool) -> list[str]:
    """Commas and semicolons part columns only when what they part looks like columns."""
    for separator in "\t|;,":
        cells = [" ".join(cell.split()) for cell in next(csv.reader([line], delimiter=separator), [""])]
        rest = [cell for cell in cells[1:] if cell]
        are_headings = sum(_heading(cell) is not None for cell in cells) > 1
        are_numbers = all(_is_amount(cell, currency) for cell in rest)
        # In "lina - 12,50" the comma is a decimal mark.
        is_decimal = separator == "," and re.search(r"(?:^|[^,\d])\d+,\d", line) and not has_headings
        is_table = separator in "\t|" or has_headings or are_headings or are_numbers
        if len(cells) > 1 and is_table and not is_decimal:
            return cells
    return [" ".join(line.split())]


def _heading(cell: str) -> str | None:
    word = re.sub(r"\s*[(\[].*|[.:]$", "", cell).lower()
    return next((key for key, words in _HEADINGS.items() if word in words.split("|")), None)


def _is_amount(cell: str, currency: str) -> bool:
    try:
        numbers.read_money(cell, currency)
    except BadValue:
        return False
    return True


def _by_content(cells: list[str], currency: str) -> dict[str, str]:
    """Columns without headings: a number before the name, or the first of two after it, is the count."""
    cells = [re.sub(rf"^(\d+) ?(?:[x×]|{_PIECES})$", r"\1", cell) for cell in cells]
    texts = [cell for cell in cells if not _is_amount(cell, currency)]
    amounts = [cell for cell in cells if cell not in texts]
    fields = _from_phrase(", ".join(texts), currency)
    if amounts and amounts[0].isdigit() and (len(amounts) > 1 or cells[0] == amounts[0]):
        fields["quantity"] = amounts.pop(0)
    if amounts:
        fields["cost"] = amounts[0]
    return fields


def _from_phrase(phrase: str, currency: str) -> dict[str, str]:
    name, quantity = _take(_TRAILING_COUNT, _BULLET.sub("", phrase))
    name, cost = _take(_price_pattern(currency), name)
    if not quantity:
        name, quantity = _take(_TRAILING_COUNT, name)
    if not quantity:
        name, quantity = _take(_LEADING_COUNT, name)
    return {"name": name, "quantity": quantity, "cost": cost}


def _price_pattern(currency: str) -> re.Pattern[str]:
    """A bare number ends many names (Colt 1911), so a price needs a currency, a separator or decimals."""
    unit = numbers.currency_pattern(currency)
    marked = rf"(?:{unit} ?{_NUMBER}|{_NUMBER} ?{unit}\.?)"
    return re.compile(
        rf"(?:(?: (?:po|za|por|for|at))?[ (:=–—-]+({marked})|(?: [-–—]|[:=@]|[,;] ) ?({_NUMBER})| (\d+,\d\d))"
        rf"{_EACH}\)?\.?$",
        re.I,
    )


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    """Cuts the pattern out of the text, and gives the rest and what it caught."""
    if not (match := pattern.search(text)):
        return text, ""
    rest = text[: match.start()] + text[match.end() :]
    return rest.strip(_SEPARATORS), next(group for group in match.groups() if group)
