"""What the table is waiting for someone to do: their part in the fight, and the prompts that they must answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.live.reuse import shared_by_pages
from campaigns.models import Member
from play.fights.calls import calls_in_fights
from play.models import Prompt, PromptKind
from play.prompts import to_answer
from rules.core.messages import Message

_FOR_AN_ANSWER = Message("A player waits for your answer")
_OF_PROMPTS: dict[str, Message] = {
    PromptKind.REQUEST: Message("The GM asks you to roll"),
    PromptKind.HEALING: Message("Healing waits for you"),
    PromptKind.DEMAND: _FOR_AN_ANSWER,
    PromptKind.CASTING: _FOR_AN_ANSWER,
}


class Call(NamedTuple):
    member: Member
    # Where it is answered.
    address: str
    # Short enough for a tab's title.
    headline: Message
    # The character that it is about, if that matters.
    name: str = ""
    # Tells it from an earlier call in the same words.
    key: str = ""

    @property
    def message(self) -> Message:
        return Message("%(call)s: %(name)s", call=self.headline, name=self.name) if self.name else self.headline


def calls_to(members: Sequence[Member]) -> Iterator[Call]:
    """The most urgent first, for members who are each in a different campaign. The queries do not grow with them."""
    playing = {member.campaign_id: member for member in members if member.takes_part}
    for call in calls_in_fights(*(member.campaign for member in playing.values())):
        member = playing[call.campaign_id]
        if call.is_for(member):
            yield Call(member, f"{member.campaign.get_absolute_url()}#at-fight", call.headline, call.name, call.key)
    if _has_open_prompts(*playing):
        prompts = to_answer(playing.values()).order_by("id").values_list("campaign", "kind", "event__public_id")
        newest = {(playing[campaign_id], _OF_PROMPTS[kind]): key for campaign_id, kind, key in prompts}
        for (member, headline), key in newest.items():
            yield Call(member, f"{member.campaign.get_absolute_url()}#at-prompts", headline, key=key)


@shared_by_pages
def _has_open_prompts(*campaign_ids: str) -> bool:
    """Usually nothing waits, and asking that is far quicker than asking who may read it."""
    return Prompt.objects.filter(campaign__in=campaign_ids, is_open=True).exists()
