"""The lines of a player's or a spectator's archive: what their pages show, and no trace of anything else."""

from datetime import timedelta
from itertools import chain

from django.db.models import Q, QuerySet

from archive.campaigns.writers.contents import Contents, Lines
from campaigns import house_rules
from campaigns.events.payload import kinds_where, parse
from campaigns.events.written import Written
from campaigns.models import Event, Member
from characters import files
from characters.access import CharacterAccess, characters_for, heroes_for, load_characters, npcs_known_to
from characters.last_seen import as_seen_by, items_as_seen, known_name, name_for
from characters.models import Character, Kind, Status
from journal.access import links_for, pages_for, revisions_for, sessions_for
from journal.events import Handout
from journal.models import GameSession, JournalPage, Revision, Stage, Tie
from journal.text.links import StoredText
from journal.ties.access import ties_for
from play.clocks.access import clocks_for
from play.fights.access import fight_for
from rules.core import paths
from rules.core.character_file import VERSION
from rules.core.paths import Document, pictures_in
from rules.core.schema import as_document


class PlayersContents(Contents):
    def __init__(self, member: Member) -> None:
        super().__init__(member)
        self._fight = fight_for(member)
        # Those that the lines so far have named.
        self._pictures: set[str | None] = set()

    def head(self) -> Document:
        """The campaign's settings, with only the secret homebrew that revealed sheets show."""
        system, rules = self.campaign.system, house_rules.known_to(self.member)
        if rules != self.campaign.house_rules:
            npcs = load_characters(self.member, self._characters().filter(kind=Kind.NPC))
            items = files.item_rows_of_each(npcs)
            for npc in npcs:
                file = system.homebrew.portable(files.assemble(npc, items[npc.id]), for_players=True)
                for row in as_document(file.house_rules)[system.homebrew.path]:
                    rules = paths.write(rules, f"{system.homebrew.path}.{row['id']}", row)
        return super().head() | {"house_rules": rules, "gm_pool": None}

    def members(self) -> Lines:
        for line in super().members():
            if line["id"] != self.member.id:
                line |= {"creation_rolls": {}} | ({"house_rules": {}} if self.campaign.private_sheets else {})
            yield line

    def characters(self) -> Lines:
        for line in super().characters():
            columns = ("kind", "name", "status", "shown", "sheet", "last_seen")
            character = Character(owner_id=line["owner"], **{key: line[key] for key in columns})
            access = CharacterAccess(self.member, as_seen_by(self.member, character))
            line |= {"sheet": access.sheet, "last_seen": None, "gm_notes": "", "tags": []}
            line |= {"name": character.name, "status": character.status}
            line["equipment"] = items_as_seen(character, line["equipment"])
            if not access.knows_secrets:
                line |= {"secrets": "", "waivers": []}
            if character.is_npc:
                line["created_at"] = self.campaign.created_at
            self._pictures |= {line["portrait"], *pictures_in(access.sheet, self.campaign.system.sheet.paths)}
            yield line
        yield from self._known_by_name()

    def _known_by_name(self) -> Lines:
        fighting = [each.character.id for each in self._fight.combatants.values()] if self._fight else []
        known = Character.objects.filter(Q(id__in=npcs_known_to(self.member).values("id")) | Q(id__in=fighting))
        others = known.exclude(id__in=self._characters().values("id")).defer("sheet")
        for place, each in enumerate(others.order_by(name_for(self.member), "id")):
            # The true moment is the GM's to know. These differ, since a usual emblem follows it.
            made = self.campaign.created_at + timedelta(microseconds=place)
            each.name = known_name(each)
            portrait = each.portrait_id if each.is_npc else None
            self._pictures.add(portrait)
            yield {
                **{"id": each.id, "name": each.name, "owner": each.owner_id, "kind": each.kind, "shown": each.shown},
                **{"portrait": portrait, "status": Status.APPROVED, "sheet": None, "sheet_version": VERSION},
                **{"tags": [], "crew": [], "equipment": [], "waivers": [], "house_rules": {}, "has_ledger": False},
                **{"secrets": "", "gm_notes": "", "created_at": made, "deleted_at": None},
            }

    def pages(self) -> Lines:
        for line in super().pages():
            self._pictures.add(line["picture"])
            givers = {"giver": giver.id if (giver := self.giver_of(line)) else "", "seeming_giver": ""}
            yield self._page_as_read(line["id"], line) | {"created_at": self.campaign.created_at} | givers

    def revisions(self) -> Lines:
        return (self._page_as_read(line["page"], line) for line in super().revisions())

    def as_read(self, holder: str, text: str, *, is_secret: bool = False) -> str:
        """The text unchanged, since a player's lines already have today's names."""
        return text

    def _page_as_read(self, page_id: str, line: Document) -> Document:
        text, readers = self._source(page_id, line["text"]), self._only_me(line["readers"])
        return line | {"text": text, "gm_text": "", "readers": readers}

    def _source(self, holder: str, text: str) -> str:
        return self._reader.read(StoredText(holder, text)).source

    def _only_me(self, member_ids: list[str]) -> list[str]:
        """Drops the other members' ids, so that nobody learns who else was chosen."""
        return [each for each in member_ids if each == self.member.id]

    def links(self) -> Lines:
        """The links as if the member had just typed them. Those whose names are secret from them are left out."""
        pages = self._pages().order_by("id").values_list("id", "text")
        recaps = self._sessions().filter(stage=Stage.ENDED).order_by("id").values_list("id", "recap")
        linking = self._events().filter(public_id__in=links_for(self.member).values("holder")).order_by("id")
        said = ((each.public_id, each.payload.source) for each in linking if isinstance(each.payload, Written))
        for holder, text in chain(pages.iterator(), recaps.iterator(), said):
            reading = self._reader.read(StoredText(holder, text))
            for handle, link in reading.links.items():
                if handle.startswith(link.code):
                    continue
                target = reading.targets[handle].id if handle in reading.targets else ""
                yield {
                    **{"holder": holder, "is_secret": False, "is_present": True, "handle": handle},
                    **{"code": link.code, "has_words": "|" in handle, "name": link.name, "target": target},
                    **{"is_outdated": False, "followers": [], "writer": None},
                }

    def sessions(self) -> Lines:
        for line in super().sessions():
            recap = line["recap"] if line["stage"] == Stage.ENDED else ""
            yield line | {
                "recap": self._source(line["id"], recap),
                "gm_notes": "",
                "absent": self._only_me(line["absent"]),
            }

    def ties(self) -> Lines:
        for line in super().ties():
            yield line | {"owner": self.member.id if line["owner"] == self.member.id else None, "last_change": ""}

    def fight(self) -> Lines:
        if self._fight is None:
            return
        seen = self._fight.visible
        for line in super().fight():
            self._pictures.add(line["picture"])
            combatants = [each for each in line["combatants"] if each["id"] in seen.roster]
            yield line | {"state": seen.state.model_dump(mode="json"), "combatants": combatants}

    def clocks(self) -> Lines:
        """A clock's own date would tell how long it had been a secret."""
        for place, clock in enumerate(clocks_for(self.member)):
            state = clock.kind.for_players(clock.scene).model_dump(mode="json")
            yield {"id": clock.id, "state": state, "created_at": self.campaign.created_at + timedelta(seconds=place)}

    def log(self) -> Lines:
        present = {
            *self._characters().values_list("id", flat=True),
            *npcs_known_to(self.member).values_list("id", flat=True),
        }
        for line in super().log():
            payload = parse(line["kind"], line["data"]).for_players(self.campaign.system)
            if payload.is_overt and line["subject"] not in present:
                line["subject"] = ""  # Its character is in the bin.
            if isinstance(payload, Handout):
                self._pictures.add(payload.picture)
                payload.text = self._source(line["subject"], payload.text)
            if isinstance(payload, Written):
                payload.source = self._source(line["id"], payload.source)
            yield line | {"recipients": self._only_me(line["recipients"]), "data": payload.as_stored()}

    def _characters(self) -> QuerySet[Character]:
        return characters_for(self.member)

    def _pages(self) -> QuerySet[JournalPage]:
        return pages_for(self.member)

    def _revisions(self) -> QuerySet[Revision]:
        return revisions_for(self.member)

    def _sessions(self) -> QuerySet[GameSession]:
        return sessions_for(self.member)

    def _ties(self) -> QuerySet[Tie]:
        return ties_for(self.member)

    def _events(self) -> QuerySet[Event]:
        """The events that the member can read in the log or in a sheet's history."""
        news = kinds_where(lambda each: each.is_news)
        return super()._events().filter(Q(kind__in=news) | Q(subject__in=heroes_for(self.member).values("id")))

    def _picture_ids(self) -> list[str]:
        return sorted(filter(None, self._pictures))
