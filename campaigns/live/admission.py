"""What lets a browser hold a page's stream: a sign-in, or a stage's link. Each raises Http404 once it has ended."""

import copy
from collections.abc import Collection
from typing import Protocol

from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.http import SignedInRequest
from accounts.models import User
from campaigns.access import member_for, stage_link, viewable_by
from campaigns.models import Member

# In SQL, because the ORM took a twelfth of an act's time to write this anew for each open page.
_IS_SIGNED_IN = """
    SELECT 1 FROM django_session, accounts_user
    WHERE session_key = %s AND expire_date > CURRENT_TIMESTAMP AND accounts_user.id = %s AND password = %s
"""
_AND_HAS_THE_SAME_RIGHTS = """
    AND EXISTS (
        SELECT 1 FROM campaigns_member JOIN campaigns_campaign ON campaigns_campaign.id = campaign_id
        WHERE campaigns_member.id = %s AND role = %s AND private_sheets = %s
        AND campaigns_member.removed_at IS NULL AND campaigns_campaign.deleted_at IS NULL
    )
"""


class Admission(Protocol):
    # The id of the user or the link. Each may hold only so many streams.
    id: str
    user: User | AnonymousUser

    def member(self) -> Member | None:
        """For a page that was not built for one, since it has no sections."""

    def campaign_ids(self, member: Member | None) -> Collection[str]:
        """The campaigns whose changes a page must hear. `member` is the one that the page was built for, if any."""

    def require(self, member: Member | None) -> None: ...


class SignIn:
    def __init__(self, request: SignedInRequest, campaign_id: str) -> None:
        """Without a campaign, it follows all of the user's."""
        # The lazy `request.user` would keep its whole request alive, and a copy of it is a plain user.
        self._user = copy.copy(request.user)
        self.user: User | AnonymousUser = self._user
        self.id, self._session_key, self._campaign_id = self._user.id, request.session.session_key, campaign_id

    def member(self) -> Member | None:
        return member_for(self._user, self._campaign_id) if self._campaign_id else None

    def campaign_ids(self, member: Member | None) -> Collection[str]:
        if not self._campaign_id:
            # Campaigns in the bin count too, since they may be restored.
            return list(Member.objects.filter(user=self._user, removed_at=None).values_list("campaign", flat=True))
        if (member or member_for(self._user, self._campaign_id)).campaign_id != self._campaign_id:
            raise Http404
        return [self._campaign_id]

    def require(self, member: Member | None) -> None:
        """Every push asks this, so that none depends on having heard of a change of rights."""
        user = self._user
        sign_in = self._session_key, user.id, user.password
        rights = (member.id, member.role, member.campaign.private_sheets) if member else ()
        with connection.cursor() as cursor:
            cursor.execute(_IS_SIGNED_IN + (_AND_HAS_THE_SAME_RIGHTS if member else ""), sign_in + rights)
            if cursor.fetchone() is None:
                raise Http404
        if user.viewing_as:
            get_object_or_404(viewable_by(user), id=user.viewing_as)


class Link:
    def __init__(self, link_id: str) -> None:
        self.id = link_id
        self.user: User | AnonymousUser = AnonymousUser()

    def member(self) -> Member | None:
        return None

    def campaign_ids(self, member: Member | None) -> Collection[str]:
        return [stage_link(self.id).campaign_id]

    def require(self, member: Member | None) -> None:
        stage_link(self.id)
