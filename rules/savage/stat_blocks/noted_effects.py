"""Makes effects of the armour, Parry or cover in an item's note, for a wearer who has no printed values."""

import re

from rules.core.numbers import DASHES
from rules.core.paths import Document
from rules.savage.sheet.schema import Item

_ARMOR, _PARRY = "(?:armou?r|pancerz|armadura)", "(?:parry|obrona|aparar)"
_COVER = "(?:cover(?: against ranged attacks)?|osłona przed atakami dystansowymi|cobertura contra ataques à distância)"
_NAMED = {
    "armor": re.compile(rf"{_ARMOR}:? \+?([0-9]{{1,2}})|\+([0-9]{{1,2}}) {_ARMOR}", re.I),
    "cover-against": re.compile(rf"{_COVER}:? (-[0-9])|(-[0-9]) cover", re.I),
    "parry": re.compile(rf"{_PARRY}:? ([-+][0-9])|([-+][0-9]) {_PARRY}", re.I),
}
_BARE = re.compile(r"\+[0-9]{1,2}")
_SHIELD = re.compile(r"shield|buckler|tarcz|puklerz|escudo|broquel", re.I)
_WORN = re.compile(
    r"armou?r|leather|\bhides?\b|mail|chain|plate|cors[el]+t|cuirass|kevlar|flak|vest|jacket|coat|shirt|suit|robe"
    r"|pancerz|zbroj|skór|kolczug|kirys|napierśnik|kamizel|kurtk|płaszcz|kombinezon"
    r"|armadura|couro|couraça|malha|placas|peitoral|corselete|colete|jaqueta|casaco|traje",
    re.I,
)
_OTHER_PART = re.compile(
    r"\b(?:helm|head\b|coif|arms\b|legs\b|leggings|bracer|greave|hełm|kask|głow|nogawic|elmo|capacete|cabeça)", re.I
)
_TORSO = re.compile(r"tors|tułów|tronco", re.I)


def noted_effects(item: Item) -> Document:
    """The fields that change. What is not sure to be one of those stays a note."""
    effects, rest = dict[str, int](), list[str]()
    for part in item.note.split(", "):
        target, amount = _bonus_in(part.translate(DASHES).strip(), item)
        if target and target not in effects and (target != "armor" or _covers_torso(item)):
            effects[target] = amount
        else:
            rest.append(part)
    if item.effects or not effects:
        return {}
    return {"effects": [{"target": each, "add": effects[each]} for each in sorted(effects)], "note": ", ".join(rest)}


def _bonus_in(text: str, item: Item) -> tuple[str, int]:
    """A number alone is a shield's Parry, or the armour of what is worn."""
    for target, pattern in _NAMED.items():
        if found := pattern.fullmatch(text):
            return target, int(found[1] or found[2])
    if _BARE.fullmatch(text):
        for target, names in (("parry", _SHIELD), ("armor", _WORN)):
            if names.search(item.name):
                return target, int(text)
    return "", 0


def _covers_torso(item: Item) -> bool:
    """Only that armour counts in Toughness."""
    said = f"{item.name} {item.note}"
    return not item.damage and bool(_TORSO.search(said) or not _OTHER_PART.search(said))
