"""Pages made of sections, so that a page can be brought up to date by sending only those that changed.

A section is rendered from its context alone, which is plain data and holds nothing that its viewer may
not see. A hash of that context tells whether the copy in a browser is still right.
"""

import functools
import hashlib
from collections.abc import Callable
from typing import Any, Concatenate, NamedTuple, ParamSpec

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import SignedInRequest
from rules.presenter import Context

P = ParamSpec("P")


class Section(NamedTuple):
    template: str
    # An empty context leaves the section empty, but keeps its place on the page.
    context: Context

    def stamp(self) -> str:
        return hashlib.blake2b(repr((get_language(), self.context)).encode(), digest_size=6).hexdigest()

    def render(self, name: str, stamp: str) -> SafeString:
        content = render_to_string(self.template, self.context) if self.context else ""
        return mark_safe(f'<div id="section-{name}" data-section="{name}" data-stamp="{stamp}">{content}</div>')


class Page(NamedTuple):
    template: str
    context: Context
    sections: dict[str, Section]


# For each page's view, the function that builds it.
BUILDERS: dict[Callable[..., Any], Callable[..., Page]] = {}


def page(build: Callable[Concatenate[SignedInRequest, P], Page]) -> Callable[..., HttpResponse]:
    """Makes a view that answers with the whole page, or with the sections that the browser lacks."""

    @require_safe
    @never_cache
    @functools.wraps(build)
    def view(request: SignedInRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        built = build(request, *args, **kwargs)
        if "Page-Sections" in request.headers:
            return changed_sections(request, built)
        sections = {name: section.render(name, section.stamp()) for name, section in built.sections.items()}
        return render(request, built.template, built.context | {"sections": sections})

    BUILDERS[view] = build
    return view


def changed_sections(request: SignedInRequest, built: Page) -> HttpResponse:
    held = request.headers.get("Page-Sections", "").split()
    changed = [
        section.render(name, stamp)
        for name, section in built.sections.items()
        if f"{name}={(stamp := section.stamp())}" not in held
    ]
    return HttpResponse("".join(changed))
