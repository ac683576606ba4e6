"""The events of pages, quests, handouts and game sessions."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel

from campaigns.events.changes import PathEdited
from campaigns.events.fields import (
    Line,
    List,
    LooseId,
    Moment,
    OldId,
    PictureIfHeld,
    SessionId,
    Text,
    id_of,
    import_limit,
)
from campaigns.events.payload import Payload
from campaigns.importing import ImportContext, not_allowed
from campaigns.live.topics import LOG, PAGE, QUEST
from journal.models import QuestStatus, Reply, Stage
from rules import limits
from rules.core.messages import Message
from rules.system import System

PlanAction = Literal["planned", "offered", "repeated", "chosen", "changed", "deleted"]
Replies = dict[Annotated[OldId, id_of("member")], Reply]
Offers = Annotated[dict[Moment, Replies], import_limit(lambda offers, _: len(offers) <= limits.OFFERED_DATES)]


class PageChanged(Payload):
    kind = "page"
    bookkeeping = Message("pages")
    about = "page"

    what: Literal["created", "shared", "deleted", "restored"]
    title: Line

    def describe(self, system: System) -> Message:
        return {
            "created": Message("wrote a page: %(title)s", title=self.title),
            "shared": Message("shared a page: %(title)s", title=self.title),
            "deleted": Message("moved a page to the bin: %(title)s", title=self.title),
            "restored": Message("restored a page: %(title)s", title=self.title),
        }[self.what]


class PageEdited(Payload):
    kind = "page_edit"
    about = "page"
    is_news = False
    line = Message("edited a page")


class QuestMoved(Payload):
    """A quest has a new status. The subject is its page, and `title` is what that was called then."""

    kind = "quest"
    about = "page"
    touches = (LOG, PAGE, QUEST)
    undone_by = "journal.quests.operations.undo_move"

    title: Line
    before: QuestStatus
    after: QuestStatus

    def describe(self, system: System) -> Message:
        return {
            QuestStatus.OFFERED: Message("The quest is on offer again: %(title)s", title=self.title),
            QuestStatus.TAKEN: Message("The quest is taken: %(title)s", title=self.title),
            QuestStatus.COMPLETED: Message("The quest is completed: %(title)s", title=self.title),
            QuestStatus.FAILED: Message("The quest has failed: %(title)s", title=self.title),
        }[self.after]


class GiverReplaced(Payload):
    """For the GMs alone. A player chose a giver for their quest, unaware that it had one."""

    kind = "giver"
    about = "page"
    touches = (LOG,)

    title: Line
    former: Line

    def describe(self, system: System) -> Message:
        return Message(
            "chose a giver to show in place of a hidden one (%(name)s): %(title)s", name=self.former, title=self.title
        )


class Handout(Payload):
    """The start of a page, shown to the table. A picture that is shown alone has no title and no subject."""

    kind = "handout"
    about = "page"
    is_subject_optional = True

    title: Line
    text: Text
    picture: PictureIfHeld | None

    def describe(self, system: System) -> Message:
        return Message("showed a page to the table") if self.title else Message("showed a picture to the table")


class HandoutTakenBack(Payload):
    kind = "handout_taken_back"
    is_news = False
    line = Message("took back a handout")


class Plan(BaseModel):
    """What planning sets on a game session that has not started."""

    title: Line
    date: Moment
    stage: Literal["voting", "planned", "cancelled"]
    series: LooseId
    offers: Offers
    replies: Replies

    @property
    def terms(self) -> tuple[object, ...]:
        """The part that only a GM changes."""
        return self.title, self.date, self.stage, sorted(self.offers)


class PlanChange(BaseModel):
    session: SessionId
    # None for a repeat that the act made.
    before: Plan | None
    after: Plan


class SessionPlanned(Payload):
    kind = "session_plan"
    undone_by = "journal.operations.planning.undo_change"

    what: PlanAction
    session: SessionId
    title: Line
    date: Moment
    # For an undo: what a change of plan did to this game session and to its repeats.
    changes: List[PlanChange] = []

    def for_players(self, system: System) -> Self:
        """A repeat may have gone to the bin since."""
        return self.model_copy(update={"changes": []})

    def describe(self, system: System) -> Message:
        return {
            "offered": Message("offered dates for a vote: %(title)s", title=self.title),
            "repeated": Message("planned a game session that repeats: %(title)s", title=self.title),
            "chosen": Message("chose the date of a game session: %(title)s", title=self.title),
            "planned": Message("planned a game session: %(title)s", title=self.title),
            "changed": Message("changed the plan of a game session: %(title)s", title=self.title),
            "deleted": Message("moved a game session to the bin: %(title)s", title=self.title),
        }[self.what]


class SessionMoved(Payload):
    kind = "session"
    undone_by = "journal.operations.sessions.undo_move"

    session: SessionId
    title: Line
    before: Stage
    after: Stage
    # Of one that is called off or planned again, since repeats share their title.
    date: Moment | None = None

    def describe(self, system: System) -> Message:
        if (self.before, self.after) == (Stage.ENDED, Stage.RUNNING):
            return Message("The game session goes on: %(title)s", title=self.title)
        return {
            Stage.VOTING: Message("The vote on the date goes on: %(title)s", title=self.title),
            Stage.PLANNED: Message("The game session is planned again: %(title)s", title=self.title),
            Stage.RUNNING: Message("The game session starts: %(title)s", title=self.title),
            Stage.ENDED: Message("The game session ends: %(title)s", title=self.title),
            Stage.CANCELLED: Message("The game session is called off: %(title)s", title=self.title),
        }[self.after]

    def imported(self, context: ImportContext, subject: str) -> Self:
        """An undo must not lead to a running game session that has no start."""
        if self.before in (Stage.RUNNING, Stage.ENDED) and self.session not in context.started_sessions:
            raise not_allowed(self.before, "before")
        return self


class SessionEdited(PathEdited):
    """The notes or the recap were edited. With no path, a reply, a vote or a link changed."""

    kind = "session_edit"
    is_news = False

    session: SessionId
    path: Line = ""
    row: Line = ""
    before: Text = ""
    after: Text = ""
    place: None = None
    line = Message("edited a game session")
