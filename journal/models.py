from collections.abc import Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import RandomIdModel
from campaigns.folded import FoldedField, Searchable
from campaigns.models import Campaign, Member, Picture
from journal.reader_sets import ReaderSet
from journal.text.link_syntax import Mention, linkable, new_code
from rules import ids, limits


class PageKind(models.TextChoices):
    NOTE = "note", _("Note")
    PLACE = "place", _("Place")
    PERSON = "person", _("Person")
    FACTION = "faction", _("Faction")
    CLUE = "clue", _("Clue")
    QUEST = "quest", _("Quest")


class QuestStatus(models.TextChoices):
    OFFERED = "offered", pgettext_lazy("quest", "On offer")
    TAKEN = "taken", pgettext_lazy("quest", "Taken")
    COMPLETED = "completed", pgettext_lazy("quest", "Completed")
    FAILED = "failed", pgettext_lazy("quest", "Failed")


class Readership(models.TextChoices):
    EVERYONE = "everyone", _("Everyone")
    GMS = "gms", _("The GMs")
    CHOSEN = "chosen", _("Chosen players")


class Readable(RandomIdModel):
    """Something with a choice of readers. The GMs are always among them."""

    audience = models.CharField(max_length=20, choices=Readership, default=Readership.GMS)
    # Member ids, with spaces between, as in an event's recipients.
    readers = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def is_public(self) -> bool:
        return self.audience == Readership.EVERYONE

    @property
    def reader_ids(self) -> ReaderSet:
        return None if self.is_public else set(self.readers.split())


class JournalPage(Searchable, Readable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    # The player who started it, and who is always among its readers. A GM's page has none.
    owner = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")
    title = models.CharField(max_length=limits.NAME_LENGTH)
    # The title as links name it and lists sort it.
    key = models.CharField(max_length=limits.NAME_LENGTH)
    # Its links may hold secret names, so show it only as a `VisibleText`.
    text = models.TextField(blank=True)
    # For search: the text with each link replaced by the words that it shows.
    plain_text = models.TextField(blank=True)
    kind = models.CharField(max_length=20, choices=PageKind, default=PageKind.NOTE)
    # With commas between.
    tags = models.TextField(blank=True)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # These four are a quest's.
    status = models.CharField(max_length=20, choices=QuestStatus, default=QuestStatus.OFFERED)
    # The id of a page or a character, which some of the quest's readers may not know of.
    giver = models.CharField(max_length=ids.LENGTH, blank=True)
    # Whom a player chose while they could not see the giver. It is the giver for all who still cannot.
    seeming_giver = models.CharField(max_length=ids.LENGTH, blank=True)
    reward = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    folded = FoldedField("title", "plain_text", "tags", "reward")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "key", "id"], name="page_list"),
            models.Index(fields=["campaign", "giver"], name="page_by_giver"),
            models.Index(fields=["campaign", "seeming_giver"], name="page_by_seeming_giver"),
            models.Index(fields=["campaign", "kind", "status"], name="quest_list"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("journal:page", args=[self.campaign_id, self.id])


class GmPart(Searchable):
    """The part of a page that only GMs read. It has its own table, so that no list or search can leak it."""

    page = models.OneToOneField(JournalPage, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField(blank=True)
    plain_text = models.TextField(blank=True)
    folded = FoldedField("plain_text")


class Revision(Readable):
    """A saved version of a page. Only those who could read the page from then until now can read it."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    # Orders a page's revisions. It stays private, since a gap would give a secret away.
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.NAME_LENGTH)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "number"], name="one_revision_of_a_number")]

    def __str__(self) -> str:
        return self.title


class Link(models.Model):
    """A link in a text of a page, a game session or a chat line. A page's revisions and handouts share its rows."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    # The id of the page, game session or event, and whether the link is in the GMs' part or notes.
    holder = models.CharField(max_length=ids.LENGTH, db_index=True)
    is_secret = models.BooleanField()
    # False once only revisions have it.
    is_present = models.BooleanField(default=True)
    # A stored text names it by either of these. The handle is empty if an older link has it. The code also stands for
    # its name in the editor of someone who may not know that name.
    handle = models.TextField()
    code = models.CharField(max_length=ids.LENGTH, default=new_code)
    # Whether it is written as [[name|other words]].
    has_words = models.BooleanField()
    name = models.TextField()
    key = models.CharField(max_length=limits.NAME_LENGTH)
    # The id of a page or a character.
    target = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    # The target has a new name that some readers may not know. The link then works only for GMs and `followers`.
    is_outdated = models.BooleanField(default=False)
    followers = models.TextField(blank=True)
    # The player who typed its name, if one did.
    writer = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "key"], name="link_by_name"),
            models.Index(fields=["campaign", "target"], name="link_by_target"),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def for_mention(cls, mention: Mention, **fields: object) -> "Link":
        name, has_words = linkable(mention.name), bool(mention.words)
        return cls(handle=mention.handle, has_words=has_words, name=name, key=mention.key, **fields)


class Stage(models.TextChoices):
    VOTING = "voting", _("Vote on the date")
    PLANNED = "planned", _("Planned")
    RUNNING = "running", _("Under way")
    ENDED = "ended", _("Played")
    CANCELLED = "cancelled", _("Called off")


# Those of a game session that is yet to be played.
AHEAD = (Stage.VOTING, Stage.PLANNED)


class Reply(models.TextChoices):
    YES = "yes", _("Coming")
    MAYBE = "maybe", _("Maybe")
    NO = "no", _("Not coming")


class GameSession(Searchable, RandomIdModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    title = models.CharField(max_length=limits.NAME_LENGTH)
    # While there is a vote, the earliest date on offer.
    date = models.DateTimeField()
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.PLANNED)
    # The public id of the event that brought it to this stage or plan, while that can be undone.
    last_move = models.CharField(max_length=ids.LENGTH, blank=True)
    # For each member's id, their reply.
    replies = models.JSONField(default=dict)
    # Such replies for each date on offer, by that date in UTC. It is empty once the date is settled.
    votes = models.JSONField(default=dict)
    # Each repeat is a row of its own. They share the id of the first, and count their weeks from it.
    series = models.CharField(max_length=ids.LENGTH, blank=True)
    week = models.PositiveIntegerField(default=0)
    # The zone in which a series keeps its hour.
    time_zone = models.CharField(max_length=64, default="UTC")
    # How often its plan or its stage has changed, and when last. Calendars tell the newer version by these.
    sequence = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField(null=True, blank=True)
    # The ids of the players who missed it and have yet to catch up, with spaces between. Show nobody the others'.
    absent = models.TextField(blank=True)
    # Players read it only once the game session has ended.
    recap = models.TextField(blank=True)
    # For search: the recap with each link replaced by the words that it shows.
    plain_text = models.TextField(blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)
    folded_title = FoldedField("title")
    folded_recap = FoldedField("plain_text")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(stage="running"), name="one_under_way")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("journal:session", args=[self.campaign_id, self.id])

    @property
    def offers(self) -> dict[datetime, dict[str, str]]:
        """The votes for each date on offer, the earliest first."""
        return dict(sorted((datetime.fromisoformat(date), votes) for date, votes in self.votes.items()))

    @property
    def distinct_title(self) -> str:
        """Repeats share a title, so where no `<time>` can stand beside it, it gets the day in the series' own zone."""
        day = date_format(self.date.astimezone(ZoneInfo(self.time_zone)), "SHORT_DATE_FORMAT")
        return f"{self.title} ({day})" if self.series else self.title

    def revise(self, **values: object) -> None:
        """Saves a change that calendars must follow."""
        self.save_changes(**values, sequence=self.sequence + 1, revised_at=timezone.now())

    @property
    def recap_readers(self) -> ReaderSet:
        return None if self.stage == Stage.ENDED else set()


def stored_votes(offers: Mapping[datetime, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    return {date.isoformat(): dict(votes) for date, votes in offers.items()}


class SessionNotes(Searchable):
    """The GMs' notes for a game session. They have their own table, so that no list or search can leak them."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField(blank=True)
    plain_text = models.TextField(blank=True)
    folded = FoldedField("plain_text")


class Tie(Searchable, RandomIdModel):
    """Reads as a sentence, from its source through its label to its target. Each end is a character or a page."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ties")
    # The player who made it. A GM's tie has none.
    owner = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")
    source = models.CharField(max_length=ids.LENGTH)
    label = models.CharField(max_length=limits.TIE_LABEL_LENGTH)
    target = models.CharField(max_length=ids.LENGTH)
    is_secret = models.BooleanField(default=False)
    # A removed tie keeps its row, so that an undo can bring it back.
    is_removed = models.BooleanField(default=False)
    # The public id of its latest event, which is the only one that can be undone.
    last_change = models.CharField(max_length=ids.LENGTH, blank=True)
    folded = FoldedField("label")

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return f"{reverse('journal:ties', args=[self.campaign_id])}#tie-{self.id}"
