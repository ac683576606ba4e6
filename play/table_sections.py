"""What play adds to the table page: the chat line, and the GM's latest request with its results."""

from collections.abc import Sequence

from campaigns.access import events_for, fellows_of
from campaigns.models import Member
from characters.models import Character
from play.cards import chance_of, outcome_of, title_of
from rules.presenter import Context
from rules.wording import Wording

_MOST_ASKED = 30


def chat_line(member: Member, party: Sequence[Character]) -> Context:
    if not member.takes_part:
        return {}
    voices = [each for each in party if member.is_gm or each.owner_id == member.id]
    others = fellows_of(member).exclude(id=member.id).values("id", "name") if member.is_gm else ()
    return {
        "campaign": member.campaign_id,
        "name": member.name,
        "voices": [{"id": each.id, "name": str(each)} for each in voices],
        "listeners": list(others),
        "is_gm": member.is_gm,
        "may_ask": member.is_gm and bool(party) and member.campaign.system.dice is not None,
    }


def latest_request(member: Member, party: Sequence[Character], words: Wording) -> Context:
    events = events_for(member)
    newest = list(events.filter(kind="request")[:_MOST_ASKED])
    if not (asked := [event for event in newest if event.act == newest[0].act][::-1]):
        return {}
    rolls = events.filter(kind="roll", id__gt=asked[0].id, data__request__in=[event.public_id for event in asked])
    # Oldest first, so that a roll made again takes the first one's place.
    answers = {roll.data["request"]: roll.data for roll in rolls.reverse()}
    mine = {each.id for each in party if member.is_gm or (each.owner_id == member.id and member.takes_part)}
    rows = []
    for event in asked:
        answer = answers.get(event.public_id)
        outcome = answer and outcome_of(answer, member.campaign.system)
        rows.append(
            {
                "id": event.public_id,
                "name": event.data["character"],
                "chance": chance_of(event.data, is_gm=member.is_gm),
                "total": words.say(answer["best"]) if answer else "",
                "outcome": words.say(outcome.text) if outcome else "",
                "tone": "good" if outcome and outcome.is_success else "error",
                "may_roll": not answer and event.subject in mine,
            }
        )
    return {
        "campaign": member.campaign_id,
        "title": words.say(title_of(asked[0].data, is_gm=member.is_gm)),
        "rows": rows,
    }
