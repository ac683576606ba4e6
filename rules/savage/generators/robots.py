"""The setting's ready robot, and the adjustment that makes it a fair match for a giant."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.evaluation import total_of
from rules.core.paths import Document
from rules.core.wording import Wording
from rules.features.ready_shared import Foe, ReadyShared
from rules.savage.generators.ready_sheets import filled
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.schema import File
from rules.savage.sheet.stats import Stats
from rules.savage.sheet.weapons import Weapon, armed_attacks

_MATCHED = "matched"
_MOST_NUMBNESS = 3
_PARRY_AS_DAMAGE = 2
_DAMAGE_STEP = 3
_DAMAGE_PER_SIZE, _PARRY_PER_SIZE = 4, 2 / 3


def _model(file: File) -> dict[str, Any]:
    return file.house_rules.data("robot")


def make(file: File, chance: random.Random, words: Wording) -> File:
    model = _model(file)
    return filled(file, model | {"name": chance.choice(model["names"])}, words)


def matched(robot: Hero, foes: Sequence[Foe]) -> dict[str, Any]:
    """It goes by the robot as it came, so that what the table has changed since is kept. Removing the row ends it."""
    giants = [(stats, is_known) for foe in foes for stats, is_known in _in_every_form(foe) if stats.is_giant]
    if not giants or all(each.id != _MATCHED for each in robot.file.sheet.adjustments):
        return {}
    model = _model(robot.file)
    gaps = max(
        (_gaps(each, model, is_known=is_known) for each, is_known in giants), key=lambda gaps: sum(gaps.values())
    )
    effects = [{"id": target, "target": target, "add": gap} for target, gap in gaps.items() if gap]
    row = next(each for each in robot.file.sheet.adjustments if each.id == _MATCHED)
    return {f"adjustments.{_MATCHED}": {"id": _MATCHED, "name": row.name, "effects": effects}}


def _in_every_form(foe: Foe) -> Iterator[tuple[Stats, bool]]:
    """With whether the players may know its Parry and Toughness in that form."""
    hero: Hero = foe.evaluation
    for form in (None, *hero.file.usable_forms):
        yield Stats(hero.build, form), foe.has_open_sheet or (foe.has_open_defences and form == hero.stats.form)


def _gaps(giant: Stats, model: Document, *, is_known: bool) -> dict[str, int]:
    """How far the giant is above the usual foe, by the targets of the effects that make up for it.

    Its Size stands in for defences that are hidden, and for its skill, from which its Parry follows.
    """
    usual, armor = model["usual_foe"], model["sheet"]["armor"]
    size = giant.values["size"].total - usual["size"]
    hardness = _hardness(giant, model) if is_known else _DAMAGE_PER_SIZE * max(size, 0)
    gaps = {"size": size, "damage": _DAMAGE_STEP * round((hardness + model["more_damage"]) / _DAMAGE_STEP)}

    def harm(weapon: Weapon) -> float:
        return _mean(weapon) - max(int(armor) - weapon.item.ap, 0)

    if best := max((each for each in armed_attacks(giant) if each.item.heavy), key=harm, default=None):
        die = giant.die(best.skill)
        skill = (die.half if die else 0) - usual["half_of_skill"]
        gaps["parry"] = skill if is_known else round(_PARRY_PER_SIZE * max(size, 0))
        gaps["toughness"] = round(harm(best)) - usual["damage"] - gaps["size"]
    return gaps


def _hardness(giant: Stats, model: Document) -> int:
    """How much more damage it takes to beat than the usual foe."""
    usual, value = model["usual_foe"], {key: each.total for key, each in giant.values.items()}
    # One that feels no wounds hits as hard to the end, so it must fall sooner.
    numbness = min(total_of(giant.added("ignored-wounds")), _MOST_NUMBNESS)
    resistance = value["toughness"] - min(model["equipment"][0]["ap"], value["armor"])
    return int(resistance - usual["resistance"] + _PARRY_AS_DAMAGE * max(value["parry"] - usual["parry"], 0) + numbness)


def _mean(weapon: Weapon) -> float:
    """Of its first way to be rolled, with dice that ace."""
    way = weapon.damage.ways[0]
    return way.bonus + math.fsum(
        each.number * each.sides * (each.sides + 1) / (2 * each.sides - 2) for each in way.dice
    )


READY_ROBOT = ReadyShared(
    words=lambda house_rules: house_rules.setting.robot,
    make=make,
    fits=lambda robot: robot.stats.is_giant,
    matched=matched,
)
