"""The list of characters, and what adds to it or takes from it."""

from django.core.paginator import Paginator
from django.urls import reverse

from accounts.http import SignedInRequest
from accounts.language import current_wording
from campaigns.access import member_for
from campaigns.actions import action, caller, id_field, posted_id
from campaigns.live.pages import Page, Section, page
from campaigns.models import Event
from characters import files
from characters.access import heroes_for, in_play, load_characters
from characters.models import Kind
from characters.operations import creation, ownership
from characters.pages.cards import card, starting_points
from characters.pages.parts import parts_region
from characters.views.base import character_action, character_caller

_PAGE = 18


@page
def roster(request: SignedInRequest, campaign_id: str) -> Page:
    member, words = member_for(request.user, campaign_id), current_wording()
    ids = heroes_for(member).order_by("created_at", "id").values_list("id", flat=True)
    listed = Paginator(ids, _PAGE).get_page(request.GET.get("page"))
    characters = load_characters(member, heroes_for(member).filter(id__in=list(listed)))
    evaluations = files.evaluate_each(characters)
    cards = [card(character, evaluations[character.id], words) for character in characters]
    context = {"member": member, "tab": "characters", "page": listed}
    context |= starting_points(member, words)
    printable = {"campaign": campaign_id} if in_play(member).exists() else {}
    sections = {
        "cards": Section("characters/sections/cards.html", {"cards": cards}),
        "print_party": Section("characters/sections/print_party.html", printable),
    }
    return Page("characters/roster.html", context, sections, [parts_region(member)])


@action
def create(request: SignedInRequest, campaign_id: str) -> str:
    asker = caller(request, campaign=campaign_id)
    start = request.POST.get("start", "blank")
    if start in ("blank", Kind.SHARED):
        events = creation.create_blank(asker, is_shared=start == Kind.SHARED)
    else:
        events = creation.create_ready(asker, current_wording(), start)
    return reverse("desk:sheet", args=[events[0].subject])


@action
def change_crew(request: SignedInRequest, character_id: str) -> list[Event]:
    joins = "join" in request.POST
    hero_id = posted_id(request, "join" if joins else "leave")
    return ownership.change_crew(character_caller(request, character_id), character_id, hero_id, joins=joins)


@action
def delete(request: SignedInRequest, character_id: str) -> str:
    ownership.delete(character_caller(request, character_id), character_id)
    return reverse("desk:bin")


@action
def restore(request: SignedInRequest, character_id: str) -> str:
    ownership.restore(character_caller(request, character_id), character_id)
    return reverse("desk:sheet", args=[character_id])


hand_over = character_action(ownership.hand_over, id_field("member"))
