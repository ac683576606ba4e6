"""Reads gear. A weapon gets its numbers, but armour and shields get no effects: the printed values include them."""

import re
from collections.abc import Iterable, Iterator

from rules.core.paths import Document
from rules.savage.stat_blocks import words
from rules.savage.stat_blocks.draft import Draft
from rules.savage.stat_blocks.layout.markup import PLACEHOLDER
from rules.savage.stat_blocks.layout.sections import Section
from rules.savage.stat_blocks.parts.lists import DESCRIPTION, items_of, name_and_detail
from rules.savage.stat_blocks.text import Text, joined
from rules.savage.weapon_text import attacks_in, damage_starts_at, numbers_in, unread_damage

_QUANTITY = re.compile(r"^\(?([1-9]\d{0,5}) ?[x×]\)? | \(?[x×] ?([1-9]\d{0,5})\)?$")
_REMARK = re.compile(r"(?:[a-z]+ed (?:on|in|at|by|with|from|to)|not|with|in|on|which|that) ")
_SHOT = re.compile(
    r"\b(?:(?:long|short|cross)?bow|sling|pistol\w*|rifle|shotgun"
    r"|re[vw][oó]l[vw]er|arco|besta|funda|łuk|kusza|proca|karabin)\b",
    re.I,
)
_THROWN = re.compile(r"throw|javelin|shuriken|grenade|arremess|azagaia|granad|granat|oszczep|do rzucania", re.I)
_TWO_HANDS = re.compile(r"\b(?:(?:two|2)[ -]hand(?:s|ed)|(?:duas|2) mãos|dwuręczn\w+)\b", re.I)
_ONLY_TWO_HANDS = re.compile(rf"(?:broń |arma de )?{_TWO_HANDS.pattern}", re.I)
_LAUNCHED = re.compile(r"thrower|launcher|lança|granatnik", re.I)


def read_gear(section: Section, draft: Draft) -> None:
    """Of gear that is described in sentences, only the weapons' numbers are understood."""
    prose: list[Text] = []
    for item in _rejoined(items_of(section.entries, draft, is_column=section.is_column)):
        name, detail = name_and_detail(item)
        if _is_prose(name) or (words.LABELS.exact(name.partition("/")[0]) and _is_prose(detail)):
            prose.append(item)
        else:
            _read_item(item, draft)
    text = joined(prose, ". ")
    for attack in attacks_in(text):
        weapon = attack.name or section.label.strip(" :")
        row = attack.numbers | {"name": weapon, "skill": _skill_by_name(weapon, attack.numbers, draft)}
        draft.add("equipment", row, text.cut(attack.start, attack.end))
    if prose:
        draft.keep_in_notes(joined((section.label, section.text)))


def _is_prose(name: str) -> bool:
    return len(name.partition("(")[0].split()) > 8 or bool(words.VERB.search(name.partition("(")[0]))


def _rejoined(items: Iterable[Text]) -> Iterator[Text]:
    """Joins items that a comma split wrongly, as in "Axe, Great", "Axe, Str+d10" or "axe, tucked in a boot"."""
    parts: list[Text] = []
    for item in items:
        name = words.DIE.sub("", name_and_detail(item)[0])
        is_qualifier = words.QUALIFIERS.exact(name) and parts and parts[-1][-1] != ")"
        numbers, is_all = numbers_in(item)
        is_fact = (numbers and is_all) or (words.WEAPON_FACT.match(item) and damage_starts_at(item) in (None, 0))
        if parts and not (is_qualifier or is_fact or _REMARK.match(item)):
            yield joined(parts, ", ")
            parts = []
        parts.append(item)
    if parts:
        yield joined(parts, ", ")


def _read_item(item: Text, draft: Draft) -> None:
    row: Document = {}
    # The numbers in a description are not the weapon's, unless it has no others.
    described = DESCRIPTION.search(item)
    end = described.start() if described and damage_starts_at(item[: described.start()]) else len(item)
    counted = _QUANTITY.search(item, 0, end)
    name, detail = name_and_detail(item.cut(0, end).rewritten(_QUANTITY, ""))
    if counted := counted or _QUANTITY.search(name):
        row["quantity"], name = int(counted[1] or counted[2]), name.rewritten(_QUANTITY, "")
    if start := damage_starts_at(name) or _first_fact(name):
        name, detail = name.cut(0, start).trimmed(" ,"), joined((name.cut(start), detail), ", ")
    remarks = []
    for part in filter(None, detail.pieces_outside_brackets(r";|,(?!\d)")):
        numbers, is_all = numbers_in(part)
        if "damage" in row and (skill := draft.lexicon.find("skill", part)) and not skill.has_subject:
            numbers, is_all = {"skill": skill.key}, True
        elif "damage" in row and _ONLY_TWO_HANDS.fullmatch(part):
            numbers, is_all = {"two_handed": True}, True
        if not is_all or numbers.keys() & row.keys():
            remarks.append(part)
        row = numbers | row
    if "damage" in row:
        row.setdefault("skill", _skill_by_name(name, row, draft))
        if _TWO_HANDS.search(item):
            row["two_handed"] = True
        row["may_be_natural"] = PLACEHOLDER not in name
        # Some tools print the die that it is used with.
        if (die := words.DIE.search(name)) and die.start() and die.end() == len(name):
            name, remarks = name.cut(0, die.start()).trimmed(), [name.part(die), *remarks]
    note = joined((*remarks, item.cut(end).trimmed(" :-–—")), ", ")
    if words.UNARMED.exact(name) and row.get("damage") == "Str":
        draft.mark_read(item)
        return
    row |= {"name": name, "note": draft.short_or_noted(note, item)}
    if draft.add("equipment", row, item) and "damage" not in row:
        for start, end in unread_damage(item):
            draft.mark_unread(item.cut(start, end))
            draft.keep_in_notes(item)


def _first_fact(name: str) -> int | None:
    return next((comma.end() for comma in re.finditer(", ", name) if words.WEAPON_FACT.match(name, comma.end())), None)


def _skill_by_name(name: str, row: Document, draft: Draft) -> str:
    """The skill that a weapon's name suggests. Empty where its range and damage already imply the right one."""
    if "range" in row and "shots" not in row and _THROWN.search(name) and not _LAUNCHED.search(name):
        return draft.lexicon.house_rules.edition.throwing_skill
    is_odd = row["damage"].startswith("Str") == ("range" in row)
    return "shooting" if is_odd and _SHOT.search(name) else ""
