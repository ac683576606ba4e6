"""The editor's form data for a page, and how it is merged with what someone else saved in the meantime."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from campaigns.models import Member
from characters.tags import read_tags
from journal.access import may_manage
from journal.models import JournalPage, PageKind, Readership
from journal.reader_sets import ReaderSet, as_column, includes, intersection
from journal.text.links import texts_of_page
from journal.text.merging import Clash, Merged, merge, merge_whole, settled
from journal.text.targets import giver_among, targets_by_id
from rules import ids, limits
from rules.core.messages import BadValue, Message, Sayable, not_a_choice
from rules.core.paths import fingerprint
from rules.core.schema import clean_name, clean_text, required

LABELS = {
    "title": Message("Title"),
    "text": Message("Text"),
    "gm_text": Message("For the GMs only"),
    "reward": Message("Reward"),
}


class Draft(NamedTuple):
    title: str = ""
    text: str = ""
    gm_text: str = ""
    kind: str = PageKind.NOTE.value
    # With commas between.
    tags: str = ""
    audience: str = Readership.GMS.value
    # The chosen members' ids, with spaces between.
    readers: str = ""
    # The id of a quest's giver, if the member can see them.
    giver: str = ""
    reward: str = ""

    @property
    def reader_ids(self) -> ReaderSet:
        return None if self.audience == Readership.EVERYONE else set(self.readers.split())

    @property
    def wording(self) -> tuple[str, str, str]:
        """The free text that the page's readers get, besides its tags."""
        return self.title, self.text, self.reward

    def for_readers_of(self, other: "Draft") -> "Draft":
        return self._replace(audience=other.audience, readers=other.readers)


@contextmanager
def labelled_errors(field: str, label: Sayable) -> Iterator[None]:
    """Starts the message of any BadValue with the field's label, so that it can be found in a long form."""
    try:
        yield
    except BadValue as fault:
        raise BadValue(Message("%(field)s: %(fault)s", field=label, fault=fault.message), field) from None


def clean_draft(typed: Draft) -> Draft:
    with labelled_errors("title", LABELS["title"]):
        title = required(clean_name(typed.title))
    with labelled_errors("text", LABELS["text"]):
        text = clean_text(typed.text)
    with labelled_errors("gm_text", LABELS["gm_text"]):
        secret = clean_text(typed.gm_text)
    with labelled_errors("tags", Message("Tags")):
        tags = ",".join(read_tags(typed.tags))
    with labelled_errors("reward", LABELS["reward"]):
        reward = clean_name(typed.reward)
    if typed.giver and not ids.is_id(typed.giver):
        raise not_a_choice(typed.giver, "giver")
    for field, choices in (("kind", PageKind), ("audience", Readership)):
        if (value := getattr(typed, field)) not in choices.values:
            raise not_a_choice(value, field)
    readers = " ".join(sorted(set(typed.readers.split()))) if typed.audience == Readership.CHOSEN else ""
    return Draft(title, text, secret, typed.kind, tags, typed.audience, readers, typed.giver, reward)


def split_tags(tags: str) -> list[str]:
    return tags.split(",") if tags else []


def draft_of(member: Member, page: JournalPage) -> Draft:
    """The page as this member's editor opens it, with only what they may know."""
    text, secret = texts_of_page(member, page)
    chosen = set(page.readers.split()) - {page.owner_id or ""} if may_manage(member, page) else set()
    giver = giver_among(page, targets_by_id(member, [page.giver, page.seeming_giver]))
    return Draft(
        page.title,
        text.source,
        secret.source,
        page.kind,
        page.tags,
        page.audience,
        as_column(chosen),
        giver.id if giver else "",
        page.reward,
    )


def page_fingerprint(page: JournalPage, source: str) -> str:
    """A hash of everything that the players learn when the page is shown to them."""
    return fingerprint([page.title, source, page.tags, page.picture_id, page.reward])


class DraftMerge:
    """A three-way merge of `base`, the member's edit of it (`mine`) and the page as it is saved now (`theirs`)."""

    def __init__(self, member: Member, page: JournalPage, base: Draft, typed: Draft) -> None:
        self.theirs = theirs = draft_of(member, page)
        # A form that names no readers leaves them as they are.
        self.mine = mine = clean_draft(typed if typed.audience else typed.for_readers_of(theirs))
        # A rename can stretch a text past the limit, and its writer must still be able to shorten it.
        text, secret = (clean_text(each, limits.REQUEST_BYTES) for each in (base.text, base.gm_text))
        base = base._replace(text=text, gm_text=secret)
        self.base = base if base.audience else base.for_readers_of(theirs)
        self._merged: Mapping[str, Merged] = {
            "title": merge_whole(base.title, mine.title, theirs.title),
            "text": merge(text, mine.text, theirs.text),
            "gm_text": merge(secret, mine.gm_text, theirs.gm_text),
            "reward": merge_whole(base.reward, mine.reward, theirs.reward),
        }
        self.clashes = [
            (field, part) for field, parts in self._merged.items() for part in parts if isinstance(part, Clash)
        ]
        self._readers_from = self._whose_readers(may_manage(member, page))
        self.readers_clash = self._readers_from is None
        # The member's choice between versions counts only if the clashes are still those that they were shown.
        self.seen = fingerprint([[clash.theirs for _, clash in self.clashes], self.readers_clash and list(theirs)])

    def _whose_readers(self, may_choose: bool) -> Draft | None:
        """The draft whose readers to keep, or None if either choice would show text to someone it was not meant for."""
        base, mine, theirs = self.base, self.mine, self.theirs
        if mine.for_readers_of(base) == mine:
            has_written = (mine.wording, mine.tags) != (base.wording, base.tags)
            return None if may_choose and has_written and not includes(mine.reader_ids, theirs.reader_ids) else theirs
        is_as_i_read_it = (theirs.reader_ids, theirs.wording) == (base.reader_ids, base.wording)
        return mine if is_as_i_read_it or includes(theirs.reader_ids, mine.reader_ids) or not may_choose else None

    def outcome(self, keep: str) -> Draft:
        base, mine, theirs = self.base, self.mine, self.theirs
        my_tags, old_tags = split_tags(mine.tags), split_tags(base.tags)
        kept_tags = [tag for tag in split_tags(theirs.tags) if tag in my_tags or tag not in old_tags]
        shared = as_column(intersection(mine.reader_ids, theirs.reader_ids))
        narrowest = Draft(audience=Readership.CHOSEN.value, readers=shared) if shared else Draft()
        return Draft(
            settled(self._merged["title"], keep, " / "),
            settled(self._merged["text"], keep),
            settled(self._merged["gm_text"], keep),
            theirs.kind if mine.kind == base.kind else mine.kind,
            ",".join(kept_tags + [tag for tag in my_tags if tag not in old_tags]),
            giver=theirs.giver if mine.giver == base.giver else mine.giver,
            reward=settled(self._merged["reward"], keep, " / "),
        ).for_readers_of(self._readers_from or {"mine": mine, "theirs": theirs}.get(keep, narrowest))
