from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import SignedInRequest
from campaigns.access import active_members, gm_of_binned_campaigns
from characters.access import binned_characters

_PAGE = 50


@require_safe
@never_cache
def home(request: SignedInRequest) -> HttpResponse:
    members = active_members().filter(user=request.user).order_by("-joined_at")
    return render(request, "desk/home.html", {"page": Paginator(members, _PAGE).get_page(request.GET.get("page"))})


@require_safe
@never_cache
def bin_page(request: SignedInRequest) -> HttpResponse:
    characters = binned_characters(active_members().filter(user=request.user)).select_related("campaign")
    context = {
        "members": gm_of_binned_campaigns(request.user).order_by("-campaign__deleted_at"),
        "page": Paginator(characters.order_by("-deleted_at"), _PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "desk/bin.html", context)
