"""What a fight asks of those who may be looking elsewhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.live.reuse import shared_by_pages
from campaigns.models import Campaign, Member
from characters.models import Character, Kind
from play.fights.access import combatants_in, fight_for, fights_in, state_of
from play.models import Fight
from rules.core.messages import Message

# Stands for a member's id in a call that any GM may answer.
GMS = "gms"


class FightCall(NamedTuple):
    campaign_id: str
    to: str
    headline: Message
    name: str
    key: str
    # The id of the fighter that it is about.
    fighter: str = ""
    is_to_crew: bool = False

    def is_for(self, member: Member) -> bool:
        """A shared sheet calls no player whose heroes cannot take its controls. Only that takes evaluated sheets."""
        if self.to != member.id:
            return self.to == GMS and member.is_gm
        if not self.is_to_crew:
            return True
        # Outside a push this reads the fight again, and the fighter may just have left it.
        if (fight := fight_for(member)) is None or self.fighter not in fight.visible.roster:
            return False
        return not fight.combat.status(fight.visible, self.fighter).is_out_of_reach


@shared_by_pages
def calls_in_fights(*campaigns: Campaign) -> list[FightCall]:
    """Everyone's, so each must be shown only to whom it is for. A shared sheet calls the players of its crew."""
    rows = fights_in([each.id for each in campaigns])
    begun = {each: fight for each in campaigns if (fight := rows[each.id]) and fight.state["round"]}
    combatants = combatants_in([fight.id for fight in begun.values()])
    crews = _players_aboard([row.character for each in combatants.values() for row in each])
    calls: list[FightCall] = []
    for campaign, fight in begun.items():
        # The rows are read after the state, and one may have joined in between. That act brings its own push.
        joined = {each.id for each in state_of(fight, campaign.system.combat).fighters}
        fighters = {
            (row.id, to): row.character.name
            for row in sorted(combatants[fight.id], key=lambda row: row.id)
            if row.id in joined
            for to in crews.get(row.character_id, [GMS if row.character.is_npc else row.character.owner_id])
        }
        shared = {row.id for row in combatants[fight.id] if row.character_id in crews}
        calls += [each._replace(is_to_crew=each.fighter in shared) for each in _calls_in(campaign, fight, fighters)]
    return calls


def _players_aboard(characters: Iterable[Character]) -> dict[str, list[str]]:
    """By the ids of the shared sheets that have a crew."""
    found = defaultdict[str, list[str]](list)
    if shared := [each.id for each in characters if each.kind == Kind.SHARED]:
        aboard = Character.crew.through.objects.filter(from_character__in=shared, to_character__deleted_at=None)
        for sheet_id, owner_id in aboard.values_list("from_character", "to_character__owner"):
            found[sheet_id].append(owner_id)
    return found


def _calls_in(campaign: Campaign, fight: Fight, fighters: dict[tuple[str, str], str]) -> Iterator[FightCall]:
    """`fighters` has their names, by their ids and whom they call."""
    combat, campaign_id = campaign.system.combat, campaign.id
    state = state_of(fight, combat)
    for (row_id, to), name in fighters.items():
        # A player's turn follows the players' marker, so it tells nothing of a hidden enemy.
        if row_id == ((state.turn or state.shown_turn) if to == GMS else state.shown_turn):
            yield FightCall(campaign_id, to, Message("Your turn"), name, f"turn {row_id} {state.round}", row_id)
    for (row_id, to), name in fighters.items():
        summary = combat.summary(state, row_id)
        if summary.has_waiting_hit:
            yield FightCall(campaign_id, to, Message("A hit to confirm"), name, f"hit {row_id}", row_id)
        if summary.has_waiting_roll:
            yield FightCall(campaign_id, to, Message("A roll to make"), name, f"roll {row_id}", row_id)
    if not (state.turn or state.shown_turn):
        yield FightCall(campaign_id, GMS, Message("The fight waits for you"), "", f"round {fight.id} {state.round}")
