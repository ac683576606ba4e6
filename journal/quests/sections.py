"""What is shown of quests: their list, the open ones on the table page, and the head of a quest's own page."""

from django.core.paginator import Paginator
from django.db.models import Case, QuerySet, When
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from campaigns.live.pages import Section
from campaigns.models import Member
from journal.access import pages_for
from journal.models import JournalPage, PageKind, QuestStatus, Readership
from journal.text.markup import steps_in
from journal.text.targets import Target, giver_among, targets_by_id
from rules import limits
from rules.core.messages import excerpt
from rules.core.presenter import Context

_PAGE, _STEP_LENGTH = 48, 120
_OPEN = (QuestStatus.TAKEN, QuestStatus.OFFERED)
_ORDER = (*_OPEN, QuestStatus.COMPLETED, QuestStatus.FAILED)
_BY_STATUS = Case(*(When(status=status, then=place) for place, status in enumerate(_ORDER)))
_HIDDEN_LAST = Case(When(audience=Readership.GMS, then=1), default=0)

_TAKE = QuestStatus.TAKEN, pgettext_lazy("quest", "Take it on"), "icon-hand"
_COMPLETE = QuestStatus.COMPLETED, QuestStatus.COMPLETED.label, "icon-check"
_FAIL = QuestStatus.FAILED, QuestStatus.FAILED.label, "icon-x"
_GIVE_UP = QuestStatus.OFFERED, pgettext_lazy("quest", "Put it back"), "icon-undo-2"
_REOPEN = QuestStatus.TAKEN, pgettext_lazy("quest", "Open it again"), "icon-undo-2"
_MOVES = {
    QuestStatus.OFFERED: [_TAKE, _COMPLETE, _FAIL],
    QuestStatus.TAKEN: [_COMPLETE, _FAIL, _GIVE_UP],
    QuestStatus.COMPLETED: [_REOPEN],
    QuestStatus.FAILED: [_REOPEN],
}


def _quests_for(member: Member) -> QuerySet[JournalPage]:
    quests = pages_for(member).filter(kind=PageKind.QUEST).order_by(_BY_STATUS, _HIDDEN_LAST, "key", "id")
    return quests.only("title", "status", "audience", "plain_text", "giver", "seeming_giver", "reward")


def _row(quest: JournalPage) -> Context:
    """Its steps come from the plain text, which is the same for every reader and needs no query for its links."""
    steps = steps_in(quest.plain_text)
    left = [step.words for step in steps if not step.is_done]
    return {
        "id": quest.id,
        "title": quest.title,
        "status": quest.status,
        "status_name": quest.get_status_display(),
        "audience": quest.audience,
        "steps": len(steps),
        "done": len(steps) - len(left),
        "next": excerpt(left[0], _STEP_LENGTH) if left and quest.status in _OPEN else "",
    }


def _terms(member: Member, quest: JournalPage, givers: dict[str, Target]) -> Context:
    """A quest whose giver the member cannot see is like one that has none."""
    giver, seeming = giver_among(quest, givers), givers.get(quest.seeming_giver)
    shown = giver and {
        "name": giver.name,
        "url": giver.address(member.campaign_id),
        "is_hidden": member.is_gm and not giver.is_public,
        "seeming": seeming.name if member.is_gm and seeming and seeming != giver and not giver.is_public else "",
    }
    return {"giver": shown, "reward": quest.reward}


def quest_list(member: Member, number: str) -> Section:
    listed = Paginator(_quests_for(member), _PAGE).get_page(number)
    givers = targets_by_id(member, [giver for each in listed for giver in (each.giver, each.seeming_giver)])
    context = {
        "address": reverse("journal:index", args=[member.campaign_id]),
        "rows": [_row(each) | _terms(member, each, givers) for each in listed],
        "number": listed.number,
        "last_number": listed.paginator.num_pages,
        "may_write": member.takes_part,
    }
    return Section("journal/quests/sections/list.html", context)


def open_quests(member: Member) -> Section:
    """For the table page, in one query."""
    most = limits.QUESTS_ON_TABLE
    quests = list(_quests_for(member).filter(status__in=_OPEN)[: most + 1])
    context = {"campaign": member.campaign_id, "rows": list(map(_row, quests[:most])), "has_more": len(quests) > most}
    return Section("journal/quests/sections/open.html", context if quests else {})


def quest_head(member: Member, page: JournalPage) -> Context:
    """A page that has changed its kind still shows its giver and reward, since its readers still get them."""
    head = _terms(member, page, targets_by_id(member, [page.giver, page.seeming_giver]))
    if page.kind == PageKind.QUEST:
        moves = _MOVES[QuestStatus(page.status)] if member.takes_part else []
        head |= {
            "status": page.status,
            "status_name": page.get_status_display(),
            "moves": [{"status": status.value, "name": str(name), "icon": icon} for status, name, icon in moves],
        }
    return head
