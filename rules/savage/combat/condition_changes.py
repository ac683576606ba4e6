"""Puts conditions on a fighter and takes them off. A Wild Card's are on its sheet, and a group's in the state."""

from dataclasses import replace
from typing import Any

from rules import limits
from rules.core.messages import Message
from rules.core.schema import as_document
from rules.features.combat.moves import IllegalMove
from rules.features.combat.results import SheetChange
from rules.savage.catalogue.conditions import TURN_ENDINGS
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.state import Tie, UndoRecord
from rules.savage.sheet.conditions import ending_of, entry_of, new_condition, title_of
from rules.savage.sheet.schema import Condition


def add_condition(result: Result, fighter: Fighter, condition: Condition | str, **tie: Any) -> Condition:
    """Takes a row, or a key of `condition.toml`, and the fields of its `Tie`."""
    if len(_all_conditions(fighter)) >= limits.CONDITIONS:
        raise IllegalMove(Message("%(name)s: too many conditions. End one first.", name=fighter.name))
    build = fighter.hero.build
    added = new_condition(build.catalogue, condition) if isinstance(condition, str) else condition
    for each in _replaced_by(fighter, added, tie.get("foe", "")):
        remove_condition(result, fighter, each)
    added = added.model_copy(update={"id": result.dice.new_id()})
    if tie or fighter.figure is not None:
        in_use = {each.id for each in _all_conditions(fighter)}
        old = fighter.state.ties[: -limits.CONDITIONS]
        kept = [each for each in fighter.state.ties if each.condition in in_use or each not in old]
        fighter.state.ties = [*kept, Tie(condition=added.id, figure=fighter.figure, **tie)]
    undo, name = _replace_condition(result, fighter, None, added), _bearer_of(fighter, added)
    title, time = title_of(build, added), ending_of(build.catalogue, added)
    fighter.report(result, Message("%(name)s: %(condition)s, %(time)s", name=name, condition=title, time=time), undo)
    return added


def _replaced_by(fighter: Fighter, new: Condition, foe: str) -> list[Condition]:
    """The rows that a repeated state takes the place of: those with its key, its holder and its kind of ending."""
    if not ((entry := entry_of(fighter.hero.build, new)) and entry.is_state):
        return []
    endings = TURN_ENDINGS if new.ends in TURN_ENDINGS else (new.ends,)
    same = (each for each in fighter.conditions if each.key == new.key and each.ends in endings)
    return [each for each in same if ((tie := fighter.tie_of(each)).figure, tie.foe) == (fighter.figure, foe)]


def lift_condition(result: Result, fighter: Fighter, key: str) -> None:
    """Ends it for this Extra alone. If the whole group had it, each of the others keeps it."""
    for each in [one for one in fighter.borne if one.key == key]:
        is_shared = fighter.figure is not None and fighter.tie_of(each).figure is None
        remove_condition(result, fighter, each)
        for other in fighter.targets if is_shared else ():
            if other.figure != fighter.figure:
                add_condition(result, fighter.one(other.figure), each)


def remove_condition(result: Result, fighter: Fighter, condition: Condition | str, *, is_final: bool = False) -> None:
    """Takes one row, or a key to end all that have it. An ending by time `is_final`, and so has no Undo."""
    for each in [one for one in fighter.borne if one.key == condition] if isinstance(condition, str) else [condition]:
        name, title = _bearer_of(fighter, each), title_of(fighter.hero.build, each)
        undo = _replace_condition(result, fighter, each, None)
        text = Message("%(name)s: %(condition)s ends", name=name, condition=title)
        fighter.report(result, text, None if is_final else undo, "detail")


def change_condition(result: Result, fighter: Fighter, condition: Condition, **values: Any) -> None:
    """Sets its `rounds` or how it `ends`, with no line in the log."""
    changed = condition.model_copy(update=values)
    _store_conditions(fighter, [changed if each.id == changed.id else each for each in _all_conditions(fighter)])
    if not fighter.is_extra:
        path = f"conditions.{condition.id}"
        result.happenings += [SheetChange(fighter.id, f"{path}.{key}", value) for key, value in values.items()]


def _bearer_of(fighter: Fighter, condition: Condition) -> str:
    return fighter.name if (figure := fighter.tie_of(condition).figure) is None else fighter.name_of(figure)


def _all_conditions(fighter: Fighter) -> list[Condition]:
    return fighter.state.conditions if fighter.is_extra else fighter.hero.sheet.conditions


def _replace_condition(result: Result, fighter: Fighter, old: Condition | None, new: Condition | None) -> UndoRecord:
    row = old or new
    assert row
    others = [each for each in _all_conditions(fighter) if each.id != row.id]
    _store_conditions(fighter, [*others, new] if new else others)
    if fighter.is_extra:
        return UndoRecord(fighter=fighter.id, condition=(old, new))
    result.happenings.append(SheetChange(fighter.id, f"conditions.{row.id}", new and as_document(new), is_told=True))
    return UndoRecord(fighter=fighter.id)


def _store_conditions(fighter: Fighter, conditions: list[Condition]) -> None:
    if fighter.is_extra:
        fighter.state.conditions = conditions
    else:
        hero = fighter.hero_with(conditions=conditions)
        fighter.fight.roster[fighter.id] = replace(fighter.participant, evaluation=hero)
