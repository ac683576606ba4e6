"""The campaign's own page: the party, the log and the GM's to-do list."""

from urllib.parse import urlencode

from accounts.http import SignedInRequest
from accounts.language import current_wording
from campaigns import log
from campaigns.access import events_for, fellows_of, member_for
from campaigns.models import Member
from campaigns.pages import Page, Section, page
from characters import files
from characters.access import characters_for, party_of
from characters.cards import card, starting_points
from characters.models import Kind
from desk.todo import waiting_for_gm
from play.cards import CARDS
from play.table_sections import chat_line, latest_request
from rules import ids
from rules.presenter import Context
from rules.wording import Wording

_PARTY_CARDS = 12
_LOG_PAGE = 20


@page
def table(request: SignedInRequest, campaign_id: str) -> Page:
    member, words = member_for(request.user, campaign_id), current_wording()
    party = sorted(party_of(member), key=lambda character: character.owner_id != member.id)
    shown = party[:_PARTY_CARDS]
    evaluations = files.evaluate_each(party if member.is_gm else shown)
    has_character = any(character.owner_id == member.id and character.kind == Kind.PLAYER for character in party)
    kind, about = request.GET.get("kind", ""), request.GET.get("about", "")
    kind, about = kind if kind in CARDS else "", about if ids.is_id(about) else ""
    contexts: dict[str, Context] = {
        "welcome": _welcome(member, has_character),
        "todo": {"tasks": waiting_for_gm(party, evaluations, words)} if member.is_gm else {},
        "party": {
            "campaign": campaign_id,
            "cards": [card(character, evaluations[character.id], words) for character in shown],
            "has_more": len(party) > len(shown),
            "is_private": member.campaign.private_sheets,
        },
        "log": _log(member, words, request.GET.get("before"), kind, about),
    }
    sections = {name: Section(f"desk/sections/{name}.html", context) for name, context in contexts.items()}
    sections["chat"] = Section("play/sections/chat.html", chat_line(member, party))
    sections["request"] = Section("play/sections/request.html", latest_request(member, party, words))
    return Page(
        "desk/table.html", {"member": member, "tab": "table", "party": party, "kind": kind, "about": about}, sections
    )


def _welcome(member: Member, has_character: bool) -> Context:
    if member.is_gm:
        return {"campaign": member.campaign_id, "is_gm": True} if fellows_of(member).count() == 1 else {}
    return starting_points(member, current_wording()) if member.takes_part and not has_character else {}


def _log(member: Member, words: Wording, before: str | None, kind: str, about: str) -> Context:
    wanted = {column: value for column, value in (("kind", kind), ("subject", about)) if value}
    events, cursor = log.page_of(log.news(events_for(member)).filter(**wanted), before, _LOG_PAGE)
    subjects = characters_for(member).filter(id__in={event.subject for event in events}).only("name")
    links = {each.id: {"name": str(each), "url": each.get_absolute_url()} for each in subjects}
    system, lines = member.campaign.system, []
    # A reveal comes after its roll, so on the first page it is among the events in hand.
    revealed = {event.data.get("reveals") for event in events}
    for act in log.acts_in(events):
        make_card = CARDS.get(act[-1].kind)
        shown = make_card and make_card(act[-1], system, words, member)
        if shown and act[-1].public_id in revealed:
            shown["may_reveal"] = False
        lines.append(log.log_line(act, system, words) | {"subject": links.get(act[0].subject), "card": shown})
    filters = urlencode({"kind": kind, "about": about}) if wanted else ""
    return {
        "lines": lines,
        "cursor": cursor,
        "campaign": member.campaign_id,
        "is_older": bool(before),
        "filters": filters,
    }
