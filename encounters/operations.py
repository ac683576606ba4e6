"""Preparing an encounter, and making a fight of it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access import require_gm
from campaigns.acts import Act, operation
from campaigns.editing import Change, Edit, GmEditor
from campaigns.models import Event, Member, Picture, copy_picture, store_picture
from campaigns.refusals import Conflict
from encounters.access import binned_encounters, encounter_for
from encounters.events import EncounterBinned, EncounterEdited
from encounters.foes import foes_of, possible_foes
from encounters.models import Encounter
from encounters.schema import PATHS, Plan, document_of
from journal.access import sessions_for
from play.fights import lineup, scenery
from play.fights.access import FightAccess, StaleFight, fight_for, running_fight
from rules.core.messages import BadValue, Message
from rules.core.paths import Document
from rules.core.schema import as_document, clean_name, validate


@operation
def create(act: Act, name: str, session_id: str) -> None:
    require_gm(act.member)
    plan = validate(Plan, {"name": name, "session": session_id})
    _check_session(act, plan.session)
    _note_edit(act, Encounter.objects.create(campaign=act.campaign, name=plan.name, session_id=plan.session or None))


def _check_session(act: Act, session_id: str) -> None:
    if session_id and not sessions_for(act.member).filter(id=session_id).exists():
        raise BadValue(Message("this game session is gone: choose another"), "session")


def _note_edit(act: Act, encounter: Encounter) -> None:
    act.record(EncounterEdited(encounter=encounter.id), only_for=())


class _Editor(GmEditor):
    def __init__(self, act: Act, encounter: Encounter) -> None:
        super().__init__(act, document_of(encounter), PATHS)
        self.encounter = encounter

    def clean(self, document: Document) -> Document:
        return as_document(validate(Plan, document))

    def store(self, change: Change) -> None:
        values = dict(self.document)
        session_id = values.pop("session")
        self.encounter.save_changes(**values, session_id=session_id or None)
        self.act.record(EncounterEdited(**change._asdict(), encounter=self.encounter.id), only_for=())
        if isinstance(change.after, dict):
            self._check_newcomer(change.after["character"])

    def put(self, path: str, value: Any, *, seen: str | None = None, place: int | None = None) -> None:
        if path == "session":
            _check_session(self.act, clean_name(value or ""))
        super().put(path, value, seen=seen, place=place)

    def _check_newcomer(self, npc_id: str) -> None:
        npc = get_object_or_404(possible_foes(self.act.member), id=npc_id)
        if not foes_of(self.act.member, self.encounter)[-1].takes_part:
            raise Conflict(Message("Already in this encounter: %(name)s.", name=str(npc)))


@operation
def edit(act: Act, encounter_id: str, change: Edit) -> None:
    _Editor(act, encounter_for(act.member, encounter_id)).apply(change)


@operation
def set_picture(act: Act, encounter_id: str, jpeg: bytes | None) -> None:
    encounter = encounter_for(act.member, encounter_id)
    replaced = encounter.picture_id
    encounter.save_changes(picture_id=store_picture(act.campaign, jpeg))
    Picture.objects.filter(id=replaced).delete()
    _note_edit(act, encounter)


def undo_binning(act: Act, event: Event) -> None:
    binned = event.payload_as(EncounterBinned)
    (_restore if binned.what == "deleted" else _delete)(act, binned.encounter)


def _delete(act: Act, encounter_id: str) -> None:
    encounter = encounter_for(act.member, encounter_id)
    encounter.save_changes(deleted_at=timezone.now())
    act.record(EncounterBinned(what="deleted", encounter=encounter.id, name=encounter.name), only_for=())


def _restore(act: Act, encounter_id: str) -> None:
    encounter = get_object_or_404(binned_encounters(Member.objects.filter(id=act.member.id)), id=encounter_id)
    encounter.save_changes(deleted_at=None)
    act.record(EncounterBinned(what="restored", encounter=encounter.id, name=encounter.name), only_for=())


delete, restore = operation(_delete), operation(_restore)


def begin_key(encounter: Encounter, fight: FightAccess | None) -> str:
    """Sent with a tap on "Begin", which is refused if the encounter or another fight has begun since."""
    return f"{encounter.times_begun}.{fight.row.id if fight and fight.state.round else ''}"


@operation
def begin(act: Act, encounter_id: str, seen: str) -> None:
    """If a fight is under way, the foes join it. It keeps any name and picture that it has."""
    encounter, fight = encounter_for(act.member, encounter_id), fight_for(act.member)
    if seen != begin_key(encounter, fight):
        raise StaleFight
    if not (foes := [each for each in foes_of(act.member, encounter) if each.takes_part]):
        raise Conflict(Message("This encounter has no foe to bring in. Add one first."))
    present = {each.character for each in fight.combatants.values()} if fight else set()
    arriving = [each for each in foes if each.is_group or each.character not in present]
    if fight and fight.state.round and not arriving:
        raise Conflict(Message("Everyone is in the fight already."))
    for foe in arriving:
        lineup.add_fighters(act, [foe.character.id], str(foe.size), is_hidden=foe.row.is_hidden)
    fight = running_fight(act.member)
    # A new name or picture would tell of foes who join unseen.
    if not (fight.state.round and all(each.row.is_hidden for each in arriving)):
        fight.row.save_changes(name=fight.row.name or encounter.name)
        if not fight.row.picture_id:
            scenery.replace_picture(fight.row, copy_picture(act.campaign, encounter.picture_id))
    if not fight.state.round:
        lineup.begin(act)
    encounter.save_changes(times_begun=encounter.times_begun + 1)
    _note_edit(act, encounter)
