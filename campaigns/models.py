import secrets
from collections.abc import Collection

from django.conf import settings
from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import RandomIdModel
from campaigns.addresses import address_of
from campaigns.events.payload import Payload, PayloadT, parse
from campaigns.folded import FoldedField, ScanIndex
from campaigns.live.topics import EVERYTHING
from rules import ids, limits
from rules.core.character_file import HouseRules
from rules.core.messages import Sayable
from rules.core.schema import validate
from rules.registry import SYSTEMS
from rules.system import System

KEY_LENGTH = 40


class Campaign(RandomIdModel):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    system_key = models.CharField(max_length=40)
    house_rules = models.JSONField(default=dict)
    private_sheets = models.BooleanField(default=False)
    auto_approve_items = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=True)
    public_rolls = models.BooleanField(default=False)
    # What is left of the GM's pool, in a game that has one. It is full until it is first counted.
    gm_pool = models.PositiveSmallIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # Its rows are being imported or erased. It also has `deleted_at` then, and none of its members has a user.
    is_incomplete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address_of("desk:table", self.id)

    @property
    def system(self) -> System:
        return SYSTEMS[self.system_key]

    @property
    def game_name(self) -> Sayable:
        return self.system.title(self.house_rules) or self.system.name

    @property
    def has_skyline(self) -> bool:
        return self.system.has_skyline(self.house_rules)

    @property
    def rules(self) -> HouseRules:
        """The house rules, as the game reads them."""
        return validate(self.system.house_rules.schema, self.house_rules)

    @property
    def onlooker(self) -> "Member":
        """An unsaved spectator, whom nobody has chosen as a reader, and who so sees exactly what is public."""
        return Member(campaign=self, role=Role.SPECTATOR)

    @cached_property
    def full_gm_pool(self) -> int:
        return self.members.filter(role=Role.PLAYER, removed_at=None).count()

    @property
    def left_in_gm_pool(self) -> int:
        return self.full_gm_pool if self.gm_pool is None else self.gm_pool

    @property
    def currency(self) -> str:
        return str(self.house_rules.get("currency", ""))


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Member(RandomIdModel):
    """A person in a campaign. Everything points here and never to a user, so a member is never deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="members")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    role = models.CharField(max_length=20, choices=Role)
    # The GM's exceptions to the house rules, for this player.
    house_rules = models.JSONField(default=dict)
    # Rolls that wait for an approved sheet: for each roll's path, the values that it wrote.
    creation_rolls = models.JSONField(default=dict)
    # The public id of the newest line that they have seen in the log.
    last_read = models.CharField(max_length=ids.LENGTH, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_member_for_a_user")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def takes_part(self) -> bool:
        return self.role != Role.SPECTATOR


def new_token() -> str:
    return secrets.token_hex(12)


class Invitation(RandomIdModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    # Whoever follows the link becomes this member, who has no account yet. Such a link works once.
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    role = models.CharField(max_length=20, choices=Role)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.token])


class StageLink(RandomIdModel):
    """Its id is the secret that lets a TV show the stage, and is short enough to type with a remote control."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # That of the GM who made it, since a TV's own is seldom set.
    language = models.CharField(max_length=10)

    def get_absolute_url(self) -> str:
        return reverse("stage:linked_page", args=[self.id])


class CalendarLink(RandomIdModel):
    """Its token lets a calendar program, which cannot sign in, read the dates that its member sees."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    # That in which it was made, since a calendar program names none.
    language = models.CharField(max_length=10)

    def get_absolute_url(self) -> str:
        return reverse("journal:subscribed_calendar", args=[self.token])


class Audience(models.TextChoices):
    EVERYONE = "everyone"
    # The GMs, and any members in `recipients`.
    GMS = "gms"


class Event(models.Model):
    """One thing that happened. Events are never removed. Only their audience can change, and a chat line's words.

    The integer key orders them and stays private, since a gap in it would give a secret away.
    """

    public_id = models.CharField(max_length=ids.LENGTH, unique=True, default=ids.new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    actor = models.ForeignKey(Member, models.RESTRICT, related_name="events", db_index=False)
    # Shared by the events of one act, as is the browser's key for it.
    act = models.CharField(max_length=ids.LENGTH, db_index=True)
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    undoes = models.CharField(max_length=ids.LENGTH, blank=True, db_index=True)
    kind = models.CharField(max_length=40)
    data = models.JSONField(default=dict)
    # The id of the character or page that it is about. A reader must be able to see that now.
    subject = models.CharField(max_length=ids.LENGTH, blank=True)
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.EVERYONE)
    # Member ids, with spaces between. A table of its own would cost every page a subquery.
    recipients = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    folded = FoldedField("data.text")

    # The topics that its act touched. They are not stored, so a loaded event may have touched anything.
    touched: Collection[str] = (EVERYTHING,)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-id"], name="event_log"),
            models.Index(fields=["subject", "-id"], name="event_history"),
            models.Index(fields=["actor", "key"], name="event_retry"),
            models.Index(fields=["actor", "created_at"], name="event_flood"),
            ScanIndex(fields=["campaign", "-id", "folded"], condition=models.Q(kind="chat"), name="event_search"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.public_id}"

    @cached_property
    def payload(self) -> Payload:
        """The data, as the class of its kind."""
        return parse(self.kind, self.data)

    def payload_as(self, kind: type[PayloadT]) -> PayloadT:
        """For an event whose kind is known. A damaged one counts as missing."""
        if not isinstance(self.payload, kind):
            raise Http404
        return self.payload

    def amend(self, **fields: object) -> None:
        """Changes these fields of its payload, and keeps no trace of what they held."""
        self.payload = self.payload.model_copy(update=fields)
        self.data = self.payload.as_stored()
        self.save(update_fields=["data", "folded"])

    @property
    def readers(self) -> list[str] | None:
        """The ids of the members who are addressed besides the GMs, or None for everyone."""
        return None if self.audience == Audience.EVERYONE else self.recipients.split()


class Picture(RandomIdModel):
    """A re-encoded JPEG. It is served by whatever it belongs to, under that thing's access rule."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    content = models.BinaryField()


def store_picture(campaign: Campaign, jpeg: bytes | None) -> str | None:
    """Returns the new picture's id, or None for no picture."""
    return Picture.objects.create(campaign=campaign, content=jpeg).id if jpeg else None


def copy_picture(campaign: Campaign, picture_id: str | None) -> str | None:
    content = Picture.objects.filter(id=picture_id).values_list("content", flat=True).first()
    return store_picture(campaign, bytes(content or b""))
