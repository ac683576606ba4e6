"""The rows that match a search, best first. Each query starts from an access function, and only narrows it."""

import functools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from campaigns.events.access import events_for
from campaigns.folded import folded_fields
from campaigns.models import Event, Member
from characters import files
from characters.access import characters_for, npcs_known_to
from characters.last_seen import as_seen_by
from characters.models import Character, GmNote, Item, Kind, Shown
from desk.search.catalogue import CatalogueNames
from encounters.access import encounters_for
from encounters.models import Encounter
from journal.access import links_for, pages_for, sessions_for
from journal.models import GameSession, GmPart, JournalPage, SessionNotes, Stage, Tie
from journal.text.targets import Target
from journal.ties.access import ties_for
from loot.access import lots_for
from loot.models import Lot
from play.events.rolls import Chat
from rules.folding import fold_for_search


class Search(NamedTuple):
    """Asks for the matches from `start` to `stop` that a user sees as these members, one in each campaign."""

    members: Sequence[Member]
    # Without case or accents.
    words: Sequence[str]
    start: int
    stop: int


def characters(search: Search, names: Mapping[str, CatalogueNames]) -> QuerySet[Character]:
    """The matching characters. `names` maps a campaign's id to the names in its catalogue."""
    hiding = _hiding_npcs(search.members)
    found = [each.id for each in hiding if _has_all(search.words, each, names[each.campaign_id])]

    def seen_by(member: Member) -> QuerySet[Character]:
        def within(*secrets: str) -> Q:
            columns, listed = ("folded_name", "folded_sheet", *secrets), names[member.campaign_id]
            return Q(*(_within((word,), *columns) | listed.on_sheet(word) for word in search.words))

        sheets, known = characters_for(member), npcs_known_to(member)
        if member.is_gm:
            return sheets.alias(note=_folded_in(GmNote)).filter(within("folded_secrets", "note"))
        own = Q(owner=member.id) & ~Q(kind=Kind.NPC) & within("folded_secrets")
        as_they_are = sheets.filter(within() | own) | known.filter(_within(search.words, "folded_name"))
        return as_they_are.filter(last_seen__isnull=True) | known.filter(id__in=found)

    return _best(search, seen_by, *_by_name(search.words, "folded_name"))


def _hiding_npcs(members: Iterable[Member]) -> list[Character]:
    """The enemies that hide in a fight, as these players last saw them. Their search columns would tell more."""
    players = {member.campaign_id: member for member in members if not member.is_gm}
    known = functools.reduce(operator.or_, map(npcs_known_to, players.values()), Character.objects.none())
    return [as_seen_by(players[npc.campaign_id], npc) for npc in known.filter(last_seen__isnull=False)]


def _has_all(words: Sequence[str], npc: Character, names: CatalogueNames) -> bool:
    folded = {field.name: field.pre_save(npc, add=False) for field in folded_fields(Character)}
    texts = [folded["folded_name"]]
    if npc.shown == Shown.SHEET:
        texts += [folded["folded_sheet"], *map(fold_for_search, names.of(folded["folded_keys"].split("\n")))]
    return all(any(word in text for text in texts) for word in words)


def pages(search: Search, givers: Mapping[str, Target]) -> QuerySet[JournalPage]:
    """`givers` are those of quests, as far as the members know them."""

    def has(word: str, *columns: str) -> Q:
        named = [key for key, giver in givers.items() if word in fold_for_search(giver.name)]
        return _within((word,), *columns) | Q(giver__in=named) | (Q(seeming_giver__in=named) & ~Q(giver__in=givers))

    def seen_by(member: Member) -> QuerySet[JournalPage]:
        if not member.is_gm:
            return pages_for(member).filter(*(has(word, "folded") for word in search.words))
        # A GM also finds the names that links' own words stand for.
        links = links_for(member).filter(is_present=True, has_words=True).values("holder")
        found = (has(word, "folded", "part") | Q(id__in=links.filter(key__contains=word)) for word in search.words)
        return pages_for(member).alias(part=_folded_in(GmPart)).filter(*found)

    found = _best(search, seen_by, *_by_name(search.words, "key"))
    return found.only("campaign", "title", "plain_text", "tags", "kind", "giver", "seeming_giver", "reward")


def sessions(search: Search) -> QuerySet[GameSession]:
    def seen_by(member: Member) -> QuerySet[GameSession]:
        # A recap is on a game session's page only once that has ended.
        told = sessions_for(member).alias(told=Case(When(stage=Stage.ENDED, then="folded_recap")))
        if member.is_gm:
            with_notes = told.alias(notes=_folded_in(SessionNotes))
            return with_notes.filter(_within(search.words, "folded_title", "told", "notes"))
        return told.filter(_within(search.words, "folded_title", "told"))

    found = _best(search, seen_by, "-date", "id")
    return found.only("campaign", "title", "plain_text", "stage", "date", "series", "time_zone")


def ties(search: Search) -> QuerySet[Tie]:
    return _best(search, lambda member: ties_for(member).filter(_within(search.words, "folded")), "folded", "id")


def encounters(search: Search) -> QuerySet[Encounter]:
    def seen_by(member: Member) -> QuerySet[Encounter]:
        return encounters_for(member).filter(_within(search.words, "folded"))

    return _best(search, seen_by, "times_begun", "-created_at", "id").only("campaign", "name", "notes")


def items(search: Search) -> list[Item]:
    hiding = [each for each in _hiding_npcs(search.members) if each.shown == Shown.SHEET]
    carried = [
        Item(id=row["id"], character=npc, name=row["name"], folded=fold_for_search(row["name"]))
        for npc in hiding
        for row in files.item_rows(npc)
    ]
    if found := [each for each in carried if all(word in each.folded for word in search.words)]:
        found += _items(search._replace(start=0))
        return sorted(found, key=lambda each: (each.folded, each.id))[search.start : search.stop]
    return list(_items(search))


def _items(search: Search) -> QuerySet[Item]:
    def seen_by(member: Member) -> QuerySet[Item]:
        owners = characters_for(member) if member.is_gm else characters_for(member).filter(last_seen__isnull=True)
        return Item.objects.filter(_within(search.words, "folded"), character__in=owners)

    found = _best(search, seen_by, "folded", "id").select_related("character")
    return found.only("name", "folded", "character__name", "character__campaign")


def lots(search: Search) -> QuerySet[Lot]:
    return _best(search, lambda member: lots_for(member).filter(_within(search.words, "folded")), "folded", "id")


def chat(search: Search) -> QuerySet[Event, Any]:
    def seen_by(member: Member) -> QuerySet[Event]:
        return events_for(member).filter(_within(search.words, "folded"), kind=Chat.kind)

    found = _best(search, seen_by, "-id")
    return found.values("public_id", "campaign", "data", "audience", "created_at", speaker=F("actor__name"))


def _best(search: Search, seen_by: Callable[[Member], QuerySet[Any]], *order: Any) -> QuerySet[Any]:
    """The wanted slice of all the rows that the members see, in one query."""
    first, *others = (seen_by(member).order_by(*order) for member in search.members)
    if not others:
        return first[search.start : search.stop]
    best = functools.reduce(operator.or_, (Q(pk__in=each[: search.stop]) for each in (first, *others)))
    return QuerySet(first.model).filter(best).order_by(*order)[search.start : search.stop]


def _within(words: Sequence[str], *columns: str) -> Q:
    """Each word is in at least one of these folded columns."""
    lookups = ([Q((f"{column}__contains", word)) for column in columns] for word in words)
    return functools.reduce(operator.and_, (functools.reduce(operator.or_, each) for each in lookups))


def _by_name(words: Sequence[str], column: str) -> tuple[Any, ...]:
    """An ordering that puts first the rows whose name has every word."""
    return Case(When(_within(words, column), then=0), default=1), column, "id"


def _folded_in(model: type[GmNote | GmPart | SessionNotes]) -> Subquery:
    return Subquery(model.objects.filter(pk=OuterRef("id")).values("folded"))
