"""What a game says about rolls in play. A roll's dice are plain data, so an event can store them."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from rules.dice import Faces
from rules.evaluation import Line
from rules.messages import Message, Sayable
from rules.paths import Document

# What was picked for each of a test's choices. A choice that is missing takes its default.
Chosen = Mapping[str, Sequence[str]]


class ThrownDie(NamedTuple):
    faces: tuple[int, ...]
    result: int
    is_kept: bool = True


class Throw(NamedTuple):
    dice: list[ThrownDie]
    result: int
    # It fails whatever is added to it.
    is_botch: bool = False


class Choice(NamedTuple):
    name: str
    label: Message
    options: Mapping[str, Sayable]
    picked: Collection[str]
    is_many: bool = True


class Test(NamedTuple):
    label: Sayable
    dice: Document
    lines: tuple[Line, ...] = ()
    # None for a roll that is only a number, such as damage.
    target: int | None = None
    usual_targets: Mapping[int, Sayable] = {}
    choices: Sequence[Choice] = ()
    # The GM alone makes it, and secretly unless they say otherwise.
    is_for_gm: bool = False
    # The path of the sheet's counter that pays for rolling it again, if anything does.
    reroll_costs: str = ""


class Outcome(NamedTuple):
    text: Message
    # None is a tie.
    is_success: bool | None


class Mechanic(Protocol):
    """One way of throwing dice."""

    def throw(self, dice: Document, source: Faces) -> Throw: ...

    def names(self, dice: Document) -> list[Sayable]:
        """One for each die, in the order in which they are thrown."""

    def read_typed(self, dice: Document, texts: Sequence[str]) -> Throw:
        """From one text for each die: its faces, or only its total."""


class DiceRules(Mechanic, Protocol):
    # Typed alone in the chat line, this rolls the game's own die.
    own_die: tuple[str, Document] | None = None
    reroll_label: Message | None = None

    def tests(self, file: Any, evaluation: Any, /) -> dict[str, Sayable]:
        """All that a character can roll, by the key that `test` takes."""

    def common_tests(self, house_rules: Any, /) -> dict[str, Sayable]:
        """Those that every character can roll, for the GM to ask for."""

    def test(self, file: Any, evaluation: Any, what: str, chosen: Chosen, /) -> Test | None: ...

    def chance(self, dice: Document, bonus: int, target: int) -> Fraction: ...

    def outcome(self, margin: int, *, is_botch: bool, is_opposed: bool) -> Outcome: ...


def choose(
    chosen: Chosen, name: str, label: Message, options: Mapping[str, Sayable], default: Collection[str] = ()
) -> Choice:
    return Choice(name, label, options, [key for key in options if key in chosen.get(name, default)])


def choose_one(chosen: Chosen, name: str, label: Message, options: Mapping[str, Sayable]) -> Choice:
    """The first option is the default."""
    picked = choose(chosen, name, label, options).picked
    return Choice(name, label, options, list(picked or options)[:1], is_many=False)
