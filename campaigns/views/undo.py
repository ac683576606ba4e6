from accounts.http import SignedInRequest
from campaigns.actions import action, caller, posted_id
from campaigns.models import Event
from campaigns.operations import undo as operations


@action
def undo(request: SignedInRequest, campaign_id: str) -> list[Event]:
    return operations.undo(caller(request, campaign=campaign_id), posted_id(request, "event"))
