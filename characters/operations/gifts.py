"""Giving items and money to another character."""

from django.shortcuts import get_object_or_404

from campaigns.acts import Act, operation
from campaigns.refusals import Conflict
from characters import files
from characters.access import Seat, receivers_for
from characters.models import Character, ItemStatus
from characters.operations.editors import is_trusted
from characters.operations.item_rows import OWNED, next_position, replace_row, row_of
from characters.operations.money import enter, positive_amount, seat_with_ledger
from rules.ids import new_id
from rules.messages import Amount, BadValue, Message
from rules.paths import Document
from rules.schema import as_document, validate, whole_number


@operation
def give_money(act: Act, character_id: str, receiver_id: str, amount: str) -> None:
    seat = seat_with_ledger(act, character_id)
    giver, receiver = seat.character, get_object_or_404(receivers_for(seat), id=receiver_id)
    minor, held = positive_amount(amount, act.campaign.currency), files.balance(giver) or 0
    if minor > held:
        raise BadValue(Message("the purse holds only %(held)s", held=Amount(held, act.campaign.currency)), "amount")
    enter(act, giver, -minor, "given", name_for_others(act, receiver))
    enter(act, receiver, minor, "received", name_for_others(act, giver))


@operation
def give_item(act: Act, character_id: str, item_id: str, receiver_id: str, quantity: str) -> None:
    seat = seat_with_ledger(act, character_id)
    giver, receiver = seat.character, get_object_or_404(receivers_for(seat), id=receiver_id)
    before = row_of(giver, item_id)
    if before["status"] not in (OWNED if act.member.is_gm else [ItemStatus.APPROVED]) or not before["quantity"]:
        raise Conflict(Message("Only an approved item can be given away."))
    try:
        count = whole_number(quantity, 1, before["quantity"])
    except BadValue as fault:
        raise BadValue(fault.message, "quantity") from None
    left = before["quantity"] - count
    kept = before | {"quantity": left, "paid": before["paid"] * left // before["quantity"]} if left else None
    given = _without_ties(seat, before) | {
        "id": new_id(),
        "quantity": count,
        "paid": 0,
        "position": next_position(receiver),
    }
    replace_row(act, giver, before, kept, "given", {"count": count, "other": name_for_others(act, receiver)})
    replace_row(act, receiver, None, given, "received", {"count": count, "other": name_for_others(act, giver)})


def _without_ties(seat: Seat, row: Document) -> Document:
    """If the GM approved the item with a tie that they review, it waits for them again."""
    system = seat.member.campaign.system
    ties = [field for field in system.personal_item_fields if row.get(field)]
    loose = row | as_document(validate(system.item_schema, {key: row[key] for key in row if key not in ties}))
    was_reviewed = any(system.item_paths[f"equipment.*.{field}"].reviewed for field in ties)
    waits = was_reviewed and not is_trusted(seat) and system.needs_ruling(validate(system.item_schema, loose))
    return loose | {"status": ItemStatus.PROPOSED.value} if waits else loose


def name_for_others(act: Act, character: Character) -> str:
    """While sheets are private, one character's history must not name another."""
    return "" if act.campaign.private_sheets else character.name
