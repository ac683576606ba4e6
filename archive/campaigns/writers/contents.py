"""The lines of a GM's archive, which is the whole campaign. Every column that leaves the site is named here."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Coalesce

from archive.campaigns.records import FORMAT, VERSION
from campaigns.events.access import events_for
from campaigns.models import Event, Member, Picture
from characters import files
from characters.access import npcs_known_to
from characters.last_seen import name_for
from characters.models import Character, GmNote, LedgerEntry
from encounters.access import encounters_with_bin
from journal.access import links_for
from journal.drafts import split_tags
from journal.models import GameSession, GmPart, JournalPage, Revision, SessionNotes, Tie
from journal.text.links import StoredText, campaign_resolver
from journal.text.targets import Target
from loot.access import lots_for, money_in_stash
from play.models import Clock, Combatant, Fight
from rules.core.paths import Document, fingerprint

Lines = Iterator[Document]
# How many rows are in memory at once. A sheet or a picture can be a thousand times the size of a usual row.
_ROWS, _LARGE_ROWS = 200, 20

_SETTINGS = "name private_sheets auto_approve_items real_dice public_rolls gm_pool house_rules created_at"
_MEMBER = "id name role house_rules creation_rolls joined_at removed_at"
_CHARACTER = (
    "id name owner kind status shown tags portrait has_ledger house_rules waivers secrets gm_notes created_at "
    "deleted_at sheet_version sheet last_seen offers"
)
_ENTRY = "character amount reason note created_at"
_PAGE = (
    "id title kind tags owner audience readers picture created_at deleted_at text gm_text"
    " status giver seeming_giver reward"
)
_REVISION = "id page author audience readers created_at title text gm_text"
_LINK = "holder is_secret is_present handle code has_words name target is_outdated followers writer"
_SESSION = (
    "id title date stage started_at last_move replies votes series week time_zone absent recap gm_notes deleted_at"
)
_TIE = "id source label target is_secret owner is_removed last_change"
_ENCOUNTER = "id name session notes foes picture times_begun created_at deleted_at"
_FIGHT = "id name picture state"
_COMBATANT = "id character is_hidden shows_defences"
_CLOCK = "id state created_at"
_LOT = "id place quantity goods"
_EVENT = "public_id created_at kind actor subject audience recipients act undoes data"


def lines_of(rows: QuerySet[Any], columns: str, at_once: int = _ROWS) -> Lines:
    names = columns.split()
    return (dict(zip(names, row, strict=True)) for row in rows.values_list(*names).iterator(at_once))


def _text_apart(texts: QuerySet[Any]) -> Coalesce:
    """A subquery for a row's GM-only text, which is in a table of its own under the same key."""
    return Coalesce(Subquery(texts.filter(pk=OuterRef("pk")).values("text")), Value(""), output_field=TextField())


class Contents:
    """The lines of each file of the archive. `PlayersContents` overrides methods to leave out secrets."""

    def __init__(self, member: Member) -> None:
        self.member, self.campaign = member, member.campaign
        self._reader = campaign_resolver(member)

    def head(self) -> Document:
        head = {"format": FORMAT, "version": VERSION, "system": self.campaign.system_key, "exported_by": self.member.id}
        head["stash_money"] = money_in_stash(self.campaign)
        return head | {name: getattr(self.campaign, name) for name in _SETTINGS.split()}

    def members(self) -> Lines:
        return lines_of(self.campaign.members.order_by("joined_at", "id"), _MEMBER)

    def characters(self) -> Lines:
        rows, crews = self._characters().order_by("created_at", "id"), defaultdict(list)
        aboard = Character.crew.through.objects.filter(from_character__in=rows, to_character__in=rows).order_by("id")
        for shared, crew_member in aboard.values_list("from_character", "to_character"):
            crews[shared].append(crew_member)
        lines = lines_of(rows.annotate(gm_notes=_text_apart(GmNote.objects.all())), _CHARACTER, _LARGE_ROWS)
        while batch := list(islice(lines, _LARGE_ROWS)):
            items = files.item_rows_of_each(Character(id=line["id"]) for line in batch)
            yield from (line | {"crew": crews[line["id"]], "equipment": items[line["id"]]} for line in batch)

    def ledger(self) -> Lines:
        return lines_of(LedgerEntry.objects.filter(character__in=self._characters()).order_by("id"), _ENTRY)

    def pages(self) -> Lines:
        rows = self._pages().annotate(gm_text=_text_apart(GmPart.objects.all())).order_by("created_at", "id")
        for line in lines_of(rows, _PAGE):
            yield line | {"readers": line["readers"].split(), "tags": split_tags(line["tags"])}

    def revisions(self) -> Lines:
        rows = self._revisions().order_by("page__created_at", "page_id", "number")
        return (line | {"readers": line["readers"].split()} for line in lines_of(rows, _REVISION))

    def links(self) -> Lines:
        return (line | {"followers": line["followers"].split()} for line in lines_of(links_for(self.member), _LINK))

    def sessions(self) -> Lines:
        rows = self._sessions().annotate(gm_notes=_text_apart(SessionNotes.objects.all()))
        return (line | {"absent": line["absent"].split()} for line in lines_of(rows.order_by("date", "id"), _SESSION))

    def as_read(self, holder: str, text: str, *, is_secret: bool = False) -> str:
        """A page's or a session's text, with the names that its links have today."""
        return self._reader.read(StoredText(holder, text, is_secret)).source

    def giver_of(self, page: Document) -> Target | None:
        visible = self._reader.index.by_id
        return visible.get(page["giver"]) or visible.get(page["seeming_giver"])

    def ties(self) -> Lines:
        """The ties, sorted by their words so that the order tells nothing of when they were made."""
        characters = self._characters() | npcs_known_to(self.member)
        names = dict([*characters.values_list("id", name_for(self.member)), *self._pages().values_list("id", "title")])

        def order(tie: Document) -> tuple[object, ...]:
            return names[tie["source"]], tie["label"], names[tie["target"]], tie["is_secret"], tie["is_removed"]

        return iter(sorted(lines_of(self._ties().order_by("id"), _TIE), key=order))

    def encounters(self) -> Lines:
        return lines_of(encounters_with_bin(self.member).order_by("created_at", "id"), _ENCOUNTER)

    def fight(self) -> Lines:
        for line in list(lines_of(Fight.objects.filter(campaign=self.campaign), _FIGHT)):
            rows = {row["id"]: row for row in lines_of(Combatant.objects.filter(fight=line["id"]), _COMBATANT)}
            yield line | {"combatants": [rows[each["id"]] for each in line["state"]["fighters"] if each["id"] in rows]}

    def clocks(self) -> Lines:
        return lines_of(Clock.objects.filter(campaign=self.campaign).order_by("created_at", "id"), _CLOCK)

    def loot(self) -> Lines:
        lots = lines_of(lots_for(self.member), _LOT)
        return iter(sorted(lots, key=lambda lot: (lot["place"], lot["goods"]["name"], fingerprint(lot["goods"]))))

    def log(self) -> Lines:
        for line in lines_of(self._events().order_by("id"), _EVENT):
            yield {"id": line.pop("public_id")} | line | {"recipients": line["recipients"].split()}

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        """Each picture's id and content. Replaced ones are included, since an undo brings them back."""
        for picture_id in self._picture_ids():
            stored = Picture.objects.filter(campaign=self.campaign, id=picture_id)
            yield from ((picture_id, bytes(content)) for content in stored.values_list("content", flat=True))

    def _characters(self) -> QuerySet[Character]:
        return Character.objects.filter(campaign=self.campaign)

    def _pages(self) -> QuerySet[JournalPage]:
        return JournalPage.objects.filter(campaign=self.campaign)

    def _revisions(self) -> QuerySet[Revision]:
        return Revision.objects.filter(page__campaign=self.campaign)

    def _sessions(self) -> QuerySet[GameSession]:
        return GameSession.objects.filter(campaign=self.campaign)

    def _ties(self) -> QuerySet[Tie]:
        return Tie.objects.filter(campaign=self.campaign)

    def _events(self) -> QuerySet[Event]:
        return events_for(self.member)

    def _picture_ids(self) -> list[str]:
        return list(Picture.objects.filter(campaign=self.campaign).order_by("id").values_list("id", flat=True))
