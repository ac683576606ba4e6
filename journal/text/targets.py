"""The pages and characters that a link can lead to, as far as one member can see them."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext

from campaigns.models import Member
from characters.access import characters_for, npcs_known_to
from characters.last_seen import name_for
from characters.models import Character, Kind, Shown
from journal.access import pages_for
from journal.models import JournalPage, Readership
from journal.text.link_syntax import key_of, linkable

_SUGGESTIONS = 8


class Target(NamedTuple):
    id: str
    name: str
    key: str
    # A page's kind, or "character".
    kind: str
    is_public: bool
    # False for an NPC of whom the reader knows only the name.
    opens: bool = True

    def address(self, campaign_id: str) -> str:
        if self.kind != "character":
            return reverse("journal:page", args=[campaign_id, self.id])
        return reverse("desk:sheet", args=[self.id]) if self.opens else ""


class TargetIndex:
    """Link targets by id and by name. Where several share a name, the first one wins."""

    def __init__(self, things: Iterable[Target]) -> None:
        self.by_id = {thing.id: thing for thing in things}
        self.by_key = {thing.key: thing for thing in reversed(self.by_id.values())}
        self.public_by_key = {thing.key: thing for thing in reversed(self.by_id.values()) if thing.is_public}


def index_of(member: Member, keys: Collection[str], ids: Collection[str]) -> TargetIndex:
    """An index that has at least the visible pages and characters with these names or ids."""
    pages = pages_for(member).filter(Q(key__in=keys) | Q(id__in=ids)).order_by("created_at", "id")
    return TargetIndex([*_pages(pages), *_characters(member)] if keys else [])


def whole_index(member: Member) -> TargetIndex:
    return TargetIndex([*_pages(pages_for(member).order_by("created_at", "id")), *_characters(member)])


def targets_by_id(member: Member, ids: Iterable[str]) -> dict[str, Target]:
    """Those of these pages and characters that the member can see, even a character with no name."""
    if not (wanted := set(filter(None, ids))):
        return {}
    found = {each.id: each for each in _as_targets(member, characters_known_to(member).filter(id__in=wanted))}
    if rest := wanted - found.keys():
        found |= {each.id: each for each in _pages(pages_for(member).filter(id__in=rest))}
    return found


def giver_among(page: JournalPage, visible: Mapping[str, Target]) -> Target | None:
    """A quest's giver, for a reader who can see these."""
    return visible.get(page.giver) or visible.get(page.seeming_giver)


def characters_and_pages(member: Member, kinds: Collection[str]) -> TargetIndex:
    """The visible characters that have names, and the visible pages of these kinds."""
    return TargetIndex([*_characters(member), *_pages(pages_for(member).filter(kind__in=kinds).order_by("id"))])


def characters_known_to(member: Member) -> QuerySet[Character]:
    # Joining two querysets is dear, and a GM can open every sheet.
    return characters_for(member) if member.is_gm else characters_for(member) | npcs_known_to(member)


def suggestions(member: Member, typed: str) -> list[Target]:
    """Completions for a link. Names that start with what was typed come before those that only contain it."""
    key, pages = key_of(typed), pages_for(member).order_by("key", "id")
    found = [
        *_pages(pages.filter(key__startswith=key)[:_SUGGESTIONS]),
        *_pages(pages.filter(key__contains=key)[:_SUGGESTIONS]),
        *(character for character in _characters(member) if key in character.key),
    ]
    found.sort(key=lambda each: (not each.key.startswith(key), each.key))
    distinct = {each.key: each._replace(name=linkable(each.name)) for each in found if each.key}
    return list(distinct.values())[:_SUGGESTIONS]


def _pages(pages: QuerySet[JournalPage]) -> list[Target]:
    rows = pages.values_list("id", "title", "key", "kind", "audience")
    return [
        Target(page, title, key, kind, audience == Readership.EVERYONE) for page, title, key, kind, audience in rows
    ]


def _characters(member: Member) -> list[Target]:
    named = characters_known_to(member).alias(known_as=name_for(member)).exclude(known_as="")
    return _as_targets(member, named.order_by("created_at", "id"))


def _as_targets(member: Member, known: QuerySet[Character]) -> list[Target]:
    return [
        Target(
            character_id,
            name or gettext("Unnamed character"),
            key_of(name),
            "character",
            is_public=shown != Shown.NOTHING if kind == Kind.NPC else not member.campaign.private_sheets,
            opens=member.is_gm or kind != Kind.NPC or shown == Shown.SHEET,
        )
        for character_id, name, kind, shown in known.values_list("id", name_for(member), "kind", "shown")
    ]
