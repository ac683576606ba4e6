"""What the apps need from a game. A game is one `System` and a folder `templates/systems/<key>/`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple

from rules.core.character_file import CharacterFile, HouseRules, Item
from rules.core.dice import Faces, ThrownDie
from rules.core.evaluation import Evaluation
from rules.core.messages import Message, Sayable
from rules.core.paths import Document, PathRule, row_title, stepped_number
from rules.core.presenter import Context, Presenter
from rules.core.schema import Model
from rules.core.wording import Wording
from rules.features.catalogue import Catalogue
from rules.features.clocks import Clocks
from rules.features.combat import Combat
from rules.features.combat.turn_list import TurnList
from rules.features.favourites import QuickRoll
from rules.features.forecast import Forecast
from rules.features.glance import Glance
from rules.features.homebrew import Homebrew
from rules.features.item_columns import ItemColumn
from rules.features.looks import Emblems
from rules.features.magic import Magic
from rules.features.other_tools import OtherTools
from rules.features.own_types import OwnEvaluation, OwnFile, OwnItem, OwnRules, Panel
from rules.features.ready_shared import ReadyShared
from rules.features.rewards import Rewards
from rules.features.rolls import DiceRules
from rules.features.starts import Start
from rules.features.stat_blocks import StatBlocks

AnyFile = CharacterFile[Any, Any, Any]
# Gives the character's file, with another sheet if it is passed one. It reads the database, so call it only if needed.
LoadFile = Callable[..., OwnFile]
Span = Literal["scene", "session"]


class Generator(NamedTuple):
    """Characters that the game makes up in one tap."""

    # Makes one of a kind, from a file that holds only house rules and creation rolls.
    make: Callable[[OwnFile, Random, Wording, str], OwnFile]
    # The names of the kinds that these house rules have, by key.
    kinds: Callable[[OwnRules], Mapping[str, Sayable]] = lambda house_rules: {}


class CreationRoll(NamedTuple):
    """A roll that the server makes once for a new character, and writes at a server-only path."""

    die: Callable[[Faces], ThrownDie]
    read_typed: Callable[[str], ThrownDie]
    # Other server-only paths to fill in at the same moment, and the paths to copy them from.
    records: Mapping[str, str]


class Refill(NamedTuple):
    """Counters of a sheet that are full again when a game session starts, or when the GM presses a button."""

    paths: Sequence[str]
    button: Message
    log_line: Message
    # The name of the GM's own pool of them, which has one for each player. `Glance.pooled` says what it pays for.
    gm_pool: Message | None = None


class Converted(NamedTuple):
    """A character's file in a campaign's edition, and a line for all that did not carry over as it was."""

    file: OwnFile
    lines: Sequence[Sayable] = ()


class SheetRules(NamedTuple):
    """What a sheet holds, how it starts, and what an edit does to it."""

    schema: type[Model]
    # An edit to any other path is refused.
    paths: Mapping[str, PathRule]
    # Makes a legal hero. Its kinds are the ready heroes, and the kind "" is a random one.
    heroes: Generator
    blank: Callable[[OwnRules], Document] = lambda house_rules: {}
    creation_rolls: Mapping[str, CreationRoll] = {}
    refill: Refill | None = None
    # What the end of a scene or of a game session changes, by path. None removes a row.
    expiring: Callable[[Document, Span], Mapping[str, Any]] = lambda sheet, span: {}
    # The label of the button that starts a sheet shared by a crew. Without it the game has no such sheets.
    new_shared: Callable[[OwnRules], Message] | None = None
    # The value after a tap on a stepper.
    stepped: Callable[[LoadFile, str, Any, int], Any] = lambda load, path, value, step: stepped_number(value, step)
    # How far a counter moves when so much of it is healed.
    healing_step: Callable[[LoadFile, str, int], int] = lambda load, path, count: -count
    # The paths and values that carry out one edit, in order. It may refuse the edit with BadValue.
    changes_for_edit: Callable[[LoadFile, str, Any], Sequence[tuple[str, Any]]] = lambda load, path, new: [(path, new)]
    # The edited sheet, with the values that depend on the edit brought up to date. The history does not list those.
    after_edit: Callable[[LoadFile, Document, Document], Document] = lambda load, before, after: after
    # The sheet once an item's first name has become the second, for a sheet that refers to items.
    after_item_renamed: Callable[[Document, str, str], Document] = lambda sheet, old, new: sheet
    # The file as one of the edition of these house rules.
    converted: Callable[[OwnFile, OwnRules, Wording], Converted] = lambda file, house_rules, words: Converted(file)
    # The key of the book that these stored house rules follow, and `paths` in that book's words, for the history.
    book_key: Callable[[Document], str] = lambda house_rules: ""
    paths_in_book: Callable[[str], Mapping[str, PathRule]] | None = None
    # The title that the history stores for the row that a path leads into.
    row_title: Callable[[LoadFile, Document, str], str] = lambda load, sheet, path: row_title(sheet, path)


class HouseRuleOptions(NamedTuple):
    """What a GM can change about the game."""

    schema: type[HouseRules]
    paths: Mapping[str, PathRule]
    # Those that the GM can set differently for one player, or for one character.
    per_player: Sequence[str] = ()
    per_character: Sequence[str] = ()
    # Those that say how a character starts. An approved character keeps the value that they started with.
    starting: Sequence[str] = ()
    # The edited house rules, with those that depend on the edit brought up to date.
    after_edit: Callable[[Document, Document], Document] = lambda before, after: after
    # Raises BadValue for a new value at this path that the schema allows only because stored house rules may hold it.
    check: Callable[[OwnRules, str], None] = lambda house_rules, path: None


class Insisting(NamedTuple):
    """The game's words for taking an item that the GM struck out, who then writes a consequence beside it."""

    # What the consequence is called, and an example for its empty field. The item's paths must let the GM edit it.
    name: Message
    example: Message
    # Asked of the player before they insist.
    question: Message
    # In the GM's list of things to do, until the consequence is written.
    gm_task: Message
    # Refuses a player's change to such an item.
    locked: Message
    # Given an item's name, says that an import drops its consequence.
    left_out: Callable[[str], Message]


class ItemRules(NamedTuple):
    """What a game adds to an item's name, quantity and price."""

    schema: type[Item] = Item
    paths: Mapping[str, PathRule] = {}
    # The fields that an item typed in by hand starts with.
    new_fields: Mapping[str, Any] = {}
    # The fields that change as an item is bought in the shop, and as one leaves an NPC.
    when_bought: Callable[[OwnItem], Mapping[str, Any]] = lambda item: {}
    when_looted: Callable[[OwnItem], Mapping[str, Any]] = lambda item: {}
    insisting: Insisting | None = None
    # More columns for a spreadsheet of items. They are written in the first of the languages, and read in any.
    columns: Callable[[OwnFile, Sequence[Wording]], Sequence[ItemColumn]] = lambda file, languages: ()


class Pages(NamedTuple):
    """The data for the game's templates. Each function returns all that its template shows."""

    # For each `sections/<name>.html`.
    sections: Callable[[OwnFile, OwnEvaluation, Presenter], dict[str, Context]]
    # For `house_rules.html`.
    house_rules: Callable[[OwnRules, Presenter], Context]
    # For `print.html`.
    printout: Callable[[OwnFile, OwnEvaluation, Presenter], Context]
    # What opens for a path of the sheet.
    panel: Callable[[OwnFile, str, Presenter], Panel | None] = lambda file, path, page: None
    # Added to an item's row: a `summary`, and an `equipped` field.
    item_line: Callable[[OwnEvaluation, OwnItem, Presenter], Context] = lambda evaluation, item, page: {}
    # For `item.html`, which is left out of an item's panel if this is empty.
    item_form: Callable[[OwnFile, OwnItem, Presenter], Context] = lambda file, item, page: {}
    glance: Callable[[Document, OwnEvaluation], Glance] = lambda sheet, evaluation: Glance()
    # What a hero, the second, brings to a shared sheet's crew.
    crew_note: Callable[[OwnEvaluation, OwnEvaluation], Sayable] = lambda shared, hero: ""
    # The rolls that can be favourites, the likeliest first.
    quick_rolls: Callable[[OwnFile, OwnEvaluation], Sequence[QuickRoll]] = lambda file, evaluation: ()
    # The labelled lines of an NPC's printed card.
    npc_card: Callable[[OwnFile, OwnEvaluation], Sequence[tuple[Sayable, Sayable]]] = lambda file, evaluation: ()
    # The sheet for a forum post: lines of plain text, by heading. The apps add the name and the equipment.
    outline: Callable[[OwnFile, OwnEvaluation, Presenter], dict[Any, list[str]]] = lambda file, evaluation, page: {}


@dataclass(frozen=True, eq=False, kw_only=True)
class System:
    key: str
    name: str
    starts: Sequence[Start]
    # What a campaign with these stored house rules plays, if that says more than the name.
    title: Callable[[Document], Sayable] = lambda house_rules: ""
    palette: str = "paper"
    # Whether a campaign with these stored house rules has a city drawn on its stage and behind its giants.
    has_skyline: Callable[[Document], bool] = lambda house_rules: False
    file_schema: type[AnyFile]
    evaluate: Callable[[OwnFile], Evaluation]
    sheet: SheetRules
    house_rules: HouseRuleOptions
    pages: Pages

    items: ItemRules = field(default_factory=ItemRules)
    homebrew: Homebrew = field(default_factory=Homebrew)
    combat: Combat[Any] = field(default_factory=TurnList)
    clocks: Clocks = field(default_factory=Clocks)
    # Without it, a sheet has no buttons to roll, and the chat line rolls plain dice only.
    dice: DiceRules | None = None
    # Without them, a character who has no portrait is shown by initials.
    emblems: Emblems | None = None
    magic: Magic | None = None
    catalogue: Catalogue | None = None
    quick_npcs: Generator | None = None
    # NPCs that are always the same. Each kind's name is the part that it plays.
    ready_npcs: Generator | None = None
    ready_shared: ReadyShared | None = None
    stat_blocks: StatBlocks | None = None
    other_tools: OtherTools | None = None
    forecast: Forecast | None = None
    # Without it, the end of a game session hands out only money.
    rewards: Rewards | None = None
