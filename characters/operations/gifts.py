"""Giving items and money to another character."""

from django.shortcuts import get_object_or_404

from campaigns.acts import Act, operation
from characters.access import CharacterAccess, receivers_for
from characters.equipment import changes as item_changes
from characters.equipment import payments
from characters.models import Character, ItemStatus
from characters.operations.editors import is_trusted
from characters.operations.item_rows import next_position, replace_row, row_of
from characters.operations.money import access_with_ledger, add_entry, positive_amount, require_funds
from characters.operations.trading import take_pieces
from rules.core.paths import Document
from rules.core.schema import as_document, validate
from rules.ids import new_id


@operation
def give_money(act: Act, character_id: str, receiver_id: str, amount: str) -> None:
    access = access_with_ledger(act, character_id)
    giver, receiver = access.character, get_object_or_404(receivers_for(access), id=receiver_id)
    minor = positive_amount(amount, act.campaign.currency)
    require_funds(act, giver, minor, "amount")
    add_entry(act, giver, -minor, "given", name_for_others(act, receiver))
    add_entry(act, receiver, minor, "received", name_for_others(act, giver))


@operation
def give_item(act: Act, character_id: str, item_id: str, receiver_id: str, quantity: str) -> None:
    access = access_with_ledger(act, character_id)
    giver, receiver = access.character, get_object_or_404(receivers_for(access), id=receiver_id)
    before = row_of(giver, item_id)
    count, kept = take_pieces(access, before, quantity)
    place = {"id": new_id(), "quantity": count, "position": next_position(receiver), "approved_as": {}}
    given = payments.as_new(without_personal_fields(access, before) | place, is_free=True)
    replace_row(act, giver, before, kept, "given", count=count, other=name_for_others(act, receiver))
    replace_row(act, receiver, None, given, "received", count=count, other=name_for_others(act, giver))


def without_personal_fields(access: CharacterAccess, row: Document) -> Document:
    """Resets the fields that refer to the giver's sheet. If the GM had reviewed one, the item waits for them again."""
    system = access.member.campaign.system
    personal = item_changes.personal_fields(system)
    ties = [field for field in personal if row.get(field)]
    kept = {key: row[key] for key in row if key not in ties}
    if access.character.is_npc:
        kept |= system.items.when_looted(validate(system.items.schema, kept))
    loose = row | as_document(validate(system.items.schema, kept))
    was_reviewed = any(personal[field].reviewed for field in ties)
    waits = was_reviewed and not is_trusted(access) and item_changes.needs_ruling(system, loose)
    return loose | {"status": ItemStatus.PROPOSED.value} if waits else loose


def name_for_others(act: Act, character: Character) -> str:
    """The name to write in another character's history, which is empty while sheets are private."""
    return "" if act.campaign.private_sheets else character.name
