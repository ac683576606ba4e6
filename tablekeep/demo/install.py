"""Adds the demo, with accounts of its own or for the site's owner alone."""

from django.db import transaction

from accounts.models import User
from accounts.operations import make_demo_users
from campaigns.acts import Caller
from campaigns.models import Campaign, Invitation, Member
from campaigns.operations import invitations, lifecycle, members
from tablekeep.demo import dacza

ACCOUNTS = ("gm", "ana", "bartek", "outsider")


@transaction.atomic
def install_with_accounts(password: str) -> Campaign:
    gm, ana, bartek, _ = make_demo_users(ACCOUNTS, password)
    return _install(gm, [ana, bartek])


@transaction.atomic
def install_for(owner: User, key: str) -> Campaign:
    """The owner is the GM, and the players have no accounts, so there is no password to guard."""
    return _install(owner, [], key)


def _install(gm: User, players: list[User], key: str = "") -> Campaign:
    founder = lifecycle.create_campaign(gm, dacza.NAME, "dacza", key)
    campaign = founder.campaign
    if campaign.members.count() > 1:
        return campaign  # The same request again.
    link = Invitation.objects.get(campaign=campaign)
    joined = [invitations.join(user, campaign.id, link.token) for user in players]
    for name in ("Ana", "Bartek")[len(joined) :]:
        members.add_member_without_account(_caller(founder), name)
        joined.append(campaign.members.get(name=name, user=None))
    dacza.play(*map(_caller, (founder, *joined)))
    return campaign


def _caller(member: Member) -> Caller:
    return Caller(member.campaign_id, member.id)
