"""The campaign's own page: the fight, the party, the log and the GM's to-do list."""

from dataclasses import dataclass
from functools import cache

from django.utils.functional import cached_property

from accounts.http import SignedInRequest
from accounts.language import current_wording
from campaigns.access import member_for
from campaigns.live.pages import Page, Region, Section, page
from campaigns.live.topics import CHARACTER, LOG, PAGE, PROMPT, QUEST, REROLLS, topic
from campaigns.models import Member
from characters import files
from characters.access import CharacterAccess, party_of
from characters.models import Character, Kind
from characters.pages.cards import starting_points
from characters.pages.state_of_play import glance_at
from desk.log_section import LogFilter, LogPage
from desk.party import party_sections
from desk.recap.catching_up import catch_up_on_table
from encounters.screen import screen_regions
from journal.access import latest_start
from journal.quests.sections import open_quests
from journal.session_sections import sessions_summary
from play.chat_line import chat_line
from play.clocks.section import CLOCK_TOPICS, clocks_section
from play.favourites import fighters_favourites, is_own_hero, table_favourites
from play.fights.access import FightAccess, fight_for
from play.fights.buttons import has_buttons_in_log
from play.fights.section import fight_section, fight_topics
from play.prompt_cards import waiting_on_table
from play.results import turn_end
from rules.core.paths import Document
from rules.core.wording import Wording
from rules.features.glance import Glance


@page
def table(request: SignedInRequest, campaign_id: str) -> Page:
    member, log_filter = member_for(request.user, campaign_id), LogFilter.in_query(request.GET)
    shown = _Table(member, log_filter, current_wording())
    regions = [
        Region(shown.controls),
        # Before the party and the log, which then find the heroes' items loaded.
        Region(shown.turn_order, fight_topics(member.campaign.system)),
        Region(shown.party_cards, [CHARACTER]),
        Region(lambda: shown.log, [LOG, PAGE, REROLLS if member.is_gm else topic(REROLLS, member.id)]),
        Region(shown.clocks, CLOCK_TOPICS),
        Region(shown.prompts, [PROMPT]),
        Region(lambda: {"sessions": sessions_summary(member)}, [PAGE]),
        Region(lambda: {"quests": open_quests(member)}, [QUEST]),
        Region(lambda: {"catch_up": catch_up_on_table(member)}, [PAGE, CHARACTER]),
        *screen_regions(member, is_open="screen" in request.GET),
    ]
    return Page("desk/table.html", {"member": member, "tab": "table", "wanted": log_filter}, regions=regions)


@dataclass
class _Table:
    """Loads what the regions share once, and only if one of them is built."""

    member: Member
    log_filter: LogFilter
    words: Wording

    @cached_property
    def party(self) -> list[Character]:
        return sorted(party_of(self.member), key=lambda character: character.owner_id != self.member.id)

    @cached_property
    def items(self) -> dict[str, list[Document]]:
        return files.item_rows_of_each(self.party)

    @cached_property
    def fight(self) -> FightAccess | None:
        return fight_for(self.member)

    def controls(self) -> dict[str, Section]:
        """These show only who is in the campaign, which no act with narrow topics changes."""
        member, party = self.member, self.party
        chat = chat_line(member, party)
        if member.is_gm:
            welcome = {} if chat["listeners"] else {"campaign": member.campaign_id, "is_gm": True}
        else:
            has_character = any(each.owner_id == member.id and each.kind == Kind.PLAYER for each in party)
            welcome = starting_points(member, self.words) if member.takes_part and not has_character else {}
        filters = {"wanted": self.log_filter, "party": [{"id": each.id, "name": str(each)} for each in party]}
        return {
            "welcome": Section("desk/sections/welcome.html", welcome),
            "chat": Section("play/sections/chat.html", chat),
            "log_filter": Section("desk/sections/log_filter.html", filters),
        }

    def party_cards(self) -> dict[str, Section]:
        may_start_fight = self.member.is_gm and not self.fight
        return party_sections(self.member, self.party, self.items, self.words, may_start_fight=may_start_fight)

    @cached_property
    def log(self) -> dict[str, Section]:
        glance_of = cache(self._glance_of)
        log = newest = LogPage(self.member, self.words, self.log_filter, self.fight, glance_of)
        if any(self.log_filter):
            newest = LogPage(self.member, self.words, LogFilter(), self.fight, glance_of)
        result = newest.own_result()
        return {
            "log": Section("desk/sections/log.html", log.section()),
            "tray": Section("play/sections/tray.html", result and {"result": result}),
        }

    def _glance_of(self, character_id: str) -> Glance | None:
        """The party's rows are shared by the pages that a change wakes, so only an NPC has to be loaded."""
        for hero in self.party:
            if hero.id == character_id:
                # A hero who was handed on is no longer theirs to pay with.
                if hero.kind == Kind.PLAYER and not CharacterAccess(self.member, hero).controls:
                    return None
                return self.member.campaign.system.pages.glance(hero.sheet, self._sheet_of(hero).evaluation)
        return glance_at(self.member, character_id)

    def turn_order(self) -> dict[str, Section]:
        fight = fight_section(self.fight, self.words)
        log = self.log if self.fight and has_buttons_in_log(self.fight) else {}
        return {"fight": fight, "favourites": self._favourites(), "turn_end": turn_end(self.fight), **log}

    def _favourites(self) -> Section:
        if self.member.is_gm or not self.member.takes_part:
            return Section("", {})
        if self.fight and (in_fight := fighters_favourites(self.fight, self.words)):
            return in_fight
        own = filter(is_own_hero, (CharacterAccess(self.member, each) for each in self.party))
        return table_favourites([(each, self._sheet_of(each.character)) for each in own], self.words)

    def _sheet_of(self, hero: Character) -> files.Evaluated:
        return files.evaluated(hero, self.items[hero.id])

    def clocks(self) -> dict[str, Section]:
        return {"clocks": clocks_section(self.member, lambda: self.party, self.words)}

    def prompts(self) -> dict[str, Section]:
        waiting = waiting_on_table(self.member, self.words, since=latest_start(self.member))
        return {"request": Section("play/sections/request.html", waiting)}
