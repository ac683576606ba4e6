"""Checks who may move, and hands the move to the game."""

from collections.abc import Sequence

from campaigns.access import require_gm, require_taking_part
from campaigns.acts import Act, operation
from campaigns.models import Audience, Event
from campaigns.refusals import NotAllowed
from play.events.fights import UndoableNews
from play.events.rolls import Roll
from play.fights import lineup
from play.fights.access import FightAccess, StaleFight, running_fight
from play.fights.recording import record_news, refusing_illegal_moves, run_command
from play.flood import refuse_flood
from play.rolls.dice import are_typed, read_real_dice
from rules.core.dice import Throw
from rules.core.messages import Message
from rules.features.combat.moves import Aim, EndTurn, Move, NextTurn, Reroll, Undo


def authorised(fight: FightAccess, move: Move) -> Move:
    """The move as made by the fight's member, if they have the right to make it."""
    fight.own_combatant(move.actor)
    if move.kind not in fight.combat.move_kinds:
        raise NotAllowed(Message("This game's fights have no such move."))
    if fight.combat.move_kinds[move.kind].is_gm_only:
        require_gm(fight.member)
    return move._replace(by=fight.viewer)


def turn_key(fight: FightAccess) -> str:
    """Sent with a tap on "Next turn", which is refused if the turn has passed since."""
    return f"{fight.state.round} {fight.visible.state.turn}"


def may_end_turn(fight: FightAccess) -> bool:
    if fight.member.is_gm:
        return True
    turn = fight.visible.state.turn
    if turn not in fight.viewer.fighters:
        return False
    return not (fight.combatant(turn).crew and fight.combat.status(fight.visible, turn).is_out_of_reach)


@operation
def make(act: Act, move: Move, typed_dice: Sequence[str] = ()) -> None:
    fight = running_fight(act.member)
    move = authorised(fight, move._replace(awaits_real_dice=are_typed(typed_dice)))
    with refusing_illegal_moves():
        roll = fight.combat.roll_for(fight.visible, move)
    if roll:
        refuse_flood(act)
        move = move._replace(real_dice=read_real_dice(act.member, roll.test.dice, typed_dice))
    run_command(act, fight, move)


@operation
def aim(act: Act, combatant_id: str, target_id: str) -> None:
    fight = running_fight(act.member)
    run_command(act, fight, Aim(fight.own_combatant(combatant_id).id, fight.combatant(target_id).id))


@operation
def next_turn(act: Act, seen_turn: str) -> None:
    """A player ends their own turn. Only a GM starts a round, which a hidden enemy might be holding up."""
    require_taking_part(act.member)
    fight = running_fight(act.member)
    if turn_key(fight) != seen_turn:
        raise StaleFight
    if not act.member.is_gm:
        if not may_end_turn(fight):
            raise NotAllowed(Message("It is not your turn."))
        run_command(act, fight, EndTurn(fight.visible.state.turn))
    elif fight.state.round:
        run_command(act, fight, NextTurn())
    else:
        lineup.begin(act)


def follow_reroll(act: Act, roll: Roll, throw: Throw) -> None:
    """The better total of a roll that was made again counts. If the fight has gone past it, the act is refused."""
    if note := roll.fight:
        again = Reroll(note.move, note.id, roll.best, roll.is_botch, throw, roll.total - throw.result)
        run_command(act, running_fight(act.member), again)


def undo_harm(act: Act, event: Event) -> None:
    """The changes to the sheet are events of the same act, and are undone with it."""
    require_taking_part(act.member)
    fight, news = running_fight(act.member), event.payload_as(UndoableNews)
    if news.undo is None:
        raise StaleFight
    about = next((each for each in fight.combatants.values() if each.character.id == event.subject), None)
    record_news(act, news.text, is_secret=event.audience != Audience.EVERYONE, about=about)
    run_command(act, fight, Undo(fight.combat.undo_schema.model_validate(news.undo)))
