"""Turns matching rows into search results: a link, a highlighted title and a quotation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.events.payload import parse
from campaigns.folded import folded_fields
from campaigns.models import Audience, Member
from characters.access import CharacterAccess
from characters.last_seen import as_seen_by
from characters.models import Character, GmNote, Shown
from desk.search import matching
from desk.search.catalogue import CatalogueNames
from desk.search.query import Piece, Query
from journal.models import GameSession, GmPart, JournalPage, SessionNotes, Stage
from journal.quests.givers import known_givers
from journal.text.targets import giver_among
from journal.ties.listing import with_ends
from play.events.rolls import Chat
from rules.core.messages import Message

_MARKDOWN_MARKS = re.compile(r"^[ \t]*(?:#+|>|[-*+])[ \t](?:\[[ xX]\] )?|~~|`", re.MULTILINE)
# Only stars in pairs, since “2*3” must not read as 23.
_EMPHASIS = re.compile(r"(\*{1,3})(?=\S)([^*]+)(?<=\S)\1")
_TABLE_MARKS = re.compile(r"^[-|: ]+$|\|", re.MULTILINE)
_SEARCHED = {field.name: field for field in folded_fields(Character)}


class Hit(NamedTuple):
    url: str
    title: list[Piece]
    campaign: str
    note: str = ""
    snippet: Sequence[Piece] = ()
    is_secret: bool = False
    time: str = ""


class Finder:
    """Finds the results from `start` to `stop`. `members` are the user's memberships of the searched campaigns."""

    def __init__(self, members: Sequence[Member], query: Query, start: int, stop: int) -> None:
        self._members, self._query = {member.campaign_id: member for member in members}, query
        self._search = matching.Search(members, query.words, start, stop)

    def characters(self) -> Iterator[Hit]:
        names = {campaign_id: CatalogueNames(member.campaign) for campaign_id, member in self._members.items()}
        characters = list(matching.characters(self._search, names))
        notes = self._gm_texts(GmNote, "text", characters)
        for each in characters:
            member, note = self._members[each.campaign_id], _("NPC") if each.is_npc else ""
            as_seen_by(member, each)
            if member.is_gm or not each.is_npc or each.shown == Shown.SHEET:
                secrets = _SEARCHED["folded_secrets"].texts(each) if CharacterAccess(member, each).knows_secrets else []
                hit = self._hit(each.get_absolute_url(), str(each), each.campaign_id, note)
                keys = _SEARCHED["folded_keys"].pre_save(each, add=False).split("\n")
                texts = _SEARCHED["folded_sheet"].texts(each) + names[each.campaign_id].of(keys)
                yield self._quoting(hit, texts, [*secrets, notes.get(each.id, "")])
            else:
                card = reverse("desk:npc_card", args=[each.campaign_id, each.id])
                yield self._hit(card, str(each), each.campaign_id, note)

    def pages(self) -> Iterator[Hit]:
        givers = known_givers(self._search.members)
        pages = list(matching.pages(self._search, givers))
        parts = self._gm_texts(GmPart, "plain_text", pages)
        for page in pages:
            hit = self._hit(page.get_absolute_url(), page.title, page.campaign_id, page.get_kind_display())
            texts = [_as_read(page.plain_text), page.tags.replace(",", ", "), page.reward]
            if giver := giver_among(page, givers):
                texts.append(_("Giver") + f": {giver.name}")
            yield self._quoting(hit, texts, [_as_read(parts.get(page.id, ""))])

    def sessions(self) -> Iterator[Hit]:
        sessions = list(matching.sessions(self._search))
        notes = self._gm_texts(SessionNotes, "plain_text", sessions)
        for each in sessions:
            hit = self._hit(each.get_absolute_url(), each.distinct_title, each.campaign_id, each.get_stage_display())
            recap = each.plain_text if each.stage == Stage.ENDED else ""
            yield self._quoting(hit, [_as_read(recap)], [_as_read(notes.get(each.id, ""))])

    def ties(self) -> Iterator[Hit]:
        rows = list(matching.ties(self._search))
        sentences = {
            tie.row.id: str(tie)
            for campaign_id, member in self._members.items()
            for tie in with_ends(member, (row for row in rows if row.campaign_id == campaign_id))
        }
        for row in (row for row in rows if row.id in sentences):
            note = _("The GMs") if row.is_secret else ""
            yield self._hit(row.get_absolute_url(), sentences[row.id], row.campaign_id, note)

    def encounters(self) -> Iterator[Hit]:
        for each in matching.encounters(self._search):
            hit = self._hit(each.get_absolute_url(), each.name, each.campaign_id, "")
            yield self._quoting(hit, [], [each.notes])

    def items(self) -> Iterator[Hit]:
        for item in matching.items(self._search):
            owner = item.character
            yield self._hit(f"{owner.get_absolute_url()}#item-{item.id}", item.name, owner.campaign_id, str(owner))

    def lots(self) -> Iterator[Hit]:
        for lot in matching.lots(self._search):
            yield self._hit(lot.get_absolute_url(), str(lot), lot.campaign_id, lot.get_place_display())

    def chat(self) -> Iterator[Hit]:
        for line in matching.chat(self._search):
            if not isinstance(chat := parse(Chat.kind, line["data"]), Chat):
                continue
            yield Hit(
                reverse("desk:chat_line", args=[line["campaign"], line["public_id"]]),
                [Piece(chat.character or line["speaker"])],
                self._members[line["campaign"]].campaign.name,
                snippet=self._query.snippet(_as_read(chat.text) if chat.source else chat.text),
                is_secret=line["audience"] != Audience.EVERYONE,
                time=line["created_at"].isoformat(timespec="seconds"),
            )

    def _hit(self, url: str, title: str, campaign_id: str, note: str) -> Hit:
        return Hit(url, self._query.marked(title), self._members[campaign_id].campaign.name, note)

    def _quoting(self, hit: Hit, texts: Sequence[str], secrets: Sequence[str]) -> Hit:
        """Quotes the text that has the most of the words that the title lacks, and a public one if it can."""
        words_in = self._query.words_in
        lacking = set(self._query.words) - words_in("".join(piece.text for piece in hit.title))
        quotable = [(text, False) for text in texts if text] or [("", False)]
        quotable += [(text, True) for text in secrets]
        text, is_secret = max(quotable, key=lambda each: len(lacking & words_in(each[0])))
        return hit._replace(snippet=self._query.snippet(text), is_secret=is_secret)

    def _gm_texts(
        self,
        model: type[GmNote | GmPart | SessionNotes],
        column: str,
        rows: Iterable[Character | JournalPage | GameSession],
    ) -> dict[str, str]:
        ids = [row.id for row in rows if self._members[row.campaign_id].is_gm]
        return dict(model.objects.filter(pk__in=ids).values_list("pk", column))


def _as_read(markdown: str) -> str:
    unmarked = _TABLE_MARKS.sub(" ", _MARKDOWN_MARKS.sub("", markdown))
    # Twice, for italics inside bold.
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", unmarked))


KINDS = {
    "characters": (Message("Characters"), Finder.characters),
    "pages": (Message("Journal"), Finder.pages),
    "sessions": (Message("Game sessions"), Finder.sessions),
    "ties": (Message("Ties"), Finder.ties),
    "encounters": (Message("Encounters"), Finder.encounters),
    "items": (Message("Items"), Finder.items),
    "loot": (Message("Stash and shop"), Finder.lots),
    "chat": (Message("Chat"), Finder.chat),
}
