"""The panels that open from the fight. They change nothing."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from accounts.http import SignedInRequest, read_only_view
from accounts.language import current_wording
from campaigns.access import member_for
from campaigns.refusals import Refusal
from characters.access import characters_for
from characters.models import OUT_OF_PLAY
from characters.operations import ready_npcs
from characters.pages.state_of_play import state_of_play
from play.fights.access import CombatantAccess, FightAccess, fight_for
from play.fights.buttons import button
from play.fights.moves import authorised
from play.fights.recording import plan_of
from play.fights.section import fight_template
from play.fights.views import move_in
from play.views.setup import fields_of, odds_of, part_wanted
from rules.core.messages import BadValue
from rules.core.presenter import Context
from rules.features.combat.moves import IllegalMove, MoveKind
from rules.folding import fold_for_search


def fight_or_404(request: SignedInRequest, campaign_id: str) -> FightAccess:
    if (fight := fight_for(member_for(request.user, campaign_id))) is None:
        raise Http404
    return fight


def own_combatant_or_404(fight: FightAccess, combatant_id: str) -> CombatantAccess:
    try:
        return fight.own_combatant(combatant_id)
    except Refusal:
        raise Http404 from None


@read_only_view
def lineup_panel(request: SignedInRequest, campaign_id: str) -> HttpResponse:
    fight = fight_or_404(request, campaign_id)
    if not fight.member.is_gm:
        raise Http404
    singles = [each for each, its in fight.full.roster.items() if not fight.combat.is_group(its.evaluation)]
    present = [fight.combatant(each).character.id for each in singles]
    able = characters_for(fight.member).exclude(status__in=OUT_OF_PLAY).exclude(id__in=present)
    able = able.only("name", "kind", "shown", "tags")
    options = [(fold_for_search(" ".join([each.name, *each.tags])), each) for each in able]
    shown = {
        "campaign": campaign_id,
        "options": sorted(options, key=lambda option: option[0]),
        "has_ready": bool(ready_npcs.roles(fight.member.campaign)),
    }
    return render(request, fight_template(fight, "lineup_panel"), shown)


@read_only_view
def combatant_panel(request: SignedInRequest, campaign_id: str, combatant_id: str) -> HttpResponse:
    fight, words = fight_or_404(request, campaign_id), current_wording()
    combatant = own_combatant_or_404(fight, combatant_id)
    offers = fight.combat.moves(fight.visible, combatant.id)
    evaluation = fight.visible.roster[combatant.id].evaluation
    shown = {
        "campaign": campaign_id,
        "combatant": combatant,
        "is_gm": fight.member.is_gm,
        "is_hidden": fight.is_hiding(combatant),
        "is_group": fight.combat.is_group(evaluation),
        "state": state_of_play(combatant.access, evaluation, words),
        "moves": [button(fight, each, words) for each in offers if each.place in ("panel", "row")],
        "has_tiles": any(each.place == "action" for each in offers),
        "details": fight.combat.details(fight.visible, combatant.id, words),
        "panel": fight.combat.panel(fight.visible, combatant.id, words),
    }
    return render(request, fight_template(fight, "combatant_panel"), shown)


@read_only_view
def roll_panel(request: SignedInRequest, campaign_id: str, combatant_id: str, move: str) -> HttpResponse:
    fight, say = fight_or_404(request, campaign_id), current_wording().say
    combatant, asked = own_combatant_or_404(fight, combatant_id), move_in(request.GET, combatant_id, move)
    if not (title := fight.combat.move_kinds.get(move, MoveKind()).roll_title):
        raise Http404
    shown: Context = {"campaign": campaign_id, "combatant": combatant, "move": asked, "title": say(title)}
    try:
        asked = authorised(fight, asked)
        # The fields come from a roll with nothing typed, so that a half-typed number cannot take them away.
        form = fight.combat.roll_form(fight.visible, asked)
        shown |= {"form": form} | fields_of(request, fight.member, form.test)
        if roll := fight.combat.roll_for(fight.visible, asked):
            is_hidden = roll.hides_target and not fight.member.is_gm
            shown |= fields_of(request, fight.member, roll.test)
            shown |= odds_of(fight.member, plan_of(roll._replace(target=None) if is_hidden else roll))
    except (BadValue, IllegalMove, Refusal) as fault:
        shown["fault"] = say(fault.message)
    return render(request, f"play/fights/roll_panel.html{part_wanted(request)}", shown)
