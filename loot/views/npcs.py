"""The GM's panels for looting an NPC."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.http import SignedInRequest, read_only_view
from accounts.language import current_wording
from campaigns.access import gm_for
from campaigns.actions import campaign_action, id_list_field, posted_id
from characters import files
from characters.access import CharacterAccess, npc_access, npcs_known_to
from loot import goods
from loot.operations import carrying, drops
from play.fights.access import fight_for
from rules.core.messages import Message
from rules.core.presenter import Context
from rules.folding import fold_for_search


@read_only_view
def npcs_panel(request: SignedInRequest, campaign_id: str) -> HttpResponse:
    npcs = npcs_known_to(gm_for(request.user, campaign_id)).only("name", "folded_name", "tags").order_by("folded_name")
    return render(request, "loot/panels/npcs.html", {"campaign": campaign_id, "npcs": npcs})


@read_only_view
def loot_panel(request: SignedInRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    """From a card in a fight, it counts only what that group has given, since others may share its sheet."""
    access = npc_access(gm_for(request.user, campaign_id), npc_id)
    npc, fight = access.character, fight_for(access.member)
    lootings = drops.lootings_of(npc)
    shown: Context = {"campaign": campaign_id, "npc": npc, "seen": str(len(lootings)), "is_group": drops.is_group(npc)}
    combatant, size = fight and fight.combatants.get(request.GET.get("combatant", "")), 1
    if fight and combatant and combatant.character.id == npc.id:
        lootings = [each for each in lootings if each.combatant == combatant.id or not shown["is_group"]]
        size = fight.combat.summary(fight.state, combatant.id).group_size
        is_standing = fight.combat.puts_fighters_out and not fight.combat.status(fight.full, combatant.id).is_out
        shown |= {"combatant": combatant.id, "is_standing": is_standing}
    looted = sum(each.figures for each in lootings)
    shown |= {"looted": looted, "figures": str(size - looted) if size > looted else "", "rows": _carried(access)}
    return render(request, "loot/panels/loot.html", shown)


def _carried(access: CharacterAccess) -> list[Context]:
    """A copy of secret gear can be dropped, but only if the GM ticks it."""
    campaign, words = access.member.campaign, current_wording()
    rows = [row for row in files.item_rows(access.character) if not carrying.why_held_back(access, row)]
    loose = [carrying.loose_goods(access, row) for row in rows]
    summaries = goods.summaries(files.assemble(access.character), campaign.system, loose, words)
    secret_names = {
        fold_for_search(value)
        for entry in goods.secret_entries(campaign)
        for value in entry.values()
        if isinstance(value, str)
    }
    return [
        {
            **row,
            "summary": words.say(Message("Money")) if goods.as_money(campaign, each) else summary,
            "count": words.say(row["quantity"]),
            "is_secret": fold_for_search(row["name"]) in secret_names,
            "reason": words.say(goods.why_secret(campaign, each) or ""),
        }
        for row, each, summary in zip(rows, loose, summaries, strict=True)
    ]


def _combatant(request: HttpRequest) -> str:
    return posted_id(request, "combatant") if request.POST.get("combatant") else ""


loot = campaign_action(drops.loot_npc, id_list_field("item"), "figures", "amount", _combatant, "seen")
