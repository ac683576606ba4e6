"""The parts of a character that are edited path by path: its sheet, its texts and its own house rules."""

from typing import ClassVar

from campaigns import house_rules
from campaigns.acts import Act
from campaigns.editing import Change, Editable
from campaigns.refusals import Conflict
from characters import files
from characters.access import Seat
from characters.models import Character, GmNote
from rules.messages import Message
from rules.paths import Document, PathClass, PathRule
from rules.schema import LongText, Model, Name, as_document, validate

TEXT_PATHS = {
    "name": PathRule(PathClass.DESCRIPTION, Message("Name")),
    "secrets": PathRule(PathClass.DESCRIPTION, Message("Secrets")),
    "notes": PathRule(PathClass.GM_ONLY, Message("GM's notes")),
}


class CharacterEditor(Editable):
    seat: Seat
    event_kind: ClassVar[str]

    def authorise(self, path_class: PathClass, path: str) -> None:
        self.seat.require(path_class)

    def record(self, change: Change, only_for: list[str] | None = None) -> None:
        self.act.record(self.event_kind, change._asdict(), subject=self.seat.character.id, only_for=only_for)


class SheetEditor(CharacterEditor):
    event_kind = "sheet_edit"

    def __init__(self, act: Act, seat: Seat) -> None:
        super().__init__(act, seat.character.sheet, act.campaign.system.sheet_paths)
        self.seat = seat

    def clean(self, document: Document) -> Document:
        campaign = self.act.campaign
        return as_document(validate(campaign.system.sheet_schema, document, campaign.currency))

    def store(self, change: Change) -> None:
        self.seat.character.sheet = self.document
        self.seat.character.save(update_fields=["sheet"])
        self.record(change)

    def check(self, old: Document) -> None:
        """Only a draft may break the rules. Errors that a sheet already has never lock it."""
        character, evaluate = self.seat.character, self.act.campaign.system.evaluate
        if character.is_building or not (errors := files.standing_errors(character, files.evaluate(character))):
            return
        known = {(problem.code, problem.path) for problem in evaluate(files.assemble(character, sheet=old)).errors}
        if new := [problem for problem in errors if (problem.code, problem.path) not in known]:
            raise Conflict(new[0].message)


class _Texts(Model):
    name: Name
    secrets: LongText
    notes: LongText


def gm_notes(seat: Seat) -> str:
    if not seat.member.is_gm:
        return ""
    return GmNote.objects.filter(character=seat.character).values_list("text", flat=True).first() or ""


def texts_document(seat: Seat) -> Document:
    """Holds only what this member may read."""
    character = seat.character
    return {
        "name": character.name,
        "secrets": character.secrets if seat.knows_secrets else "",
        "notes": gm_notes(seat),
    }


class TextsEditor(CharacterEditor):
    event_kind = "text_edit"

    def __init__(self, act: Act, seat: Seat) -> None:
        super().__init__(act, texts_document(seat), TEXT_PATHS)
        self.seat = seat

    def clean(self, document: Document) -> Document:
        return as_document(validate(_Texts, document))

    def store(self, change: Change) -> None:
        character = self.seat.character
        if change.path == "notes":
            GmNote.objects.update_or_create(character=character, defaults={"text": change.after})
            self.record(change, only_for=[])
        else:
            setattr(character, change.path, change.after)
            character.save(update_fields=[change.path])
            self.record(change, only_for=[character.owner_id] if change.path == "secrets" else None)


def usual_house_rules(character: Character) -> Document:
    return house_rules.in_force(character.campaign, character.owner.house_rules)


class HouseRulesEditor(house_rules.Exceptions, CharacterEditor):
    event_kind = "exception_edit"

    def __init__(self, act: Act, seat: Seat) -> None:
        character = seat.character
        keys = act.campaign.system.character_house_rules
        super().__init__(act, character.house_rules, keys, usual_house_rules(character))
        self.seat = seat

    def store(self, change: Change) -> None:
        self.seat.character.house_rules = self.document
        self.seat.character.save(update_fields=["house_rules"])
        self.record(change)
