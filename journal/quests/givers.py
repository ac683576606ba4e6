"""Quests' givers: whom the editor offers, and those whom a member knows of."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.models import Member
from journal.models import JournalPage, PageKind
from journal.text.targets import Target, characters_and_pages, targets_by_id

_KINDS = (PageKind.PERSON, PageKind.FACTION)


def giver_choices(member: Member, chosen: str) -> list[tuple[str, list[Target]]]:
    """In groups that say whether the players would see the name. The present giver is there whatever it has become."""
    offered = characters_and_pages(member, _KINDS).by_id
    if chosen not in offered:
        offered |= targets_by_id(member, [chosen])
    found = sorted(offered.values(), key=lambda each: each.key)
    groups = [
        (_("Everyone sees"), [each for each in found if each.is_public]),
        (_("Not everyone sees"), [each for each in found if not each.is_public]),
    ]
    return [group for group in groups if group[1]]


def known_givers(members: Sequence[Member]) -> dict[str, Target]:
    """By their ids: the givers that these members can see, each in their own campaign."""
    quests = JournalPage.objects.filter(campaign__in=[each.campaign_id for each in members])
    quests = quests.filter(Q(giver__gt="") | Q(seeming_giver__gt=""))
    ids = defaultdict(set)
    for campaign_id, *givers in quests.values_list("campaign", "giver", "seeming_giver").distinct():
        ids[campaign_id].update(givers)
    return {key: giver for each in members for key, giver in targets_by_id(each, ids[each.campaign_id]).items()}
