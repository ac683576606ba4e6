"""What the apps need from a game. A game is one `System` and a folder `templates/systems/<key>/`."""

import random
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from rules.character_file import CharacterFile, HouseRules, Item
from rules.dice import Faces, Roll
from rules.evaluation import Evaluation
from rules.messages import Message
from rules.paths import Document, PathRule
from rules.presenter import Context, Presenter
from rules.schema import Model

# Each game narrows this to its own file, and is only ever handed files that its own schema made.
AnyFile = CharacterFile[Any, Any]


class CreationRoll(NamedTuple):
    """A roll that the server makes once for a new character, and writes at a server-only path."""

    die: Callable[[Faces], Roll]
    read_typed: Callable[[str], Roll]
    # Other server-only paths to fill in at the same moment, and the paths to copy them from.
    records: Mapping[str, str]


class System(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> Message: ...

    @property
    def file_schema(self) -> type[AnyFile]: ...

    @property
    def sheet_schema(self) -> type[Model]: ...

    @property
    def house_rules_schema(self) -> type[HouseRules]: ...

    @property
    def sheet_paths(self) -> Mapping[str, PathRule]:
        """Classes every path of the sheet. An edit to any other path is refused."""

    @property
    def house_rule_paths(self) -> Mapping[str, PathRule]: ...

    @property
    def player_house_rules(self) -> tuple[str, ...]:
        """The house rules that the GM can set apart for one player."""

    @property
    def character_house_rules(self) -> tuple[str, ...]:
        """The house rules that the GM can set apart for one character."""

    @property
    def creation_rolls(self) -> Mapping[str, CreationRoll]: ...

    @property
    def has_bad_karma(self) -> bool:
        """Whether a player may insist on an item that the GM struck out."""

    def needs_ruling(self, item: Item) -> bool:
        """Whether a player's new item waits for the GM."""

    def evaluate(self, file: Any) -> Evaluation: ...

    def blank_sheet(self, house_rules: Any) -> Document: ...

    def random_character(self, file: Any, chance: random.Random, language: str) -> AnyFile:
        """A legal character for a file that holds only house rules and creation rolls."""

    def sections(self, file: Any, evaluation: Evaluation, page: Presenter) -> dict[str, Context]:
        """For each of the game's `sections/<name>.html`, all that it shows."""

    def panel(self, file: Any, path: str, page: Presenter) -> tuple[str, Context] | None:
        """The name and content of the `panels/<name>.html` that opens for a path, if one does."""

    def house_rules_form(self, house_rules: Any, page: Presenter) -> Context:
        """All that `house_rules.html` shows."""

    def printout(self, file: Any, evaluation: Evaluation, page: Presenter) -> Context:
        """All that `print.html` shows of the sheet."""
