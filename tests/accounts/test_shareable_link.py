import pytest

from accounts.http import shareable_link

NETWORK = "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    ("host", "network", "start"),
    [
        ("localhost:8000", NETWORK, NETWORK),
        ("127.0.0.1:8000", NETWORK, NETWORK),
        ("[::1]:8000", NETWORK, NETWORK),
        ("0.0.0.0:8000", NETWORK, NETWORK),
        ("games.example", NETWORK, "http://games.example"),
        ("localhost:8000", "", "http://localhost:8000"),
    ],
)
def test_a_link_is_one_that_phones_can_open(rf, settings, host, network, start):
    settings.NETWORK_ADDRESS = network
    assert shareable_link(rf.get("/", headers={"Host": host}), "/join/x/") == f"{start}/join/x/"
