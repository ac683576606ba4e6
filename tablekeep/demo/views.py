from django.core.exceptions import PermissionDenied

from accounts.http import SignedInRequest
from campaigns.actions import action, action_key
from tablekeep.demo.install import install_for


@action
def load_demo(request: SignedInRequest) -> str:
    if not request.user.is_owner:
        raise PermissionDenied
    return install_for(request.user, action_key(request.headers.get("Action-Key", ""))).get_absolute_url()
