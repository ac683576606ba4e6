"""Equipment: a player proposes, the GM approves or strikes out, and the player may insist.

Once the ledger is open, a row is paid for when it is added and refunded while it is struck out.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.shortcuts import get_object_or_404

from campaigns.acts import Act, operation
from campaigns.editing import AddRow, Change
from campaigns.models import Event
from campaigns.refusals import Conflict, NotAllowed
from characters import files
from characters.access import Seat, receivers_for, seat_at
from characters.models import Character, Item, ItemStatus
from characters.operations import money
from characters.operations.editors import CharacterEditor
from rules import character_file, limits, paths
from rules.ids import new_id
from rules.messages import BadValue, Message
from rules.paths import Document, PathClass, PathRule
from rules.schema import as_document, required, validate, whole_number

ITEM_PATHS = {
    "equipment.*": PathRule(
        PathClass.SERVER_ONLY, Message("Item %(row)s"), add=PathClass.PLAY_STATE, remove=PathClass.PLAY_STATE
    ),
    "equipment.*.name": PathRule(PathClass.PLAY_STATE, Message("Item name")),
    "equipment.*.quantity": PathRule(PathClass.PLAY_STATE, Message("%(row)s: quantity")),
    "equipment.*.cost": PathRule(PathClass.PLAY_STATE, Message("%(row)s: price")),
    "equipment.*.bad_karma": PathRule(PathClass.GM_ONLY, Message("%(row)s: bad karma")),
    "equipment.*.status": PathRule(PathClass.SERVER_ONLY, Message("Item %(row)s")),
}
OWNED = (ItemStatus.APPROVED, ItemStatus.INSISTED)


class EquipmentEditor(CharacterEditor):
    def __init__(self, act: Act, seat: Seat) -> None:
        super().__init__(act, {"equipment": files.item_rows(seat.character)}, ITEM_PATHS)
        self.seat = seat
        self._stored = {row["id"]: row for row in self.document["equipment"]}

    def clean(self, document: Document) -> Document:
        rows = document["equipment"]
        return {"equipment": [row if row == self._stored.get(row["id"]) else self._clean_row(row) for row in rows]}

    def _clean_row(self, row: Document) -> Document:
        item = validate(character_file.Item, row, self.act.campaign.currency)
        try:
            required(item.name)
        except BadValue as fault:
            raise BadValue(fault.message, "name") from None
        if item.cost * item.quantity > limits.MONEY:
            raise BadValue(Message("an amount can be %(limit)s at most", limit=limits.MONEY), "cost")
        return {**self._stored.get(row["id"], {}), **as_document(item)}

    def store(self, change: Change) -> None:
        item_id = change.path.split(".")[1]
        before, after = self._stored.get(item_id), paths.read(self.document, f"equipment.{item_id}")
        if before and not self.seat.member.is_gm:
            _check_players_change(before, after)
        if after:
            after = self._judged(before, after)
            self._stored[item_id] = after
            self.document = paths.write(self.document, f"equipment.{item_id}", after)
        replace_row(self.act, self.seat.character, before, after, "edit", change._asdict())
        # What is used up or thrown away in play brings no money back.
        is_used_up = before and before["status"] in OWNED and (after is None or after["quantity"] < before["quantity"])
        if not is_used_up:
            settle(self.act, self.seat.character, before, after)

    def _judged(self, before: Document | None, after: Document) -> Document:
        """The row with the status and the payment that its change leads to."""
        campaign = self.act.campaign
        is_trusted = self.seat.member.is_gm or campaign.auto_approve_items
        waits = not is_trusted and campaign.system.needs_ruling(validate(character_file.Item, after))
        if before is None:
            status = ItemStatus.PROPOSED if waits else ItemStatus.APPROVED
            return after | {
                "status": status.value,
                "paid": _price(after),
                "position": _room_in(self.seat.character),
            }
        if waits and not _is_only_fewer(before, after):
            after = after | {"status": ItemStatus.PROPOSED.value}
        return after | {"paid": max(0, before["paid"] + _price(after) - _price(before))}


def _is_only_fewer(before: Document, after: Document) -> bool:
    return after["quantity"] < before["quantity"] and after | {"quantity": before["quantity"]} == before


def _check_players_change(before: Document, after: Document | None) -> None:
    """A player may only insist on a struck item or drop it, and cannot slip out of bad karma."""
    if before["status"] == ItemStatus.STRUCK and after is not None:
        raise NotAllowed(Message("The GM struck this item out, so it cannot be changed."))
    if before["status"] == ItemStatus.INSISTED and not (after and _is_only_fewer(before, after)):
        raise NotAllowed(Message("This item comes with bad karma, so only a GM can change it."))


def _price(row: Document) -> int:
    return int(round(row["cost"] * 100) * row["quantity"])


def _room_in(character: Character) -> int:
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
        item = Item(character=character, **after | {"cost": round(after["cost"] * 100)})
        item.save(force_insert=before is None, force_update=before is not None)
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


@operation
def add_items(act: Act, character_id: str, items: Sequence[character_file.Item]) -> None:
    add_to(act, seat_at(act.member, character_id), items)


def add_to(act: Act, seat: Seat, items: Sequence[character_file.Item]) -> None:
    editor = EquipmentEditor(act, seat)
    for item in items:
        editor.apply(AddRow("equipment", item.model_dump(mode="json", exclude={"id", "status", "bad_karma"})))


@operation
def rule_on(act: Act, character_id: str, item_ids: Sequence[str], *, approve: bool) -> None:
    """The ids are those that the GM saw, so "approve all" never covers an item added meanwhile."""
    seat = seat_at(act.member, character_id)
    seat.require(PathClass.GM_ONLY)
    set_status(act, seat.character, item_ids, ItemStatus.APPROVED if approve else ItemStatus.STRUCK)


@operation
def insist(act: Act, character_id: str, item_id: str) -> None:
    seat = seat_at(act.member, character_id)
    seat.require(PathClass.PLAY_STATE)
    if not act.campaign.system.has_bad_karma:
        raise NotAllowed(Message("The GM struck this item out, so it cannot be changed."))
    if _row(seat.character, item_id)["status"] != ItemStatus.STRUCK:
        raise Conflict(Message("This item is no longer struck out."))
    set_status(act, seat.character, [item_id], ItemStatus.INSISTED)


def set_status(act: Act, character: Character, item_ids: Sequence[str], status: ItemStatus) -> None:
    for before in files.item_rows(character):
        if before["id"] in item_ids and before["status"] != status:
            after = before | {"status": status.value, "bad_karma": ""}
            replace_row(act, character, before, after, status.value, {})
            settle(act, character, before, after)


@operation
def give_item(act: Act, character_id: str, item_id: str, receiver_id: str, quantity: str) -> None:
    seat = seat_at(act.member, character_id)
    money.require_ledger(seat)
    giver, receiver = seat.character, get_object_or_404(receivers_for(seat), id=receiver_id)
    before = _row(giver, item_id)
    if before["status"] not in (OWNED if act.member.is_gm else [ItemStatus.APPROVED]) or not before["quantity"]:
        raise Conflict(Message("Only an approved item can be given away."))
    try:
        count = whole_number(quantity, 1, before["quantity"])
    except BadValue as fault:
        raise BadValue(fault.message, "quantity") from None
    left = before["quantity"] - count
    kept = before | {"quantity": left, "paid": before["paid"] * left // before["quantity"]} if left else None
    given = before | {"id": new_id(), "quantity": count, "paid": 0, "position": _room_in(receiver)}
    replace_row(act, giver, before, kept, "given", {"count": count, "other": money.name_for_others(act, receiver)})
    replace_row(act, receiver, None, given, "received", {"count": count, "other": money.name_for_others(act, giver)})


def undo_item(act: Act, event: Event) -> None:
    """The money that went with it has its own event in the act, and its own inverse."""
    seat = seat_at(act.member, event.subject)
    seat.require(PathClass.GM_ONLY if event.data["by_gm"] else PathClass.PLAY_STATE)
    before, after = event.data["rows"]
    current = paths.read(files.item_rows(seat.character), (before or after)["id"])
    if current != after or event.data["has_ledger"] != seat.character.has_ledger:
        raise Conflict(Message("This has changed again since, so it cannot be undone."))
    if after is None:
        _room_in(seat.character)
    replace_row(act, seat.character, after, before, "reverted", {})


def _row(character: Character, item_id: str) -> Document:
    row: Document | None = paths.read(files.item_rows(character), item_id)
    if row is None:
        raise Conflict(Message("Someone else has removed this."))
    return row
