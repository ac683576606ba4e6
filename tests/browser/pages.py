"""What the tests do with a page, and with the link between it and the server."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.server import HOST

PHONE, DESKTOP = 390, 1280
# Only a failing test waits this long, so it can be generous to a busy machine.
PATIENCE_MS = 30_000


def field(page, path):
    return page.locator(f'[data-path="{path}"]')


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def enter(control, text):
    control.fill(text)
    control.blur()


def expect_status(page, state):
    """The state is "saved", "saving" or "failed"."""
    expect(page.locator("#save-status")).to_have_attribute("data-state", state)


def save(page, path, text):
    enter(field(page, path), text)
    expect_status(page, "saved")


def open_panel(page, opener):
    opener.click()
    panel = page.get_by_role("dialog")
    expect(panel).to_be_visible()
    return panel


def come_back_to(page):
    """What the browser tells a tab that is looked at again."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def printed_text(page, control):
    """Clicks a control that leads to a PDF, and reads the file that the browser was given."""
    answers = []

    def read(route):
        # Chromium may show a PDF in a viewer, from which it cannot be read back.
        answers.append(_fetch(route))
        route.fulfill(status=204)

    page.route("**/*.pdf*", read)
    control.click()
    _wait_until(page, lambda: answers)
    page.unroute("**/*.pdf*")
    assert answers[0].headers["content-type"] == "application/pdf"
    return " ".join(" ".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(answers[0].body())).pages).split())


class SlowLink:
    """Holds each of a page's POSTs until the test says what becomes of it, so that nothing depends on timing."""

    def __init__(self, page):
        self._page, self._held = page, []
        page.route("**/*", self._hold)

    def _hold(self, route):
        if route.request.method == "POST":
            self._held.append(route)
        else:
            route.fallback()

    def _next(self):
        _wait_until(self._page, lambda: self._held)
        return self._held.pop(0)

    def deliver(self):
        self._next().continue_()

    def lose_answer(self):
        """The server acts, but the page never hears of it."""
        route = self._next()
        assert _fetch(route).ok
        route.abort()


def _fetch(route):
    """Playwright sends this request itself, and does not know the browser's name for the server."""
    request = route.request
    headers = request.all_headers() | {"host": request.url.split("/")[2]}
    return route.fetch(url=request.url.replace(HOST, "127.0.0.1"), headers=headers)


def _wait_until(page, condition):
    for _ in range(PATIENCE_MS // 20):
        if condition():
            return
        page.wait_for_timeout(20)
    raise TimeoutError("The page did not send its request.")
