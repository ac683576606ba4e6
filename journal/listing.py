"""What the list of pages shows."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.urls import reverse

from campaigns.models import Member
from characters.tags import filter_query, has_tag, tag_choices
from journal.access import pages_for
from journal.drafts import split_tags
from journal.models import PageKind
from journal.text.links import linking_to
from journal.text.targets import targets_by_id
from rules.core.presenter import Context

ICONS = {
    "note": "icon-sticky-note",
    "place": "icon-map-pin",
    "person": "icon-user",
    "faction": "icon-flag",
    "clue": "icon-search",
    "quest": "icon-scroll-text",
    "character": "icon-users",
}
_PAGE, _MOST_MENTIONS = 48, 100


def mentions(member: Member, target_id: str, key: str) -> Context:
    """The pages that link to a page or a character, and the quests that it gives. Nothing if there are none."""
    readable = pages_for(member).values_list("key", "id", "title", "kind", "giver")
    holders = linking_to(member, target_id, key)
    found = readable.filter(giver=target_id).union(
        readable.filter(seeming_giver=target_id), readable.filter(id__in=holders)
    )
    # Only a seeming giver is found for neither reason, and it counts until the member can see the true one.
    true_givers = {page: giver for _, page, _, _, giver in found if giver != target_id and page not in holders}
    known = targets_by_id(member, true_givers.values())
    pages = sorted(each[:-1] for each in found if true_givers.get(each[1]) not in known)
    sources = [{"id": page, "title": title, "icon": ICONS[kind]} for _, page, title, kind in pages[:_MOST_MENTIONS]]
    address, has_more = reverse("journal:index", args=[member.campaign_id]), len(pages) > _MOST_MENTIONS
    return {"address": address, "sources": sources, "has_more": has_more} if sources else {}


def page_list(member: Member, kind: str, tag: str, number: str) -> Context:
    kinds = {key: str(name) for key, name in PageKind.choices}
    kind = kind if kind in kinds else ""
    found = pages_for(member).filter(kind=kind) if kind else pages_for(member)
    # How many pages have each list of tags. That is far fewer rows than the pages, and enough to filter and count them.
    tag_lists = dict(found.values_list("tags").annotate(Count("id")))
    fitting = [each for each in tag_lists if not tag or has_tag(split_tags(each), tag)]
    listed = Paginator(range(sum(tag_lists[each] for each in fitting)), _PAGE).get_page(number)
    rows = (found.filter(tags__in=fitting) if tag else found).order_by("key", "id")
    uses = (name for each, count in tag_lists.items() for name in split_tags(each) * count)
    return {
        "address": reverse("journal:index", args=[member.campaign_id]),
        "rows": [
            dict(row, icon=ICONS[row["kind"]], about=" · ".join([kinds[row["kind"]], *split_tags(row["tags"])]))
            for row in rows.values("id", "title", "kind", "tags", "audience")[(listed.number - 1) * _PAGE :][:_PAGE]
        ],
        "kinds": [
            {
                "name": name,
                "icon": ICONS[key],
                "is_chosen": key == kind,
                "query": filter_query(kind="" if key == kind else key, tag=tag),
            }
            for key, name in kinds.items()
        ],
        "tags": tag_choices(uses, tag, kind=kind),
        "filters": filter_query(kind=kind, tag=tag),
        "number": listed.number,
        "last_number": listed.paginator.num_pages,
        "may_write": member.takes_part,
    }
