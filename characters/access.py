"""Who may see and change a character. Each function fetches and authorises."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import SUBJECT_KINDS, SubjectKind, active_members
from campaigns.models import Campaign, Member, Role
from campaigns.refusals import NotAllowed
from characters.models import OUT_OF_PLAY, Character, Kind, Status
from rules.messages import Message
from rules.paths import Document, PathClass, without_secrets


def characters_for(member: Member) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=member.campaign_id, deleted_at=None)
    if member.is_gm or not member.campaign.private_sheets:
        return characters
    return characters.filter(Q(owner=member) | Q(id__in=_crewed_by(member)))


def _crewed_by(member: Member) -> QuerySet[Any, Any]:
    """The ids of the shared sheets that have one of this member's characters in their crew."""
    aboard = Character.crew.through.objects.filter(to_character__owner=member, to_character__deleted_at=None)
    return aboard.values("from_character")


def _watchers(campaign: Campaign, character_id: str) -> set[str] | None:
    if not campaign.private_sheets:
        return None
    players = Character.objects.filter(id=character_id).values_list("owner", "crew__owner", "crew__deleted_at")
    return {member for owner, crew, binned in players for member in (owner, not binned and crew) if member}


SUBJECT_KINDS.append(SubjectKind(characters_for, _watchers))


def in_play(member: Member) -> QuerySet[Character]:
    return characters_for(member).exclude(status__in=OUT_OF_PLAY)


def party_of(member: Member) -> list[Character]:
    return with_campaign(member, in_play(member))


def with_campaign(member: Member, characters: QuerySet[Character]) -> list[Character]:
    """Loads characters in the order they were made, with all that evaluating them needs of other rows."""
    loaded = list(characters.select_related("owner").order_by("created_at", "id"))
    for character in loaded:
        character.campaign = member.campaign
    return loaded


def binned_characters(members: QuerySet[Member]) -> QuerySet[Character]:
    """Members can restore what they could have deleted."""
    as_gm = Q(campaign__in=members.filter(role=Role.GM).values("campaign"))
    as_player = Q(owner__in=members.filter(role=Role.PLAYER), has_ledger=False)
    return Character.objects.filter(as_gm | as_player, deleted_at__isnull=False)


class Seat(NamedTuple):
    """A member in front of a character that they can see."""

    member: Member
    character: Character
    is_crew: bool = False

    @property
    def knows_secrets(self) -> bool:
        return self.member.is_gm or self.character.owner_id == self.member.id

    @property
    def controls(self) -> bool:
        return (self.knows_secrets or self.is_crew) and self.member.takes_part

    def objection(self, path_class: PathClass) -> Message | None:
        """Why this member may not make a change of this class now, or None if they may."""
        status = self.character.status
        if path_class is PathClass.SERVER_ONLY:
            return Message("This cannot be changed by hand.")
        if not self.controls:
            return Message("Only this character's player or a GM can do this.")
        if path_class is PathClass.TRAIT and not self.character.is_building:
            return Message("The sheet is approved, so its traits change only by advancement. The GM can reopen it.")
        if self.member.is_gm:
            return None
        if path_class is PathClass.GM_ONLY:
            return Message("Only a GM can do this.")
        if status in OUT_OF_PLAY:
            return Message("This character is out of play.")
        if path_class is PathClass.TRAIT and status == Status.SUBMITTED:
            return Message("The sheet is with the GM. Take it back to change its traits.")
        return None

    def may(self, path_class: PathClass) -> bool:
        return self.objection(path_class) is None

    def require(self, path_class: PathClass) -> None:
        if objection := self.objection(path_class):
            raise NotAllowed(objection)

    @property
    def sheet(self) -> Document:
        """As much of the sheet as this member may read."""
        character = self.character
        return (
            character.sheet
            if self.knows_secrets
            else without_secrets(character.sheet, character.campaign.system.sheet_paths)
        )

    @property
    def may_delete(self) -> bool:
        """A player can throw away a draft, but not a character who has been in play."""
        return self.member.is_gm or (self.controls and self.knows_secrets and not self.character.has_ledger)


def seat_at(member: Member, character_id: str) -> Seat:
    character = get_object_or_404(characters_for(member).select_related("owner"), id=character_id)
    character.campaign = member.campaign
    is_crew = character.kind == Kind.SHARED and _crewed_by(member).filter(from_character=character).exists()
    return Seat(member, character, is_crew)


def seat_for(user: User, character_id: str) -> Seat:
    return seat_at(get_object_or_404(active_members(), user=user.id, campaign__characters=character_id), character_id)


def crew_of(seat: Seat) -> QuerySet[Character]:
    return characters_for(seat.member).filter(id__in=seat.character.crew.values("id")).order_by("name")


def recruits_for(seat: Seat) -> QuerySet[Character]:
    return (
        in_play(seat.member).filter(kind=Kind.PLAYER).exclude(id__in=seat.character.crew.values("id")).order_by("name")
    )


def receivers_for(seat: Seat) -> QuerySet[Character]:
    """Those who can be given items and money."""
    return in_play(seat.member).filter(has_ledger=True).exclude(id=seat.character.id).order_by("name")
