"""The fight as one member knows it. For a player, a hidden combatant is simply not in it."""

from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from django.utils.functional import cached_property

from campaigns.live.reuse import is_page, shared_by_id, shared_by_pages
from campaigns.models import Campaign, Member, Role
from campaigns.refusals import Conflict
from characters import files
from characters.access import CharacterAccess, crew_of, load_characters
from characters.models import Character, Kind, Shown
from characters.pages.gm_pool import pool_of
from play.models import Combatant, Fight
from rules.core.paths import Document, PathClass
from rules.features.combat import Combat, state
from rules.features.combat.moves import StaleMove
from rules.features.rolls import Partner

_LETTERS = ascii_uppercase + ascii_lowercase
_PRESENT = Combatant.objects.filter(character__deleted_at=None).select_related("character__owner")


class StaleFight(Conflict):
    def __init__(self) -> None:
        super().__init__(StaleMove().message)


def is_hidden(row: Combatant) -> bool:
    return row.is_hidden or row.character.is_unknown


class CombatantAccess:
    """A combatant that a member can see, and their rights over it."""

    def __init__(self, member: Member, row: Combatant) -> None:
        self.row, self.id, self.character = row, row.id, row.character
        self.name = self.character.name or ("?" if self.character.is_npc else self.character.owner.name)
        # Those of a shared sheet's crew for whom this member can roll.
        self.crew = [each for each in _whole_crew(self.character) if member.is_gm or each.owner_id == member.id]
        self.access = CharacterAccess(member, self.character, bool(self.crew))
        self.is_mine = self.access.may(PathClass.PLAY_STATE)

    @property
    def has_open_sheet(self) -> bool:
        """Whether every player can open it."""
        if self.character.is_npc:
            return self.character.shown == Shown.SHEET
        return not self.character.campaign.private_sheets

    @property
    def has_open_defences(self) -> bool:
        return self.has_open_sheet or (self.character.is_npc and self.row.shows_defences)


class FightAccess:
    """A fight that a member can see. Its combatants are loaded, and their sheets evaluated, only once they are used."""

    def __init__(self, member: Member, row: Fight) -> None:
        self.member, self.row, self.combat = member, row, member.campaign.system.combat
        # With all its secrets, so only the rules may read its fighters.
        self.state = state_of(row, self.combat)

    @cached_property
    def combatants(self) -> dict[str, CombatantAccess]:
        rows = _combatant_rows(self.row.id, self.member.campaign)
        if is_page():
            # A page holds no lock, so one may have joined since the state was read. That act brings its own push.
            rows = [row for row in rows if any(each.id == row.id for each in self.state.fighters)]
        seen = {row.id: CombatantAccess(self.member, row) for row in rows if self.member.is_gm or not is_hidden(row)}
        self._tell_groups_apart(seen.values())
        return seen

    def _tell_groups_apart(self, combatants: Iterable[CombatantAccess]) -> None:
        """Further groups of one sheet are B, C and so on. Hidden ones come last, so that no letter gives them away."""
        joined = {fighter.id: place for place, fighter in enumerate(self.state.fighters)}
        earlier: Counter[str] = Counter()
        for each in sorted(combatants, key=lambda each: (is_hidden(each.row), joined.get(each.id, len(joined)))):
            if place := earlier[each.character.id]:
                each.name += f" {_LETTERS[place]}"
            earlier[each.character.id] += 1

    @cached_property
    def viewer(self) -> state.Viewer:
        return state.Viewer(self.member.is_gm, {each.id for each in self.combatants.values() if each.is_mine})

    @cached_property
    def _characters(self) -> dict[str, Character]:
        return {one.id: one for each in self.combatants.values() for one in (each.character, *each.crew)}

    @cached_property
    def items(self) -> dict[str, list[Document]]:
        """Of the combatants and their crews, by the characters' ids, as are `sheets`."""
        return files.item_rows_of_each(self._characters.values())

    @cached_property
    def sheets(self) -> dict[str, files.Evaluated]:
        return _sheets_of(tuple(self._characters.values()))

    @cached_property
    def full(self) -> state.Fight[Any]:
        """For the rules to resolve a move in. Its roster lacks those whom this member cannot see."""
        sheets = self.sheets
        gm_pool = pool_of(self.member) or 0
        roster = {
            each.id: state.Participant(
                each.name,
                sheets[each.character.id].evaluation,
                is_npc=each.character.is_npc,
                is_hidden=is_hidden(each.row),
                has_open_defences=each.has_open_defences,
                has_open_sheet=each.has_open_sheet,
                gm_pool=gm_pool if each.character.is_npc else 0,
                crew={one.id: Partner(str(one), sheets[one.id].file, sheets[one.id].evaluation) for one in each.crew},
                crew_fighters=self._crew_fighters(each.character),
            )
            for each in self.combatants.values()
        }
        return state.Fight(self.state, roster)

    def _crew_fighters(self, character: Character) -> list[str]:
        crew = {each.id for each in _whole_crew(character)}
        return [each.id for each in self.combatants.values() if each.character.id in crew] if crew else []

    @cached_property
    def visible(self) -> state.Fight[Any]:
        """All that this member may be shown."""
        return self.combat.view(self.full, self.viewer)

    def combatant(self, combatant_id: str) -> CombatantAccess:
        """A hidden combatant is refused in the same way as a missing one."""
        if combatant_id not in self.combatants:
            raise StaleFight
        return self.combatants[combatant_id]

    def own_combatant(self, combatant_id: str) -> CombatantAccess:
        combatant = self.combatant(combatant_id)
        combatant.access.require(PathClass.PLAY_STATE)
        return combatant

    def combatant_of(self, character_id: str) -> CombatantAccess | None:
        """Once the fight has begun. Of several groups that share the sheet, the one whose turn it is."""
        found = [each for each in self.combatants.values() if each.character.id == character_id and self.state.round]
        return max(found, key=lambda each: each.id == self.visible.state.turn, default=None)

    def is_hiding(self, combatant: CombatantAccess) -> bool:
        """Before the fight begins, an unknown NPC does not count as hiding, since beginning makes it known."""
        return is_hidden(combatant.row) if self.state.round else combatant.row.is_hidden


@shared_by_id
def fights_in(campaign_ids: set[str]) -> dict[str, Fight | None]:
    """With all their secrets, as have `state_of` and `combatants_in`."""
    found = {row.campaign_id: row for row in Fight.objects.filter(campaign__in=campaign_ids)}
    return {each: found.get(each) for each in campaign_ids}


@shared_by_id
def combatants_in(fight_ids: set[str]) -> dict[str, list[Combatant]]:
    rows = list(_PRESENT.filter(fight__in=fight_ids))
    return {each: [row for row in rows if row.fight_id == each] for each in fight_ids}


@shared_by_pages
def state_of(row: Fight, combat: Combat[Any]) -> state.FightState[Any]:
    stored: state.FightState[Any] = combat.state_schema.model_validate(row.state)
    return stored


@shared_by_pages
def _sheets_of(characters: tuple[Character, ...]) -> dict[str, files.Evaluated]:
    items = files.item_rows_of_each(characters)
    return {each.id: files.evaluated(each, items[each.id]) for each in characters}


@shared_by_pages
def _combatant_rows(fight_id: str, campaign: Campaign) -> list[Combatant]:
    rows = combatants_in([fight_id])[fight_id]
    for row in rows:
        row.character.campaign = campaign
    return rows


def _whole_crew(character: Character) -> list[Character]:
    return _crew_of_shared(character) if character.kind == Kind.SHARED else []


@shared_by_pages
def _crew_of_shared(sheet: Character) -> list[Character]:
    gm = Member(campaign=sheet.campaign, role=Role.GM)
    return load_characters(gm, crew_of(CharacterAccess(gm, sheet)))


def fight_for(member: Member) -> FightAccess | None:
    """Players know of no fight until it begins."""
    row = fights_in([member.campaign_id])[member.campaign_id]
    return FightAccess(member, row) if row and (row.state["round"] or member.is_gm) else None


def running_fight(member: Member) -> FightAccess:
    """Loads the fight for an operation, and refuses if it has ended."""
    if (fight := fight_for(member)) is None:
        raise StaleFight
    return fight
