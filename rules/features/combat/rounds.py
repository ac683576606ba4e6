"""Rounds in which each fighter has one turn, and a turn marker that never gives a hidden fighter away."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from rules.core.messages import Message
from rules.features.combat import Combat
from rules.features.combat.moves import (
    Aim,
    Command,
    End,
    EndTurn,
    IllegalMove,
    Join,
    Leave,
    Move,
    NextTurn,
    Reroll,
    Reveal,
    StaleMove,
    Undo,
    Vanish,
)
from rules.features.combat.results import Dice, NewRound, News, Resolution
from rules.features.combat.state import Fight, StateT, Viewer

ACT_NOW = "act-now"
_GMS_COMMANDS = (NextTurn, Join, Leave, Reveal)


class RoundBased(Combat[StateT]):
    """A game fills in the steps below `resolve`, which change the copy of the fight that they are given."""

    def view(self, fight: Fight[StateT], viewer: Viewer) -> Fight[StateT]:
        if viewer.is_gm:
            if fight.state.turn or not fight.state.round:
                return fight
            turn = _who_acts(fight, self.yet_to_act(fight))
            return replace(fight, state=fight.state.model_copy(update={"turn": turn}))
        roster = {each: fight.roster[each] for each in fight.fighter_ids if not fight.is_secret(each)}
        visible = Fight(state := fight.state.clone(), roster, viewer)
        state.turn = state.shown_turn = state.shown_turn if state.shown_turn in roster else ""
        state.fighters = [each for each in state.fighters if each.id in roster]
        for each in state.fighters:
            # The marked one has acted only if the turn has passed to a hidden enemy.
            each.has_acted = each.has_acted and each.id != state.turn
            each.has_begun |= each.id == state.turn
            # Whom an enemy has its eye on is the GM's to know.
            marked = [] if roster[each.id].is_npc else [each.target, each.shown_target]
            each.target = each.shown_target = next((one for one in marked if one in roster), "")
        self.hide_secrets(visible)
        return visible

    def resolve(self, fight: Fight[StateT], command: Command, dice: Dice) -> Resolution[StateT]:
        state = fight.state.clone()
        result = Resolution(Fight(state, dict(fight.roster)), dice)
        is_gms = command.by.is_gm if isinstance(command, Move) else isinstance(command, _GMS_COMMANDS)
        if is_gms and not state.turn:
            if isinstance(command, Reveal) and state.round and command.fighter in self.yet_to_act(fight)[:1]:
                # The GM was shown it acting, and the roster no longer tells that it hid.
                state.turn = command.fighter
            self._open_turns(result, is_gms=True)
        match command:
            case NextTurn():
                self.next_turn(result)
            case EndTurn(fighter):
                if fighter != state.shown_turn or fighter not in fight.roster:
                    raise StaleMove
                self.pass_turn(result, fighter)
            case Join(fighters, size):
                for fighter in fighters:
                    self.join(result, fighter, size)
            case Leave(fighter):
                self.check_can_leave(fight, [fighter])
                self.leave(result, [fighter])
                state.fighters.remove(state.fighter(fighter))
            case Vanish(fighters):
                self.leave(result, fighters)
            case End():
                self.check_can_leave(fight, fight.fighter_ids)
                self.leave(result, fight.fighter_ids)
            case Reveal(fighter):
                state.shown_turn = fighter if state.turn == fighter else state.shown_turn
            case Aim(fighter, target):
                own = state.fighter(fighter)
                own.target, own.shown_target = target, own.shown_target if fight.is_secret(target) else target
            case _:
                self.play(result, command)
        self._open_turns(result, is_gms=is_gms)
        return result

    @abstractmethod
    def join(self, result: Resolution[StateT], fighter: str, size: int, /) -> None:
        """Adds a fighter to the state."""

    @abstractmethod
    def play(self, result: Resolution[StateT], command: Move | Reroll | Undo) -> None:
        """Carries out one of the game's own moves, or amends an earlier one."""

    def start_round(self, result: Resolution[StateT]) -> None:
        """Settles the order of a new round's turns."""

    def start_turn(self, result: Resolution[StateT], fighter: str) -> None:
        """Called once a round at most for each fighter."""

    def end_turn(self, result: Resolution[StateT], fighter: str) -> None:
        """Called as the turn passes on from a fighter."""

    def leave(self, result: Resolution[StateT], fighters: Collection[str], /) -> None:
        """Ends what cannot outlast these fighters' part in the fight. The roster may lack them already."""

    def hide_secrets(self, visible: Fight[StateT]) -> None:
        """Takes the game's own secrets out of a view, which has lost its hidden fighters already."""

    def check_can_leave(self, fight: Fight[StateT], fighters: Collection[str]) -> None:
        """Raises IllegalMove if something that waits would be lost without these fighters."""

    def is_out(self, fight: Fight[StateT], fighter: str) -> bool:
        return self.status(fight, fighter).is_out

    def yet_to_act(self, fight: Fight[StateT]) -> list[str]:
        state = fight.state
        return [each for each in self.order(fight) if not (state.fighter(each).has_acted or self.is_out(fight, each))]

    def next_turn(self, result: Resolution[StateT]) -> None:
        """After the last visible fighter the marker stays put, as it would if the GM had not tapped yet."""
        fight, state = result.fight, result.fight.state
        self._finish(result, state.turn)
        if not (state.round and (waiting := self.yet_to_act(fight))):
            self._move_marker(result, "")
            self._next_round(result)
            waiting = self.yet_to_act(fight)
        if state.shown_turn not in (seen := _visible(fight, waiting)) and seen:
            self._move_marker(result, seen[0])
        state.turn = _who_acts(fight, waiting)

    def pass_turn(self, result: Resolution[StateT], fighter: str) -> None:
        """Ends one fighter's turn. The marker goes to the next visible fighter, or to nobody."""
        state = result.fight.state
        self._finish(result, fighter)
        if state.shown_turn == fighter:
            self._move_marker(result, "")
        if state.turn == fighter:
            state.turn = ""

    def _finish(self, result: Resolution[StateT], fighter: str) -> None:
        state = result.fight.state
        for each in state.fighters:
            each.has_acted |= each.id == fighter
        if fighter != state.shown_turn and fighter in result.fight.fighter_ids:
            self.end_turn(result, fighter)

    def _move_marker(self, result: Resolution[StateT], fighter: str) -> None:
        """A visible fighter's turn starts and ends with the marker, or its timing would tell of a hidden one."""
        if (marked := result.fight.state.shown_turn) in result.fight.fighter_ids:
            self.end_turn(result, marked)
        result.fight.state.shown_turn = fighter

    def _next_round(self, result: Resolution[StateT]) -> None:
        fight, state = result.fight, result.fight.state
        if all(self.is_out(fight, each) for each in fight.fighter_ids):
            raise IllegalMove(Message("Nobody is left to act. Bring someone in, or end the fight."))
        state.round += 1
        for each in state.fighters:
            each.has_begun = each.has_acted = False
        result.happenings.append(NewRound(state.round))
        self.start_round(result)

    def _open_turns(self, result: Resolution[StateT], *, is_gms: bool) -> None:
        """Hands out the marker and the turn if nobody has them, and starts the turns that they reach.

        A player's roster lacks the hidden fighters, so whose turn it really is may have to wait for a GM's command.
        """
        fight, state = result.fight, result.fight.state
        if state.round and not (state.turn and state.shown_turn):
            waiting = self.yet_to_act(fight)
            state.shown_turn = state.shown_turn or next(iter(_visible(fight, waiting)), "")
            if not state.turn and (is_gms or len(fight.fighter_ids) == len(state.fighters)):
                state.turn = _who_acts(fight, waiting)
        for each in state.fighters:
            if each.id in (state.turn, state.shown_turn) and each.id in fight.roster and not each.has_begun:
                each.has_begun = True
                self.start_turn(result, each.id)


def act_now(result: Resolution[Any], fighter: str) -> None:
    """Whoever is interrupted has not acted, so the turn comes back to them."""
    fight, state = result.fight, result.fight.state
    interrupted = "" if fight.is_secret(fighter) else state.shown_turn
    state.turn = fighter
    for each in state.fighters:
        each.has_acted &= each.id not in (fighter, interrupted)
    if not fight.is_secret(fighter):
        state.shown_turn = fighter
    text = Message("%(name)s took the turn", name=fight.roster[fighter].name)
    result.happenings.append(News(fighter, text, fight.is_secret(fighter)))


def _visible(fight: Fight[Any], fighters: Sequence[str]) -> list[str]:
    return [each for each in fighters if not fight.is_secret(each)]


def _who_acts(fight: Fight[Any], waiting: Sequence[str]) -> str:
    """Of the visible fighters, the one whom the players see marked comes first."""
    if waiting and not fight.is_secret(waiting[0]) and fight.state.shown_turn in waiting:
        return str(fight.state.shown_turn)
    return waiting[0] if waiting else ""
