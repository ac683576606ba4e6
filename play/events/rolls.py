"""The events of rolls and chat, which have no tables of their own."""

import random
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel

from campaigns.events.fields import Bool, Count, Id, Label, Line, List, LooseId, Number, import_limit
from campaigns.events.payload import Payload
from campaigns.events.written import Written
from campaigns.importing import ImportContext, not_allowed
from campaigns.live.topics import LOG, ROLL
from characters.events.edits import SheetEdited
from rules import limits
from rules.core import paths
from rules.core.dice import Throw
from rules.core.expressions import Sums
from rules.core.messages import Message, Sayable, excerpt
from rules.core.schema import as_document, validate
from rules.features.rolls import Outcome
from rules.system import System

_MOST_FACES = 100 * limits.DICE


def _is_counter(path: str, context: ImportContext) -> bool:
    return type(paths.read(as_document(validate(context.system.sheet.schema, {})), path)) is int


def _is_on_sheets(path: str, context: ImportContext) -> bool:
    return not path or paths.rule_for(context.system.sheet.paths, path) is not None


def _describes_dice(value: object, context: ImportContext) -> bool:
    return 0 <= value <= limits.DIE_SIDES if isinstance(value, int) else isinstance(value, str)


# The path of a whole number on the sheet.
CounterPath = Annotated[Line, import_limit(_is_counter)]
SheetPath = Annotated[Line, import_limit(_is_on_sheets)]
# What is added to the dice, and why.
Lines = List[tuple[Label, Number]]
# What was picked for each of a test's choices.
Picks = dict[Line, List[Line]]


class Thrown(BaseModel):
    # For each die: its faces, its result, and whether it counts.
    thrown: List[tuple[List[Number], Number, Bool]]
    total: Number
    # The total that counts. After a re-roll it may be the earlier one.
    best: Number
    is_botch: Bool


def totals_of(throw: Throw, bonus: int) -> dict[str, Any]:
    """The fields of `Thrown`."""
    total = throw.result + bonus
    dice = [(list(die.faces), die.result, die.is_kept) for die in throw.dice]
    return {"thrown": dice, "total": total, "best": total, "is_botch": throw.is_botch}


class Attempt(Payload):
    """What a roll and a request for one share. A hidden target and its chance are for the GMs alone."""

    about = "character"
    is_play = True

    label: Label
    character: Line
    # What the player said that they are trying.
    declared: Line = ""
    target: Number | None
    hides_target: Bool
    # As it is shown, since the exact fraction against a far target has thousands of digits.
    chance: Line

    def title(self, *, is_gm: bool) -> Sayable:
        label: Sayable = self.label
        if self.target is None or (self.hides_target and not is_gm):
            return label
        return Message("%(what)s against %(target)s", what=label, target=self.target)

    def shown_chance(self, *, is_gm: bool) -> str:
        return "" if self.hides_target and not is_gm else self.chance


class Heals(BaseModel):
    """Each success takes one off this counter of the patient's sheet, up to `most`. A botch may add to it."""

    path: CounterPath
    most: Count
    botched: Count = 0
    patient: Id
    name: Line


class Sequel(BaseModel):
    """A test's `gives`, `lowers`, `mishap` and `cost`, which a re-roll needs."""

    recipient: Id
    gives: List[dict[SheetPath, Any]]
    lowers: dict[SheetPath, Count] = {}
    mishap: Label
    mishap_flag: SheetPath
    mishap_after: Literal["dice", "botch", "failure"] = "dice"
    mishap_raises: dict[SheetPath, Count] = {}
    # What it costs by its successes, and the counter that pays unless a fight takes the price.
    prices: List[tuple[Count, Label]] = []
    paid_from: SheetPath = ""


class FightMove(BaseModel):
    """How the fight's state knows a roll."""

    move: Line
    id: Id


class ClockTry(BaseModel):
    """How a clock knows a roll."""

    clock: Id
    id: Id


class NextTest(BaseModel):
    """What a success lets the character roll next, and the label of its button."""

    what: Line
    chosen: Picks
    button: Label


class Roll(Attempt, Thrown):
    kind = "roll"
    is_subject_optional = True
    touches = (LOG, ROLL)
    is_overt = True

    roller: Line
    # The name of the absent player whose character the GM rolled for.
    stands_in_for: Line = ""
    dice: dict[Line, Annotated[Any, import_limit(_describes_dice)]]
    lines: Lines
    is_typed: Bool
    # Results by the highest total that gives each, for a roll that is read from a table.
    table: List[tuple[Number, Label]] = []
    spent: Label = ""
    mishap: Label = ""

    is_opposed: Bool
    opponent: Line = ""
    opposes_botch: Bool = False
    wins_ties: Bool = False
    # 1 if this roll wins a tie, and −1 if the one that it opposes does.
    tie_break: Number = 0
    # The keys or names of the tests that suit an opponent.
    opposed_by: List[Line] = []

    # The path of the counter that pays for a re-roll, what a re-roll adds, and whose counter it is if another's.
    reroll_costs: Line
    reroll_lines: Lines = []
    payer: LooseId = ""
    is_reroll: Bool = False
    # The name of what makes the next re-roll free.
    free_reroll: Label = ""

    # The ids of events: the request that it answers, the rolls that helped, and the secret roll that it repeats.
    request: LooseId
    helpers: List[Id] = []
    reveals: LooseId = ""
    # The kind of move that the secret roll was, which words the outcome.
    revealed_move: Line = ""
    heals: Heals | None = None
    sequel: Sequel | None = None
    fight: FightMove | None = None
    clock: ClockTry | None = None
    follow_up: NextTest | None = None

    @property
    def who(self) -> str:
        return self.character or self.roller

    def outcome(self, system: System, *, is_gm: bool = True) -> Outcome | None:
        """For a reader who is no GM, its text tells no more of a hidden target than it must."""
        if self.table:
            return Outcome(next((text for most, text in self.table if self.best <= most), self.table[-1][1]), None)
        if self.target is None or system.dice is None:
            return None
        margin, may_tie = self.best - self.target, self.is_opposed
        if self.opposes_botch:
            margin, may_tie = max(margin, 0), False
        elif not margin and self.tie_break:
            margin, may_tie = min(self.tie_break, 0), False
        outcome = system.dice.outcome(margin, is_botch=self.is_botch, is_opposed=may_tie)
        is_hidden = self.hides_target and not is_gm
        return outcome._replace(text=outcome.vague_text) if is_hidden and outcome.vague_text else outcome

    def successes(self, system: System) -> int:
        outcome = self.outcome(system)
        return outcome.successes if outcome else 0

    def next_test(self, system: System) -> NextTest | None:
        outcome = self.outcome(system) if self.follow_up else None
        return self.follow_up if outcome and outcome.is_success else None

    def describe(self, system: System) -> Message:
        outcome = self.outcome(system, is_gm=False)
        result: list[Sayable] = [self.best, *([outcome.text] if outcome else [])]
        return Message("%(roll)s: rolled %(result)s", roll=self.title(is_gm=False), result=result)

    def folded_as(self, system: System) -> Sayable:
        move = system.combat.move_kinds.get(self.fight.move) if self.fight else None
        return move.roll_title if move and move.is_bookkeeping else ""

    def imported(self, context: ImportContext, subject: str) -> Self:
        """Tries a re-roll, with only so many faces to be had, since a die with one side would ace for ever."""
        if self.reroll_costs:
            chance, faces_left = random.Random(0), iter(range(_MOST_FACES, 0, -1))
            mechanic: Any = Sums() if "sum" in self.dice else context.system.dice
            try:
                mechanic.throw(self.dice, lambda sides: next(faces_left) and chance.randint(1, sides))
            except Exception:  # The keys of dice are the game's own, so nothing else can say what is wrong with them.
                raise not_allowed(self.dice, "dice") from None
        return self

    def for_players(self, system: System) -> Self:
        """Keeps what the card shows. The rest serves a re-roll or the fight, and tells of the roller's sheet."""
        shown = self.model_dump(include=_ON_THE_CARD) | {"dice": {}, "reroll_costs": ""}
        if self.hides_target:
            if outcome := self.outcome(system, is_gm=False):
                # The outcome is kept as a table of one row, which needs no target.
                shown |= {"table": [(self.best, outcome.text)], "tie_break": 0, "chance": ""}
                shown["opposes_botch"] = bool(self.opponent) and self.opposes_botch
            shown["target"] = None
        return self.model_validate(shown)


_ON_THE_CARD = {
    *("label", "character", "roller", "declared", "thrown", "lines", "total", "best", "is_botch", "table", "spent"),
    *("target", "hides_target", "chance", "is_opposed", "opponent", "opposes_botch", "tie_break"),
    *("mishap", "is_typed", "is_reroll", "stands_in_for", "reveals", "request"),
}


class RollPaid(SheetEdited):
    """The price of a roll was taken from a sheet. Like the roll, that cannot be undone."""

    kind = "payment"
    undone_by = ""
    is_play = True


class Chat(Written):
    kind = "chat"
    about = "character"
    is_subject_optional = True
    touches = (LOG,)
    is_play = True
    is_overt = True

    # The names of the character who speaks, and of the member who is whispered to.
    character: Line
    to: Line
    # What its author has done to it since.
    fate: Literal["", "corrected", "withdrawn"] = ""

    def describe(self, system: System) -> Message:
        if self.fate == "withdrawn":
            return Message("withdrew a line")
        said = Message("wrote: “%(text)s”", text=excerpt(self.text, 300))
        return Message("%(line)s (corrected)", line=said) if self.fate else said


class ChatAmended(Payload):
    """A line was corrected or withdrawn. It holds neither text, and keeps the act from being made twice."""

    kind = "chat_amended"
    about = "character"
    is_subject_optional = True
    touches = (LOG,)
    is_play = True
    is_news = False
    line = Message("changed a chat line")
