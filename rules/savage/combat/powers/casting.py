"""The casting roll. An attack goes on as any strike does, and any other power works on its targets."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.evaluation import Line, total_of
from rules.core.messages import BadValue, Counted, Message, Multilingual, Sayable
from rules.features.combat.moves import Field, IllegalMove, Move, MoveKind, Reroll, Roll, RollForm, StaleMove
from rules.features.combat.results import News
from rules.features.rolls import Chosen, Test
from rules.savage.catalogue import powers
from rules.savage.catalogue.entries import PowerNumbers, Way
from rules.savage.combat import actions, rolling
from rules.savage.combat.attacking import strikes, tactics, weapons
from rules.savage.combat.attacking.strikes import Attack
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.move_rule import MoveRule, Reopening
from rules.savage.combat.powers import backlash, points, tiles, upkeep, workings
from rules.savage.combat.powers.tiles import CAST
from rules.savage.combat.state import Casting, OpenRoll, Target
from rules.savage.rolls import powers as rolls
from rules.savage.rolls.casts import Bill, Cast, bill_for, rules_of, with_bill
from rules.savage.rolls.healing import patient_lines
from rules.savage.rolls.power_conditions import conditions_of, riders_of
from rules.savage.sheet.powers import facts_of
from rules.savage.sheet.weapons import Weapon


class Prepared(NamedTuple):
    cast: Cast
    targets: Sequence[Target]
    roll: Roll
    bill: Bill
    weapon: Weapon | None
    # For damage that nobody rolls to avoid.
    attack: Attack | None = None


def _cast(fighter: Fighter, move: Move) -> Cast:
    power, way, trait = tiles.picked(fighter, move.about)
    typed = {rolls.POINTS: [points_typed]} if (points_typed := move.typed.get(rolls.POINTS)) else {}
    return rolls.prepare(fighter.hero, power, way, {rolls.TRAIT: [trait], **move.chosen, **typed})


def _prepare(fighter: Fighter, move: Move, cast: Cast, targets: Sequence[Target]) -> Prepared:
    hero, way, left = fighter.hero, cast.way, points.left(fighter)
    heroes = [Fighter(fighter.fight, *each).hero for each in targets]
    bill = bill_for(hero, cast.price_for(len(targets)), left)
    test, weapon = with_bill(cast.test, hero, bill, left), rolls.weapon_of(hero, cast.power, way)
    lines = [Line(Message("Powers kept up"), -rules_of(hero).upkeep_penalty * len(upkeep.kept_up_by(fighter)))]
    if powers.is_for_foes(way) and not way.area:
        wards = (total_of(each.stats.added("castings-against")) for each in heroes)
        lines.append(Line(Message("The target resists powers"), max(wards, default=0)))
    test = test._replace(lines=(*test.lines, *(line for line in lines if line.amount)))
    if weapon and not way.resisted_by:
        attack = _aim(fighter, move, test, weapon, way, targets)
        return Prepared(cast, targets, attack.roll, bill, weapon, attack)
    if way.does == "heal":
        test = test._replace(lines=(*test.lines, *min(map(patient_lines, heroes), key=total_of, default=[])))
    elif powers.is_for_foes(way) and not way.area:
        exposed = min((each.stats.added("actions-against") for each in heroes), key=total_of, default=[])
        test = test._replace(lines=(*test.lines, *exposed))
    test = actions.with_penalty(fighter, move, _at_range(fighter, test, move.chosen) if way.range else test)
    named = () if tiles.takes_no_target(way) and not targets[1:] else targets
    roll = rolling.plan_with_joker(fighter, move, test, named)
    return Prepared(cast, targets, roll, bill, weapon)


def _aim(fighter: Fighter, move: Move, test: Test, weapon: Weapon, way: Way, targets: Sequence[Target]) -> Attack:
    """A power with no range bands has no penalty for range."""
    banded = move if way.range else move._replace(chosen={**move.chosen, "range": ()})
    attack = strikes.aim(fighter, banded, test, weapon, targets, dice=way.dice, is_area=bool(way.area))
    choices = [each for each in attack.roll.test.choices if way.range or each.name != "range"]
    return attack._replace(roll=attack.roll._replace(test=attack.roll.test._replace(choices=choices)))


def _at_range(fighter: Fighter, test: Test, chosen: Chosen) -> Test:
    choices, picked = tactics.for_attack(fighter.hero, chosen, is_melee=False)
    return test._replace(
        lines=(*test.lines, *(line for key, line in picked.items() if key in tactics.RANGES)),
        choices=[*test.choices, *(each for each in choices if each.name == "range")],
    )


def _targets(fighter: Fighter, move: Move, way: Way) -> list[Target]:
    """A group's id names all of it under a template, and otherwise one."""
    fight = fighter.fight
    if tiles.takes_no_target(way) and not (way.most_targets > 1 and move.targets):
        return [fighter.actor.as_target]
    found: list[Target] = []
    for key in move.targets:
        ally = Fighter(fight, key.partition(".")[0]) if key.partition(".")[0] in fight.fighter_ids else None
        # Help also reaches one who is down, or aboard.
        is_helped = ally and not ally.is_extra and not powers.is_for_foes(way) and (way.does or not ally.is_out)
        if ally and is_helped:
            found.append(Target(ally.id))
        else:
            found += weapons.targets_named(fight, [key], whole_groups=bool(way.area))
    if not (targets := list(dict.fromkeys(found))):
        raise BadValue(Message("choose a target"))
    most = max(way.most_targets, way.dice)
    if len(targets) > most and not (way.area or (fighter.is_extra and way.damage)):
        raise BadValue(Counted("choose at most %(count)s target", "choose at most %(count)s targets", most))
    if way.does == "heal" and not all(tiles.is_patient(Fighter(fight, *each)) for each in targets):
        raise IllegalMove(Message("There are no wounds left to heal."))
    return targets


def _checked(fighter: Fighter, move: Move) -> Prepared:
    cast = _cast(fighter, move)
    targets = _targets(fighter, move, cast.way)
    points.require(fighter, cast.price_for(len(targets)))
    return _prepare(fighter, move, cast, targets)


def _caster(fighter: Fighter, move: Move) -> Fighter:
    """A group casts an attack together, and one of it casts any other power."""
    way = tiles.picked(fighter, move.about).way
    has_points = _has_points(fighter, move)
    if way.damage and not way.resisted_by:
        return strikes.roller(fighter, move, has_points)
    return fighter.actor_who(has_points)


def _has_points(fighter: Fighter, move: Move) -> Callable[[Fighter], bool]:
    """Which of a group can pay for this casting. They short it only if none can."""
    price = _cast(fighter, move).price_for(len(move.targets) or 1) if fighter.state.spent else 0
    return lambda one: points.can_pay(one, price) or not points.can_pay(fighter, price)


def plan(fighter: Fighter, move: Move) -> Roll:
    return _checked(_caster(fighter, move), move).roll


def form(fighter: Fighter, move: Move) -> RollForm:
    fighter = _caster(fighter, move)
    cast = _cast(fighter, move)
    prepared, way = _prepare(fighter, move, cast, ()), cast.way
    test, fields = prepared.roll.test, [rolling.MODIFIER, *(strikes.fields(fighter) if prepared.attack else ())]
    fields += [Field(each.name, each.label, each.usual or 0) for each in test.numbers]
    entry = fighter.hero.build.catalogue.get("power", prepared.cast.power.key)
    hint = facts_of(fighter.hero.build, entry and entry.model_copy(update={"modifiers": []}))
    hint += [Message("Apply by hand: %(note)s", note=entry.remark)] if entry and entry.note else []
    if tiles.takes_no_target(way) and way.most_targets == 1:
        return RollForm(test, fields, hint=hint)
    also: list[Target] = []
    if not powers.is_for_foes(way):
        helped = (Fighter(fighter.fight, each) for each in tiles.reachable(fighter, way))
        also = [*fighter.targets, *(Target(each.id) for each in helped if not each.is_extra)]
    aimed_at = [each.key for each in _targets(fighter, move, way)] if move.targets or way.reach == "self" else []
    return RollForm(test, fields, targets=weapons.target_names(fighter, also), aimed_at=aimed_at, hint=hint)


def resolve(result: Result, visible: Fighter, move: Move) -> None:
    visible = _caster(visible, move)
    prepared, fighter = _checked(visible, move), visible.within(result)
    casting, may_show = _as_stored(result, fighter, prepared), rolling.may_show(fighter, prepared.roll)
    score, casters = None, []
    if prepared.attack:
        attack = strikes.shared_out(
            visible, move, prepared.attack, lambda one: _checked(one, move).attack, _has_points(visible, move)
        )
        if attack.by_figure:
            rolled = strikes.launch_together(result, visible, move, attack)
            casters = [(fighter.one(figure), scores) for figure, scores in rolled.items()]
        else:
            score = strikes.launch(result, visible, move, attack)
            casting.id = fighter.state.strikes[-1].id
    else:
        if may_show:
            actions.note(result, fighter, move)
            fighter.state.open_roll = OpenRoll(kind=CAST, id=casting.id)
        score = rolling.throw_alone(result, move, prepared.roll, casting.id)
    fighter.state.castings = [*workings.still_needed(fighter), casting]
    casters = [(fighter, [score])] if score else casters
    for caster, scores in casters if may_show else ():
        best = max(rolling.successes(each.total, is_botch=each.throw.is_botch) for each in scores)
        _pay(result, caster, casting, best)
    if score is None:
        _leave_riders_to_the_table(result, fighter, prepared)
    elif prepared.attack:
        workings.mark_struck(result, fighter, casting)
    else:
        workings.apply_total(result, fighter, casting, score.total, is_botch=score.throw.is_botch)
    for caster, scores in casters if may_show else ():
        backlash.after_casting(result, caster, casting, scores)


def _leave_riders_to_the_table(result: Result, group: Fighter, prepared: Prepared) -> None:
    """Extras deal their damage with the attack, and the fight keeps no strike of theirs."""
    if names := [powers.modifier_name(each) for each in prepared.cast.modifiers if each.also or each.tires]:
        text = group.line(Message("Apply by hand: %(note)s", note=names))
        result.happenings.append(News(group.id, text, prepared.roll.is_secret))


def _pay(result: Result, caster: Fighter, casting: Casting, successes: int) -> Casting:
    """After a reroll, the difference."""
    price = casting.prices[min(successes, len(casting.prices) - 1)]
    points.pay(result, caster, price - casting.paid)
    return workings.update(caster, casting, paid=price)


def follow_reroll(result: Result, reroll: Reroll) -> None:
    for caster in Fighter.all_in(result.fight):
        if casting := workings.casting_of(caster, reroll.roll):
            if not casting.is_secret:
                one, successes = caster.one(casting.figure), rolling.successes(reroll.total, is_botch=reroll.is_botch)
                casting = _pay(result, one, casting, successes)
                backlash.follow_reroll(result, one, casting, reroll)
            workings.mark_struck(result, caster, casting)


def _as_stored(result: Result, fighter: Fighter, prepared: Prepared) -> Casting:
    """By value, since the caster may leave the form that grants the power before its targets have answered."""
    cast, hero, is_by_hand = prepared.cast, fighter.hero, powers.is_by_hand(prepared.cast.way)
    entry, arcana = hero.build.catalogue.get("power", cast.power.key), rolls.backlash_for(hero, cast.power)
    note = entry.remark if entry and entry.note and not entry.secret else cast.name
    return Casting(
        id=result.dice.new_id(),
        figure=fighter.figure,
        names=_in_each_language(cast.name),
        note=_in_each_language(note) if is_by_hand else None,
        way=PowerNumbers.model_validate(cast.way.model_dump(include=set(PowerNumbers.model_fields))),
        conditions=(conditions[0], conditions[1]) if (conditions := conditions_of(hero, cast)) else None,
        weapon=weapons.kept_by_value(fighter, prepared.weapon) if prepared.weapon else None,
        riders=riders_of(hero, cast),
        tires=any(each.tires for each in cast.modifiers),
        targets=[*prepared.targets],
        prices=prepared.bill.prices,
        is_shorted=bool(prepared.bill.lacking),
        arcana=arcana.key if arcana else "",
        wins_ties=prepared.roll.test.wins_ties,
        has_joker=fighter.has_joker,
        is_secret=not rolling.may_show(fighter, prepared.roll),
    )


def _in_each_language(name: Sayable) -> Multilingual:
    return name if isinstance(name, Multilingual) else Multilingual(str(name))


def _may_change(fighter: Fighter, roll: OpenRoll) -> bool:
    casting = workings.casting_of(fighter, roll.id)
    return casting is not None and workings.may_change(fighter, casting)


def _again(result: Result, fighter: Fighter, roll: OpenRoll, reroll: Reroll) -> None:
    if casting := workings.casting_of(fighter, roll.id):
        workings.apply_total(result, fighter, casting, reroll.total, is_botch=reroll.is_botch)


def why_not(fighter: Fighter, move: Move) -> Message | None:
    try:
        way = tiles.picked(fighter, move.about).way
    except StaleMove:
        return Message("This character has nothing of that name to roll.")
    if not fighter.is_able:
        return Message("%(name)s cannot use a power now.", name=fighter.name)
    if not points.can_cast(fighter, least := powers.price_of(way).least):
        return points.too_few(fighter, least)
    if way.does == "heal" and not tiles.reachable(fighter, way):
        return Message("There are no wounds left to heal.")
    return None


def move_for_roll(fighter: Fighter, what: str, chosen: Chosen, partner: str) -> Move:
    """A power that is rolled from the sheet goes at its partner, or else at the marked target if it can reach that."""
    if (power := rolls.power_named(fighter.hero, what)) is None:
        raise weapons.NoSuchWeapon
    way, _ = rolls.chosen_way(fighter.hero, power, chosen)
    trait = tiles.USUAL_TRAITS[0] if rolls.takes_trait(fighter.hero, way) else ""
    reachable = tiles.reachable(fighter, way)
    marked = [fighter.state.target] if fighter.state.target in reachable else reachable[:1]
    about = tiles.Picked(power, way, trait).about
    return Move(fighter.id, CAST, about, targets=[partner] if partner else marked, chosen=chosen)


REROLLS = {CAST: Reopening(_may_change, _again)}
MOVES = {CAST: MoveRule(MoveKind(Message("Power")), tiles.offers, resolve, plan, form, why_not)}
