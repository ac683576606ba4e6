"""The people in the tests. Each uses the site over HTTP, as the outbox does."""

from django.test import Client
from django.urls import reverse

from accounts.operations import create_user
from campaigns.models import Member
from campaigns.operations import invitations, lifecycle
from characters.models import Character
from rules import paths
from rules.ids import new_id

PASSWORD = "a long enough password"


class Person:
    def __init__(self, name, *, is_owner=False):
        self.user = create_user(name, PASSWORD, is_owner=is_owner)
        self.client = Client()
        self.client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def get(self, route, *args, **query):
        return self.client.get(reverse(route, args=args), query)

    def read(self, route, *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return response.text

    def post(self, route, *args, key=None, **form):
        headers = {"Action-Key": key or new_id(), "Page-Address": "/"}
        return self.client.post(reverse(route, args=args), form, headers=headers)

    def do(self, route, *args, **form):
        response = self.post(route, *args, **form)
        assert response.status_code == 200, response.text
        return response

    def set(self, character, path, value):
        """Sets a path of the sheet, having seen its present value."""
        character.refresh_from_db()
        seen = paths.fingerprint(paths.read(character.sheet, path))
        return self.post("characters:edit", character.id, "sheet", path=path, value=value, seen=seen)

    def start_character(self, campaign, start="random"):
        response = self.do("characters:create", campaign.id, start=start)
        return Character.objects.get(id=response["HX-Redirect"].split("/")[-2])

    def member_in(self, campaign):
        return Member.objects.get(campaign=campaign, user=self.user)


class Table:
    """A campaign with a GM, two players and a spectator, and a stranger who is in no campaign."""

    def __init__(self, system="dacza"):
        self.gm, self.player, self.other_player, self.spectator, self.stranger = map(
            Person, ("Marek", "Ola", "Bartek", "Zosia", "Stranger")
        )
        self.campaign = lifecycle.create_campaign(self.gm.user, "Mgła nad Łodzią", system).campaign
        self.invitation = self.campaign.invitations.get()
        for person in (self.player, self.other_player, self.spectator):
            invitations.join(person.user, self.campaign.id, self.invitation.token)
        self.gm.do(
            "campaigns:change_role",
            self.campaign.id,
            self.spectator.member_in(self.campaign).id,
            role="spectator",
        )

    def approve(self, character):
        items = " ".join(character.items.values_list("id", flat=True))
        self.gm.do("characters:move", character.id, move="approve", items=items)
        character.refresh_from_db()
        return character
