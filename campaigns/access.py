"""Who may see what in a campaign. Each function fetches and authorises; hidden and missing are one 404."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.models import Audience, Event, Invitation, Member, Role
from campaigns.refusals import NotAllowed
from rules.messages import Message

# The apps above add to this: each gives the things of one kind that a member can see now.
VISIBLE_SUBJECTS: list[Callable[[Member], QuerySet[Any]]] = []


# Built once, since building a query costs more than running it.
_PRESENT = Member.objects.filter(removed_at=None).select_related("campaign")
_ACTIVE = _PRESENT.filter(campaign__deleted_at=None)
_NEWEST_FIRST = Event.objects.select_related("actor").order_by("-id")


def active_members() -> QuerySet[Member]:
    return _ACTIVE.all()


def member_for(user: User, campaign_id: str) -> Member:
    return get_object_or_404(active_members(), user=user, campaign=campaign_id)


def gm_of_binned_campaigns(user: User) -> QuerySet[Member]:
    return _PRESENT.filter(user=user, role=Role.GM, campaign__deleted_at__isnull=False)


def fellows_of(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(campaign=member.campaign_id, removed_at=None).order_by("joined_at", "id")


def fellow(member: Member, fellow_id: str) -> Member:
    return get_object_or_404(fellows_of(member), id=fellow_id)


def require_gm(member: Member) -> None:
    if not member.is_gm:
        raise NotAllowed(Message("Only a GM can do this."))


def require_taking_part(member: Member) -> None:
    if not member.takes_part:
        raise NotAllowed(Message("A spectator can only watch."))


def open_invitations() -> QuerySet[Invitation]:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    return Invitation.objects.filter(unexpired, revoked_at=None, campaign__deleted_at=None)


def invitations_for(member: Member) -> QuerySet[Invitation]:
    mine = open_invitations().filter(campaign=member.campaign_id).order_by("-created_at")
    return mine if member.is_gm else mine.none()


def events_for(member: Member) -> QuerySet[Event]:
    """Newest first."""
    events = _addressed_to(member).filter(campaign=member.campaign_id)
    if member.is_gm:
        return events
    visible = Q(subject="")
    for subjects in VISIBLE_SUBJECTS:
        visible |= Q(subject__in=subjects(member).values("id"))
    return events.filter(visible)


def events_about(member: Member, subject_id: str) -> QuerySet[Event]:
    """The same, for one subject that an access function has already given to this member."""
    return _addressed_to(member).filter(subject=subject_id)


def _addressed_to(member: Member) -> QuerySet[Event]:
    if member.is_gm:
        return _NEWEST_FIRST.all()
    return _NEWEST_FIRST.filter(Q(audience=Audience.EVERYONE) | Q(recipients__contains=member.id))
