"""A fighter's Power Points. The fight counts each Extra's."""

from collections.abc import Iterable, Iterator

from rules.core.evaluation import Line
from rules.core.messages import Message, Sayable, Signed, with_detail
from rules.features.combat.moves import IllegalMove, Move, MoveKind, Offer
from rules.features.rolls import Chosen, Cost, Test, choose_one
from rules.savage.catalogue.powers import points_text
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.powers import aftermath
from rules.savage.combat.state import POWER_POINTS, UndoRecord
from rules.savage.rolls.casts import counts_points, rules_of
from rules.savage.sheet.schema import MOST_FATIGUE

SOUL_DRAIN, _HOLY_WARRIOR = "soul-drain", "holy-warrior"


def left(fighter: Fighter) -> int:
    spent = fighter.spent(POWER_POINTS) if fighter.is_extra else 0
    return max(fighter.hero.stats.power_points_left - spent, 0)


def can_pay(fighter: Fighter, points: int) -> bool:
    return points <= left(fighter) or not counts_points(fighter.hero)


def can_cast(fighter: Fighter, points: int) -> bool:
    return rules_of(fighter.hero).allows_shorting or can_pay(fighter, points)


def too_few(fighter: Fighter, points: int) -> Message:
    text = Message("Not enough left: this takes %(cost)s, and the sheet has %(left)s.")
    return text.with_params(cost=points_text(points), left=left(fighter))


def require(fighter: Fighter, points: int) -> None:
    if not can_cast(fighter, points):
        raise IllegalMove(too_few(fighter, points))


def _spent(fighter: Fighter) -> int:
    return max(fighter.hero.values["power-points"].total - left(fighter), 0)


def pay(result: Result, fighter: Fighter, points: int) -> None:
    """Below zero it regains them. It takes no more than there is, and gives no more than there is room for."""
    if not (points and counts_points(fighter.hero)):
        return
    if fighter.is_group:
        for each in fighter.targets:
            pay(result, fighter.one(each.figure), points)
        return
    points = max(-_spent(fighter), min(points, left(fighter)))
    if fighter.is_extra:
        fighter.state.store_spent(fighter.as_target.figure, POWER_POINTS, fighter.spent(POWER_POINTS) + points)
    else:
        fighter.change_sheet(result, power_points=left(fighter) - points)


def _regain(result: Result, fighter: Fighter, points: int, edge: str, undo: UndoRecord | None = None) -> None:
    pay(result, fighter, -points)
    text = Message("Regains up to %(cost)s", cost=points_text(points))
    fighter.report(result, fighter.line(with_detail(text, fighter.hero.build.catalogue.name("edge", edge))), undo)


def surge(result: Result, dealt: Iterable[Fighter]) -> None:
    """Power Surge gives Power Points back to those who have just been dealt a Joker."""
    for fighter in (each for each in dealt if each.has_joker):
        points = rules_of(fighter.hero).surge_points
        has_surge = points and fighter.hero.has_edge("power-surge") and not fighter.is_out
        if has_surge and any(map(_spent, fighter.members or [fighter])):
            _regain(result, fighter, points, "power-surge")


def with_faith(fighter: Fighter, soak: Test, chosen: Chosen) -> Test:
    """A Holy Warrior can buy a bonus to a Soak roll, at a point for each."""
    if not (fighter.hero.has_edge(_HOLY_WARRIOR) and (most := min(left(fighter), rules_of(fighter.hero).soak_points))):
        return soak
    options: dict[str, Sayable] = {str(each): Signed(each) for each in range(most + 1)}
    choice = choose_one(chosen, _HOLY_WARRIOR, Message("Power Points to spend"), options)
    if bonus := int(choice.one):
        line = Line(fighter.hero.build.catalogue.name("edge", _HOLY_WARRIOR), bonus)
        soak = soak._replace(
            lines=(*soak.lines, line), cost=Cost("power_points", bonus, left(fighter), points_text(bonus))
        )
    return soak._replace(choices=[*soak.choices, choice])


def _drain_offers(fighter: Fighter) -> Iterator[Offer]:
    """Soul Drain is offered only while it cannot Incapacitate the caster."""
    hero = fighter.hero
    if not (hero.has_edge(SOUL_DRAIN) and (points := rules_of(hero).soul_drain_points)):
        return
    if _spent(fighter) and hero.sheet.fatigue < MOST_FATIGUE - 1 and not (fighter.is_out or fighter.is_extra):
        label = with_detail(hero.build.catalogue.name("edge", SOUL_DRAIN), points_text(points))
        yield Offer(Move(fighter.id, SOUL_DRAIN), label, "panel", icon="icon-sparkles")


def _drain(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    aftermath.tire(result, fighter)
    _regain(result, fighter, rules_of(fighter.hero).soul_drain_points, SOUL_DRAIN, UndoRecord(fighter=fighter.id))


MOVES = {SOUL_DRAIN: MoveRule(MoveKind(), _drain_offers, _drain)}
