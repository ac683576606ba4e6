"""A shared sheet that comes ready to fight, and is matched to its foes."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from rules.core.messages import Message
from rules.core.wording import Wording
from rules.features.own_types import OwnEvaluation, OwnFile, OwnRules


class ReadyWords(NamedTuple):
    # The labels of the buttons that make it, and that bring it into a fight.
    build: Message
    call: Message


class Foe(NamedTuple):
    evaluation: OwnEvaluation
    # Whether the players may know its defences as it stands, and all the rest of its sheet.
    has_open_defences: bool = False
    has_open_sheet: bool = False


class ReadyShared(NamedTuple):
    # None if these house rules have no such sheet.
    words: Callable[[OwnRules], ReadyWords | None]
    # Makes one from a file that holds only house rules.
    make: Callable[[OwnFile, Random, Wording], OwnFile]
    # Whether a shared sheet is one of this kind, and not a base or a car.
    fits: Callable[[OwnEvaluation], bool]
    # The values, by their paths in its sheet, that make it a fair match for these foes. The crew can read them.
    matched: Callable[[OwnEvaluation, Sequence[Foe]], Mapping[str, Any]]
