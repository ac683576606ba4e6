from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.http import SignedInRequest
from campaigns.access import member_for


@require_GET
@never_cache
def stream(request: SignedInRequest, campaign_id: str) -> HttpResponse:
    """Only authorises. The server (`tablekeep/streams.py`) takes this answer over and holds the stream open."""
    member = member_for(request.user, campaign_id)
    return HttpResponse(headers={"Stream-For": f"{request.user.id} {member.id} {member.role}"})
