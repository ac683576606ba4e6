"""No value in any field is a server error, and none that is accepted breaks a page afterwards."""

import copy
import random
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from django.db import transaction
from django.http import QueryDict
from django.urls import reverse

from accounts.models import User
from campaigns.models import Event
from tests.cast import stored
from tests.chance import seeded
from tests.snapshots import built_once, stored_state
from tests.tablekeep.routes import ROUTES, Scene

ODD = {
    "empty": "",
    "NUL": "a\x00b",
    "huge": "9" * 30,
    "negative": "-1",
    "long": "ż" * 300,
    "growing": "\u0958" * 150,  # Normalising doubles this letter.
    "markup": "%(x)s {{ x }} <b>²",
    "dots": "equipment.",
    "surrogate": "\ud800".encode(errors="surrogatepass"),
}
# Where a change shows, by the first id in the address that made it.
SHOWN_AT = {
    "campaign": [("desk:table", "campaign")],
    "savage_campaign": [("desk:table", "savage_campaign")],
    "hero": [("desk:table", "campaign"), ("desk:sheet", "hero")],
    "pilot": [("desk:table", "savage_campaign"), ("desk:sheet", "pilot")],
    "draft": [("desk:sheet", "draft")],
}


@contextmanager
def undone(scene):
    """A route may sign the GM out, and all later requests would then be refused before their fields were read."""
    client = scene.table.gm.client
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def fields_read(scene, route):
    """Those that the view looks for, whether or not the route's row sends them."""
    names = set(scene.form(route))

    def noting(method):
        return lambda form, name, *more: names.add(name) or method(form, name, *more)

    with pytest.MonkeyPatch.context() as patch, undone(scene):
        for method in ("__getitem__", "__contains__", "getlist"):
            patch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
        scene.ask("gm", route)
    return sorted(names)


@pytest.fixture
@built_once
def fields(scene):
    return [(route, field) for route in ROUTES for field in fields_read(scene, route)]


def broken_by(scene, tries):
    """Those tries that are a server error, or that leave a page broken. Each is a route, a field and an odd value."""
    broken, shown, events = [], set(), Event.objects.count()
    for route, field, odd in tries:
        # With the same dice and ids, a value that is ignored stores what an earlier try did, and its pages are known.
        with undone(scene), seeded("every try"):
            statuses = [scene.ask("gm", route, **{field: ODD[odd]}).status_code]
            if statuses[0] < 500 and Event.objects.count() > events and (state := stored_state()) not in shown:
                shown.add(state)
                pages = SHOWN_AT.get(route.args.partition(" ")[0], SHOWN_AT["campaign"])
                statuses += [scene.table.gm.get(page, scene.ids[name]).status_code for page, name in pages]
                statuses.append(scene.table.gm.get("desk:home").status_code)
        if max(statuses) >= 500:
            broken.append((str(route), field, odd))
    assert len(shown) > 20
    return broken


def once_for_each_view(fields, odd):
    first_rows = {(route.name, field): route for route, field in reversed(fields)}
    assert ("play:roll", "helpers") in first_rows
    return [(route, field, odd) for (_, field), route in first_rows.items()]


@pytest.mark.postgresql
def test_a_nul_in_every_field_of_every_view(scene, fields):
    """PostgreSQL refuses any query that holds one, so none can reach SQLite either."""
    assert broken_by(scene, once_for_each_view(fields, "NUL")) == []


def test_a_huge_number_in_every_field_of_every_view(scene, fields):
    assert broken_by(scene, once_for_each_view(fields, "huge")) == []


def test_a_seeded_odd_value_in_every_field_that_a_route_sends(scene):
    sent = [(route, field) for route in ROUTES for field in scene.form(route)]
    tries = [(route, field, random.Random(f"{route} {field}").choice(list(ODD))) for route, field in sent]
    assert broken_by(scene, tries) == []


@pytest.mark.both_databases
def test_every_part_of_every_address(scene):
    scene.table.gm.client.raise_request_exception = False
    for route in {route.name: route for route in ROUTES}.values():
        parts = [str(scene.ids.get(name, name)) for name in route.args.split()]
        for part in parts:
            for value in (ODD[name] for name in ("NUL", "huge")):
                address = quote(value).join(reverse(route.name, args=parts).rsplit(part, 1))
                with undone(scene):
                    assert scene.table.gm.client.generic(route.method, address).status_code < 500, address


def test_ids_from_another_campaign_reach_nothing(scene):
    """The same people play both scenes, so only the check of where a row belongs can refuse these."""
    User.objects.filter(username="Forgetful").delete()
    table = copy.copy(scene.table)
    table.campaign = table.second_campaign("dacza")
    table.invitation = table.campaign.invitations.get()
    foreign, scene = scene.ids, Scene(table)
    events, reached = Event.objects.count(), []
    for route in ROUTES:
        named = [name for name in foreign if name in route.args.split()[1:] or f"{{{name}}}" in route.form]
        for name in named:
            if route.name == "characters:copy_npc" or name == route.args.partition(" ")[0] or name.endswith("_seen"):
                continue
            with undone(scene):
                mixed = copy.copy(scene)
                mixed.ids = scene.ids | {name: foreign[name]}
                if (status := mixed.ask("gm", route).status_code) >= 500 or Event.objects.count() > events:
                    reached.append((str(route), name, status))
    assert reached == []


@pytest.mark.parametrize("value", ODD.values(), ids=ODD)
@pytest.mark.both_databases
def test_the_forms_that_are_open_to_all(table, client, value):
    for address in (reverse("accounts:login"), table.invitation.get_absolute_url()):
        for field in ("username", "password", "next"):
            response = client.post(address, {"username": "Ola", "password": "wrong password"} | {field: value})
            assert response.status_code in (200, 302)


@pytest.mark.parametrize("uid", ["AA", "_w", "x"], ids=["NUL", "not UTF-8", "not base64"])
@pytest.mark.both_databases
def test_a_mangled_reset_link(db, client, uid):
    response = client.get(reverse("accounts:reset", args=[uid, "a-b"]))
    assert response.status_code in (200, 404)


@pytest.mark.parametrize("address", ["", "nowhere", "/campaigns/aaaaaaaaaaaa/", "/?page=%00", "//"])
@pytest.mark.both_databases
def test_an_edit_is_saved_whatever_page_it_claims_to_come_from(table, draft, address):
    form, headers = {"path": "attributes.si", "step": 1}, {"Page-Address": address, "Action-Key": "é \t" * 99}
    before = stored(draft, "attributes.si")
    response = table.player.client.post(reverse("characters:edit", args=[draft.id, "sheet"]), form, headers=headers)
    assert (response.status_code, stored(draft, "attributes.si")) == (200, before + 1)


@pytest.mark.both_databases
def test_a_failed_sign_in_with_a_nul_in_its_address(db, client):
    response = client.post("/accounts/login/?next=%00", {"username": "Ola", "password": "wrong password"})
    assert response.status_code == 200
