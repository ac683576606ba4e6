from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import RandomIdModel
from campaigns.addresses import address_of
from campaigns.folded import FoldedField, Searchable
from campaigns.models import Campaign, Member, Picture
from rules import limits


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    SUBMITTED = "submitted", _("With the GM")
    APPROVED = "approved", _("Approved")
    RETIRED = "retired", _("Retired")
    DEAD = "dead", _("Dead")


BEING_BUILT = (Status.DRAFT, Status.SUBMITTED)
OUT_OF_PLAY = (Status.RETIRED, Status.DEAD)


class Kind(models.TextChoices):
    PLAYER = "player"
    # A vehicle, a base or the like, which its crew's players run together.
    SHARED = "shared"
    NPC = "npc"


class Shown(models.TextChoices):
    """How much of an NPC the players can see."""

    NOTHING = "nothing", _("Nothing")
    NAME = "name", _("Name and picture")
    SHEET = "sheet", _("Whole sheet")


class Character(Searchable, RandomIdModel):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(Member, models.RESTRICT, related_name="characters")
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.PLAYER)
    crew = models.ManyToManyField("self", symmetrical=False, related_name="+", blank=True)
    status = models.CharField(max_length=20, choices=Status, default=Status.DRAFT)
    # The character file's `sheet`, and the version of the file format that it is in.
    sheet = models.JSONField()
    sheet_version = models.PositiveSmallIntegerField()
    # The GM's exceptions to the house rules, for this character.
    house_rules = models.JSONField(default=dict)
    # The errors that the GM lets stand, as [code, path] pairs.
    waivers = models.JSONField(default=list)
    secrets = models.TextField(blank=True)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    # A hero's first approval opens the ledger. Until then the purse is derived from the sheet.
    has_ledger = models.BooleanField(default=False)
    # What it offers to the shop. See `loot/offers.py`.
    offers = models.JSONField(default=list)
    # For NPCs only.
    shown = models.CharField(max_length=20, choices=Shown, default=Shown.NOTHING)
    tags = models.JSONField(default=list)
    # The sheet, with the NPC's `name`, `status` and `equipment`, as it hid in a fight. Players get these from here.
    last_seen = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # For search. Texts that have different readers are in different columns.
    folded_name = FoldedField("name")
    folded_sheet = FoldedField(
        *(f"sheet.{key}" for key in ("concept", "race", "history")),
        *(f"sheet.*.*.{key}" for key in ("name", "subject", "detail", "call", "text", "description")),
    )
    # The keys of the catalogue's entries on the sheet. Their names depend on the language and the house rules.
    folded_keys = FoldedField("sheet.race", "sheet.*.*.key", "sheet.*.*.choice")
    folded_secrets = FoldedField("secrets", "tags")

    # True on an instance whose fields were replaced with the snapshot, for a player.
    is_as_last_seen = False

    def __str__(self) -> str:
        return self.name or gettext("Unnamed character")

    def get_absolute_url(self) -> str:
        return address_of("desk:sheet", self.id)

    @property
    def name_or_player(self) -> str:
        return self.name or self.owner.name

    @property
    def is_building(self) -> bool:
        return self.status in BEING_BUILT

    @property
    def is_npc(self) -> bool:
        return self.kind == Kind.NPC

    @property
    def gets_purse(self) -> bool:
        """Whether its approval opens a ledger. A shared sheet's crew pays for it."""
        return self.kind == Kind.PLAYER and not self.has_ledger

    @property
    def is_unknown(self) -> bool:
        """Whether this is an NPC of whom the players have yet to learn."""
        return self.is_npc and self.shown == Shown.NOTHING


class GmNote(Searchable):
    """The GMs' notes on a character. They have their own table, so that no sheet, print or export can leak them."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField(blank=True)
    folded = FoldedField("text")


class ItemStatus(models.TextChoices):
    PROPOSED = "proposed"
    APPROVED = "approved"
    STRUCK = "struck"
    INSISTED = "insisted"


OWNED = (ItemStatus.APPROVED, ItemStatus.INSISTED)


class Item(Searchable, RandomIdModel):
    character = models.ForeignKey(Character, models.CASCADE, related_name="items")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    quantity = models.PositiveIntegerField()
    # Of one piece, in minor units.
    cost = models.BigIntegerField()
    # What this character paid for the row, which is what striking it out gives back.
    paid = models.BigIntegerField()
    # How many of its pieces this purse did not pay for.
    free = models.PositiveIntegerField(default=0)
    # While a correction leaves money to pay or to refund: the `price` and the `count` that `paid` was for.
    unsettled = models.JSONField(default=dict)
    status = models.CharField(max_length=20, choices=ItemStatus)
    # Whether it has ever been approved or insisted on. From then on, only a GM can refund it.
    was_owned = models.BooleanField(default=False)
    # The version that the GM approved, while a player's changes differ from it.
    approved_as = models.JSONField(default=dict)
    # What the GM wrote beside an item that its player insisted on.
    consequence = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # The fields that the campaign's game adds to an item.
    details = models.JSONField(default=dict)
    folded = FoldedField("name")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name


class LedgerEntry(models.Model):
    """The purse is the sum of its entries. They are only ever added; a mistake gets an opposite one."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    # In minor units.
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=20)
    note = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.reason} {self.amount}"
