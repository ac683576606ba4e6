import pytest

from tests.cast import Table
from tests.tokusatsu.team import build


@pytest.fixture
def table(db):
    return Table("savage")


@pytest.fixture
def draft(table):
    return build(table, table.player)


@pytest.fixture
def hero(table, draft):
    return table.approve(draft)


@pytest.fixture
def friend(table):
    return table.approve(build(table, table.other_player, "Bia Prado"))
