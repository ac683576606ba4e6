"""Defend and Full Defense, which take a whole turn, lying prone, and going berserk."""

from collections.abc import Iterator

from rules.core.evaluation import Line
from rules.core.messages import Message, Sayable, with_detail
from rules.features.combat.moves import Move, MoveKind, Offer, Reroll, Roll
from rules.savage.combat import actions, rolling
from rules.savage.combat.actions import DEFEND, FULL_DEFENSE
from rules.savage.combat.condition_changes import add_condition, remove_condition
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.move_rule import MANOEUVRES, MoveRule, Reopening
from rules.savage.combat.state import OpenRoll
from rules.savage.rolls.traits import best_trait_test
from rules.savage.sheet.conditions import new_condition, what_it_does
from rules.savage.sheet.evaluate import Hero, once_per_hero
from rules.savage.sheet.schema import Condition

PRONE, STAND, RAGING = "prone", "stand", "raging"
_FULL_DEFENSE = Line(Message("Full Defense"), 2)


def _free_to_defend(fighter: Fighter) -> list[Fighter]:
    """It takes the whole turn, so of a group only those can who have not acted."""
    own = fighter.state
    if not fighter.is_able or (own.actions and not own.actors):
        return []
    idle = (each for each in fighter.members if not (own.actions and each.figure in own.actors))
    return [each for each in idle if not (each.is_bound or any(map(each.has_condition, (DEFEND, FULL_DEFENSE))))]


def _condition_tile(fighter: Fighter, key: str, label: Message) -> Offer:
    icon = fighter.hero.build.catalogue.conditions[key].icon
    return Offer(Move(fighter.id, key), label, "action", icon=icon, detail=_effects_of(fighter.hero, key))


@once_per_hero
def _effects_of(hero: Hero, key: str) -> Sayable:
    return what_it_does(hero.build, new_condition(hero.build.catalogue, key))


def _defend_offers(fighter: Fighter) -> Iterator[Offer]:
    if _free_to_defend(fighter):
        yield _condition_tile(fighter, DEFEND, Message("Defend"))


def _defend(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    free = _free_to_defend(fighter)
    for each in [fighter] if len(free) == len(fighter.targets) else free:
        add_condition(result, each, DEFEND)
    actions.note_actors(free, DEFEND)


def _take_up(result: Result, visible: Fighter, move: Move) -> None:
    """The move may be `about` one Extra of a group."""
    add_condition(result, visible.within(result).one(int(move.about) if move.about else None), move.kind)


def _full_defense_offers(fighter: Fighter) -> Iterator[Offer]:
    if _free_to_defend(fighter) and fighter.hero.file.kind != "shared":
        detail = Message("Fighting +2 as Parry, if higher")
        move = Move(fighter.id, FULL_DEFENSE)
        yield Offer(
            move,
            _FULL_DEFENSE.label,
            "action",
            has_form=True,
            icon="icon-shield-check",
            detail=detail,
            group=MANOEUVRES,
        )


def _plan_full_defense(fighter: Fighter, move: Move) -> Roll:
    """The roll succeeds if it comes to more than Parry. Each of a group makes its own."""
    fighter = _free_to_defend(fighter)[0]
    test = best_trait_test(fighter.hero, ["fighting"], move.chosen)
    test = test._replace(label=with_detail(_FULL_DEFENSE.label, test.label), lines=(*test.lines, _FULL_DEFENSE))
    roll = rolling.plan_with_joker(fighter, move, test)
    if fighter.participant.has_open_defences:
        return roll._replace(target=fighter.parry + 1)
    # A verdict would tell the others of its Parry.
    return roll._replace(target=None, test=roll.test._replace(target=None))


def _full_defense(result: Result, visible: Fighter, move: Move) -> None:
    fighter = _free_to_defend(visible)[0].within(result)
    fighter.state.open_roll = made = OpenRoll(kind=FULL_DEFENSE, id=result.dice.new_id(), figure=fighter.figure)
    score = rolling.throw_alone(result, move, _plan_full_defense(visible, move), made.id)
    actions.note_actors([fighter], FULL_DEFENSE)
    add_condition(result, fighter, FULL_DEFENSE, least_parry=0 if score.throw.is_botch else max(score.total, 0))


def _full_defense_again(result: Result, fighter: Fighter, roll: OpenRoll, reroll: Reroll) -> None:
    condition, least = fighter.has_condition(FULL_DEFENSE), 0 if reroll.is_botch else max(reroll.total, 0)
    fighter.state.ties = [
        each.model_copy(update={"least_parry": least}) if condition and each.condition == condition.id else each
        for each in fighter.state.ties
    ]


def _prone_offers(fighter: Fighter) -> Iterator[Offer]:
    """The Shaken can move, so they can lie down and stand up."""
    is_on_foot = fighter.has_turns and fighter.hero.file.kind != "shared"
    if is_on_foot and not (fighter.is_stopped or fighter.has_condition(PRONE)):
        yield _condition_tile(fighter, PRONE, Message("Drop prone"))._replace(group=MANOEUVRES)


def _able_to_rise(fighter: Fighter) -> list[Condition]:
    """The Prone conditions of those who are free to stand up."""
    lying = ((each, fighter.one(fighter.tie_of(each).figure)) for each in fighter.conditions if each.key == PRONE)
    return [each for each, bearer in lying if not (bearer.is_stopped or bearer.is_bound)]


def _stand_offers(fighter: Fighter) -> Iterator[Offer]:
    if _able_to_rise(fighter) and not fighter.is_out:
        detail = Message("takes 2 inches of Pace")
        yield Offer(Move(fighter.id, STAND), Message("Stand up"), "action", icon="icon-arrow-up", detail=detail)


def _stand(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    for condition in _able_to_rise(fighter):
        remove_condition(result, fighter, condition)


def _rage_offers(fighter: Fighter) -> Iterator[Offer]:
    """Of a group it is one at a time, and first whoever is Shaken or wounded."""
    standing = (fighter.one(each.figure) for each in fighter.targets) if fighter.hero.has_edge("berserk") else ()
    if calm := [each for each in standing if not each.has_condition(RAGING)]:
        tile = _condition_tile(fighter, RAGING, Message("Go berserk"))
        if (figure := max(calm, key=lambda each: each.sheet.wounds).figure) is not None:
            label = with_detail(tile.label, fighter.name_of(figure))
            tile = tile._replace(move=Move(fighter.id, RAGING, str(figure)), label=label)
        smarts = fighter.hero.build.terms.attribute_names["smarts"]
        detail = Message("when wounded, after a failed %(attribute)s roll", attribute=smarts)
        yield tile._replace(detail=detail, group=MANOEUVRES)


def _is_in_full_defense(fighter: Fighter, roll: OpenRoll) -> bool:
    return bool(fighter.one(roll.figure).has_condition(FULL_DEFENSE))


REROLLS = {FULL_DEFENSE: Reopening(_is_in_full_defense, _full_defense_again)}
MOVES = {
    STAND: MoveRule(MoveKind(), _stand_offers, _stand),
    DEFEND: MoveRule(MoveKind(), _defend_offers, _defend),
    FULL_DEFENSE: MoveRule(MoveKind(_FULL_DEFENSE.label), _full_defense_offers, _full_defense, _plan_full_defense),
    PRONE: MoveRule(MoveKind(), _prone_offers, _take_up),
    RAGING: MoveRule(MoveKind(), _rage_offers, _take_up),
}
