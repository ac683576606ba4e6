"""The pages about characters that also show their play: a sheet, and the list of NPCs."""

from accounts.http import SignedInRequest
from accounts.language import current_wording
from campaigns.access import member_for
from campaigns.live.pages import Page, Region, Section, page
from campaigns.live.topics import CHARACTER, FIGHT, LOG, PAGE, PROMPT, TIE, topic
from characters.access import CharacterAccess, access_for_user
from characters.models import Kind
from characters.operations import ready_npcs
from characters.pages.npc_roster import roster_page
from characters.pages.parts import parts_region
from characters.pages.sheet import SheetPage
from characters.views.base import page_context
from journal.listing import mentions
from journal.text.link_syntax import key_of
from journal.ties.listing import ties_card
from play.fights.summary import figure_counts
from play.sheet import SheetInPlay


@page
def sheet(request: SignedInRequest, character_id: str) -> Page:
    return sheet_page(access_for_user(request.user, character_id))


def sheet_page(access: CharacterAccess) -> Page:
    shown = SheetPage(access, current_wording())
    edited, logged, prompted = (topic(name, access.character.id) for name in (CHARACTER, LOG, PROMPT))
    play = SheetInPlay(shown)
    # In a fight, the odds depend on the target's sheet too.
    aimed = [CHARACTER if play.is_fighting else edited, FIGHT]
    regions = [
        Region(lambda: shown.game_sections(play.evaluated, play.roll_bonus), [edited, FIGHT]),
        Region(play.moves, aimed),
        # A shared sheet lists what each of its crew brings.
        Region(shown.shared_sections, [CHARACTER if access.character.kind == Kind.SHARED else edited]),
        Region(lambda: {"changes": shown.changes(), "tray": play.tray()}, [edited, logged, prompted, FIGHT]),
        Region(lambda: _in_the_journal(access), [TIE, PAGE]),
    ]
    return Page(f"systems/{access.member.campaign.system_key}/sheet.html", page_context(access), regions=regions)


def _in_the_journal(access: CharacterAccess) -> dict[str, Section]:
    member, character = access.member, access.character
    mentioning = mentions(member, character.id, key_of(character.name))
    return {"ties": ties_card(member, character.id), "mentions": Section("journal/sections/backlinks.html", mentioning)}


@page
def npcs(request: SignedInRequest, campaign_id: str) -> Page:
    member, words = member_for(request.user, campaign_id), current_wording()
    tag, number = request.GET.get("tag", ""), request.GET.get("page", "")

    def cards() -> dict[str, Section]:
        listed = roster_page(member, tag, number, words)
        if member.is_gm:
            counts = figure_counts(member, [card["id"] for card in listed["cards"]])
            listed["cards"] = [card | {"figures": counts.get(card["id"], 0)} for card in listed["cards"]]
        return {"npcs": Section("characters/sections/npcs.html", listed)}

    quick = member.campaign.system.quick_npcs
    named = quick.kinds(member.campaign.rules) if quick else {}
    kinds = [{"key": key, "name": words.say(name)} for key, name in named.items()]
    context = {"member": member, "tab": "characters", "tag": tag, "kinds": kinds}
    context["has_ready"] = bool(ready_npcs.roles(member.campaign))
    return Page(
        "characters/npcs.html", context, regions=[Region(cards, [CHARACTER, FIGHT]), parts_region(member, "npcs")]
    )
