"""Equipment: a player proposes, the GM approves or strikes out, and the player may insist.

Once the ledger is open, a row is paid for when it is added and refunded while it is struck out.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.shortcuts import get_object_or_404

from accounts.language import current_wording
from campaigns.acts import Act, operation
from campaigns.editing import AddRow, Change
from campaigns.models import Event
from campaigns.refusals import Conflict, NotAllowed
from characters import files
from characters.access import Seat, receivers_for, seat_at
from characters.models import Character, Item, ItemStatus
from characters.operations import money
from characters.operations.editors import CharacterEditor, is_trusted
from rules import character_file, limits, paths
from rules.ids import new_id
from rules.messages import BadValue, Message, excerpt
from rules.paths import Document, PathClass, PathRule
from rules.schema import as_document, required, validate, whole_number
from rules.system import System

_ITEM_PATHS = {
    "equipment.*": PathRule(
        PathClass.SERVER_ONLY, Message("%(row)s"), add=PathClass.PLAY_STATE, remove=PathClass.PLAY_STATE
    ),
    "equipment.*.name": PathRule(PathClass.PLAY_STATE, Message("Item name"), reviewed=True),
    "equipment.*.quantity": PathRule(PathClass.PLAY_STATE, Message("%(row)s: quantity"), reviewed=True),
    "equipment.*.cost": PathRule(PathClass.PLAY_STATE, Message("%(row)s: price"), reviewed=True),
    "equipment.*.bad_karma": PathRule(PathClass.GM_ONLY, Message("%(row)s: bad karma")),
    "equipment.*.status": PathRule(PathClass.SERVER_ONLY, Message("Item %(row)s")),
}
_NOT_RULED_ON = ("status", "was_owned", "paid", "bad_karma")
OWNED = (ItemStatus.APPROVED, ItemStatus.INSISTED)


def item_paths(system: System) -> dict[str, PathRule]:
    return {**_ITEM_PATHS, **system.item_paths}


class EquipmentEditor(CharacterEditor):
    def __init__(self, act: Act, seat: Seat) -> None:
        super().__init__(act, {"equipment": files.item_rows(seat.character)}, item_paths(act.campaign.system))
        self.seat = seat
        self._stored = {row["id"]: row for row in self.document["equipment"]}

    def clean(self, document: Document) -> Document:
        rows = document["equipment"]
        return {"equipment": [row if row == self._stored.get(row["id"]) else self._clean_row(row) for row in rows]}

    def _clean_row(self, row: Document) -> Document:
        campaign = self.act.campaign
        if key := row.get("key"):
            house_rules = validate(campaign.system.house_rules_schema, campaign.house_rules)
            if (listed := campaign.system.catalogue_item(house_rules, key, current_wording())) is None:
                raise BadValue(Message("The catalogue has no “%(key)s”.", key=excerpt(key)))
            row = listed | {"id": row["id"]}
        item = validate(campaign.system.item_schema, row, campaign.currency)
        try:
            required(item.name)
        except BadValue as fault:
            raise BadValue(fault.message, "name") from None
        if item.cost * item.quantity > limits.MONEY:
            raise BadValue(Message("an amount can be %(limit)s at most", limit=limits.MONEY), "cost")
        return {key: row[key] for key in ("paid", "was_owned", "position") if row["id"] in self._stored} | as_document(
            item
        )

    def store(self, change: Change) -> None:
        item_id = change.path.split(".")[1]
        before, after = self._stored.get(item_id), paths.read(self.document, f"equipment.{item_id}")
        if before and not self.seat.member.is_gm:
            _check_players_change(before, after)
        if after:
            after = self._judged(before, after, change)
            after["was_owned"] = after.get("was_owned") or after["status"] in OWNED
            self._stored[item_id] = after
            self.document = paths.write(self.document, f"equipment.{item_id}", after)
        replace_row(self.act, self.seat.character, before, after, "edit", change._asdict())
        if not (before and before["was_owned"] and self._keeps_the_money(before, after)):
            settle(self.act, self.seat.character, before, after)

    def _keeps_the_money(self, before: Document, after: Document | None) -> bool:
        """What is used up or thrown away in play brings nothing back. Only a GM can lower a price that was paid."""
        if after is None or after["quantity"] < before["quantity"]:
            return True
        return after["paid"] < before["paid"] and not self.seat.member.is_gm

    def _judged(self, before: Document | None, after: Document, change: Change) -> Document:
        """The row with the status and the payment that its change leads to."""
        system = self.act.campaign.system
        matters = system.needs_ruling(validate(system.item_schema, after))
        if before is None:
            status = ItemStatus.PROPOSED if matters and not is_trusted(self.seat) else ItemStatus.APPROVED
            return after | {"status": status.value, "paid": _price(after), "position": _room_in(self.seat.character)}
        if matters and self.needs_review(change) and not _is_only_fewer(before, after):
            after = after | {"status": ItemStatus.PROPOSED.value}
        elif not matters and after["status"] == ItemStatus.PROPOSED:
            after = after | {"status": ItemStatus.APPROVED.value}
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


@operation
def add_items(act: Act, character_id: str, items: Sequence[character_file.Item]) -> None:
    add_to(act, seat_at(act.member, character_id), items)


def add_to(act: Act, seat: Seat, items: Sequence[character_file.Item]) -> None:
    editor = EquipmentEditor(act, seat)
    for item in items:
        editor.apply(AddRow("equipment", item.model_dump(mode="json", exclude={"id", "status", "bad_karma"})))


@operation
def rule_on(act: Act, character_id: str, seen_items: Sequence[str], *, approve: bool) -> None:
    seat = seat_at(act.member, character_id)
    seat.require(PathClass.GM_ONLY)
    rows = rows_as_seen(seat.character, seen_items)
    set_status(act, seat.character, rows, ItemStatus.APPROVED if approve else ItemStatus.STRUCK)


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
def insist(act: Act, character_id: str, item_id: str) -> None:
    seat = seat_at(act.member, character_id)
    seat.require(PathClass.PLAY_STATE)
    if not act.campaign.system.has_bad_karma:
        raise NotAllowed(Message("The GM struck this item out, so it cannot be changed."))
    row = _row(seat.character, item_id)
    if row["status"] != ItemStatus.STRUCK:
        raise Conflict(Message("This item is no longer struck out."))
    set_status(act, seat.character, [row], ItemStatus.INSISTED)


def set_status(act: Act, character: Character, rows: Sequence[Document], status: ItemStatus) -> None:
    for before in rows:
        if before["status"] != status:
            after = before | {"status": status.value, "bad_karma": "", "was_owned": status in OWNED}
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
