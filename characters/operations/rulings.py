"""The GM approves an item or strikes it out, and the player may insist."""

from collections.abc import Sequence

from campaigns.acts import Act, operation
from campaigns.refusals import Conflict, NotAllowed
from characters import files
from characters.access import seat_at
from characters.models import Character, ItemStatus
from characters.operations.item_rows import OWNED, replace_row, row_of, settle
from rules import paths
from rules.messages import Message
from rules.paths import Document, PathClass

_NOT_RULED_ON = ("status", "was_owned", "paid", "bad_karma")


def as_seen(row: Document) -> str:
    """Names an item in a ruling, so that the GM never approves one that was added or rewritten meanwhile."""
    return f"{row['id']}:{paths.fingerprint({key: row[key] for key in row if key not in _NOT_RULED_ON})}"


def rows_as_seen(character: Character, seen_items: Sequence[str]) -> list[Document]:
    """A bare id takes the item as it is now."""
    seen = {each.partition(":")[0]: each for each in seen_items}
    rows = [row for row in files.item_rows(character) if row["id"] in seen]
    if any(seen[row["id"]] not in (row["id"], as_seen(row)) for row in rows):
        raise Conflict(Message("This changed while you were reading. Look again."))
    return rows


@operation
def rule_on(act: Act, character_id: str, seen_items: Sequence[str], *, approve: bool) -> None:
    seat = seat_at(act.member, character_id)
    seat.require(PathClass.GM_ONLY)
    rows = rows_as_seen(seat.character, seen_items)
    set_status(act, seat.character, rows, ItemStatus.APPROVED if approve else ItemStatus.STRUCK)


@operation
def insist(act: Act, character_id: str, item_id: str) -> None:
    seat = seat_at(act.member, character_id)
    seat.require(PathClass.PLAY_STATE)
    if not act.campaign.system.has_bad_karma:
        raise NotAllowed(Message("The GM struck this item out, so it cannot be changed."))
    row = row_of(seat.character, item_id)
    if row["status"] != ItemStatus.STRUCK:
        raise Conflict(Message("This item is no longer struck out."))
    set_status(act, seat.character, [row], ItemStatus.INSISTED)


def set_status(act: Act, character: Character, rows: Sequence[Document], status: ItemStatus) -> None:
    for before in rows:
        if before["status"] != status:
            after = before | {"status": status.value, "bad_karma": "", "was_owned": status in OWNED}
            replace_row(act, character, before, after, status.value, {})
            settle(act, character, before, after)
