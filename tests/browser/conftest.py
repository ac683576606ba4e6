"""Chromium against a real server, which shares the test's SQLite file so that a test can set its scene quickly."""

import shutil

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import Devices
from tests.browser.pages import PATIENCE_MS, sign_in, wait_for_stream
from tests.browser.server import HOST, StoppableSite, serve
from tests.cast import Table
from tests.tablekeep.command import the_test_database

# A stream that never opens leaves the page as it was loaded.
_NO_STREAM = """{
  const plainFetch = fetch;
  window.fetch = (url, more) => (String(url).endsWith("/stream/") ? new Promise(() => {}) : plainFetch(url, more));
}"""


@pytest.fixture(scope="package")
def browser():
    """Playwright runs an event loop in this thread, which Django's ORM takes for async code. Both end here."""
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(
            # The same engine as the full browser, at half the cost.
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=[
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-gpu",
                "--in-process-gpu",
                "--enable-features=NetworkServiceInProcess2",
                # Pages are laid out in full, but with no memory for pixels little of them is drawn.
                "--force-gpu-mem-available-mb=1",
                "--no-proxy-server",
                f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(django_db_setup, tmp_path_factory):
    assert connection.vendor == "sqlite", "The browser tests run on SQLite: deselect them with -m 'not browser'."
    with serve(tmp_path_factory.mktemp("site"), **the_test_database()) as running:
        yield running


@pytest.fixture
def site(transactional_db, tmp_path):
    stoppable = StoppableSite(tmp_path)
    stoppable.start()
    yield stoppable
    stoppable.stop()


@pytest.fixture(scope="package")
def devices(browser, server):
    return Devices(browser, server.address)


@pytest.fixture
def new_page(devices):
    """Opens an empty page on a device of its own. A script error or a CSP violation there fails the test."""
    yield devices.open
    assert not devices.end_test()


@pytest.fixture
def visit(server, transactional_db, new_page):
    """`visit(person, place, width=…, locale=…)` gives a page. None is signed out; a place is a path or a model.

    The server is not told of acts made by the test itself, so an open page misses those until it next asks.
    """
    server.reseed()

    def open_as(person, place="/", *, is_live=True, scripts=(), **options):
        page = new_page(scripts=scripts if is_live else [*scripts, _NO_STREAM], **options)
        if person:
            sign_in(page, person.client.cookies["sessionid"].value, server.address)
        page.goto(place if isinstance(place, str) else place.get_absolute_url())
        if is_live:
            wait_for_stream(page)
        return page

    return open_as


@pytest.fixture
def table(transactional_db):
    """Committed, unlike the other tests' table, so that the server sees it."""
    return Table()


@pytest.fixture
def blank(table):
    """The player's empty draft."""
    return table.player.start_character(table.campaign, "blank")


@pytest.fixture
def draft(table):
    """The player's legal, random draft."""
    return table.player.start_character(table.campaign)


@pytest.fixture
def hero(table, draft):
    """The player's approved character."""
    return table.approve(draft)


@pytest.fixture
def tokusatsu(table):
    """The same people's Savage Worlds campaign."""
    return table.second_campaign("savage")


@pytest.fixture
def recruit(table, tokusatsu):
    """The player's empty Tokusatsu draft."""
    return table.player.start_character(tokusatsu, "blank")


@pytest.fixture
def ranger(table, tokusatsu):
    """The player's approved ready hero, who has a form."""
    return table.approve(table.player.start_character(tokusatsu, "leader"))
