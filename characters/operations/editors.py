"""The parts of a character that are edited path by path: its sheet, its texts and its own house rules."""

from typing import Any, ClassVar

from campaigns import house_rules
from campaigns.acts import Act
from campaigns.editing import Change, DocumentEditor, Step
from campaigns.events.changes import PathEdited
from campaigns.live.topics import EVERYTHING, LOG, REROLLS, topic
from campaigns.models import Member, Role
from campaigns.refusals import Conflict, NotAllowed, TooLateToUndo
from characters import files, waivers
from characters.access import CharacterAccess
from characters.events.edits import ExceptionEdited, SentForReview, SheetEdited, SheetNews, TextEdited
from characters.models import Character, GmNote, Kind
from characters.pages.faces import face_for
from characters.paths import TEXT_PATHS
from characters.renames import announcing_rename
from rules.core import paths
from rules.core.evaluation import Evaluation
from rules.core.messages import Message
from rules.core.paths import Document, PathClass
from rules.core.presenter import Context
from rules.core.schema import LongText, Model, Name, as_document, validate
from rules.system import AnyFile


def is_trusted(access: CharacterAccess) -> bool:
    """Whether what this member adds is approved at once."""
    return access.member.is_gm or access.member.campaign.auto_approve_items


class CharacterEditor(DocumentEditor):
    access: CharacterAccess
    event_type: ClassVar[type[PathEdited]]

    def authorise(self, path_class: PathClass, path: str) -> None:
        self.access.require(path_class)
        if self._is_secret(path) and not self.access.knows_secrets:
            raise NotAllowed(Message("Only this character's player or a GM can do this."))

    def record(self, change: Change, only_for: list[str] | None = None) -> None:
        character = self.access.character
        readers = [character.owner_id] if self._is_secret(change.path) else only_for
        self.act.record(self.event_for(change), subject=character.id, only_for=readers)

    def event_for(self, change: Change) -> PathEdited:
        return self.event_type(**change._asdict())

    def stepped(self, path: str, value: Any, difference: int) -> Any:
        return self.act.campaign.system.sheet.stepped(self._file, path, value, difference)

    def _file(self, sheet: Document | None = None) -> AnyFile:
        character = self.access.character
        return files.assemble(character, files.item_rows(character), sheet=sheet or character.sheet)

    def needs_review(self, change: Change) -> bool:
        rule = paths.rule_for(self.rules, change.path)
        return rule is not None and rule.reviewed and not is_trusted(self.access)

    def _is_secret(self, path: str) -> bool:
        return path in self.rules and self.rules[path].secret


class SheetEditor(CharacterEditor):
    event_type: ClassVar[type[SheetEdited]] = SheetEdited

    def __init__(self, act: Act, access: CharacterAccess, *, is_quiet: bool = False) -> None:
        """A quiet editor puts no news in the log, since its caller does."""
        rules = act.campaign.system.sheet.paths
        super().__init__(act, paths.with_every_list(access.character.sheet, rules), rules)
        self.access, self._is_quiet = access, is_quiet

    def authorise(self, path_class: PathClass, path: str) -> None:
        """Whoever may add a row may also put it back, and remove it while it counts for nothing."""
        rule, row = paths.rule_for(self.rules, path), paths.read(self.document, path)
        if rule and rule.add is PathClass.PLAY_STATE and path_class is PathClass.TRAIT:
            has_no_effect = any(problem.path == path for problem in files.evaluate(self.access.character).ineffective)
            path_class = rule.add if row is None or has_no_effect else path_class
        # The rules give players rows that only a GM adds by hand, and their own act is theirs to take back.
        if self.act.undoes and rule and rule.remove is PathClass.PLAY_STATE:
            path_class = rule.remove
        super().authorise(path_class, path)

    def put(self, path: str, value: Any, *, seen: str | None = None, place: int | None = None) -> None:
        """Changes one path, and any others that the game changes along with it."""
        *others, (path, value) = self.act.campaign.system.sheet.changes_for_edit(self._file, path, value)
        for other, its_value in others:
            if self.act.undoes and its_value is None:
                raise Conflict(Message("A later change relies on this one. Undo that first."))
            super().put(other, its_value)
        super().put(path, value, seen=seen, place=place)

    def heal(self, path: str, count: int) -> None:
        self.apply(Step(path, self.act.campaign.system.sheet.healing_step(self._file, path, count)))

    def clean(self, document: Document) -> Document:
        campaign = self.act.campaign
        edited = as_document(validate(campaign.system.sheet.schema, document, campaign.currency))
        return campaign.system.sheet.after_edit(self._file, self.document, edited)

    def store(self, change: Change) -> None:
        row_path = ".".join(change.path.split(".")[:2])
        character, needs_review = self.access.character, self.needs_review(change)
        with_row = character.sheet if change.after is None else self.document
        change = change._replace(row=self.act.campaign.system.sheet.row_title(self._file, with_row, change.path))
        if needs_review:
            self._send_for_review(row_path, change)
        old_face = self._face()
        character.save_changes(sheet=self.document)
        rule = paths.rule_for(self.rules, change.path)
        if self._face() != old_face:
            # Like a name, a face shows in too many places for narrow topics.
            self.act.touched.add(EVERYTHING)
        if rule and rule.pays_for_rolls:
            has_one_player = character.kind == Kind.PLAYER
            self.act.touched.add(topic(REROLLS, character.owner_id) if has_one_player else topic(LOG, character.id))
        if rule and rule.news and not self._is_quiet:
            row = paths.read(self.document, row_path) or change.before
            texts = {key: text for key, text in row.items() if isinstance(text, str)} if isinstance(row, dict) else {}
            texts |= rule.news_texts(self.document, row) if rule.news_texts else {}
            self.act.record(SheetNews(**change._asdict(), book=self._book, texts=texts), subject=character.id)
        else:
            self.record(change)
        if needs_review and _is_as_approved(paths.read(self.document, row_path)):
            super().put(f"{row_path}.status", "approved")

    def event_for(self, change: Change) -> SheetEdited:
        return self.event_type(**change._asdict(), book=self._book)

    @property
    def _book(self) -> str:
        return self.act.campaign.system.sheet.book_key(self.act.campaign.house_rules)

    def _face(self) -> Context:
        return face_for(Member(role=Role.GM), self.access.character)

    def _send_for_review(self, row_path: str, change: Change) -> None:
        """Marks the row as waiting for the GM. It is recorded before the edit, so that an undo reverts it last."""
        row = paths.read(self.access.character.sheet, row_path)
        if row["status"] != "proposed":
            field = change.path.split(".")[2]
            approved = {field: row[field]} if row["status"] == "approved" else None
            self.document = paths.write(self.document, f"{row_path}.status", "proposed")
            self.document = paths.write(self.document, f"{row_path}.approved", approved)
            review = SentForReview(row_path=row_path, row=change.row, was=row)
            self.act.record(review, subject=self.access.character.id)

    def end_review(self, row_path: str, was: Document) -> None:
        self.access.require(PathClass.PLAY_STATE)
        row = (paths.read(self.document, row_path) or {}) | {"approved": None}
        if row not in (was | {"status": status, "approved": None} for status in ("proposed", was["status"])):
            raise TooLateToUndo
        super().put(f"{row_path}.status", was["status"])

    def approve_rows(self, evaluation: Evaluation) -> None:
        for path in evaluation.proposed:
            super().put(f"{path}.status", "approved")

    def check(self, old: Document) -> None:
        """Refuses an edit that gives an approved sheet a new or a larger error. Drafts and NPCs may break rules."""
        character = self.access.character
        if character.is_building or character.is_npc:
            return
        waivers.update(character)
        if not (errors := waivers.unwaived_errors(character, files.evaluate(character))):
            return
        known = waivers.extents_of(files.evaluate(character, sheet=old).errors)
        for problem in errors:
            if (extent := known.get((problem.code, problem.path))) is None or not problem.is_within(extent):
                raise Conflict(_relied_on(character, problem.message) if self.act.undoes else problem.message)


def _relied_on(character: Character, problem: Message) -> Message:
    """An undo may span many sheets, and is made far from them."""
    return Message(
        "%(name)s: a later choice on this sheet relies on it. Take that back first, and then undo. "
        "An undo now would leave this error: %(problem)s",
        name=str(character),
        problem=problem,
    )


def _is_as_approved(row: Document) -> bool:
    """Whether the fields that waited for the GM are back at their approved values."""
    return "approved" in row and row | row["approved"] == row


class _Texts(Model):
    name: Name
    secrets: LongText
    notes: LongText


def gm_notes(access: CharacterAccess) -> str:
    if not access.member.is_gm:
        return ""
    return GmNote.objects.filter(character=access.character).values_list("text", flat=True).first() or ""


def texts_document(access: CharacterAccess) -> Document:
    """The character's name, secrets and GM's notes, each empty unless this member may read it."""
    character = access.character
    return {
        "name": character.name,
        "secrets": character.secrets if access.knows_secrets else "",
        "notes": gm_notes(access),
    }


class TextsEditor(CharacterEditor):
    event_type = TextEdited

    def __init__(self, act: Act, access: CharacterAccess) -> None:
        super().__init__(act, texts_document(access), TEXT_PATHS)
        self.access = access

    def clean(self, document: Document) -> Document:
        return as_document(validate(_Texts, document))

    def store(self, change: Change) -> None:
        character = self.access.character
        if change.path == "notes":
            GmNote.objects.update_or_create(character=character, defaults={"text": change.after})
            self.record(change, only_for=[])
        else:
            with announcing_rename(character):
                character.save_changes(**{change.path: change.after})
            self.record(change)


def usual_house_rules(character: Character) -> Document:
    return house_rules.in_force(character.campaign, character.owner.house_rules)


class HouseRulesEditor(house_rules.ExceptionsEditor, CharacterEditor):
    event_type = ExceptionEdited

    def __init__(self, act: Act, access: CharacterAccess) -> None:
        character = access.character
        keys = act.campaign.system.house_rules.per_character
        super().__init__(act, character.house_rules, keys, usual_house_rules(character))
        self.access = access

    def store(self, change: Change) -> None:
        self.access.character.save_changes(house_rules=self.document)
        self.record(change)
