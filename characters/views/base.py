"""What every view of one character starts from."""

from accounts.http import SignedInRequest
from campaigns.actions import key_of
from campaigns.acts import Caller
from characters.access import Seat, member_ids_by_character
from rules.presenter import Context


def caller_at(request: SignedInRequest, character_id: str) -> Caller:
    return Caller(*member_ids_by_character(request.user, character_id), key_of(request))


def frame(seat: Seat) -> Context:
    return {"member": seat.member, "character": seat.character, "tab": "characters"}
