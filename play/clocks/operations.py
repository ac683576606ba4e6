"""What a GM does to a running clock by hand, and taking that back."""

from campaigns.access import require_gm
from campaigns.acts import Act, operation
from campaigns.models import Audience, Event
from campaigns.refusals import Conflict
from characters.access import access_for_member
from play.clocks.access import ClockAccess, StaleClock, clock_for
from play.clocks.recording import line_of, readers_of, save_change, turn_to_round
from play.clocks.setup import require_room
from play.events.clocks import ClockChanged, ClockNews
from play.models import Clock
from rules.core.messages import Message
from rules.features.clocks import progress


@operation
def tick(act: Act, clock_id: str, step: int) -> None:
    clock = _gms_clock(act, clock_id)
    if not 0 <= clock.state.successes + step <= clock.state.goal:
        raise Conflict(Message("The clock is full.") if step > 0 else Message("The clock is empty."))
    clock.state.successes += step
    save_change(act, clock, progress(clock.state), is_detail=False)


@operation
def next_round(act: Act, clock_id: str, seen_round: str) -> None:
    clock = _gms_clock(act, clock_id)
    if clock.ending or not clock.state.has_rounds or seen_round != str(clock.state.round):
        raise StaleClock
    if clock.scene.is_in_fight:
        raise Conflict(Message("Its rounds follow the fight's."))
    save_change(act, clock, turn_to_round(clock, clock.state.round + 1))


@operation
def step_back(act: Act, clock_id: str, seen_round: str) -> None:
    """Takes up a clock that has failed, or else starts the round before afresh."""
    clock = _gms_clock(act, clock_id)
    state = clock.state
    if seen_round != str(state.round) or not (state.has_failed or state.round > 1):
        raise StaleClock
    if state.has_failed:
        state.has_failed = False
        save_change(act, clock, Message("the failure is set aside"))
    else:
        save_change(act, clock, turn_to_round(clock, min(state.round - 1, state.rounds or state.round)))


@operation
def put_out(act: Act, clock_id: str, character_id: str, *, is_out: bool) -> None:
    clock = _gms_clock(act, clock_id)
    if character_id not in clock.scene.names or clock.state.entrant(character_id).is_out == is_out:
        raise StaleClock
    clock.state.entrant(character_id).is_out = is_out
    name = clock.scene.names[character_id]
    text = Message("%(name)s dropped out", name=name) if is_out else Message("%(name)s came back in", name=name)
    save_change(act, clock, text, is_detail=False, about=access_for_member(act.member, character_id).character)


@operation
def clear_away(act: Act, clock_id: str) -> None:
    clock = _gms_clock(act, clock_id)
    text = line_of(clock, Message("cleared away"))
    cleared = ClockChanged(text=text, is_detail=True, clock=clock_id, before=clock.row.state)
    act.record(cleared, only_for=readers_of(clock))
    clock.row.delete()


def undo_change(act: Act, event: Event) -> None:
    require_gm(act.member)
    change = event.payload_as(ClockChanged)
    row = Clock.objects.filter(campaign=act.campaign, id=change.clock).first()
    if not change.can_be_undone(row.state if row else None):
        raise Conflict(Message("The clock has changed since. Correct it by hand."))
    if row and change.before:
        row.save_changes(state=change.before)
    elif row:
        row.delete()
    else:
        require_room(act)
        Clock.objects.create(id=change.clock, campaign=act.campaign, state=change.before)
    news = ClockNews(text=change.text, is_detail=change.is_detail)
    act.record(news, subject=event.subject, only_for=None if event.audience == Audience.EVERYONE else [])


def _gms_clock(act: Act, clock_id: str) -> ClockAccess:
    require_gm(act.member)
    return clock_for(act.member, clock_id)
