"""The one place where a page's title, texts and readers are saved."""

from django.db.models import Max

from campaigns.access import campaign_members, require_taking_part
from campaigns.acts import Act
from campaigns.live.topics import EVERYTHING, PAGE, QUEST
from campaigns.models import Audience, Event, Member, Role
from journal import reader_sets
from journal.access import gm_text, pages_for, require_manager
from journal.drafts import LABELS, Draft, clean_draft, draft_of, labelled_errors
from journal.events import GiverReplaced, PageChanged, PageEdited
from journal.models import GmPart, JournalPage, PageKind, Readership, Revision
from journal.operations.links import save_links
from journal.operations.renames import attach_waiting_links, follow_rename
from journal.reader_sets import ReaderSet
from journal.text.link_syntax import key_of
from journal.text.links import StoredText
from journal.text.targets import targets_by_id
from rules.core.messages import BadValue, Message


def save_page(act: Act, page: JournalPage, draft: Draft, restored: StoredText | None = None) -> None:
    """Saves a new or changed page. Each reader is told only of the changes that they can see.

    The draft's texts are edits of the page's texts as this member sees them, or else of the `restored` text.
    """
    require_taking_part(act.member)
    new = clean_draft(draft if act.member.is_gm else draft._replace(gm_text=""))
    old, is_new, had_read = draft_of(act.member, page), not page.title, page.reader_ids
    if new == old:
        return
    if key_of(new.title) != page.key and pages_for(act.member).filter(key=key_of(new.title)).exists():
        raise BadValue(Message("there is already a page called “%(title)s”", title=new.title), "title")
    if is_new or (new.audience, new.readers) != (old.audience, old.readers):
        _choose_readers(act, page, new)
    if (new.giver, new.reward) != (old.giver, old.reward):
        _set_terms(act, page, old, new)
    if new.text != old.text:
        with labelled_errors("text", LABELS["text"]):
            prepared = save_links(act, restored or StoredText(page.id, page.text), new.text)
        page.text, page.plain_text = prepared.text.stored, prepared.plain_text
    page.title, page.key, page.kind, page.tags = new.title, key_of(new.title), new.kind, new.tags
    page.save()
    if new.gm_text != old.gm_text:
        with labelled_errors("gm_text", LABELS["gm_text"]):
            stored = restored or StoredText(page.id, gm_text(act.member, page), is_secret=True)
            prepared = save_links(act, stored, new.gm_text)
        GmPart.objects.update_or_create(
            page=page, defaults={"text": prepared.text.stored, "plain_text": prepared.plain_text}
        )
    if not reader_sets.includes(page.reader_ids, had_read):
        _revoke_history(page)
    if is_new:
        attach_waiting_links(page.campaign_id, page.id, page.title)
    elif new.title != old.title:
        follow_rename(
            page.campaign_id, page.id, old.title, page.title, reader_sets.intersection(had_read, page.reader_ids)
        )

    newcomers = page.reader_ids if is_new else reader_sets.added_readers(had_read, page.reader_ids)
    is_reworded = (new.title, new.text) != (old.title, old.text)
    if is_reworded or new.gm_text != old.gm_text or newcomers != set():
        _add_revision(act, page, page.reader_ids if is_reworded else newcomers)
    if is_new or newcomers != set():
        news = PageChanged(what="created" if is_new else "shared", title=page.title)
        act.record(news, subject=page.id, only_for=newcomers)
    if not is_new:
        is_noticeable = is_reworded or (new.kind, new.tags, new.reward) != (old.kind, old.tags, old.reward)
        topics = [PAGE, QUEST] if PageKind.QUEST in (old.kind, new.kind) else [PAGE]
        act.record(PageEdited(), subject=page.id, only_for=page.reader_ids if is_noticeable else (), touches=topics)
        if new.title != old.title or page.reader_ids != had_read:
            # Links to it are in quests' steps and in chat lines, and open pages keep where those lead.
            act.touched.add(EVERYTHING)


def _set_terms(act: Act, page: JournalPage, old: Draft, new: Draft) -> None:
    require_manager(act.member, page)
    if new.giver != old.giver:
        if new.giver and not targets_by_id(act.member, [new.giver]):
            raise BadValue(Message("this giver is gone: choose another"), "giver")
        _set_giver(act, page, new)
    page.reward = new.reward


def _set_giver(act: Act, page: JournalPage, draft: Draft) -> None:
    """A player cannot replace a giver whom they do not see. A refusal would give the secret away, so both are kept."""
    former = targets_by_id(act.member, [page.giver]).get(page.giver)
    if page.giver and not (former or act.member.is_gm):
        page.seeming_giver, any_gm = draft.giver, Member(campaign=act.campaign, role=Role.GM)
        if draft.giver and (hidden := targets_by_id(any_gm, [page.giver]).get(page.giver)):
            act.record(GiverReplaced(title=draft.title, former=hidden.name), subject=page.id, only_for=())
        return
    # Those who never saw the former giver must not notice that it changes.
    if not former or former.is_public:
        page.seeming_giver = ""
    page.giver = draft.giver


def _choose_readers(act: Act, page: JournalPage, draft: Draft) -> None:
    require_manager(act.member, page)
    chosen = set(campaign_members(act.member).values_list("id", flat=True)) & set(draft.readers.split())
    if draft.audience == Readership.CHOSEN and not chosen:
        raise BadValue(Message("choose at least one player who can read the page"), "readers")
    owner = {page.owner_id} if page.owner_id else set()
    page.audience = draft.audience
    page.readers = "" if page.is_public else reader_sets.as_column(chosen | owner)


def _revoke_history(page: JournalPage) -> None:
    """Whoever loses a page loses its revisions, handouts and lines in the log for good."""
    revisions, events = page.revisions.all(), Event.objects.filter(subject=page.id)
    for audience, readers in set(revisions.values_list("audience", "readers")):
        left = reader_sets.intersection(page.reader_ids, Revision(audience=audience, readers=readers).reader_ids)
        revisions.filter(audience=audience, readers=readers).update(**_readership(left))
    for audience, recipients in set(events.values_list("audience", "recipients")):
        had_read = reader_sets.readers_of(Event(audience=audience, recipients=recipients))
        left = reader_sets.intersection(page.reader_ids, had_read)
        same = events.filter(audience=audience, recipients=recipients)
        same.update(audience=Audience.GMS, recipients=reader_sets.as_column(left))


def _readership(readers: ReaderSet) -> dict[str, str]:
    audience = Readership.EVERYONE if readers is None else Readership.CHOSEN if readers else Readership.GMS
    return {"audience": audience, "readers": reader_sets.as_column(readers)}


def _add_revision(act: Act, page: JournalPage, readers: ReaderSet) -> None:
    Revision.objects.create(
        page=page,
        author=act.member,
        number=(page.revisions.aggregate(last=Max("number"))["last"] or 0) + 1,
        title=page.title,
        text=page.text,
        gm_text=GmPart.objects.filter(page=page).values_list("text", flat=True).first() or "",
        **_readership(readers),
    )
