"""What a power that is no attack does to its targets, at once or when they have failed to resist it."""

from collections.abc import Sequence
from typing import Any

from rules.core.messages import Counted, Message, Multilingual, Sayable
from rules.features.combat.results import News
from rules.savage.catalogue import powers
from rules.savage.combat import challenges, rolling
from rules.savage.combat.attacking import damage
from rules.savage.combat.condition_changes import add_condition, remove_condition
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.harm import hits
from rules.savage.combat.manoeuvres import fear
from rules.savage.combat.powers import aftermath, points, upkeep
from rules.savage.combat.state import DOWN, SHAKEN, UP, Casting, Challenge, SavageFighter, Strike, Struck, Target
from rules.savage.damage import read_damage
from rules.savage.rolls.casts import rules_of
from rules.savage.rolls.power_conditions import is_replaced_by, relieved, strength_of
from rules.savage.rolls.powers import skill_for, weapon_key
from rules.savage.sheet.conditions import entry_of, new_condition
from rules.savage.sheet.schema import MOST_FATIGUE, Condition

POWER = "power"
# A second raise adds nothing to a power.
_BEST = 2
_RAISE_PENALTY = 2


def casting_of(caster: Fighter, casting_id: str) -> Casting | None:
    return next((each for each in caster.state.castings if each.id == casting_id), None)


def update(caster: Fighter, casting: Casting, **values: object) -> Casting:
    changed = (casting_of(caster, casting.id) or casting).model_copy(update=values)
    caster.state.castings = [changed if each.id == casting.id else each for each in caster.state.castings]
    return changed


def still_needed(caster: Fighter) -> list[Casting]:
    """Those that wait for an answer, and the latest, whose answer an undo may take back."""
    waiting = {each.roll for own in caster.fight.state.fighters for each in own.challenges}
    return [each for each in caster.state.castings if each.id in waiting or each is caster.state.castings[-1]]


def _unanswered(fight: SavageFight, casting: Casting) -> list[Target]:
    return [
        Target(own.id, figure)
        for own in fight.state.fighters
        for each in own.challenges
        if own.id in fight.roster and each.roll == casting.id and each.answer is None
        for figure in each.figures
    ]


def call_off(fight: SavageFight, casting: Casting) -> None:
    """Takes away the rolls that wait against it."""
    for own in map(fight.state.fighter, fight.fighter_ids):
        own.challenges = [each for each in own.challenges if each.roll != casting.id or each.answer]


def may_change(caster: Fighter, casting: Casting) -> bool:
    """A casting that has to be resisted is final once all have answered it."""
    return not (casting.successes and casting.way.resisted_by) or bool(_unanswered(caster.fight, casting))


def apply_total(result: Result, caster: Fighter, casting: Casting, total: int, *, is_botch: bool) -> None:
    """After a reroll, it does what the better total adds."""
    successes, earlier = min(rolling.successes(total, is_botch=is_botch), _BEST), casting.successes
    update(caster, casting, successes=successes)
    if not successes:
        return
    if casting.way.resisted_by:
        targets = _unanswered(result.fight, casting) if earlier else casting.targets
        _challenge(result, caster, casting, targets, total, has_raise=successes == _BEST)
    elif successes > earlier:
        with hits.reporting_extras(result):
            for target in (each for each in casting.targets if each.fighter in result.fight.fighter_ids):
                struck = Fighter(result.fight, *target)
                if text := _work(result, caster.state, casting, struck, successes, earlier):
                    struck.report(result, struck.line(text, target.figure))
    if casting.note and not earlier:
        text = caster.line(Message("Apply by hand: %(note)s", note=Multilingual(*casting.note)))
        result.happenings.append(News(caster.id, text, caster.is_secret or casting.is_secret))


def _challenge(
    result: Result, caster: Fighter, casting: Casting, targets: Sequence[Target], total: int, *, has_raise: bool
) -> None:
    way, fight = casting.way, result.fight
    call_off(fight, casting)
    present = [each for each in targets if each.fighter in fight.fighter_ids]
    # What has to be shaken off takes the penalty then.
    left = caster.hero.build.catalogue.conditions.get(way.condition)
    penalty = 0 if left and left.shaken_off_by else way.resist_penalty
    modifier = -penalty - (_RAISE_PENALTY if has_raise and not way.opposed else 0)
    shared: dict[str, Any] = {"by": Target(caster.id), "roll": casting.id, "modifier": modifier}
    if way.does == "fear":
        fear.call(result, present, **shared)
        return
    rival: dict[str, Any] = {"total": total, "wins_ties": casting.wins_ties} if way.opposed else {}
    for fighter in dict.fromkeys(each.fighter for each in present):
        own, trait = [each for each in present if each.fighter == fighter], str(way.resisted_by)
        if trait == powers.ARCANE:
            trait = skill_for(hero := Fighter(fight, fighter).hero, next(iter(hero.powers.working), None)).trait.ref
        challenges.call_for(result, own, POWER, [trait or "spirit"], names=casting.names, **shared, **rival)


def _title(fighter: Fighter, challenge: Challenge) -> Sayable:
    return Multilingual(*challenge.names) if challenge.names else Message("Power")


def _after_resisting(result: Result, verdict: challenges.Verdict) -> Sayable:
    """A power does nothing once its caster has left. Of a hidden caster's, only what is felt is told."""
    if not (verdict.rival and (casting := casting_of(verdict.rival, verdict.challenge.roll))):
        return ""
    caster, is_told = verdict.rival.state, not verdict.rival.is_secret
    if not verdict.losses:
        return Message("Resists") if is_told else ""
    if casting.weapon:
        _owe_damage(caster, casting, verdict)
    successes = verdict.losses if casting.way.opposed else casting.successes
    text = _work(result, caster, casting, verdict.target, successes, 0)
    return text or (Message("Fails to resist") if is_told else "")


def _owe_damage(caster: SavageFighter, casting: Casting, verdict: challenges.Verdict) -> None:
    """Those of one group who are caught share a damage roll."""
    strike_id, struck = verdict.challenge.id, Struck(*verdict.target.as_target)
    if (strike := next((each for each in caster.strikes if each.id == strike_id), None)) is None:
        strike = Strike(
            id=strike_id,
            figure=casting.figure,
            weapon=weapon_key(casting.way),
            made_up=casting.weapon,
            has_joker=casting.has_joker,
            is_secret=casting.is_secret,
        )
        caster.strikes.append(strike)
    strike.hits = [*strike.hits, struck]


def _work(
    result: Result, caster: SavageFighter, casting: Casting, target: Fighter, successes: int, earlier: int
) -> Sayable:
    """Returns the words for what it did at once."""
    has_raise = successes >= _BEST
    _put_conditions(result, caster, casting, target, has_raise=has_raise)
    if casting.tires and not earlier:
        aftermath.tire(result, target, MOST_FATIGUE - 1)
    match casting.way.does:
        case "shake":
            return _shake(result, target)
        case "banish" | "expel" as deed:
            return _banish(result, target, successes - 1 if deed == "expel" else int(has_raise))
        case "fear" if not earlier:
            fear.call(result, [target.as_target])
        case "drain" | "siphon" if not earlier:
            return _drain(
                result, Fighter(result.fight, caster.id, casting.figure), casting, target, has_raise=has_raise
            )
        case "dispel" if not earlier:
            return upkeep.dispel(result, Fighter(result.fight, target.id))
        case "heal":
            return _heal(result, target, successes - earlier)
        case "succor":
            return _succor(result, target, successes - earlier)
        case "relieve":
            return _relieve(result, target, successes - earlier)
    return ""


def mark_struck(result: Result, caster: Fighter, casting: Casting) -> None:
    """Puts an attack's modifiers on those whom it has hit, once."""
    if not ((casting.riders or casting.tires) and (strike := damage.strike_of(caster, casting.id))):
        return
    struck = dict.fromkeys(each.target for each in strike.hits if each.fighter in result.fight.fighter_ids)
    fresh = [each for each in struck if each not in casting.marked]
    update(caster, casting, marked=[*casting.marked, *fresh])
    for target in (Fighter(result.fight, *each) for each in fresh):
        for rider in casting.riders:
            _put(result, caster.state, casting, target, rider, [rider])
        if casting.tires:
            aftermath.tire(result, target, MOST_FATIGUE - 1)


def _put_conditions(
    result: Result, caster: SavageFighter, casting: Casting, target: Fighter, *, has_raise: bool
) -> None:
    """An instant power does not loosen its own raise's condition."""
    way, catalogue = casting.way, target.hero.build.catalogue
    for each in _own_conditions(target):
        if target.tie_of(each).casting == casting.id:
            remove_condition(result, target, each)
    if casting.conditions and (way.duration or not (way.raise_condition and target.has_condition(way.raise_condition))):
        _put(result, caster, casting, target, casting.conditions[has_raise], () if way.stacks else casting.conditions)
    also = [new_condition(catalogue, way.raise_also)] if has_raise and way.raise_also in catalogue.conditions else []
    for rider in (*also, *casting.riders):
        _put(result, caster, casting, target, rider, [rider])


def _own_conditions(target: Fighter) -> list[Condition]:
    return [each for each in target.conditions if target.tie_of(each).figure == target.figure]


def _put(
    result: Result, caster: SavageFighter, casting: Casting, target: Fighter, new: Condition, alike: Sequence[Condition]
) -> None:
    """It replaces those that are alike, unless one is stronger and only the best counts."""
    way, old = casting.way, [each for each in _own_conditions(target) if is_replaced_by(each, alike)]
    if target.is_out or (way.keeps_best and any(strength_of(each.effects) > strength_of(new.effects) for each in old)):
        return
    for each in old:
        remove_condition(result, target, each)
    entry, tie = entry_of(target.hero.build, new), dict[str, Any]()
    if way.duration:
        tie = {"keeper": caster.id, "keeper_figure": casting.figure, "casting": casting.id}
        if new.rounds:
            tie |= {"upkeep": way.upkeep, "renewal": new.rounds if rules_of(target.hero).renews else 0}
    if new.key == aftermath.LINGERING:
        tie["damage"] = aftermath.lingering_damage(casting)
    if entry and entry.shaken_off_by:
        tie["penalty"] = way.resist_penalty
    add_condition(result, target, new, **tie)


def _shake(result: Result, target: Fighter) -> Sayable:
    hits.shake(result, target)
    return Message("Shaken")


def _banish(result: Result, target: Fighter, wounds: int) -> Sayable:
    if not wounds:
        return _shake(result, target)
    _shake(result, target)
    hits.add_wounds(result, target, figure := target.figure or 0, wounds)
    if target.is_extra and target.state.figures[figure] == DOWN:
        return hits.EXTRA_STATES[DOWN]
    return Counted("Shaken, %(count)s wound", "Shaken, %(count)s wounds", wounds)


def _drain(result: Result, caster: Fighter, casting: Casting, target: Fighter, *, has_raise: bool) -> Sayable:
    """A drain leaves the last point. The log has what was rolled, which tells nothing of what the target had."""
    way = casting.way
    amount = read_damage((has_raise and way.raise_amount) or way.amount or "d6").ways[0]
    rolled = amount.bonus + sum(result.dice.faces(each.sides) for each in amount.dice for _ in range(each.number))
    spared = 1 if way.does == "drain" else 0
    taken = max(min(rolled, points.left(target) - spared), 0)
    points.pay(result, target, taken)
    if has_raise and way.does == "siphon":
        points.pay(result, caster, -taken)
    return Message("Loses up to %(cost)s", cost=powers.points_text(rolled))


def _heal(result: Result, patient: Fighter, count: int) -> Sayable:
    if not (healed := min(count, patient.hero.stats.wounds_to_heal)) or patient.is_extra:
        return ""
    patient.state.excess_wounds = 0
    patient.change_sheet(result, wounds=patient.hero.stats.wounds_after_healing(healed), fate=None)
    return Counted("%(count)s wound healed", "%(count)s wounds healed", healed)


def _succor(result: Result, target: Fighter, count: int) -> Sayable:
    if not target.is_extra:
        target.change_sheet(result, shaken=False, fatigue=max(target.sheet.fatigue - count, 0))
    elif target.state.figures[figure := target.figure or 0] == SHAKEN:
        target.state.figures[figure] = UP
    return Message("Is refreshed")


def _relieve(result: Result, target: Fighter, count: int) -> Sayable:
    figure = target.figure or 0
    for each in relieved(_own_conditions(target), count, is_shaken=target.is_shaken(figure)):
        remove_condition(result, target, each)
    if target.is_shaken(figure):
        hits.set_shaken(result, target, figure, is_shaken=False)
    return Message("Is refreshed")


RESISTANCES = {POWER: challenges.Resistance(_title, _after_resisting, ("resisting-powers",))}
