"""What the apps show of one fighter, in any game."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.core.evaluation import Line
from rules.core.messages import Sayable
from rules.core.paths import Document
from rules.core.wording import Wording


class Chip(NamedTuple):
    text: Sayable
    tone: Literal["calm", "good", "warning", "bad"]
    icon: str = ""
    time_left: Sayable = ""
    # What it does, for those who ask.
    hint: Sayable = ""

    def worded(self, words: Wording) -> dict[str, str]:
        """For `parts/chip.html`."""
        return {field: words.say(value) for field, value in self._asdict().items()}


class Waiting(NamedTuple):
    """Something that must be answered. The offers that answer it are `about` its id."""

    id: str
    text: Sayable
    detail: Sayable = ""
    is_harm: bool = True


class Joint(NamedTuple):
    """A move that its leader has proposed, and that others join."""

    title: Sayable
    bonus: int
    text: Sayable
    # The ids of those who have joined, and how many more could.
    helpers: Sequence[str] = ()
    open_places: int = 0


class Status(NamedTuple):
    """What a fighter's row shows."""

    is_out: bool = False
    notes: Sequence[Sayable] = ()
    chips: Sequence[Chip] = ()
    waiting: Sequence[Waiting] = ()
    # The ids of the fighters aboard this one, and of the one that it is aboard. A passenger has no turn of its own.
    aboard: Sequence[str] = ()
    carrier: str = ""
    joint: Joint | None = None
    # Whether it is a shared sheet whose controls none of the viewer's heroes can take.
    is_out_of_reach: bool = False


class Summary(NamedTuple):
    """What other pages show of a fighter. It needs no evaluated sheet."""

    group_size: int = 1
    # What the fight adds to all of its rolls, also to those made from its sheet.
    roll_lines: tuple[Line, ...] = ()
    # Rows, by their paths, that count on its sheet without being stored there, since groups share that.
    sheet_rows: Mapping[str, Document] = {}
    # The card that it acts on, in a game that deals them.
    card: int | None = None
    has_waiting_hit: bool = False
    # Whether it has been made to roll, as to resist something.
    has_waiting_roll: bool = False
    # The ids of its rolls that an offer may still be `about`.
    unfinished_rolls: Collection[str] = ()
    # Whether it has a roll of which only the sheets can tell if it may still be made again.
    has_open_roll: bool = False
