"""The links between the parts of the Characters tab."""

from django.conf import settings
from django.utils.module_loading import import_string

from campaigns.live.pages import Region, Section
from campaigns.live.topics import LOOT
from campaigns.models import Member


def parts_region(member: Member, part: str = "") -> Region:
    """The first purse comes with an approval, which touches everything."""

    def build() -> dict[str, Section]:
        has_loot = import_string(settings.HAS_USE_FOR_LOOT)(member)
        links = {"campaign": member.campaign_id, "part": part, "has_loot": has_loot}
        sections = {"parts": Section("characters/sections/parts.html", links)}
        if member.is_gm and not part:
            context = {} if has_loot else {"campaign": member.campaign_id}
            sections["first_shop"] = Section("characters/sections/first_shop.html", context)
        return sections

    return Region(build, [LOOT])
