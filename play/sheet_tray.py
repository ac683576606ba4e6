"""The foot of a sheet: the roll that the GM is waiting for, or else the one just made."""

from campaigns.pages import Section
from characters.sheet_page import MORE_SECTIONS, SheetPage
from play.cards import chance_of, roll_card, title_of
from rules.presenter import Context


def _tray(page: SheetPage) -> dict[str, Section]:
    """It reads the events that the sheet has loaded for its latest changes, and so costs no query."""
    member, shown = page.seat.member, Context()
    if page.sheet.may_test:
        answered = {event.data["request"] for event in page.latest if event.kind == "roll"}
        waiting = [event for event in page.latest if event.kind == "request" and event.public_id not in answered]
        # The GM answers for an absent player from the table page.
        if waiting and (not member.is_gm or page.character.owner_id == member.id):
            asked = waiting[0].data
            title = page.words.say(title_of(asked, is_gm=member.is_gm))
            shown["request"] = {
                "id": waiting[0].public_id,
                "title": title,
                "chance": chance_of(asked, is_gm=member.is_gm),
            }
        if page.latest and page.latest[0].kind == "roll":
            shown["card"] = roll_card(page.latest[0], page.system, page.words, member)
    return {"tray": Section("play/sections/tray.html", shown and shown | {"campaign": member.campaign_id})}


MORE_SECTIONS.append(_tray)
