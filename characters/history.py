"""A character's history: who changed what, and which acts this member can try to undo."""

from collections.abc import Sequence

from campaigns import log
from campaigns.models import Event
from characters.access import Seat
from rules import paths
from rules.paths import PathClass
from rules.presenter import Context
from rules.wording import Wording


def history_lines(seat: Seat, words: Wording, events: Sequence[Event], *, is_first_page: bool = True) -> list[Context]:
    # An undo comes after its act, so on the first page any undo is among the events in hand.
    undone = {event.undoes for event in events}
    if not is_first_page:
        undone |= set(Event.objects.filter(undoes__in={event.act for event in events}).values_list("undoes", flat=True))
    system = seat.character.campaign.system
    return [
        log.log_line(act, system, words)
        | {"is_undone": act[0].act in undone, "may_undo": act[0].act not in undone and _may_undo(seat, act)}
        for act in log.acts_in(events)
    ]


def _may_undo(seat: Seat, act: Sequence[Event]) -> bool:
    """Only decides whether the button is shown. The operation makes the real checks."""
    if not all(log.KINDS[event.kind].undo for event in act):
        return False
    first = act[0]
    is_gift = (first.data.get("what") or first.data.get("reason")) in ("given", "received")
    if not seat.member.is_gm and (first.actor_id != seat.member.id or is_gift):
        return False
    rules = (paths.rule_for(seat.character.campaign.system.sheet_paths, event.data.get("path", "")) for event in act)
    return all(seat.may((rule.add or rule.edit) if rule else PathClass.PLAY_STATE) for rule in rules)
