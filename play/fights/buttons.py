"""The buttons of a fight's moves, on a row, in a panel, and on the cards of earlier rolls in the log."""

from collections.abc import Sequence

from campaigns.addresses import address_of
from campaigns.models import Event
from play.events.rolls import FightMove, Roll
from play.fights.access import FightAccess
from rules.core.presenter import Context
from rules.core.wording import Wording
from rules.features.combat.moves import Offer


def fight_url(name: str, *args: str) -> str:
    return address_of(f"fights:{name}", *args)


def button(fight: FightAccess, offer: Offer, words: Wording) -> Context:
    move = offer.move
    title, fighter = fight.combat.move_kinds[move.kind].roll_title, [fight.member.campaign_id, move.actor]
    shown = {"label": words.say(offer.label), "icon": offer.icon, "emphasis": offer.emphasis}
    if not title:
        url = fight_url("change", *fighter)
        return shown | {"url": url, "name": "do", "value": f"{move.kind} {move.about}".strip()}
    return shown | {
        "url": fight_url("roll", *fighter, move.kind),
        "name": "follows",
        "value": move.about,
        "detail": words.say(offer.detail),
        "title": words.say(title),
        "form_url": fight_url("roll_panel", *fighter, move.kind) if offer.has_form else "",
    }


def next_steps(fight: FightAccess | None, events: Sequence[Event], words: Wording) -> dict[str, Context]:
    """The button of the move that follows from each of these events, by its id. The events come newest first.

    The stored state tells whether any roll is unfinished, so usually nothing more is loaded.
    """
    if fight is None:
        return {}
    # A roll that was made again has several cards, and the newest gets the button.
    cards = {note.id: each.public_id for each in reversed(events) if (note := _note_of(each))}
    return {
        cards[offer.move.about]: button(fight, offer, words)
        for fighter in fight.state.fighters
        if cards.keys() & fight.combat.summary(fight.state, fighter.id).unfinished_rolls
        and fighter.id in fight.viewer.fighters
        for offer in fight.combat.moves(fight.visible, fighter.id)
        if (offer.has_form or offer.emphasis == "primary") and offer.move.about in cards
    }


def is_settled(fight: FightAccess | None, roll: Event) -> bool:
    """Whether this is the roll of a move that the fight has gone past, so that it cannot be made again."""
    if (note := _note_of(roll)) is None:
        return False
    return not (fight and fight.combat.can_reroll(fight.state, note.move, note.id, lambda: fight.full))


def has_buttons_in_log(fight: FightAccess) -> bool:
    """Whether a card in this member's log may have a button that comes and goes with the fight or the sheets."""
    summaries = (
        fight.combat.summary(fight.state, each.id) for each in fight.state.fighters if each.id in fight.viewer.fighters
    )
    return any(each.unfinished_rolls or each.has_open_roll for each in summaries)


def _note_of(event: Event) -> FightMove | None:
    return event.payload.fight if isinstance(event.payload, Roll) else None
