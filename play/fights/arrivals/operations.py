from campaigns.access import require_gm
from campaigns.acts import Act, operation
from campaigns.refusals import Conflict
from characters.access import npcs_known_to
from characters.models import OUT_OF_PLAY
from characters.operations.ready_npcs import add_ready, ready_file
from characters.operations.shared_sheets import readied
from play.fights import lineup
from play.fights.access import fight_for, running_fight
from rules.core.messages import Message
from rules.core.wording import Wording
from rules.features.ready_shared import Foe


@operation
def bring_in_ready(act: Act, words: Wording, key: str, count: str, *, is_hidden: bool | None) -> None:
    """One sheet serves every group of a kind. Anyone else comes fresh, and is in a fight only once."""
    require_gm(act.member)
    file, system = ready_file(act.campaign, words, key), act.campaign.system
    namesakes = npcs_known_to(act.member).filter(name=file.name).exclude(status__in=OUT_OF_PLAY)
    if not system.combat.is_group(system.evaluate(file)):
        fight = fight_for(act.member)
        namesakes = namesakes.filter(id__in=[each.character.id for each in fight.combatants.values()] if fight else [])
    npc = namesakes.order_by("created_at", "id").last() or add_ready(act, words, key)
    lineup.add_fighters(act, [npc.id], count, is_hidden=is_hidden)


@operation
def ready_shared(act: Act, words: Wording, *, joins: bool) -> None:
    """Its crew can read its numbers, so it is matched to no foe that hides."""
    require_gm(act.member)
    fight = running_fight(act.member) if joins else fight_for(act.member)
    foes = [
        Foe(fight.full.roster[each.id].evaluation, each.has_open_defences, each.has_open_sheet)
        for each in (fight.combatants.values() if fight else ())
        if fight and each.character.is_npc and not fight.is_hiding(each)
        if not fight.combat.status(fight.full, each.id).is_out
    ]
    shared = readied(act, words, foes)
    if not joins:
        return
    [arrived] = lineup.add_fighters(act, [shared.id], weight="banner")
    fight = running_fight(act.member)
    if fight.combat.status(fight.full, arrived).is_out:
        raise Conflict(Message("%(name)s cannot fight as it is. Repair it on its sheet first.", name=str(shared)))
