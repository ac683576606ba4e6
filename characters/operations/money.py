"""The purse and its ledger."""

from django.shortcuts import get_object_or_404

from campaigns.acts import Act, operation
from campaigns.models import Event
from campaigns.refusals import Conflict
from characters import files
from characters.access import Seat, receivers_for, seat_at
from characters.models import Character, Item, LedgerEntry
from rules import limits
from rules.evaluation import Evaluation
from rules.messages import Amount, BadValue, Message
from rules.numbers import read_money, to_minor
from rules.paths import PathClass
from rules.schema import clean_name


def open_ledger(character: Character, evaluation: Evaluation) -> None:
    """Writes the funds into the purse, once. Later changes of traits or house rules do not move it."""
    _check_limit(evaluation.funds.total - evaluation.spent)
    LedgerEntry.objects.create(character=character, amount=evaluation.funds.total, reason="funds")
    if evaluation.spent:
        LedgerEntry.objects.create(character=character, amount=-evaluation.spent, reason="equipment")
    else:
        # A veteran's equipment was not paid from this purse, so striking it out refunds nothing.
        Item.objects.filter(character=character).exclude(status="struck").update(paid=0)
    character.has_ledger = True


def enter(act: Act, character: Character, amount: int, reason: str, note: str = "") -> None:
    if not amount:
        return
    _check_limit((files.balance(character) or 0) + amount)
    LedgerEntry.objects.create(character=character, amount=amount, reason=reason, note=note)
    data = {"amount": amount, "currency": act.campaign.currency, "reason": reason, "note": note}
    act.record("money", data, subject=character.id)


@operation
def adjust(act: Act, character_id: str, amount: str, note: str, *, is_income: bool) -> None:
    seat = _seat_with_ledger(act, character_id)
    minor = _positive(amount, act.campaign.currency)
    enter(act, seat.character, minor if is_income else -minor, "income" if is_income else "expense", _note(note))


@operation
def give_money(act: Act, character_id: str, receiver_id: str, amount: str) -> None:
    seat = _seat_with_ledger(act, character_id)
    giver, receiver = seat.character, get_object_or_404(receivers_for(seat), id=receiver_id)
    minor, held = _positive(amount, act.campaign.currency), files.balance(giver) or 0
    if minor > held:
        raise BadValue(Message("the purse holds only %(held)s", held=Amount(held, act.campaign.currency)), "amount")
    enter(act, giver, -minor, "given", name_for_others(act, receiver))
    enter(act, receiver, minor, "received", name_for_others(act, giver))


def undo_entry(act: Act, event: Event) -> None:
    seat = seat_at(act.member, event.subject)
    seat.require(PathClass.PLAY_STATE)
    enter(act, seat.character, -event.data["amount"], "undo", event.data["note"])


def name_for_others(act: Act, character: Character) -> str:
    """While sheets are private, one character's history must not name another."""
    return "" if act.campaign.private_sheets else character.name


def require_ledger(seat: Seat) -> None:
    seat.require(PathClass.PLAY_STATE)
    if not seat.character.has_ledger:
        raise Conflict(Message("This has to wait until the GM approves the sheet."))


def _seat_with_ledger(act: Act, character_id: str) -> Seat:
    seat = seat_at(act.member, character_id)
    require_ledger(seat)
    return seat


def _positive(text: str, currency: str) -> int:
    try:
        minor = to_minor(read_money(text, currency))
    except BadValue as fault:
        raise BadValue(fault.message, "amount") from None
    if minor <= 0:
        raise BadValue(Message("the amount must be above zero"), "amount")
    return minor


def _note(text: str) -> str:
    try:
        return clean_name(text)
    except BadValue as fault:
        raise BadValue(fault.message, "note") from None


def _check_limit(balance: int) -> None:
    if abs(balance) > limits.MONEY * 100:
        raise BadValue(Message("a purse can hold or owe %(limit)s at most", limit=limits.MONEY))
