"""Adding and editing items, and which of a player's changes wait for the GM."""

from collections.abc import Sequence

from accounts.language import current_wording
from campaigns.acts import Act, operation
from campaigns.editing import AddRow, Change
from campaigns.refusals import NotAllowed
from characters import files
from characters.access import Seat, seat_at
from characters.models import ItemStatus
from characters.operations.editors import CharacterEditor, is_trusted
from characters.operations.item_rows import OWNED, next_position, replace_row, settle
from rules import character_file, limits, paths
from rules.messages import BadValue, Message, excerpt
from rules.paths import Document, PathClass, PathRule
from rules.schema import as_document, required, validate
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
            house_rules = campaign.rules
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
        # What is used up or thrown away in play brings no money back. A corrected price is settled both ways.
        if not (before and before["was_owned"] and (after is None or after["quantity"] < before["quantity"])):
            settle(self.act, self.seat.character, before, after)

    def _judged(self, before: Document | None, after: Document, change: Change) -> Document:
        """The row with the status and the payment that its change leads to."""
        system = self.act.campaign.system
        matters = system.needs_ruling(validate(system.item_schema, after))
        if before is None:
            status = ItemStatus.PROPOSED if matters and not is_trusted(self.seat) else ItemStatus.APPROVED
            return after | {
                "status": status.value,
                "paid": _price(after),
                "position": next_position(self.seat.character),
            }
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


@operation
def add_items(act: Act, character_id: str, items: Sequence[character_file.Item]) -> None:
    add_to(act, seat_at(act.member, character_id), items)


def add_to(act: Act, seat: Seat, items: Sequence[character_file.Item]) -> None:
    editor = EquipmentEditor(act, seat)
    for item in items:
        editor.apply(AddRow("equipment", item.model_dump(mode="json", exclude={"id", "status", "bad_karma"})))
