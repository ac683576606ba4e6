"""Roles, secrets and live pages on a club's site: two processes on PostgreSQL, which nginx asks in turn."""

import re
from contextlib import ExitStack, closing
from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import reverse

from campaigns.models import Event
from tests.cast import Table
from tests.tablekeep.answers import ROLES
from tests.tablekeep.command import the_test_database
from tests.tablekeep.every_route.test_secrecy import do_every_secret_thing, do_everything_to_a_private_sheet
from tests.tablekeep.recording import recording
from tests.tablekeep.routes import ROUTES, Scene
from tests.tablekeep.server.nginx import Outsider, two_servers_behind_nginx

pytestmark = pytest.mark.postgresql
STAMP = re.compile(r'data-section="(\w+)" data-stamp="(\w+)"')


class RemoteClient(Outsider):
    """As much of Django's test client as a scene uses, over HTTPS. It keeps the cookies that it began with."""

    def __init__(self, proxy, person=None):
        super().__init__(proxy, person=person)
        self.cookies["csrftoken"] = "t" * 32
        self._first_cookies = deepcopy(self.cookies)

    def get(self, path, query):
        if not path.endswith("/stream/"):
            return self._response(f"{path}?{urlencode(query)}")
        with closing(self.connect()) as stream:
            stream.request("GET", path, headers=self.headers())
            with stream.getresponse() as response:
                return HttpResponse(response.readline(), status=response.status)

    def post(self, path, form, headers):
        return self._response(path, urlencode(form).encode(), headers)

    def _response(self, path, body=None, headers=None):
        answer = self.send(path, body, headers)
        self.cookies = deepcopy(self._first_cookies)
        return HttpResponse(answer.content, answer.headers["Content-Type"], answer.status)


class LivePage(Outsider):
    """An open page, which knows only what its stream has pushed since it was loaded."""

    def __init__(self, proxy, person, address):
        super().__init__(proxy, person=person)
        self.address, self.shown, self.pieces = address, dict(STAMP.findall(self.open(address))), {}
        self.stream = self.ask_for_stream("/stream/")
        self.receive()

    def receive(self):
        """Waits for the next push. Returns its sections' HTML."""
        sections = self.stream.next_push()
        # Only a stream fills the banner, so a reload has none to compare.
        sections.pop("calls", None)
        for name, section in sections.items():
            earlier = self.pieces.get(name)
            self.pieces[name] = [earlier[each] if isinstance(each, int) else each for each in section["pieces"]]
            self.shown[name] = section["stamp"]
        return "".join(piece for name in sections for piece in self.pieces[name])

    def catch_up_with_a_reload(self):
        """Returns whether that took a push. If none comes, the stream gives up."""
        reloaded = self.get(self.address)
        was_behind = self.shown != (stamps := dict(STAMP.findall(reloaded)))
        while stale := dict(stamps.items() ^ self.shown.items()):
            try:
                self.receive()
            except RuntimeError:
                pytest.fail(f"{self.address} is stale in {list(stale)}, after {Event.objects.latest('id').kind}")
        assert [name for name, pieces in self.pieces.items() if "".join(pieces) not in reloaded] == []
        return was_behind


@pytest.fixture(scope="module")
def proxy(django_db_setup, tmp_path_factory):
    with two_servers_behind_nginx(tmp_path_factory, **the_test_database()) as (_, proxy):
        yield proxy


@pytest.fixture
def scene(transactional_db):
    return Scene(Table())


@pytest.fixture
def open_page(proxy, scene):
    with ExitStack() as stack:

        def open_page(person, route, place):
            page = LivePage(proxy, person, reverse(route, args=[scene.ids[each] for each in place.split()]))
            stack.enter_context(page.stream)
            return page

        yield open_page


@pytest.fixture
def take_back(scene):
    """A function that puts every row back as the scene left it, since no rollback reaches another process."""
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    # Each row names the transaction that wrote it.
    writers = "SELECT " + ", ".join(f"ARRAY(SELECT xmin::text FROM {table})::text" for table in tables)

    @transaction.atomic
    def take_back():
        now = cursor.execute(writers).fetchone()
        changed = [table for table, before, after in zip(tables, untouched, now, strict=True) if before != after]
        refill = ";".join(f"DELETE FROM {table}; INSERT INTO {table} TABLE saved_{table}" for table in changed)
        # The rows are known to fit, so their foreign keys need no checking.
        cursor.execute(f"SET LOCAL session_replication_role = replica; {refill}")
        untouched[:] = cursor.execute(writers).fetchone()

    with connection.cursor() as cursor:
        cursor.execute(";".join(f"CREATE TEMPORARY TABLE saved_{table} AS TABLE {table}" for table in tables))
        untouched = list(cursor.execute(writers).fetchone())
        yield take_back
        cursor.execute("DISCARD TEMPORARY")


def go_remote(scene, proxy, *roles):
    scene.anonymous_client = lambda: RemoteClient(proxy)
    for person in (getattr(scene.table, role) for role in roles):
        person.client = RemoteClient(proxy, person)


def test_each_role_gets_its_stated_answer(proxy, scene, take_back):
    def answer(role, route):
        status = scene.ask(role, route).status_code
        if status >= 400:
            assert Event.objects.count() == events, f"{route} was refused, yet acted"
        elif route.method == "POST":
            take_back()
        return status

    go_remote(scene, proxy, *ROLES[1:])
    events = Event.objects.count()
    found = {str(route): tuple(answer(role, route) for role in ROLES) for route in ROUTES}
    # These servers allow only Discord's own hosts, so they refuse the scene's webhook and post nothing.
    refused = {str(each): (*each.answers[:-1], 422) for each in ROUTES if each.name == "notifications:connect"}
    assert found == {str(route): route.answers for route in ROUTES} | refused


def test_secrets_change_nothing_that_a_player_fetches_or_is_pushed(proxy, scene, open_page):
    table = scene.table
    table.gm.switch_on(table.campaign, "private_sheets")
    pages = {place: open_page(table.player, "desk:table", place) for place in ("campaign", "savage_campaign")}
    here, there = table.player.client, RemoteClient(proxy, table.player)
    table.player.client = there
    before = recording(scene, "player")
    # The secrets are made in this process, where the dice are seeded.
    table.player.client = here
    do_every_secret_thing(scene)
    do_everything_to_a_private_sheet(scene)
    table.player.client = there
    after = recording(scene, "player")
    assert [request for request in before if before[request] != after[request]] == []
    for place, page in pages.items():
        table.gm.do("play:say", scene.ids[place], text="The first public word")
        assert "The first public word" in page.receive()


def test_a_live_page_equals_its_reload(proxy, scene, open_page):
    gm, player = scene.table.gm, scene.table.player
    pages = [
        open_page(gm, "desk:table", "campaign"),
        open_page(gm, "desk:table", "savage_campaign"),
        open_page(player, "desk:table", "campaign"),
        open_page(player, "desk:table", "savage_campaign"),
        open_page(player, "desk:sheet", "hero"),
    ]
    go_remote(scene, proxy, "gm")
    in_play = [route for route in ROUTES if route.name.startswith(("play:", "fights:", "characters:edit"))]
    acts = {(route.name, route.args): route for route in in_play if route.method == "POST"}
    pushed_to = set()
    for route in acts.values():
        # Each meets what the earlier ones left, so some are refused.
        if scene.ask("gm", route).status_code == 200:
            pushed_to |= {page for page in pages if page.catch_up_with_a_reload()}
    assert pushed_to == set(pages)
