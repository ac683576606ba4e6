"""Action Cards, Jokers, a Benny's further card and Hold."""

from collections.abc import Iterator

from rules.core.messages import Message
from rules.features.combat.moves import Move, MoveKind, Offer
from rules.features.combat.rounds import ACT_NOW, act_now
from rules.savage.combat import bennies, conditions
from rules.savage.combat.deck import ACE, ALL, Deck, Drawing, card_name
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.powers import points
from rules.savage.combat.state import UP, SavageFighter
from rules.savage.sheet.conditions import entries_on
from rules.savage.sheet.evaluate import Hero, once_per_hero

HOLD, REDRAW = "hold", "redraw"


def order(fight: SavageFight) -> list[str]:
    """Those on Hold from an earlier round have no card, and may act first."""

    def earliness(own: SavageFighter) -> int:
        if own.card is not None:
            return own.card
        return len(ALL) if fight.state.round and Fighter(fight, own.id).has_turns else -1

    present = (each for each in fight.state.fighters if each.id in fight.roster)
    return [each.id for each in sorted(present, key=earliness, reverse=True)]


def deal(result: Result) -> None:
    state = result.fight.state
    deck = Deck.for_new_round(state.deck, result.dice.faces)
    fighters = [Fighter(result.fight, each) for each in order(result.fight)]
    for absent in (each for each in state.fighters if each.id not in result.fight.roster):
        absent.card = None
    for fighter in fighters:
        if fighter.state.is_holding and not fighter.can_hold:
            fighter.state.is_holding = False
        if fighter.has_turns and not fighter.state.is_holding:
            fighter.state.card = deck.deal(_drawing(fighter.hero))
        else:
            fighter.state.card = deck.deal(Drawing()) if _is_dealt_in_though_out(fighter) else None
    state.deck = deck.left
    bennies.jokers_wild(result, fighters)


def _is_dealt_in_though_out(fighter: Fighter) -> bool:
    if not (fighter.rules.harm.deals_to_fallen and fighter.is_out):
        return False
    return fighter.hero.file.has_bennies and fighter.hero.fate != "dead" and not fighter.carrier


def has_turn(fighter: Fighter) -> bool:
    """A fighter who is Bleeding Out and has a card gets a turn, for that roll."""
    if fighter.has_turns:
        return True
    return fighter.rules.harm.deals_to_fallen and fighter.hero.fate == "bleeding" and fighter.state.card is not None


def _draw(result: Result, drawing: Drawing) -> int:
    """Deals to one fighter in the middle of a round."""
    state = result.fight.state
    deck = Deck(state.deck, [each.card for each in state.fighters if each.card is not None], result.dice.faces)
    card = deck.deal(drawing)
    state.deck = deck.left
    return card


def join(result: Result, fighter_id: str, size: int) -> None:
    """One who joins in the middle of a round gets a card at once."""
    state = result.fight.state
    state.fighters.append(SavageFighter(id=fighter_id))
    fighter = Fighter(result.fight, fighter_id)
    if fighter.is_extra:
        fighter.state.figures = [UP] * size
    if state.round and not fighter.is_out:
        fighter.state.card = _draw(result, _drawing(fighter.hero))
        bennies.jokers_wild(result, [fighter])
        points.surge(result, [fighter])


@once_per_hero
def _drawing(hero: Hero) -> Drawing:
    best_of = 3 if hero.has_edge("improved-level-headed") else 2 if hero.has_edge("level-headed") else 1
    lowest, highest = 6 if hero.has_edge("quick") else 2, ACE
    for entry in entries_on(hero.build):
        lowest, highest = max(lowest, entry.lowest_card), min(highest, entry.highest_card or ACE)
    return Drawing(best_of, lowest, highest, "hesitant" in hero.stats.states or hero.has_hindrance("hesitant"))


def _redraw_offers(fighter: Fighter) -> Iterator[Offer]:
    """Until anyone in sight has acted in the round. A player is prompted, and the GM has it in the panel."""
    fight = fighter.fight
    if fighter.state.card is None or fighter.has_joker or not fighter.can_spend_benny:
        return
    seen = (each for each in Fighter.all_in(fight) if each.id == fighter.id or not each.is_secret)
    if not any(each.state.has_acted or each.state.actions for each in seen if not each.carrier):
        offer = Offer(Move(fighter.id, REDRAW), Message("Another card, for a Benny"), "prompt", icon="icon-repeat")
        yield offer._replace(place="panel") if fight.viewer.is_gm else offer


def _redraw(result: Result, visible: Fighter, move: Move) -> None:
    """The fighter keeps the better card, and the turn goes to whoever is first now."""
    fighter, state = visible.within(result), result.fight.state
    fighter.spend_benny(result)
    card = _draw(result, Drawing())
    text = Message("spends a Benny on another card: %(card)s", card=card_name(card))
    fighter.report(result, Message("%(name)s: %(state)s", name=fighter.name, state=text))
    if card > (fighter.state.card or 0):
        fighter.state.card, state.turn = card, ""
        state.shown_turn = state.shown_turn if fighter.is_secret else ""
        bennies.jokers_wild(result, [fighter])
        points.surge(result, [fighter])


def _hold_offers(fighter: Fighter) -> Iterator[Offer]:
    if fighter.fight.state.turn == fighter.id and fighter.can_hold and not fighter.state.is_holding:
        yield Offer(Move(fighter.id, HOLD), Message("Hold"), "row", icon="icon-hand")


def _hold(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    fighter.state.is_holding = True
    fighter.report(result, Message("%(name)s went on Hold", name=fighter.name))


def _act_now_offers(fighter: Fighter) -> Iterator[Offer]:
    """A player can act now with a Hold or an unused Joker. The GM always can, which also mends a wrong tap."""
    state, is_gm = fighter.fight.state, fighter.fight.viewer.is_gm
    is_free = is_gm or (fighter.has_joker and not fighter.state.has_acted)
    if fighter.is_on_hold or (is_free and state.round and state.turn != fighter.id and fighter.has_turns):
        offer = Offer(Move(fighter.id, ACT_NOW), Message("Act now"), "row")
        yield offer if fighter.is_on_hold or not is_gm else offer._replace(place="panel", icon="icon-play")


def _act_now(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    if fighter.state.is_holding and fighter.state.has_begun:
        conditions.resume_turn(result, fighter)
    fighter.state.is_holding = False
    act_now(result, visible.id)


MOVES = {
    HOLD: MoveRule(MoveKind(), _hold_offers, _hold),
    ACT_NOW: MoveRule(MoveKind(), _act_now_offers, _act_now),
    REDRAW: MoveRule(MoveKind(), _redraw_offers, _redraw),
}
