"""Real servers on the test's database. Streams are read in order, so no test waits to see that nothing comes."""

import os
import subprocess
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.urls import reverse

from rules import limits
from rules.paths import fingerprint
from tests.cast import PASSWORD, Table
from tests.tablekeep.command import Visitor, serving


def serving_the_test_database(folder):
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}" if connection.vendor == "sqlite" else f"postgres:///{name}"
    return serving(folder, DATABASE_URL=url, TABLEKEEP_SECRET_KEY=settings.SECRET_KEY)


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    with serving_the_test_database(tmp_path_factory.mktemp("site")) as printed:
        yield printed


@pytest.fixture
def table(transactional_db):
    return Table()


@pytest.fixture
def tab(table):
    """`tab(site, person)` gives that person's open page."""
    with ExitStack() as stack:
        yield lambda site, person: Tab(site, person, table.campaign, stack)


class Tab(Visitor):
    def __init__(self, site, person, campaign, stack):
        super().__init__(site)
        self.campaign, self._stack, self.key = campaign, stack, ""
        self.cookies["sessionid"] = person.client.cookies["sessionid"].value
        self.cookies["csrftoken"] = "t" * 32

    def headers(self):
        return super().headers() | {"Action-Key": self.key}

    def knock(self):
        link = self._stack.enter_context(self.connect())
        link.request("GET", reverse("campaigns:stream", args=[self.campaign.id]), headers=self.headers())
        return link.getresponse()

    def listen(self):
        self.stream = self.knock()
        assert self.stream.headers["Content-Type"] == "text/event-stream"
        assert self.hear() == "-"
        return self

    def hear(self):
        """The next event's words, or None once the stream has ended. Heartbeats are passed over."""
        while line := self.stream.readline():
            if words := line.decode().removeprefix("data:").strip():
                return words
        return None

    def do(self, route, *args, key="", **form):
        self.key = key
        assert self.ask(reverse(route, args=args), **form or {"": ""}).status in (200, 302)


def test_others_are_told_to_look_again_and_the_actor_hears_their_own_key(site, tab, table, draft):
    gm, player, spectator = (tab(site, person).listen() for person in (table.gm, table.player, table.spectator))
    player.do("characters:comment", draft.id, key="mine", comment="Hello")
    assert (gm.hear(), spectator.hear(), player.hear()) == ("-", "-", "mine")


def test_a_secret_stirs_no_stream_of_those_who_may_not_see_it(site, tab, table, draft):
    table.gm.switch_on(table.campaign, "private_sheets")
    own = table.legal_draft(table.other_player)
    gm, player, other = (tab(site, person).listen() for person in (table.gm, table.player, table.other_player))
    gm.do("characters:edit", draft.id, "texts", path="notes", value="A traitor", seen=fingerprint(""))
    gm.do("campaigns:invite", table.campaign.id, role="player", days=1)
    player.do("characters:comment", draft.id, key="first", comment="Hello")
    other.do("characters:comment", own.id, key="second", comment="Hello")
    assert (player.hear(), other.hear()) == ("first", "second")


def test_a_player_who_loses_a_private_sheet_is_told_to_look_again(site, tab, table, draft):
    table.gm.switch_on(table.campaign, "private_sheets")
    gm, player, other = (tab(site, person).listen() for person in (table.gm, table.player, table.other_player))
    gm.do("characters:hand_over", draft.id, member=table.other_player.member_in(table.campaign).id)
    assert (player.hear(), other.hear()) == ("-", "-")


def test_s5_a_removal_ends_the_stream_and_the_next_request_is_refused(site, tab, table):
    gm, player = tab(site, table.gm).listen(), tab(site, table.player).listen()
    gm.do("campaigns:remove_member", table.campaign.id, table.player.member_in(table.campaign).id, key="out")
    assert player.hear() is None
    assert player.knock().status == 404
    assert gm.hear() == "out"


@pytest.mark.parametrize("change", ["role", "sign-out", "password", "bin"])
def test_a_change_of_rights_ends_the_stream(site, tab, table, change):
    # The server does not know the tests' quick hash. Signing in again follows the new one.
    table.player.user.password = PBKDF2PasswordHasher().encode(PASSWORD, "s" * 22)
    table.player.user.save()
    table.player.client.force_login(table.player.user, "django.contrib.auth.backends.ModelBackend")
    gm, player = tab(site, table.gm), tab(site, table.player).listen()
    member = table.player.member_in(table.campaign)
    passwords = dict.fromkeys(("new_password1", "new_password2"), "another long one")
    {
        "role": lambda: gm.do("campaigns:change_role", table.campaign.id, member.id, role="spectator"),
        "sign-out": lambda: player.do("accounts:logout"),
        "password": lambda: player.do("accounts:account", old_password=PASSWORD, **passwords),
        "bin": lambda: gm.do("campaigns:delete", table.campaign.id),
    }[change]()
    assert player.hear() is None


def test_a_flood_of_streams_is_refused_and_leaves_others_theirs(site, tab, table):
    flood = tab(site, table.player)
    for _ in range(limits.STREAMS):
        flood.listen()
    assert flood.knock().status == 429
    tab(site, table.gm).listen()


def test_the_server_stops_with_a_stream_open(tab, table, tmp_path):
    with serving_the_test_database(tmp_path) as site:
        player = tab(site, table.player).listen()
    # A stream that was cut, not ended, would raise IncompleteRead.
    assert player.stream.read().strip() == b""


@pytest.mark.postgresql
def test_two_servers_share_updates_and_recover_when_the_database_restarts(site, tab, table, draft, tmp_path):
    def check_that_updates_cross():
        # A server ends its streams when it starts to listen again, since it may have missed something.
        for _ in range(50):
            gm = tab(second, table.gm)
            gm.stream = gm.knock()
            if gm.stream.status == 200 and gm.hear():
                tab(site, table.player).do("characters:comment", draft.id, comment="Hello")
                if gm.hear() == "-":
                    return gm
        raise AssertionError("No update crossed")

    with serving_the_test_database(tmp_path) as second:
        before = check_that_updates_cross()
        connection.close()
        # "restart" looks for the server by its socket, which another cluster on this machine may have taken.
        for step in ("stop", "start"):
            subprocess.run(["pg_ctlcluster", os.environ["PGVERSION"], "regress", step], check=True)
        assert before.hear() is None
        check_that_updates_cross()
