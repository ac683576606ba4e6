"""The latest roll and the latest great moment, as plain data with only what their reader may see."""

from django.db.models import Q

from campaigns.events.access import events_for
from campaigns.models import Event, Member
from characters.events.edits import SheetNews
from play.cards import banner_card, roll_card
from play.events.fights import FightNews, RoundStarted, UndoableNews
from play.events.rolls import Roll
from rules.core.presenter import Context
from rules.core.wording import Wording

# An older banner would be stale anyway.
_SEARCHED = 30


def character_in(event: Event) -> str:
    """The id of the character whose face goes with an event, if it has one."""
    return event.subject or (event.payload.character if isinstance(event.payload, FightNews) else "")


def latest_roll(reader: Member, words: Wording, cleared_by: Q) -> Context:
    """A `roll_card` with the id of its `character`. Nothing if a fight or such an event has come since."""
    fight_starts = Q(kind=RoundStarted.kind, data__number=1)
    event = events_for(reader).filter(Q(kind=Roll.kind) | fight_starts | cleared_by).first()
    if event is None or not isinstance(event.payload, Roll):
        return {}
    return roll_card(event, reader.campaign.system, words, is_gm=reader.is_gm) | {"character": event.subject}


def latest_banner(reader: Member, words: Wording) -> Context:
    """A `banner_card` with the id of its `character`, or nothing. One that was undone does not count."""
    undone = set()
    for event in events_for(reader).filter(kind__in=(SheetNews.kind, FightNews.kind, UndoableNews.kind))[:_SEARCHED]:
        undone.add(event.undoes)
        if event.act not in undone and (card := banner_card(event, reader.campaign.system, words)):
            return card | {"character": character_in(event)}
    return {}
