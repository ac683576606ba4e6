"""The one way to write: an operation runs under its campaign's lock, acts once, and leaves events."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Concatenate, NamedTuple, ParamSpec

from django.db import connection, transaction
from django.http import Http404

from campaigns.access import active_members
from campaigns.events.payload import Payload
from campaigns.live import signals
from campaigns.live.topics import EVERYTHING, topic
from campaigns.models import Audience, Campaign, Event, Member
from rules.ids import new_id

P = ParamSpec("P")


class Caller(NamedTuple):
    """Who asks for an operation. It holds ids only, because rows read before the lock may be stale."""

    # Lookups that find one member, such as a user's id and a campaign's.
    member: Mapping[str, str]
    # Made in the browser for one action, so that a retry of it does nothing more.
    key: str = ""


class Act:
    """One operation in progress, by a member who was read under the lock."""

    def __init__(self, member: Member, key: str = "") -> None:
        self.id = new_id()
        self.member = member
        self.campaign = member.campaign
        self.key = key
        self.undoes = ""
        self.events: list[Event] = []
        self.touched: set[str] = set()

    def start_undo_group(self) -> None:
        """What follows can be undone by itself, though what came before, such as a roll, cannot."""
        self.id = new_id()

    def record(
        self,
        payload: Payload,
        *,
        subject: str = "",
        only_for: Iterable[str] | None = None,
        touches: Collection[str] = (),
    ) -> Event:
        """With `only_for`, just the GMs and the members with those ids can read the event.

        `touches` takes the place of the topics that this kind of event touches by default.
        """
        touches = touches or payload.touches
        event = Event.objects.create(
            campaign=self.campaign,
            actor=self.member,
            act=self.id,
            key=self.key,
            undoes=self.undoes,
            kind=payload.kind,
            data=payload.as_stored(),
            subject=subject,
            audience=Audience.EVERYONE if only_for is None else Audience.GMS,
            recipients=" ".join(only_for or ()),
        )
        self.events.append(event)
        self.touched |= {topic(name, subject) for name in touches} if touches and not self.undoes else {EVERYTHING}
        event.touched = self.touched
        if len(self.events) == 1:
            transaction.on_commit(self._announce, robust=True)
        return event

    def _announce(self) -> None:
        signals.announce(self.member, self.touched, self.events[-1].public_id)


@contextmanager
def campaign_lock(**lookups: Any) -> Iterator[bool]:
    """A transaction in which nobody else writes to the campaign that the lookups find. It yields whether that holds."""
    with transaction.atomic():
        # SQLite has no row locks, but takes its one write lock as the transaction begins.
        is_whole_database = connection.vendor == "sqlite"
        yield is_whole_database or Campaign.objects.select_for_update(no_key=True).filter(**lookups).exists()


def events_of(caller: Caller) -> list[Event]:
    """What this caller's key has done already, even if they are no longer in the campaign."""
    return _made_with(caller.key, actor__in=Member.objects.filter(**caller.member))


def _made_with(key: str, **actor: object) -> list[Event]:
    return list(Event.objects.filter(key=key, **actor).order_by("id")) if key else []


def operation(perform: Callable[Concatenate[Act, P], None]) -> Callable[Concatenate[Caller, P], list[Event]]:
    """Makes `perform(act, …)` callable as `perform(caller, …)`, which gives the act's events.

    Any exception undoes the whole act. A repeated key gives the first act's events and does nothing.
    """

    def locked(caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> list[Event]:
        members = active_members().filter(**caller.member)
        with campaign_lock(id__in=members.values("campaign")) as is_locked:
            member = next(iter(members), None) if is_locked else None
            # A retry may find no member, if the first try left the campaign or moved it to the bin.
            done = _made_with(caller.key, actor=member.id) if member else events_of(caller)
            if done:
                return done
            if member is None:
                raise Http404
            act = Act(member, caller.key)
            perform(act, *args, **kwargs)
            if not act.events:
                signals.announce(act.member, ())
            return act.events

    functools.update_wrapper(locked, perform)
    return locked
