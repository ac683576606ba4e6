"""Any attack roll, with a weapon or a power: what it needs, what it hits, and the damage that it is then owed."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from rules import limits
from rules.core.dice import Throw
from rules.core.evaluation import total_of
from rules.core.messages import BadValue, Counted, Message
from rules.features.combat.moves import Field, IllegalMove, Move, Roll
from rules.features.combat.results import Blow, Blows, Score
from rules.features.rolls import Test
from rules.savage.combat import actions, rolling
from rules.savage.combat.attacking import damage, defences, landing, tactics, weapons
from rules.savage.combat.condition_changes import add_condition
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.harm import hits
from rules.savage.combat.state import Exposure, Strike, Struck, Target
from rules.savage.editions.fights import WILD
from rules.savage.rolls.traits import RAISE, USUAL_TARGET
from rules.savage.sheet.weapons import Weapon

_ATTACKERS = "attackers"


class Attack(NamedTuple):
    roll: Roll
    weapon: Weapon
    tactics: list[str]
    # What it takes to hit each target.
    needs: list[tuple[Target, int]]
    # What tells it from the turn's other actions.
    action: str
    # Whether all that it hits share one damage roll, as under a blast.
    has_one_damage_roll: bool = False
    # Whether each Extra of a group rolls against all the targets, and not against one.
    is_at_all: bool = False
    # What a team attack's helpers add to its damage.
    teamwork: int = 0
    # Those of a group who make it together, each with the attack as it is for that Extra.
    by_figure: Sequence[tuple[int, "Attack"]] = ()

    @property
    def dice(self) -> int:
        return int(self.roll.test.dice.get("count", 1))


def aim(
    fighter: Fighter,
    move: Move,
    test: Test,
    weapon: Weapon,
    targets: Sequence[Target],
    *,
    dice: int = 1,
    is_area: bool = False,
    action: str = "",
) -> Attack:
    """Adds all the circumstances to a trait's test. Several dice share one Wild Die, and take the targets in turn."""
    if 1 < dice < len(targets) and not fighter.is_extra:
        raise BadValue(Counted("choose at most %(count)s target", "choose at most %(count)s targets", dice))
    is_melee, foes = weapon.is_melee and not is_area, [Fighter(fighter.fight, *each) for each in targets]
    choices, picked = tactics.for_attack(fighter.hero, move.chosen, is_melee=is_melee)
    # The easiest target's lines go on the roll, and what makes another harder is added to its own number.
    theirs = [[] if is_area else defences.against(fighter, foe, picked, is_melee=is_melee) for foe in foes]
    shared = max(theirs, key=total_of, default=[])
    needs = [
        (target, (foe.parry if is_melee else USUAL_TARGET) + total_of(shared) - total_of(lines))
        for target, foe, lines in zip(targets, foes, theirs, strict=True)
    ]
    test = test._replace(
        dice={**test.dice, "count": dice} if dice > 1 else test.dice,
        lines=(*test.lines, *defences.with_aim(fighter, foes, picked).values(), *shared),
        choices=[*test.choices, *choices],
    )
    test = rolling.with_joker(actions.with_penalty(fighter, move, test, action), has_joker=fighter.has_joker)
    roll = rolling.plan(fighter, move, test, targets)._replace(
        target=min((needed for _, needed in needs), default=None),
        hides_target=is_melee and not all(each.participant.has_open_defences for each in foes),
    )
    return Attack(roll, weapon, list(picked), needs, action, has_one_damage_roll=is_area, is_at_all=is_area)


def fields(fighter: Fighter) -> list[Field]:
    """A group can send fewer than all."""
    able = len(_attackers(fighter)) if fighter.is_extra else 0
    return [Field(_ATTACKERS, Message("Attackers"), able)] if able > 1 else []


def _attackers(group: Fighter) -> list[Fighter]:
    return [each for each in map(group.one, group.able_figures) if not each.is_bound]


def roller(fighter: Fighter, move: Move, has_means: Callable[[Fighter], bool]) -> Fighter:
    """A group attacks together, but real dice are those of one Extra."""
    return fighter.actor_who(has_means) if move.has_real_dice else fighter


def shared_out(
    fighter: Fighter,
    move: Move,
    attack: Attack,
    prepare: Callable[[Fighter], Attack | None],
    has_means: Callable[[Fighter], bool],
) -> Attack:
    """With the attack of each Extra that a group sends, as its own wounds and conditions make it."""
    if not fighter.is_extra:
        return attack
    if not (able := [*filter(has_means, _attackers(fighter))]):
        raise IllegalMove(Message("%(name)s cannot attack while Shaken or out of the fight.", name=fighter.name))
    if move.real_dice:
        return attack
    count = rolling.typed_number(move, _ATTACKERS)
    if count is not None and not 1 <= count <= len(able):
        raise BadValue(Message("only %(limit)s of them can attack", limit=len(able)), _ATTACKERS)
    may_differ = fighter.state.conditions or fighter.state.wounds or fighter.state.spent
    own = {each.as_target.figure: (prepare(each) if may_differ else None) or attack for each in able[:count]}
    return attack._replace(by_figure=sorted(own.items()))


def is_the_last(fighter: Fighter, attack: Attack) -> bool:
    """Whether this attack leaves none of a group who has yet to act in this round."""
    acted = {*fighter.state.actors, fighter.figure, *(figure for figure, _ in attack.by_figure)}
    return not fighter.is_extra or all(each.figure in acted for each in _attackers(fighter))


def commit(result: Result, fighter: Fighter, move: Move, attack: Attack) -> None:
    """What an attack does to the attacker, hit or miss."""
    if not rolling.may_show(fighter, attack.roll):
        return
    attackers = [(fighter.one(figure), own) for figure, own in attack.by_figure] or [(fighter, attack)]
    actions.note(result, fighter, move, attack.action, [each for each, _ in attackers])
    wild = [each for each, own in attackers if WILD in own.tactics]
    for each in [fighter.one(None)] if wild and len(wild) == len(fighter.targets) else wild:
        _expose(result, each)


def _expose(result: Result, fighter: Fighter) -> None:
    own, now = fighter.state, result.fight.state.round
    if left := fighter.rules.wild_attack_leaves:
        add_condition(result, fighter, left)
    elif fighter.figure is None:
        own.exposed_in = now
    else:
        others = (each for each in own.exposures if each.figure != fighter.figure)
        own.exposures = [*others, Exposure(fighter.figure, now)]


def launch(result: Result, visible: Fighter, move: Move, attack: Attack) -> Score | None:
    """Makes the roll. Extras who attack all at once give no one score."""
    if attack.by_figure:
        launch_together(result, visible, move, attack)
        return None
    fighter = visible.within(result)
    commit(result, fighter, move, attack)
    strikes, owed = fighter.state.strikes, damage.owed(fighter)
    hits.require_room(fighter, len(owed))
    if len(strikes) > 2 * limits.WAITING_HITS:
        strikes.remove(next(each for each in strikes if each.id not in owed))
    strike = Strike(
        id=result.dice.new_id(),
        figure=fighter.figure,
        weapon=attack.weapon.key,
        made_up=weapons.kept_by_value(fighter, attack.weapon),
        tactics=attack.tactics,
        has_joker=fighter.has_joker,
        teamwork=attack.teamwork,
        needs=list(islice(cycle(attack.needs), attack.dice)) if attack.dice > 1 else attack.needs,
        has_one_damage_roll=attack.has_one_damage_roll,
        is_secret=attack.roll.is_secret and not fighter.is_secret,
    )
    strikes.append(strike)
    score = rolling.throw_alone(result, move, attack.roll, strike.id)
    apply_throw(result, fighter, strike, score.throw, score.bonus)
    return score


def apply_throw(result: Result, fighter: Fighter, strike: Strike, throw: Throw, bonus: int) -> None:
    """Of a first throw and one that is made again, the one with more hits stands, or else with more raises."""
    is_final = throw.is_botch and fighter.hero.edition.rolls.has_harsh_botches
    totals = [each + bonus for each in throw.each or [throw.result]]
    landed = [
        Struck(*target, total >= needed + RAISE) if total >= needed and not throw.is_botch else None
        for (target, needed), total in zip(strike.needs, cycle(totals))
    ]
    if _worth(struck := [each for each in landed if each]) < _worth(strike.hits) and not is_final:
        return
    strike.hits = struck
    if landed[1:]:
        _report_each(result, fighter, strike, landed)


def _report_each(result: Result, fighter: Fighter, strike: Strike, landed: Sequence[Struck | None]) -> None:
    """The roll's own card has one verdict, where there are several dice or targets."""
    rows, is_secret = [], strike.is_secret or fighter.is_secret
    for (target, _), struck in zip(strike.needs, landed, strict=True):
        if target.fighter in result.fight.fighter_ids:
            foe = Fighter(result.fight, target.fighter)
            rows.append(Blow(foe.name_of(target.figure), _verdict(struck), is_felt=bool(struck)))
            is_secret |= foe.is_secret
    if rows:
        result.happenings.append(Blows(rows, is_secret))


def _worth(struck: Sequence[Struck]) -> tuple[int, int]:
    return len(struck), sum(each.has_raise for each in struck)


def _verdict(struck: Struck | None) -> Message:
    if struck is None:
        return Message("Miss")
    return Message("Hit with a raise") if struck.has_raise else Message("Hit")


def launch_together(result: Result, visible: Fighter, move: Move, attack: Attack) -> dict[int, list[Score]]:
    """Returns each Extra's rolls. Its dice go to the targets in turn, unless each roll is at them all."""
    group, scores = visible.within(result), dict[int, list[Score]]()
    commit(result, group, move, attack)
    places, rows = cycle(range(len(attack.needs))), []
    with hits.reporting_extras(result):
        for figure, own in attack.by_figure:
            test = own.roll.test
            test = test._replace(dice={key: value for key, value in test.dice.items() if key != "count"})
            for place in islice(places, own.dice):
                aimed_at = own.needs if own.is_at_all else [own.needs[place]]
                blows = _attack_once(result, group.one(figure), own, test, aimed_at)
                if blows and (score := blows[0][1].roll):
                    scores.setdefault(figure, []).append(score)
                rows += blows
        landing.report_blows(result, rows, Blows([], attack.roll.is_secret, attack.roll))
    return scores


def _attack_once(
    result: Result, extra: Fighter, attack: Attack, test: Test, aimed_at: Sequence[tuple[Target, int]]
) -> list[tuple[Fighter, Blow]]:
    standing = [(one, needed) for target, needed in aimed_at for one in weapons.still_standing(result.fight, [target])]
    if not standing:
        return []
    score = rolling.throw(result, test)._replace(hides_target=attack.roll.hides_target)
    return [_blow(result, extra, attack, target, score._replace(target=needed)) for target, needed in standing]


def _blow(result: Result, extra: Fighter, attack: Attack, target: Target, score: Score) -> tuple[Fighter, Blow]:
    margin = score.total - (score.target or 0)
    if margin < 0 or score.throw.is_botch:
        missed = Fighter(result.fight, target.fighter)
        return missed, Blow(missed.name_of(target.figure), Message("Miss"), roll=score)
    chosen = damage.carried_over(attack.weapon, attack.tactics, has_raise=margin >= RAISE)
    dealt = damage.of_weapon(extra, attack.weapon, [target], chosen, has_joker=extra.has_joker)
    thrown = rolling.throw(result, dealt.test)
    struck, hit = landing.hit_on(result, dealt, target, thrown.total)
    return struck, hits.land(struck, hit)._replace(roll=score, damage_roll=thrown)
