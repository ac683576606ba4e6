"""Turns a damage roll into hits on its targets, and replaces those when the roll is made again."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.core.messages import Message
from rules.features.combat.results import Blow, Blows
from rules.features.rolls import Test
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.harm import hits
from rules.savage.combat.harm.outcomes import outcomes_of
from rules.savage.combat.state import DOWN, SHAKEN, UP, Hit, Landed, OpenRoll, Target
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.weapons import Weapon


class Damage(NamedTuple):
    test: Test
    weapon: Weapon
    targets: Sequence[Target]
    # What the total is multiplied by.
    factor: int
    # What the called shot added, and whether the blow is said to be of the target's Weakness.
    called_shot: int = 0
    is_weakness: bool = False
    # What the target's situational armour and Toughness can tell of the blow.
    situations: Collection[str] = ()
    has_joker: bool = False


def land_all(result: Result, blows: Sequence[tuple[Fighter, Hit]], *, waits: bool) -> list[Landed]:
    """Lands the hits. Returns those that are settled already, and that more damage could make worse."""
    rows = [(struck, hits.land(struck, hit, may_change=waits)) for struck, hit in blows]
    report_blows(result, rows, Blows([], any(hit.is_secret for _, hit in blows)))
    settled = ((struck, hit) for struck, hit in blows if hit not in struck.state.hits and not hit.is_stopped)
    return [Landed(struck.id, hit) for struck, hit in settled if struck.state.figures[hit.figure] != DOWN]


def hit_on(result: Result, damage: Damage, target: Target, total: int) -> tuple[Fighter, Hit]:
    struck = Fighter(result.fight, *target)
    resistance = _resistance(struck.hero, damage)
    return struck, Hit(
        id=result.dice.new_id(),
        figure=target.figure,
        damage=total * damage.factor,
        called_shot=damage.called_shot * damage.factor,
        is_weakness=damage.is_weakness,
        has_joker=damage.has_joker,
        resistance=resistance,
        is_stopped=resistance is None,
    )


def _resistance(target: Hero, damage: Damage) -> int | None:
    """Toughness has the armour in it already, and AP cancels only that part."""
    item, values = damage.weapon.item, target.values
    if target.stats.has_heavy_armor and not item.heavy:
        return None
    ward, more = (
        sum(each.effect.add for each in target.stats.situational(key) if each.effect.when in damage.situations)
        for key in ("armor", "toughness")
    )
    return values["toughness"].total + more + ward - min(max(item.ap, 0), values["armor"].total + ward)


def report_blows(result: Result, rows: Sequence[tuple[Fighter, Blow]], card: Blows) -> None:
    """Of secret blows, what a target in plain sight feels goes on a card for everyone, and the rest on the GM's."""
    own, felt = [], []
    for target, row in rows:
        if not (card.is_secret and row.is_felt and not target.is_secret):
            own.append(row)
            continue
        felt.append(row._replace(roll=None, damage_roll=None))
        if row.roll:
            own.append(Blow(row.name, Message("Hit"), roll=row.roll, damage_roll=row.damage_roll))
    result.happenings += [each for each in (card._replace(rows=own), Blows(felt, is_secret=False)) if each.rows]


def waiting_from(fight: SavageFight, roll_id: str) -> list[tuple[Fighter, Hit]]:
    return [
        (each, hit) for each in Fighter.all_in(fight) for hit in hits.waiting_hits(each.state) if hit.roll == roll_id
    ]


def still_as_landed(fight: SavageFight, roll: OpenRoll) -> list[tuple[Fighter, Hit]]:
    """The roll's settled hits whose targets have not changed since."""
    found = []
    for fighter_id, hit in roll.landed:
        if fighter_id in fight.fighter_ids and hit.figure < len(fight.state.fighter(fighter_id).figures):
            struck, outcome = Fighter(fight, fighter_id, hit.figure), outcomes_of([hit])[hit.id]
            now = struck.wounds_of(hit.figure), struck.is_shaken(hit.figure)
            if now == (hit.old_wounds + outcome.wounds, outcome.is_shaken):
                found.append((struck, hit))
    return found


def apply_total(result: Result, roller: Fighter, roll: OpenRoll, total: int) -> None:
    for target, hit in waiting_from(result.fight, roll.id):
        with hits.amending(result, target, hit):
            hits.set_damage(target, hit, total * roll.factor)
    beaten = [pair for pair in still_as_landed(result.fight, roll) if pair[1].rolled < total * roll.factor]
    if beaten:
        with hits.reporting_extras(result):
            for struck, hit in (pair for pair in beaten if pair[0].is_extra):
                struck.state.take_back(hit.figure, struck.wounds_of(hit.figure) - hit.old_wounds)
                hits.set_extra_wounds(struck, hit.figure, hit.old_wounds, SHAKEN if hit.was_shaken else UP)
            anew = {"damage": total * roll.factor, "shift": 0}
            landed = land_all(result, [(struck, hit.model_copy(update=anew)) for struck, hit in beaten], waits=False)
        roller.state.open_roll = roll.model_copy(update={"landed": landed})
