from django.urls import reverse

from campaigns.models import Campaign
from tests.cast import Person


def test_a_double_tap_starts_one_campaign_with_a_link_ready(db):
    gm = Person("Marek")
    form = {"name": " Mgła ", "system": "dacza", "key": "once"}
    first, second = (gm.client.post(reverse("campaigns:new"), form) for _ in range(2))
    campaign = Campaign.objects.get()
    assert (campaign.name, first.url) == ("Mgła", second.url)
    assert campaign.invitations.get().token in gm.client.get(first.url).text


def test_a_campaign_needs_a_name_and_a_known_game(db):
    response = Person("Marek").post("campaigns:new", name=" ", system="chess")
    assert set(response.context["form"].errors) == {"name", "system"}
