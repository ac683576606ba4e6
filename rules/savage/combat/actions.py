"""Several actions in one turn, each of which hinders them all."""

from collections.abc import Iterable, Sequence

from rules.core.evaluation import Line
from rules.core.messages import Counted, Message, Sayable, Signed, with_value
from rules.features.combat.moves import ATTACK, Move
from rules.features.combat.status import Chip
from rules.features.rolls import Choice, Test, choose
from rules.savage.combat.condition_changes import add_condition, remove_condition
from rules.savage.combat.deck import rank_of
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.state import SavageFighter

# The conditions that take a whole turn.
DEFEND, FULL_DEFENSE = "defend", "full-defense"
_QUICKENED = ("quickness", "great-quickness")
# The blows of both hands are noted once. With the right Edge they are one action, and without it two.
BOTH_HANDS, EACH_HAND = "two-weapons", "two-weapons-apart"
_PAIRS = (BOTH_HANDS, EACH_HAND)
TWO_WEAPONS = Line(Message("Two weapons"), -2)
# The actions that can be taken before one's own turn.
JOIN_TEAM, FIRE_TEAM = "join-team-attack", "fire-team-attack"
_CHOICE, _SEVERAL = "actions", "several-actions"
_CALCULATING, _CALCULATED, _LOW_CARD = "calculating", Line(Message("Calculating"), 2), 5
_PENALTIES = {
    2: Line(Message("Two actions"), -2),
    3: Line(Message("Three actions"), -4),
    4: Line(Message("Four actions"), -6),
}


def _text(count: int) -> Sayable:
    text = Counted("%(count)s action", "%(count)s actions", count)
    return with_value(text, Signed(_PENALTIES[count].amount)) if count > 1 else text


_OPTIONS = {str(count): _text(count) for count in (1, *_PENALTIES)}


def _options(fighter: Fighter) -> dict[str, Sayable]:
    return {key: text for key, text in _OPTIONS.items() if int(key) <= fighter.rules.most_actions}


def _with(fighter: Fighter, action: str) -> list[str]:
    """The turn's actions once this one is made too. Before its turn, the same one again is a free attack."""
    own = fighter.state
    is_further = fighter.rules.repeats_count and own.has_begun and action not in _PAIRS
    return [*own.actions[-len(_OPTIONS) :], action] if is_further or action not in own.actions else own.actions


def _number_of(actions: Sequence[str]) -> int:
    return len(actions) + (EACH_HAND in actions and BOTH_HANDS not in actions)


def _is_free(fighter: Fighter, move: Move) -> bool:
    """An attack that follows its turn is. Players cannot tell that the marked fighter's turn is over."""
    return move.kind == ATTACK and fighter.state.has_acted and fighter.id != fighter.fight.state.shown_turn


def _count(fighter: Fighter, move: Move, action: str) -> int:
    """As picked, or else as declared earlier in the round, but no fewer than those that it has made."""
    if picked := [each for each in move.chosen.get(_CHOICE, ()) if each in _options(fighter)]:
        return int(picked[0])
    if _is_free(fighter, move):
        return 1
    own, rules = fighter.state, fighter.rules
    # A group's figures may each do a different thing. Where no action repeats, the quickened have two turns.
    is_quickened = not rules.repeats_count and any(each.key in _QUICKENED for each in fighter.conditions)
    made = 1 if own.figures[1:] or is_quickened else _number_of(_with(fighter, action))
    return min(max(own.declared_actions, made), rules.most_actions)


def _calculation(fighter: Fighter, move: Move) -> Choice | None:
    """Calculating eases one action of a turn on a low card, by default the first."""
    card = fighter.state.card
    if card is None or rank_of(card) > _LOW_CARD or _CALCULATING in fighter.state.used:
        return None
    if not fighter.hero.has_edge(_CALCULATING):
        return None
    return choose(move.chosen, _CALCULATING, Message("Calculating"), {"now": Message("On this action")}, ["now"])


def with_penalty(fighter: Fighter, move: Move, test: Test, action: str = "") -> Test:
    """`action` tells it from the others of the turn, and is the move's kind unless it is given."""
    count = max(_count(fighter, move, action or move.kind), _number_of([action]))
    choices = [Choice(_CHOICE, Message("Actions this turn"), _options(fighter), [str(count)], is_many=False)]
    lines = [*test.lines]
    if count > 1:
        easing = (each.line for each in fighter.hero.stats.situational("traits") if each.effect.when == _SEVERAL)
        # The line for two weapons is the penalty for two actions, so it gives way to that for more.
        if action != EACH_HAND or count > _number_of([action]):
            lines = [*(each for each in lines if each != TWO_WEAPONS), _PENALTIES[count]]
        lines += [each for each in easing if each not in lines][:1]
    if calculation := _calculation(fighter, move):
        choices.append(calculation)
        if calculation.picked and (eased := min(-sum(min(each.amount, 0) for each in lines), _CALCULATED.amount)):
            lines.append(_CALCULATED._replace(amount=eased))
    return test._replace(lines=tuple(lines), choices=[*choices, *test.choices])


def note(result: Result, fighter: Fighter, move: Move, action: str = "", actors: Sequence[Fighter] = ()) -> None:
    """The fighter's further actions in this round start from this one's count. A group names its `actors`."""
    own, action = fighter.state, action or move.kind
    if not _is_free(fighter, move):
        own.declared_actions, own.actions = _count(fighter, move, action), _with(fighter, action)
    note_actors(actors or [fighter], action)
    if (calculation := _calculation(fighter, move)) and calculation.picked:
        fighter.note_use(_CALCULATING)
    _end_defences(result, fighter, {each.figure for each in actors or [fighter]})


def _end_defences(result: Result, fighter: Fighter, figures: set[int | None]) -> None:
    """An action ends its maker's defence, and the rest of a group keep theirs."""
    for condition in (each for each in fighter.conditions if each.key in (DEFEND, FULL_DEFENSE)):
        bearer = fighter.tie_of(condition).figure
        if bearer is None or bearer in figures or None in figures:
            remove_condition(result, fighter, condition)
        if bearer is None and None not in figures:
            for other in sorted({each.figure for each in fighter.targets} - figures):
                add_condition(result, fighter.one(other), condition)


def note_actors(actors: Iterable[Fighter], action: str) -> None:
    """The next of a group make its next action, unless the off hand of these is still to follow."""
    for each in actors:
        if each.figure is not None and not (action in _PAIRS and each.state.main_hand):
            each.state.actors = [*(other for other in each.state.actors if other != each.figure), each.figure]


def start_turn(result: Result, fighter: Fighter) -> None:
    """Where the same action counts again, a free attack before the turn must not."""
    own = fighter.state
    if own.actions and fighter.rules.repeats_count:
        own.actions = [each for each in own.actions if each in (JOIN_TEAM, FIRE_TEAM)]
        own.declared_actions = own.declared_actions if own.actions else 1


def forget(own: SavageFighter, action: str) -> None:
    """Takes an action off this turn's count, because it turned out to be free or was undone."""
    if action in own.actions:
        if own.declared_actions == _number_of(own.actions):
            own.declared_actions = max(own.declared_actions - 1, 1)
        place = own.actions.index(action)
        own.actions = own.actions[:place] + own.actions[place + 1 :]


def chips(fighter: Fighter) -> list[Chip]:
    count = fighter.state.declared_actions
    return [Chip(_text(count), "calm")] if count in _PENALTIES and not fighter.state.has_acted else []
