"""An Extra takes a hit at once, so the GM Soaks its wounds afterwards: in the same round, with a Benny."""

from collections.abc import Iterator

from rules.core.messages import Message, with_detail
from rules.features.combat.moves import Move, MoveKind, Offer, Roll
from rules.features.combat.results import Blow, Blows
from rules.savage.combat import rolling
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.harm import hits, soak
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.state import SHAKEN, UP, Fall

SOAK_FALL = "soak-fall"


def _offers(group: Fighter) -> Iterator[Offer]:
    for fall in group.state.falls if group.is_extra and group.can_spend_benny else ():
        if fall.wounds and fall.round == group.fight.state.round and group.wounds_of(fall.figure):
            label = with_detail(soak.TITLE, group.name_of(fall.figure))
            yield Offer(Move(group.id, SOAK_FALL, str(fall.figure)), label, "panel", icon="icon-shield")


def _plan(group: Fighter, move: Move) -> Roll:
    """The blow's own wounds do not hinder it."""
    fall = _fall_of(group, int(move.about))
    earlier = max(group.wounds_of(fall.figure) - fall.wounds, 0)
    return soak.roll_of(group, move, group.one(fall.figure).hero_with(wounds=earlier))


def _fall_of(group: Fighter, figure: int) -> Fall:
    return next(each for each in group.state.falls if each.figure == figure)


def _resolve(result: Result, visible: Fighter, move: Move) -> None:
    group, figure = visible.within(result), int(move.about)
    own, roll = group.state, _plan(group, move)
    fall = _fall_of(group, figure)
    group.spend_benny(result)
    score = rolling.throw(result, roll.test, move.real_dice)
    soaked = min(max(rolling.successes(score.total, is_botch=score.throw.is_botch) - fall.shrugged, 0), fall.wounds)
    is_soaked, dealt = soaked == fall.wounds, max(group.wounds_of(figure), fall.wounds)
    own.take_back(figure, soaked)
    own.falls = [each._replace(wounds=0) if each.figure == figure else each for each in own.falls]
    with hits.reporting_extras(result):
        hits.set_extra_wounds(group, figure, dealt - soaked, UP if is_soaked else SHAKEN)
        text = Message("Soaked") if is_soaked else hits.EXTRA_STATES[own.figures[figure]]
        result.happenings.append(Blows([Blow(group.name_of(figure), text, roll=score)], roll.is_secret, roll))


MOVES = {SOAK_FALL: MoveRule(MoveKind(soak.TITLE), _offers, _resolve, _plan)}
