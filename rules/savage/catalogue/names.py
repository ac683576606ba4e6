"""The names of the game's fixed terms, and small phrases made from them."""

import functools
import re

from rules.core.messages import Counted, Message, Multilingual, Sayable, Signed
from rules.folding import fold
from rules.savage.catalogue.entries import RANKS
from rules.savage.damage import ABBREVIATIONS, Damage
from rules.savage.dice import Die

ATTRIBUTE_NAMES = {
    "agility": Message("Agility"),
    "smarts": Message("Smarts"),
    "spirit": Message("Spirit"),
    "strength": Message("Strength"),
    "vigor": Message("Vigor"),
}
FREE_REROLL = Message("%(roll)s: a free reroll")
RANK_NAMES: dict[str, Sayable] = {
    "novice": Message("Novice"),
    "seasoned": Message("Seasoned"),
    "veteran": Message("Veteran"),
    # "Heroic" is also a kind of magic in another game, where it translates differently.
    "heroic": Multilingual("Heroic", "Heros", "Heroico"),
    "legendary": Message("Legendary"),
}
BURSTS = {"double-tap": Message("Double tap"), "three-round": Message("Three-round burst")}
FATES = {
    "dead": Message("Dead"),
    "bleeding": Message("Bleeding Out, with a permanent injury"),
    "stable": Message("Stable, with a permanent injury"),
    "injured": Message("Injured until healed"),
    "bruised": Message("Injured for a day at most"),
}
MINIMUM_STRENGTH = Message("Minimum Strength")
GM_BENNIES = Message("The GM's Bennies")
SEVERITIES = {"minor": Message("Minor"), "major": Message("Major")}
KINDS = {
    "skill": Message("Skill"),
    "edge": Message("Edge"),
    "hindrance": Message("Hindrance"),
    "race": Message("Race"),
    "gear": Message("Gear"),
    "power": Message("Power"),
}


_ABBREVIATED = {each[0]: each for each in ABBREVIATIONS.values()}
_ATTRIBUTE = re.compile("|".join(_ABBREVIATED))
# The hyphen of `1-3d6` is no minus.
_MINUS = re.compile(r"(?<!^[0-9])(?<!/[0-9])-")


def rank_name(rank: int) -> Sayable:
    return RANK_NAMES[RANKS[rank]]


@functools.lru_cache(maxsize=256)
def die_name(die: Die | None) -> Sayable:
    return "—" if die is None else dice_text(str(die))


def dice_text(dice: str | Damage) -> Multilingual:
    """Dice or damage as each language writes them. Polish has `k` for `d`."""
    return _in_each_language(str(dice))


@functools.lru_cache(maxsize=1024)
def _in_each_language(dice: str) -> Multilingual:
    text = _MINUS.sub("−", dice)

    def spelled(language: int) -> str:
        return _ATTRIBUTE.sub(lambda found: _ABBREVIATED[found[0]][language], text)

    return Multilingual(text, spelled(1).replace("d", "k"), spelled(2))


def steps_text(steps: int) -> Message:
    return Counted("%(steps)s step", "%(steps)s steps", steps, steps=Signed(steps))


folded = functools.lru_cache(maxsize=2048)(fold)
