import gc

import pytest
from django.db import connection

from tests.cast import new_table
from tests.chance import seeded
from tests.postgres import own_cluster
from tests.snapshots import built_once

pytest_plugins = ["tests.examples", "tests.invariants", "tests.roomy_stack", "tests.accounts.mail_server"]


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if connection.vendor == "postgresql" else "postgresql"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


def pytest_collection_finish():
    """What is loaded by now stays for good, so the garbage collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def faces(request):
    """Every test is seeded. Faces that are added to this list are thrown next."""
    with seeded(request.node.nodeid) as waiting:
        yield waiting


@pytest.fixture(scope="session")
def postgres():
    """Each pytest process has its own, so a test can stop it without disturbing another."""
    with own_cluster() as cluster:
        yield cluster


@pytest.fixture
def table(db):
    return new_table()


@pytest.fixture
@built_once
def draft(table):
    return table.legal_draft(table.player)


@pytest.fixture
@built_once
def hero(table):
    """The player's approved character, with 500 zł."""
    return table.approve(table.legal_draft(table.player))


@pytest.fixture
@built_once
def friend(table):
    """The other player's approved character, with 500 zł."""
    return table.approve(table.legal_draft(table.other_player, "Ignacy Wrona"))
