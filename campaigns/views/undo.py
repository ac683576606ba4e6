from accounts.http import SignedInRequest
from campaigns.access import member_for
from campaigns.actions import action, caller, posted_id
from campaigns.models import Event
from campaigns.operations import undo as operations


@action
def undo(request: SignedInRequest, campaign_id: str) -> list[Event]:
    return operations.undo(caller(request, member_for(request.user, campaign_id)), posted_id(request, "event"))
