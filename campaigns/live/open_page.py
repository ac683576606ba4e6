"""A page that is open in a browser: what its stream follows, and what it has been sent."""

import io
import time
from collections.abc import Collection
from typing import Any, cast

from cachetools import LRUCache
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest
from django.utils import translation
from django.utils.module_loading import import_string
from pydantic_core import to_json

from accounts.http import SignedInRequest
from campaigns.live.admission import Admission
from campaigns.live.pages import Page, Rendered, held_stamps, page_at
from campaigns.live.reuse import Results, SharedReads
from campaigns.live.topics import EVERYTHING

_MOST_KEPT = 12


class OpenPage:
    """Each push is made by the page's own view, and so by the member's ordinary access functions."""

    def __init__(self, request: HttpRequest, address: str, admission: Admission) -> None:
        """With no address, it follows nothing but the banner."""
        self.admission = admission
        self.campaign_ids: Collection[str] = ()
        self.topics: Collection[str] = ()
        self._address, self._language = address, translation.get_language()
        # Its text is enough to make the request anew, and far smaller than all that the middleware left on it.
        self._environ = {name: value for name, value in request.META.items() if isinstance(value, str)}
        self._stamps = held_stamps(request)
        # A page with a banner of calls says so, with that section's stamp. Only its stream fills the banner.
        self._has_banner = "Page-Calls" in request.headers and admission.user.is_authenticated
        self._stamps["calls"] = request.headers.get("Page-Calls", "")
        self._kept: Results = LRUCache(_MOST_KEPT)
        # For each section, the place of each piece of its last push, by the piece's hash.
        self._pieces: dict[str, dict[int, int]] = {}

    def first_event(self) -> bytes:
        """All that the page has missed. A list goes out whole, so that later events can leave out its old rows."""
        started, page = time.time(), self._page()
        self._follow(page)
        changed = {
            name: section
            for name, section in (page.rendered() | self._banner(page).rendered()).items()
            if self._stamps.get(name) != section.stamp or section.has_rows()
        }
        return self._event(started, changed)

    def next_event(self, touched: Collection[str], shared: SharedReads) -> bytes:
        """The sections that these topics have changed, if any. Raises Http404 once the user may not have the page."""
        if EVERYTHING in touched:
            self._kept.clear()
        with shared.taking_turn(self._kept) as started, translation.override(self._language):
            page = self._page()
            if EVERYTHING in touched:
                self._follow(page)
            self.admission.require(page.context.get("member"))
            rendered = page.rendered(touched) | self._banner(page).rendered(touched)
        changed = {name: section for name, section in rendered.items() if self._stamps.get(name) != section.stamp}
        return self._event(started, changed) if changed else b""

    def check_admission(self) -> None:
        """For a heartbeat, which also drops what the page has kept."""
        self._kept.clear()
        self.admission.require(None)

    def _follow(self, page: Page) -> None:
        """Notes its topics, and whose changes it must hear."""
        self.campaign_ids = self.admission.campaign_ids(page.context.get("member"))
        self.topics = page.topics() | self._banner(page).topics()

    def _page(self) -> Page:
        request = WSGIRequest(self._environ | {"wsgi.input": io.BytesIO()})
        request.user = self.admission.user
        page = self._address and page_at(cast(SignedInRequest, request), self._address)
        return page or Page("", {"member": self.admission.member()})

    def _banner(self, page: Page) -> Page:
        region, member = import_string(settings.BANNER_OF_CALLS), page.context.get("member")
        return Page("", {}, regions=[region(self.admission.user, member)] if self._has_banner else [])

    def _event(self, started: float, changed: dict[str, Rendered]) -> bytes:
        """A server-sent event. It has no id, since a count would tell a player that something secret had happened."""
        data = {"time": started, "sections": {name: self._send(name, section) for name, section in changed.items()}}
        return b"data: %b\n\n" % to_json(data)

    def _send(self, name: str, section: Rendered) -> dict[str, Any]:
        """A piece that the page already has, such as an old line of the log, goes as its place in the last push."""
        earlier, pieces = self._pieces.get(name, {}), section.pieces(name)
        self._stamps[name] = section.stamp
        self._pieces[name] = {hash(piece): place for place, piece in enumerate(pieces)}
        return {"stamp": section.stamp, "pieces": [earlier.get(hash(piece), piece) for piece in pieces]}
