"""Shots, which an attack spends and reloading restores. The fight counts each Extra's."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.messages import Message
from rules.features.combat.moves import Move, MoveKind, Offer, StaleUndo
from rules.features.combat.results import ItemChange
from rules.savage.combat import actions
from rules.savage.combat.attacking import weapons
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.move_rule import MANOEUVRES, MoveRule
from rules.savage.combat.state import UndoRecord
from rules.savage.sheet.weapons import Weapon

RELOAD = "reload"


def shots_left(fighter: Fighter, weapon: Weapon) -> int | None:
    """None for a weapon whose shots are not counted."""
    if not weapon.counts_shots:
        return None
    if fighter.is_extra:
        return max(weapon.item.shots - fighter.spent(weapon.key), 0)
    changed = fighter.participant.item_changes.get(weapon.ammo_path, weapon.item.shots_left)
    return weapon.item.shots if changed is None else int(changed)


def has_shots(fighter: Fighter, weapon: Weapon, needed: int = 1) -> bool:
    return (left := shots_left(fighter, weapon)) is None or left >= needed


def shortage(fighter: Fighter, weapon: Weapon, needed: int) -> Message | None:
    if has_shots(fighter, weapon, needed):
        return None
    return Message(
        "%(weapon)s has too few shots: this takes %(cost)s, and it has %(left)s. Reload it first.",
        weapon=weapon.name,
        cost=needed,
        left=shots_left(fighter, weapon) or 0,
    )


def spend(result: Result, fighter: Fighter, weapon: Weapon, shots: int) -> None:
    if (left := shots_left(fighter, weapon)) is not None:
        set_shots(result, fighter, weapon, left - shots)


def gauge(left: int, weapon: Weapon) -> Message:
    return Message("%(left)s/%(all)s shots", left=left, all=weapon.item.shots)


def set_shots(result: Result, fighter: Fighter, weapon: Weapon, left: int | None) -> None:
    """None fills it."""
    if fighter.is_extra:
        spent = 0 if left is None else weapon.item.shots - left
        fighter.state.store_spent(fighter.as_target.figure, weapon.key, spent)
        return
    changes = {**fighter.participant.item_changes, weapon.ammo_path: left}
    fighter.fight.roster[fighter.id] = replace(fighter.participant, item_changes=changes)
    result.happenings.append(ItemChange(fighter.id, weapon.ammo_path, left))


def _reloaders(fighter: Fighter, weapon: Weapon) -> list[Fighter]:
    """Of a group, those who have fired, and by choice only such as have yet to act in this round."""
    short = [each for each in fighter.members if not has_shots(each, weapon, weapon.item.shots)]
    return [each for each in short if each.figure not in fighter.state.actors] or short


def _offers(fighter: Fighter) -> Iterator[Offer]:
    """An empty weapon's tile gives way to this one."""
    for key, weapon in fighter.hero.arms.items() if fighter.is_able else ():
        if (left := shots_left(fighter, weapon)) is not None and (short := _reloaders(fighter, weapon)):
            yield Offer(
                Move(fighter.id, RELOAD, key),
                Message("Reload: %(weapon)s", weapon=weapon.name),
                "action",
                icon="icon-refresh-cw",
                detail=gauge(min(shots_left(each, weapon) or 0 for each in short), weapon),
                group=MANOEUVRES if left else "",
            )


def _reload(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    weapon = weapons.named(fighter, move.about)
    reloaders, before = _reloaders(fighter, weapon), fighter.state.spent
    for each in reloaders:
        set_shots(result, each, weapon, None)
    refilled = [each for each in before if each not in fighter.state.spent]
    text = Message("%(name)s reloaded: %(weapon)s", name=fighter.name, weapon=weapon.name)
    fighter.report(result, text, UndoRecord(fighter=fighter.id, action=RELOAD, refilled=refilled))
    actions.note(result, fighter, move, actors=reloaders)


def undo(result: Result, record: UndoRecord) -> None:
    """It is refused if one who reloaded has fired since."""
    own = result.fight.state.fighter(record.fighter)
    if any(own.spent_by(each.figure, each.what) for each in record.refilled):
        raise StaleUndo
    own.spent = [*own.spent, *record.refilled]


MOVES = {RELOAD: MoveRule(MoveKind(), _offers, _reload)}
