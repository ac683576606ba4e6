"""Finds a weapon's numbers in the words of a stat block, such as "Str+d6, AP 2"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.core.messages import BadValue
from rules.core.numbers import DASHES
from rules.core.paths import Document
from rules.savage.damage import read_damage

_DIE = r"[dkDK](?:4|6|8|10|12|20)(?!\d)"
# "Strength +2 steps" raises a die, and is no damage.
_DIE_STEPS = r" (?i:steps?|die (?:steps?|types?)|stopień|stopnie?|passos?)\b"
_TERM = rf"(?:\d{{0,2}}{_DIE}|\d{{1,2}}(?![\d\"”]|{_DIE_STEPS}))"
_MORE = rf"(?: ?\+ ?{_TERM}|-{_TERM}){{0,4}}"
_STRENGTH = r"(?:(?i:strength|str|siła|sila|sił|si|força|forca)|For|FOR|ST|S|F)\b\.?"
_OTHER_ATTRIBUTE = (
    r"(?i:agi(?:lity|lidade)?|zr(?:ęczność)?|sma(?:rts)?|spr(?:yt)?|ast(?:úcia)?"
    r"|spi(?:rit)?|duch|esp(?:írito)?|[vw]ig(?:or)?)"
)
_DAMAGE_WORD = r"(?i:damage|dmg|dam|danos?|obrażenia|obrażeń|obr)\b\.?"
_DICE = rf"(?:[1-9]-)?\d{{0,2}}{_DIE}{_MORE}(?:/\d{_DIE}{_MORE}){{0,2}}"
_ENDS = r"(?= ?(?:$|[,;.()]))"

# "Smarts+2" is a range and "Vigor+2" a roll, so another attribute needs a die.
_WITH_ATTRIBUTE = re.compile(
    rf"(?<!\w)(?:(?:{_STRENGTH}|for)(?: ?\({_DIE}\))? ?(?=\+)|(?P<other>{_OTHER_ATTRIBUTE})\.? ?(?=\+ ?\d?{_DIE}))"
    rf"(?P<dice>{_MORE}(?:/{_DIE})?)(?<=\d)(?![dk]\d)"
)
_STRENGTH_LAST = re.compile(rf"(?<![\w+])(?P<die>1?{_DIE}) ?\+ ?{_STRENGTH}(?P<dice>{_MORE})")
_STRENGTH_ALONE = re.compile(rf"(?:^\(?|{_DAMAGE_WORD}:? ){_STRENGTH}(?P<dice>(?: ?- ?\d)?)(?:{_ENDS}| {_DAMAGE_WORD})")
# Dice count only where they stand alone or beside a word for damage, since "2d6 rounds" is no attack.
_PLAIN_DICE = [
    re.compile(rf"{_DAMAGE_WORD}:? (?:of |is |de )?(?P<dice>{_DICE})"),
    re.compile(rf"(?<![\w+/-])(?<!\+ )(?P<dice>{_DICE}) (?:\w{{1,14}} ){{0,3}}{_DAMAGE_WORD}"),
    re.compile(rf"(?:^|\(|[,;] |/\d\d )(?!{_DIE}(?! ?\+))(?P<dice>{_DICE})(?:{_ENDS}|(?= (?:AP|PA|PP|RoF|ROF|\d+/)))"),
]
_STEP = r"\d{1,5}[\"”]?"
_RANGE = re.compile(
    rf"(?:(?:range|rng|alcance|dist[aâ]ncia|zasięg)\.?:? )?(?<![\d/])({_STEP} ?/ ?{_STEP} ?/ ?{_STEP})(?![\ddk/])", re.I
)
_AP_LETTERS, _AP_WORDS = "AP|PA|PP", "armou?r[ -]piercing|przebicie|ap"
_HEAVY_WORDS = "heavy weapon|arma pesada|bro[ńn] ci[ęe][żz]ka|ci[ęe][żz]ka bro[ńn]"
_TYPED_AP = re.compile(rf"[ ,]+(?:{_AP_LETTERS}|{_AP_WORDS}):? ?([0-9]{{1,3}})(?=[ ,]|$)", re.I)
_TYPED_HEAVY = re.compile(rf"[ ,]+(?:HW|{_HEAVY_WORDS})(?=[ ,]|$)", re.I)
_NUMBERS = {
    "range": _RANGE,
    "ap": re.compile(rf"\b(?:{_AP_LETTERS}|(?i:{_AP_WORDS}))[:.]? ?[-+]?(\d{{1,3}})\b|(?<![\w+])(\d{{1,2}}) ?AP\b"),
    "shots": re.compile(r"\b(?:shots|tiros|strzały|strzałów|magazynek):? ?(\d{1,3})\b|\b(\d{1,3}) shots\b", re.I),
    "rof": re.compile(r"\b(?:rof|cdt|rate of fire|szybkostrzelność|cadência(?: de tiro)?):? ?(\d{1,2})\b(?!-)", re.I),
}
_BURSTS = {
    "three-round": re.compile(r"\b(?:3rb|(?:three|3)[ -]round burst|krótka seria|rajada de três tiros)\b", re.I),
    "double-tap": re.compile(r"\b(?:semi[ -]?auto(?:matic|mática)?|double[ -]tap|dublet|tiro duplo)\b", re.I),
}
_HEAVY = re.compile(rf"\b(?:HW|(?i:{_HEAVY_WORDS}))\b")
_MIN_STRENGTH = re.compile(
    r"\b(?:min(?:imum|imalna)?\.? (?:str(?:ength)?|siła)|for(?:ça)? m[ií]n(?:ima)?)\.?:? [dk](4|6|8|10|12)\b", re.I
)
_FILLER = re.compile(rf"{_DAMAGE_WORD}|(?i:range:? melee)|[ :.]")
_LIKE_DAMAGE = re.compile(
    rf"(?<!\w){_STRENGTH} ?\+ ?\w++(?!{_DIE_STEPS})|{_DAMAGE_WORD}:? \d*[dk]\d+|^\d[dk]\d+(?=[,;.]|$)"
)

_BRACKET = re.compile(r"\([^()]{1,200}\)")
_NUMBERS_WRITTEN = re.compile(rf"{_BRACKET.pattern}|\S+")
# A weapon's name in a sentence follows a verb such as these. Or else it stands between the next two patterns.
_CARRIED = re.compile(
    r"\b(?:carry|carries|wields?|swings?|armed with|carregam?|empunham?|nos[iz]ą?) (?:an? |uma? )?"
    r"([\w-]+(?: [\w-]+){0,2})(?= ?(?:[,;.(]|$))"
)
_AFTER_NAME = re.compile(
    rf"(?:[ ,:(-]|\b(?:which|that|for|do(?:es|ing)?|deals?|dealing|causes?|causing|inflicts?|que|causam?|zadaj\w+)\b"
    rf"|{_DAMAGE_WORD}|{_RANGE.pattern}|(?i:range))*+$"
)
_BEFORE_NAME = re.compile(
    r".*(?:[,;:.)]|\b(?:an?|the|with|or|and|its|his|her|their|is|are|has|have|uses?"
    r"|uma?|com|ou|e|usam?|mają?|lub|albo|i)\b) ?",
    re.I,
)
_LOOKBEHIND = 180


class Attack(NamedTuple):
    # Taken from the words before its numbers, and so may be empty.
    name: str
    # The fields of `Gear`.
    numbers: Document
    # Where in the text its numbers stand.
    start: int
    end: int


def _damage(text: str) -> tuple[str, re.Match[str]] | None:
    """The first damage in the text, written for `read_damage`, and the match that it came from."""
    if found := _STRENGTH_LAST.search(text):
        return f"Str+{found['die']}{found['dice']}", found
    if found := _WITH_ATTRIBUTE.search(text):
        return f"{found['other'] or 'Str'}{found['dice']}", found
    if found := _STRENGTH_ALONE.search(text):
        return f"Str{found['dice']}", found
    return next(((found["dice"], found) for pattern in _PLAIN_DICE if (found := pattern.search(text))), None)


def damage_starts_at(text: str) -> int | None:
    damage = _damage(text.translate(DASHES))
    return damage[1].start() if damage else None


def unread_damage(text: str) -> Iterator[tuple[int, int]]:
    """The spans that look like damage, for a text in which no attack could be read."""
    return (found.span() for found in _LIKE_DAMAGE.finditer(text))


def numbers_in(text: str) -> tuple[Document, bool]:
    """The fields of `Gear` that the text gives, and whether it says nothing else."""
    rest = text.translate(DASHES)
    fields: Document = {}
    if found := _MIN_STRENGTH.search(rest):
        fields["min_strength"], rest = f"d{found[1]}", rest.replace(found[0], " ", 1)
    if damage := _damage(rest):
        written, whole = damage
        try:
            fields["damage"] = str(read_damage(written))
            rest = rest.replace(whole[0] if len(whole[0]) < len(written) + 18 else written, " ", 1)
        except BadValue:
            pass  # Dice that cannot be rolled stay as words.
    for key, pattern in _NUMBERS.items():
        if found := pattern.search(rest):
            fields[key], rest = re.sub(r"[^\d/]", "", found[found.lastindex or 0]), rest.replace(found[0], " ", 1)
    for key, pattern in _BURSTS.items():
        if found := pattern.search(rest):
            fields["burst"], rest = fields.get("burst", key), rest.replace(found[0], " ", 1)
    if found := _HEAVY.search(rest):
        fields["heavy"], rest = True, rest.replace(found[0], " ", 1)
    return fields, not _FILLER.sub("", rest)


def typed_numbers(text: str) -> Document:
    """The fields of `Gear` in damage that a person typed. All but AP and Heavy Weapon has to be the damage itself."""
    rest, is_heavy = _TYPED_HEAVY.subn("", text, count=1)
    ap = _TYPED_AP.search(rest)
    return {"damage": _TYPED_AP.sub("", rest, count=1), "ap": ap[1] if ap else 0, "heavy": bool(is_heavy)}


def attacks_in(text: str) -> list[Attack]:
    """The weapons in a sentence. After the first, each needs a name, and a bracket or Strength of its own."""
    text = text.translate(DASHES)
    if (first := damage_starts_at(text)) is None:
        return []
    starts = _starts(text)
    if not starts or _damage(text[: starts[0]]):
        starts.insert(0, damage_starts_at(text[: starts[0]]) or 0 if starts else first)
    named = [
        (_name_in(text[max(before, start - _LOOKBEHIND) : start]), start) for before, start in pairwise([0, *starts])
    ]
    named = [named[0], *(each for each in named[1:] if each[0])]
    borders = pairwise([0, *(start for _, start in named[1:]), len(text)])
    found = []
    for (name, start), (begins, ends) in zip(named, borders, strict=True):
        if "damage" in (numbers := numbers_in(text[begins:ends])[0]):
            written = _NUMBERS_WRITTEN.match(text, start)
            found.append(Attack(name, numbers, start, written.end() if written else start))
    return found


def _starts(text: str) -> list[int]:
    """Where each weapon's numbers start: a bracket with damage in it, or damage that adds an attribute."""
    brackets = (found.start() for found in _BRACKET.finditer(text) if _damage(found[0]))
    bare = _BRACKET.sub(lambda found: " " * len(found[0]), text)
    return sorted((*brackets, *(found.start() for found in _WITH_ATTRIBUTE.finditer(bare))))


def _name_in(before: str) -> str:
    if carried := _CARRIED.findall(before):
        return str(carried[-1])
    before = _AFTER_NAME.sub("", re.sub(r"\([^()]*$", "", before[-_LOOKBEHIND // 3 :]), count=1)
    lead = _BEFORE_NAME.match(before)
    return " ".join(before[lead.end() if lead else 0 :].split()[-4:])
