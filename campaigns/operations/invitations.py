"""Invitation links, and joining by one."""

from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.access import invitations_for, open_invitations, require_gm
from campaigns.acts import Act, campaign_lock, operation
from campaigns.models import Campaign, Invitation, Member, Role
from campaigns.refusals import NotAllowed
from rules.messages import BadValue, Message
from rules.schema import whole_number

USUAL_DAYS = 30


def new_invitation(campaign: Campaign, role: Role, days: int) -> Invitation:
    expires_at = timezone.now() + timedelta(days=days) if days else None
    return Invitation.objects.create(campaign=campaign, role=role, expires_at=expires_at)


@operation
def invite(act: Act, role: str, days: str) -> None:
    """With 0 days the link never expires. No link makes a GM, since links get passed on."""
    require_gm(act.member)
    if role not in (Role.PLAYER, Role.SPECTATOR):
        raise BadValue(Message("a link invites players or spectators"), "role")
    new_invitation(act.campaign, Role(role), whole_number(days, 0))
    act.record("invitation", {"what": "created"}, only_for=())


@operation
def revoke(act: Act, invitation_id: str) -> None:
    invitation = get_object_or_404(invitations_for(act.member), id=invitation_id)
    invitation.revoked_at = timezone.now()
    invitation.save(update_fields=["revoked_at"])
    act.record("invitation", {"what": "revoked"}, only_for=())


def join(user: User, campaign_id: str, token: str) -> Member:
    with campaign_lock(id=campaign_id):
        invitation = get_object_or_404(open_invitations(), token=token, campaign=campaign_id)
        member = Member.objects.filter(campaign=campaign_id, user=user).first()
        if member is None:
            member = Member(campaign_id=campaign_id, user=user, name=user.username)
        elif member.removed_at is None:
            return member
        elif member.removed_at > invitation.created_at:
            raise NotAllowed(Message("You are no longer in this campaign. Ask the GM for a new link."))
        member.role, member.removed_at = invitation.role, None
        member.save()
        Act(member).record("member", {"what": "joined", "name": member.name, "role": member.role})
        return member
