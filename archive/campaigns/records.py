"""The lines of an archive's files. These keys are the format: add optional ones, or raise the version."""

from typing import Annotated, Final

from pydantic import AfterValidator, BaseModel, Field

from campaigns.events.fields import (
    Bool,
    Count,
    Id,
    Line,
    List,
    LooseId,
    Minor,
    Moment,
    Number,
    OldId,
    PlainDocument,
    SessionId,
    id_of,
)
from campaigns.models import Audience, Role
from characters.events.equipment import Reason
from characters.models import Kind, Shown, Status
from journal.dates import read_zone
from journal.events import Offers, Replies
from journal.models import PageKind, QuestStatus, Readership, Stage
from journal.text.link_syntax import CODE
from loot.events import Goods
from loot.models import Place
from loot.offers import Offer
from rules import limits
from rules.core import character_file
from rules.core.schema import LongText, Name, RequiredName

FORMAT: Final = "tablekeep.campaign"
VERSION: Final = 2
# More than there are between the first date that is allowed and the last.
_MOST_WEEKS = 20_000

MemberId = Annotated[OldId, id_of("member")]
CharacterId = Annotated[OldId, id_of("character")]
PageId = Annotated[OldId, id_of("page")]
PictureId = Annotated[OldId, id_of("picture")]


class Head(BaseModel):
    version: Annotated[Count, Field(ge=1)]
    name: RequiredName
    # The member who made the archive, and whose place the importer takes.
    exported_by: OldId
    private_sheets: Bool
    auto_approve_items: Bool
    real_dice: Bool
    public_rolls: Bool
    gm_pool: Annotated[Count, Field(le=limits.TRAIT)] | None = None
    stash_money: Annotated[Minor, Field(ge=0, le=limits.MONEY * 100)] = 0
    house_rules: PlainDocument
    created_at: Moment


class MemberRecord(BaseModel):
    id: Id
    name: RequiredName
    role: Role
    house_rules: dict[Line, Number]
    creation_rolls: dict[Line, dict[Line, Number]]
    joined_at: Moment
    removed_at: Moment | None


class CharacterRecord(BaseModel):
    id: Id
    owner: MemberId
    name: Name
    kind: Kind
    status: Status
    shown: Shown
    crew: Annotated[List[Id], Field(max_length=limits.SKILLS)]
    # None for one whom a player knows by name alone.
    sheet: PlainDocument | None
    # See `Character.last_seen`.
    last_seen: PlainDocument | None = None
    sheet_version: Annotated[Count, Field(ge=1, le=character_file.VERSION)]
    equipment: Annotated[List[PlainDocument], Field(max_length=limits.ITEMS)]
    house_rules: dict[Line, Number]
    waivers: List[tuple[Line, Line] | tuple[Line, Line, dict[Line, Count]]]
    secrets: LongText
    gm_notes: LongText
    portrait: PictureId | None
    has_ledger: Bool
    offers: Annotated[List[Offer], Field(max_length=limits.ITEMS)] = []
    tags: List[Name]
    created_at: Moment
    deleted_at: Moment | None


class LedgerRecord(BaseModel):
    character: CharacterId
    amount: Minor
    reason: Reason
    note: Name
    created_at: Moment


class LotRecord(BaseModel):
    id: Id
    place: Place
    goods: Goods
    quantity: Count | None


class _Readable(BaseModel):
    id: Id
    audience: Readership
    readers: List[MemberId]
    title: RequiredName
    text: LongText
    gm_text: LongText
    created_at: Moment


class PageRecord(_Readable):
    owner: MemberId | None
    kind: PageKind
    tags: List[RequiredName]
    picture: PictureId | None
    deleted_at: Moment | None
    status: QuestStatus = QuestStatus.OFFERED
    giver: LooseId = ""
    seeming_giver: LooseId = ""
    reward: Name = ""


class RevisionRecord(_Readable):
    page: PageId
    author: MemberId
    # Only in version 1.
    ties: List[tuple[Bool, Line, Id]] = []


class LinkRecord(BaseModel):
    holder: Id
    is_secret: Bool
    is_present: Bool
    # A name, and any words.
    handle: Annotated[str, Field(strict=True, max_length=limits.NAME_LENGTH + limits.TEXT_LENGTH)]
    code: Annotated[str, Field(strict=True, pattern=f"^{CODE}$")]
    has_words: Bool
    name: Annotated[str, Field(strict=True, max_length=2 * limits.NAME_LENGTH)]
    target: LooseId
    is_outdated: Bool
    followers: List[MemberId]
    writer: MemberId | None


class Version1LinkRecord(BaseModel):
    page: PageId
    is_secret: Bool
    name: Line
    target: LooseId
    writer: MemberId


class SessionRecord(BaseModel):
    id: Id
    title: RequiredName
    date: Moment
    stage: Stage
    last_move: LooseId
    replies: Replies
    votes: Offers = {}
    series: LooseId = ""
    week: Annotated[Count, Field(le=_MOST_WEEKS)] = 0
    time_zone: Annotated[Line, AfterValidator(read_zone)] = "UTC"
    absent: List[MemberId] = []
    recap: LongText
    gm_notes: LongText
    started_at: Moment | None
    deleted_at: Moment | None = None
    # Only in version 1.
    recap_ties: dict[Line, Id] = {}
    gm_ties: dict[Line, Id] = {}


class TieRecord(BaseModel):
    """No kin of the `ties` in version 1, which were the targets of links."""

    id: Id
    owner: MemberId | None
    source: Id
    label: RequiredName
    target: Id
    is_secret: Bool
    is_removed: Bool
    last_change: LooseId


class FoeRecord(BaseModel):
    id: Line
    character: CharacterId
    size: Count
    is_hidden: Bool


class EncounterRecord(BaseModel):
    id: Id
    session: SessionId | None
    name: RequiredName
    notes: LongText
    foes: List[FoeRecord]
    picture: PictureId | None
    times_begun: Count
    created_at: Moment
    deleted_at: Moment | None


class CombatantRecord(BaseModel):
    id: Id
    character: CharacterId
    is_hidden: Bool
    shows_defences: Bool


class FightRecord(BaseModel):
    id: Id
    name: Name
    picture: PictureId | None = None
    state: object
    combatants: Annotated[List[CombatantRecord], Field(max_length=limits.COMBATANTS)]


class ClockRecord(BaseModel):
    id: Id
    state: object
    created_at: Moment


class EventRecord(BaseModel):
    id: Id
    act: Id
    undoes: LooseId
    actor: MemberId
    kind: Line
    subject: LooseId
    audience: Audience
    recipients: List[MemberId]
    created_at: Moment
    # The class of each kind, in its app's events module, says what this holds.
    data: object
