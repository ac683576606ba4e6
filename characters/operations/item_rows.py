"""Writes an item's row, and the money that goes with it.

Once the ledger is open, a row is paid for when it is added and refunded while it is struck out.
"""

from typing import Any

from django.db.models import Max

from campaigns.acts import Act
from campaigns.models import Event
from campaigns.refusals import Conflict
from characters import files
from characters.access import seat_at
from characters.models import Character, Item, ItemStatus
from characters.operations import money
from rules import limits, paths
from rules.messages import BadValue, Message
from rules.paths import Document, PathClass

OWNED = (ItemStatus.APPROVED, ItemStatus.INSISTED)


def row_of(character: Character, item_id: str) -> Document:
    row: Document | None = paths.read(files.item_rows(character), item_id)
    if row is None:
        raise Conflict(Message("Someone else has removed this."))
    return row


def next_position(character: Character) -> int:
    """The position for one more row."""
    items = Item.objects.filter(character=character)
    if items.count() >= limits.ITEMS:
        raise BadValue(Message("too many rows: the limit is %(limit)s", limit=limits.ITEMS))
    return int(items.aggregate(last=Max("position", default=0))["last"]) + 1


def replace_row(
    act: Act,
    character: Character,
    before: Document | None,
    after: Document | None,
    what: str,
    more: dict[str, Any],
) -> None:
    """Every change to an item goes through here, and records the whole row for undo."""
    if after is not None:
        files.item_from(character, after).save(force_insert=before is None, force_update=before is not None)
    elif before is not None:
        Item.objects.filter(id=before["id"]).delete()
    data = {
        "what": what,
        "rows": [before, after],
        "has_ledger": character.has_ledger,
        "by_gm": act.member.is_gm,
        **more,
    }
    act.record("item_edit" if what == "edit" else "item", data, subject=character.id)


def settle(act: Act, character: Character, before: Document | None, after: Document | None) -> None:
    def charged(row: Document | None) -> int:
        return 0 if row is None or row["status"] == ItemStatus.STRUCK else row["paid"]

    if character.has_ledger and (row := after or before):
        refund = charged(before) - charged(after)
        money.enter(act, character, refund, "refund" if refund > 0 else "purchase", row["name"])


def undo_item(act: Act, event: Event) -> None:
    """The money that went with it has its own event in the act, and its own inverse."""
    seat = seat_at(act.member, event.subject)
    seat.require(PathClass.GM_ONLY if event.data["by_gm"] else PathClass.PLAY_STATE)
    before, after = event.data["rows"]
    current = paths.read(files.item_rows(seat.character), (before or after)["id"])
    if current != after or event.data["has_ledger"] != seat.character.has_ledger:
        raise Conflict(Message("This has changed again since, so it cannot be undone."))
    if after is None:
        next_position(seat.character)
    replace_row(act, seat.character, after, before, "reverted", {})
