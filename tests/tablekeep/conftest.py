import pytest

from tests.tablekeep.routes import Scene


@pytest.fixture
def scene(table):
    return Scene(table)
