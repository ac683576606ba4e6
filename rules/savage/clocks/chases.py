"""A Chase: each round's manoeuvre draws cards, and the one that is kept says who can attack whom, and from how far."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from rules.core.dice import Faces
from rules.core.evaluation import Line
from rules.core.messages import Message, Sayable, with_value
from rules.features.clocks import Actor, Counting, Ending, Entrant, Scene, Standing, Step, Try
from rules.features.combat.state import Flag, Id, List
from rules.savage.clocks import pursuit
from rules.savage.clocks.cards import is_club, shown
from rules.savage.clocks.pursuit import CAUGHT, COMPLICATION, ESCAPES, PURSUER, QUARRY, Pursuit, PursuitKind
from rules.savage.combat.deck import ALL, Deck, Drawing, card_name, rank_of
from rules.savage.combat.state import Card
from rules.savage.editions.scenes import ChaseBand, ChaseRules
from rules.savage.house_rules import Rules
from rules.savage.sheet.evaluate import Hero

MANOEUVRE = "manoeuvre"


class Hand(BaseModel):
    # This round's. With none, `kept` is a Club from an earlier round whose complication is still to be faced.
    cards: List[Card] = []
    kept: Card
    has_faced: Flag = False
    # Whether the complication has cost a level of Fatigue.
    is_tired: Flag = False


class Chase(Pursuit):
    # By the entrants' ids.
    hands: dict[Id, Hand] = {}


class ChaseKind(PursuitKind[Chase]):
    hint = Message("Everyone manoeuvres in each round, for a card that says whom they can attack, and from how far.")

    def __init__(self, rules: ChaseRules) -> None:
        super().__init__(Chase)
        self.rules = rules

    def usual(self, house_rules: Rules) -> Chase:
        return Chase(rounds=self.rules.rounds, what=self.rules.on_foot)

    def usual_speed(self, evaluation: Hero, what: str) -> int:
        if what != self.rules.on_foot:
            return 0
        running = evaluation.stats.running_die
        return max(evaluation.values["pace"].total + (running.sides + running.bonus if running else 0), 0)

    def ending(self, scene: Scene[Chase]) -> Ending | None:
        if pursuit.is_all_out(scene, QUARRY):
            return CAUGHT
        is_over = scene.clock.is_past_its_rounds and not any(_owed(self.rules, scene, each) for each in scene.entrants)
        return ESCAPES if is_over or pursuit.is_all_out(scene, PURSUER) else None

    def begin_round(self, scene: Scene[Chase], faces: Faces) -> None:
        """A complication that nobody has rolled for waits, so that a quick new round cannot skip it."""
        chase = scene.clock
        chase.hands = {
            each.id: Hand(kept=chase.hands[each.id].kept) for each in scene.entrants if _owed(self.rules, scene, each)
        }
        chase.deck = Deck.for_new_round(chase.deck, faces).left

    def steps(self, scene: Scene[Chase], actor: Actor) -> Sequence[Step] | Message:
        chase, entrant, rules = scene.clock, scene.clock.entrant(actor.id), self.rules
        hero: Hero = actor.evaluation
        what = entrant.what or chase.what
        if entrant.is_out:
            return Message("Out of the chase")
        tired = pursuit.tiredness(chase, actor.id)
        if band := _owed(rules, scene, entrant):
            lines = (Line(band.complication, band.modifier or 0), tired)
            return [Step(COMPLICATION, band.complication, what, lines, is_named=True)]
        if chase.is_past_its_rounds or _has_manoeuvred(chase, actor.id):
            return Message("Has rolled in this round")
        shaken = Line(Message("Shaken"), rules.shaken_modifier * hero.file.sheet.shaken)
        return [
            Step(MANOEUVRE, Message("Manoeuvre"), what, (pursuit.lead(scene, entrant, rules.speeds), shaken, tired))
        ]

    def count(self, scene: Scene[Chase], actor: Actor, made: Try, earlier: Try | None, faces: Faces) -> Counting:
        if made.step == COMPLICATION:
            return _face_complication(self.rules, scene, actor, made, earlier)
        chase = scene.clock
        held = chase.hands[actor.id].cards if earlier and actor.id in chase.hands else []
        cards = [*held, *_draw(chase, made.successes - len(held), faces)]
        if not cards:
            chase.hands.pop(actor.id, None)
        if cards == held:
            return Counting()
        kept = max(cards, key=lambda card: (not is_club(card), card))
        chase.hands[actor.id] = Hand(cards=sorted(cards, reverse=True), kept=kept)
        return Counting([_keeps(actor.name, kept)], is_detail=True)

    def is_final(self, clock: Chase, made: Try) -> bool:
        return made is not [each for each in clock.tries if each.who == made.who][-1]

    def keep(self, scene: Scene[Chase], who: str, key: str) -> Sayable:
        scene.clock.hands[who].kept = int(key)
        return _keeps(scene.names[who], int(key))

    def standing(self, scene: Scene[Chase]) -> Standing:
        """The order of the cards, for those who only watch."""
        holders = [
            (card, scene.names[each.id]) for each in scene.entrants if (card := _card_of(scene, each)) is not None
        ]
        return Standing(notes=[with_value(name, card_name(card)) for card, name in sorted(holders, reverse=True)])

    def standing_of(self, scene: Scene[Chase], who: str, actor: Actor | None) -> Standing:
        entrant, hand = scene.clock.entrant(who), scene.clock.hands.get(who)
        notes = [self.sides.get(entrant.side, ""), *_notes(self.rules, scene, entrant)]
        if hand is None or entrant.is_out:
            return Standing(notes=notes)
        spare = [card for card in hand.cards if card != hand.kept] if actor and not hand.has_faced else []
        cards = [shown(hand.kept), *(shown(card)._replace(key=str(card)) for card in spare)]
        band = _band(self.rules, hand.kept)
        return Standing(cards, notes, band.complication if is_club(hand.kept) and not hand.has_faced else "")

    def for_players(self, scene: Scene[Chase]) -> Chase:
        hands = {who: hand for who, hand in scene.clock.hands.items() if who in scene.names}
        return super().for_players(scene).model_copy(update={"hands": hands})


def _band(rules: ChaseRules, card: int) -> ChaseBand:
    return next(band for band in rules.bands if rank_of(card) >= band.lowest_rank)


def _has_manoeuvred(chase: Chase, who: str) -> bool:
    return any((each.who, each.step) == (who, MANOEUVRE) for each in chase.tries)


def _card_of(scene: Scene[Chase], entrant: Entrant) -> int | None:
    hand = scene.clock.hands.get(entrant.id)
    return hand.kept if hand and hand.cards and not entrant.is_out else None


def _owed(rules: ChaseRules, scene: Scene[Chase], entrant: Entrant) -> ChaseBand | None:
    """The complication that it has yet to roll for."""
    hand = scene.clock.hands.get(entrant.id)
    if hand is None or hand.has_faced or entrant.is_out or not is_club(hand.kept):
        return None
    band = _band(rules, hand.kept)
    return None if band.modifier is None else band


def _draw(chase: Chase, count: int, faces: Faces) -> list[int]:
    in_hands = {card for hand in chase.hands.values() for card in (hand.kept, *hand.cards)}
    deck = Deck([card for card in chase.deck if card not in in_hands], in_hands, faces)
    drawn = [deck.deal(Drawing()) for _ in range(min(count, len(ALL) - len(in_hands)))]
    chase.deck = deck.left
    return drawn


def _keeps(name: str, card: int) -> Message:
    return Message("%(name)s kept %(card)s", name=name, card=card_name(card))


def _face_complication(
    rules: ChaseRules, scene: Scene[Chase], actor: Actor, made: Try, earlier: Try | None
) -> Counting:
    """A success with a Benny takes back what the failure did."""
    entrant, hand = scene.clock.entrant(actor.id), scene.clock.hands.get(actor.id)
    if hand is None or (earlier and bool(earlier.successes) == bool(made.successes)):
        return Counting()
    hand.has_faced, band = True, _band(rules, hand.kept)
    counters: dict[str, int] = {}
    if made.successes:
        entrant.is_out = entrant.is_out and band.failure != "out"
        counters = pursuit.tire(scene.clock, actor, -1) if hand.is_tired else {}
        result = Message("gets clear")
    elif band.failure == "out":
        entrant.is_out, result = True, Message("Out of the chase")
    elif (entrant.what or scene.clock.what) != rules.on_foot:
        result = Message("a collision at half of top speed, for the GM to roll")
    else:
        hand.is_tired, counters, result = True, pursuit.tire(scene.clock, actor, 1), pursuit.TIRED
    return Counting([Message("%(name)s: %(state)s", name=actor.name, state=result)], counters)


def _notes(rules: ChaseRules, scene: Scene[Chase], entrant: Entrant) -> Iterator[Sayable]:
    if entrant.is_out:
        return
    yield from pursuit.notes_on(scene, entrant, rules.speeds)
    if (card := _card_of(scene, entrant)) is not None:
        yield _attacks(rules, scene, entrant, card)
    elif _has_manoeuvred(scene.clock, entrant.id):
        yield Message("no card, so no attack")


def _attacks(rules: ChaseRules, scene: Scene[Chase], entrant: Entrant, card: int) -> Message:
    """An opponent is open to attack once their manoeuvre has given them a lower card, or none."""
    band = _band(rules, card)
    if band.reach is None or (is_club(card) and band.modifier is None):
        return Message("no attack in this round")
    behind: list[Sayable] = [
        scene.names[each.id]
        for each in pursuit.opponents(scene, entrant)
        if _has_manoeuvred(scene.clock, each.id) and ((theirs := _card_of(scene, each)) is None or theirs < card)
    ]
    if not behind:
        return Message("no opponent has a lower card")
    return Message("can attack at %(range)s: %(names)s", range=band.reach, names=behind)
