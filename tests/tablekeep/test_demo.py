import pytest

from accounts.models import User
from accounts.operations import NameTaken
from campaigns.models import Campaign
from characters.models import Character
from tablekeep.demo.install import install_with_accounts
from tests.cast import PASSWORD, Person


def test_the_owner_loads_a_played_in_demo_once(db):
    owner = Person("Owner", is_owner=True)
    assert "Load the demo" in owner.read("desk:home")
    address = owner.do("demo", key="tap")["HX-Redirect"]
    made = Campaign.objects.count(), Character.objects.count()
    assert owner.do("demo", key="tap")["HX-Redirect"] == address
    assert (Campaign.objects.count(), Character.objects.count()) == made
    assert User.objects.count() == 1
    assert address == "/"
    for campaign in Campaign.objects.all():
        assert "Waiting for you" in owner.read("desk:table", campaign.id)
    assert {"draft", "submitted", "approved"} <= set(Character.objects.values_list("status", flat=True))
    for character in Character.objects.all():
        for page in ("sheet", "history", "purse"):
            assert owner.get(f"characters:{page}", character.id).status_code == 200


def test_the_demo_never_takes_over_a_real_account(db):
    ana = Person("Ana").user
    with pytest.raises(NameTaken):
        install_with_accounts("the demo's password")
    assert list(User.objects.all()) == [ana]
    assert User.objects.get().check_password(PASSWORD)
