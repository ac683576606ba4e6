"""Heroes aboard a shared sheet. They have no cards and cannot be attacked, and they steer it."""

from collections.abc import Iterator, Sequence

from rules.core.evaluation import total_of
from rules.core.messages import Message, Sayable, Signed, with_detail, with_value
from rules.features.combat.moves import Move, MoveKind, Offer, Roll, StaleUndo
from rules.features.combat.status import Chip
from rules.savage import crews
from rules.savage.catalogue.targets import NUMBER_TARGETS
from rules.savage.combat import rolling
from rules.savage.combat.attacking import weapons
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.move_rule import MoveRule, Reopening
from rules.savage.combat.powers.entanglement import BONDS
from rules.savage.combat.state import Boarding, OpenRoll, UndoRecord
from rules.savage.rolls.traits import crewed_test

BOARD, ALL_ABOARD, GET_OUT, PILOT = "board", "all-aboard", "get-out", "pilot"


def _can_board(hero: Fighter) -> bool:
    is_caught = any(map(hero.has_condition, (*hero.rules.holds, *BONDS)))
    return hero.has_turns and not (hero.is_stopped or is_caught)


def _waiting_to_board(shared: Fighter) -> list[Fighter]:
    return [] if shared.is_out else [each for each in shared.crew if _can_board(each)]


def _board_offers(fighter: Fighter) -> Iterator[Offer]:
    fight = fighter.fight
    crewed = (Fighter(fight, each) for each in fight.fighter_ids if fighter.id in fight.roster[each].crew_fighters)
    for shared in crewed:
        if _can_board(fighter) and not shared.is_out:
            label = Message("Board: %(name)s", name=shared.name)
            yield Offer(Move(fighter.id, BOARD, shared.id), label, "row", icon="icon-log-in", emphasis="primary")


def _all_aboard_offers(fighter: Fighter) -> Iterator[Offer]:
    if fighter.participant.crew_fighters and fighter.fight.viewer.is_gm and _waiting_to_board(fighter):
        yield Offer(Move(fighter.id, ALL_ABOARD), Message("All aboard"), "row", icon="icon-log-in")


def _board(result: Result, visible: Fighter, move: Move) -> None:
    _take_aboard(result, Fighter(result.fight, move.about), [visible.within(result)])


def _all_aboard(result: Result, visible: Fighter, move: Move) -> None:
    shared = visible.within(result)
    _take_aboard(result, shared, _waiting_to_board(shared))


def _take_aboard(result: Result, shared: Fighter, heroes: Sequence[Fighter]) -> None:
    """Boarding takes what is left of their round."""
    now, states = result.fight.state.round, [each.state for each in heroes]
    before = [Boarding(own.id, now, own.card, own.has_acted, own.is_holding) for own in states]
    for hero in heroes:
        hero.state.aboard, hero.state.card = shared.id, None
        hero.state.has_acted, hero.state.is_holding = True, False
    text = Message("aboard %(name)s: %(names)s", name=shared.name, names=[each.name for each in heroes])
    shared.report(result, text, UndoRecord(fighter=shared.id, boardings=before))


def undo(result: Result, record: UndoRecord) -> None:
    """Whoever had the turn gets it again after the fighter who has it by now."""
    fight = result.fight
    for each in record.boardings:
        own = fight.state.fighter(each.fighter) if each.fighter in fight.fighter_ids else None
        if own is None or (own.aboard, fight.state.round) != (record.fighter, each.round):
            raise StaleUndo
        own.aboard, own.card, own.has_acted, own.is_holding = "", each.card, each.has_acted, each.is_holding


def _get_out_offers(fighter: Fighter) -> Iterator[Offer]:
    if fighter.carrier:
        yield Offer(Move(fighter.id, GET_OUT), Message("Get out"), "row", icon="icon-log-out")


def _get_out(result: Result, visible: Fighter, move: Move) -> None:
    hero = visible.within(result)
    hero.state.aboard = ""
    hero.report(result, Message("%(name)s got out", name=hero.name))


def start_round(result: Result) -> None:
    """Until now, undoing the blow that wrecked it would have put its crew back aboard."""
    for own in result.fight.state.fighters:
        if own.aboard and own.id in result.fight.roster:
            own.aboard = Fighter(result.fight, own.id).carrier
            own.has_acted = bool(own.aboard)


def chips(fighter: Fighter) -> Iterator[Chip]:
    if fighter.carrier:
        yield Chip(Message("Aboard: %(name)s", name=fighter.fight.roster[fighter.carrier].name), "calm", "icon-bot")
    if fighter.participant.crew_fighters and fighter.fight.knows_defences(fighter.id) and (lines := fighter.crew_parry):
        text = with_value(Message("Crew"), Signed(total_of(lines)))
        gains: list[Sayable] = [with_value(line.label, Signed(line.amount)) for line in lines]
        yield Chip(text, "good", "icon-shield", hint=with_detail(NUMBER_TARGETS["parry"], gains))


def _pilot_offers(fighter: Fighter) -> Iterator[Offer]:
    hands = weapons.hands(fighter)
    if hands and fighter.is_able and (name := fighter.hero.build.catalogue.name("skill", crews.PILOTING)):
        best = max(hands, key=lambda each: crews.half_of(hands[each].evaluation, crews.PILOTING))
        move = Move(fighter.id, PILOT, best)
        yield Offer(move, name, "action", has_form=True, icon="icon-joystick", detail=hands[best].name)


def _plan_piloting(fighter: Fighter, move: Move) -> Roll:
    hand = fighter.participant.crew[move.about]
    test = crewed_test(fighter.hero, hand.evaluation, crews.PILOTING, move.chosen)
    assert test
    test = test._replace(label=with_detail(test.label, fighter.name))
    return rolling.plan_with_joker(fighter, move, test)._replace(crew_member=move.about)


def _pilot(result: Result, visible: Fighter, move: Move) -> None:
    visible.within(result).state.open_roll = made = OpenRoll(kind=PILOT, id=result.dice.new_id())
    rolling.throw_alone(result, move, _plan_piloting(visible, move), made.id)


# The table says what a piloting roll does, so a new total changes nothing in the fight.
REROLLS = {PILOT: Reopening(lambda *_: True, lambda *_: None)}
MOVES = {
    BOARD: MoveRule(MoveKind(), _board_offers, _board),
    ALL_ABOARD: MoveRule(MoveKind(is_gm_only=True), _all_aboard_offers, _all_aboard),
    GET_OUT: MoveRule(MoveKind(), _get_out_offers, _get_out),
    PILOT: MoveRule(MoveKind(Message("Roll")), _pilot_offers, _pilot, _plan_piloting),
}
