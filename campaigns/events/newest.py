"""The newest page of a campaign's log. The pages that one change wakes pick theirs out of rows that they read once."""

from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import QuerySet

from campaigns.events.access import events_for, events_marked_public
from campaigns.events.log import but_last_act, news, page_of
from campaigns.live.reuse import is_open_page, kept_by_page, shared_by_pages
from campaigns.models import Campaign, Event, Member

# So many pages' worth are read together, since a reader must fill one without the secrets among them.
_SHARED_PAGES = 2


def newest_page(member: Member, size: int) -> tuple[list[Event], str]:
    """The first `page_of` the member's news."""
    if is_open_page():
        latest = _latest_news(member.campaign, _SHARED_PAGES * size)
        found = _readable(member, latest)[: size + 1]
        if len(found) > size and (whole := but_last_act(found)):
            return whole, whole[-1].public_id
        if len(found) <= size and len(latest) < _SHARED_PAGES * size:
            return found, ""
    return page_of(news(events_for(member)), "", size)


@shared_by_pages
def _latest_news(campaign: Campaign, count: int) -> list[Event]:
    return list(_marked_news(campaign)[:count])


# Every act asks this, and it takes as long to build as to run. No other setting decides who reads an event.
@cached(LRUCache(128), key=lambda campaign: (campaign.id, campaign.private_sheets), lock=Lock())
def _marked_news(campaign: Campaign) -> QuerySet[Event]:
    return news(events_marked_public(campaign))


def _readable(member: Member, events: list[Event]) -> list[Event]:
    if member.is_gm:
        return events
    secret = [each for each in events if not each.is_public]  # type: ignore[attr-defined]
    kept_from = _kept_from(member, *((each.id, each.audience, each.recipients) for each in secret)) if secret else ()
    return [each for each in events if each.id not in kept_from]


@kept_by_page
def _kept_from(member: Member, *secrets: tuple[int, str, str]) -> set[int]:
    """Takes ids with their readers, so an open page asks again when a secret comes, goes or changes those."""
    ids = {event_id for event_id, _, _ in secrets}
    return ids - set(events_for(member).filter(id__in=ids).values_list("id", flat=True))
