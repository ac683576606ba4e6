"""The list of encounters, one encounter, and its panels. They change nothing."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.http import SignedInRequest, read_only_view
from accounts.language import current_wording
from campaigns.access import gm_for
from campaigns.live.pages import Page, Region, Section, page
from campaigns.live.topics import CHARACTER, ENCOUNTER, FIGHT
from campaigns.models import Member
from campaigns.pictures.http import picture_response, upload_limit
from encounters import cards
from encounters.access import encounter_for, encounters_for
from encounters.foes import foes_of, possible_foes
from encounters.forecast.party import party_to_forecast
from encounters.models import Encounter
from encounters.schema import PATHS, document_of
from journal.access import sessions_for
from journal.models import AHEAD, Stage
from play.fights.access import fight_for
from rules.core.messages import Message
from rules.core.presenter import Context, Presenter
from rules.folding import fold_for_search

_PAGE = 15


@page
def index(request: SignedInRequest, campaign_id: str) -> Page:
    gm = gm_for(request.user, campaign_id)
    listed = Region(lambda: {"encounters": _list(gm, request.GET.get("page"))}, [ENCOUNTER, CHARACTER, FIGHT])
    return Page("encounters/index.html", {"member": gm, "tab": "journal"}, regions=[listed])


def _list(gm: Member, number: str | None) -> Section:
    encounters = encounters_for(gm).select_related("session").order_by("times_begun", "-created_at", "id")
    listed = Paginator(encounters, _PAGE).get_page(number)
    shown = {
        "campaign": gm.campaign_id,
        "rows": cards.listed(gm, list(listed), fight_for(gm)),
        "sessions": _session_options(gm),
        "number": listed.number,
        "last_number": listed.paginator.num_pages,
    }
    return Section("encounters/sections/list.html", shown)


def _session_options(gm: Member, chosen: str | None = None) -> list[Context]:
    to_come = sessions_for(gm).filter(Q(stage__in=(*AHEAD, Stage.RUNNING)) | Q(id=chosen)).order_by("date", "id")
    none = {"key": "", "name": current_wording().say(Message("No game session"))}
    titled = to_come.only("title", "date", "series", "time_zone")
    return [none, *({"key": each.id, "name": each.distinct_title} for each in titled)]


@page
def read(request: SignedInRequest, campaign_id: str, encounter_id: str) -> Page:
    gm = gm_for(request.user, campaign_id)
    encounter, forecast = encounter_for(gm, encounter_id), gm.campaign.system.forecast
    whole = Region(lambda: _sections(gm, encounter), [ENCOUNTER, CHARACTER, FIGHT])
    shown = {"member": gm, "tab": "journal", "encounter": encounter, "forecast": forecast}
    return Page("encounters/encounter.html", shown, regions=[whole])


def _sections(gm: Member, encounter: Encounter) -> dict[str, Section]:
    foes, party, page = foes_of(gm, encounter), party_to_forecast(gm), _presenter(encounter)
    place = {"campaign": gm.campaign_id, "id": encounter.id}
    contexts: dict[str, Context] = {
        "heading": {"encounter": cards.heading(encounter, fight_for(gm))},
        "foes": place | {"foes": [cards.foe_card(each, page) for each in foes]},
        "notes": {"notes": page.field("notes"), "picture": _picture_url(encounter)},
    }
    if party.system.forecast:
        placeholder = cards.forecast_placeholder(encounter, party, foes)
        contexts["chance"] = {"forecast": placeholder, "has_heroes": bool(party.heroes)}
    return {name: Section(f"encounters/sections/{name}.html", context) for name, context in contexts.items()}


def _presenter(encounter: Encounter) -> Presenter:
    return Presenter(current_wording(), document_of(encounter), lambda path, verb: True)


def _picture_url(encounter: Encounter) -> str:
    place = [encounter.campaign_id, encounter.id, encounter.picture_id]
    return reverse("encounters:picture", args=place) if encounter.picture_id else ""


@read_only_view
def edit_panel(request: SignedInRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    gm = gm_for(request.user, campaign_id)
    encounter = encounter_for(gm, encounter_id)
    page = _presenter(encounter)
    shown = {
        "encounter": encounter,
        "name": page.field("name"),
        "session": page.labelled("session", PATHS) | {"options": _session_options(gm, encounter.session_id)},
        "picture": _picture_url(encounter),
    }
    return render(request, "encounters/edit_panel.html", shown | upload_limit())


@read_only_view
def foes_panel(request: SignedInRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    gm = gm_for(request.user, campaign_id)
    encounter = encounter_for(gm, encounter_id)
    singles = [each.character.id for each in foes_of(gm, encounter) if not each.is_group]
    npcs = possible_foes(gm).exclude(id__in=singles).only("name", "kind", "tags")
    options = [(fold_for_search(" ".join([each.name, *each.tags])), each) for each in npcs]
    options.sort(key=lambda option: option[0])
    return render(request, "encounters/foes_panel.html", {"encounter": encounter, "options": options})


@require_safe
def picture(request: SignedInRequest, campaign_id: str, encounter_id: str, picture_id: str) -> HttpResponse:
    if encounter_for(gm_for(request.user, campaign_id), encounter_id).picture_id != picture_id:
        raise Http404
    return picture_response(picture_id)
