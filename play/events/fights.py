"""The events of a fight. The game words them, and they are about a character only if that is an NPC."""

from typing import Annotated, Any, Self

from pydantic import BaseModel

from campaigns.events.fields import Bool, Count, Label, Line, List, LooseId, Number, Text, on_import
from campaigns.events.payload import Payload
from campaigns.importing import ImportContext, read_as
from campaigns.live.topics import FIGHT, LOG
from play.events.rolls import Lines, Thrown
from rules.core.messages import Message, Sayable
from rules.core.paths import Banner
from rules.features.combat.results import Weight
from rules.system import System


class FightEvent(Payload):
    about = "character"
    is_subject_optional = True
    touches = (LOG, FIGHT)
    is_overt = True


class FightNews(FightEvent):
    kind = "fight"

    text: Label
    weight: Weight = "story"
    # The character that it tells of, for its face. A hero is not the event's subject.
    character: LooseId = ""
    # That character's name, if this put them out of the fight.
    fallen: Line = ""
    # The name that the character bore, if this is a banner.
    named: Line = ""

    def describe(self, system: System) -> Any:
        return self.text

    def folded_as(self, system: System) -> Sayable:
        return Message("the fight") if self.weight == "detail" else ""

    def banner(self, system: System) -> Banner | None:
        return Banner(self.text) if self.weight == "banner" else None


class RoundStarted(FightEvent):
    kind = "round"

    number: Count

    def describe(self, system: System) -> Message:
        return Message("round %(number)s", number=self.number)


class FightChanged(Payload):
    """Left by an act with no line in the log. It keeps the act from being made twice, and updates the open pages."""

    kind = "fight_step"
    touches = (FIGHT,)
    is_news = False
    line = Message("changes the fight")


class Fought(BaseModel):
    character: LooseId
    name: Line
    is_npc: Bool
    is_out: Bool


class FightWitnessed(Payload):
    """What anyone could see of a fight as it ended, or of a fighter as they left it. Only a recap's draft reads it."""

    kind = "fight_witnessed"
    touches = (FIGHT,)
    is_news = False
    line = Message("changes the fight")

    name: Line
    fighters: List[Fought]
    is_over: Bool


def _undo_of_the_game(undo: object, context: ImportContext) -> object:
    return None if undo is None else read_as(context.system.combat.undo_schema, undo, context).model_dump(mode="json")


class UndoableNews(FightNews):
    """News that can be taken back, such as what a hit did."""

    kind = "harm"
    undone_by = "play.fights.moves.undo_harm"

    # What the game needs to take it back.
    undo: Annotated[Any, on_import(_undo_of_the_game)]
    # The fight in which it can be. The first release did not note that.
    fight: LooseId = ""

    def is_of(self, fight_id: str) -> bool:
        return self.fight in ("", fight_id)

    def for_players(self, system: System) -> Self:
        return self.model_copy(update={"undo": None})


class AttackRoll(Thrown):
    target: Number | None
    hides_target: Bool


class BlowRow(BaseModel):
    name: Text
    text: Label
    is_felt: Bool
    roll: AttackRoll | None = None
    damage_roll: Thrown | None = None
    damage: Number | None = None
    resistance: Number | None = None
    # Whether the resistance is for the GMs alone.
    hides_target: Bool

    def for_players(self) -> Self:
        roll = self.roll.model_copy(update={"target": None}) if self.roll and self.roll.hides_target else self.roll
        return self.model_copy(update={"roll": roll, "resistance": None if self.hides_target else self.resistance})


class BlowsStruck(FightEvent):
    """What a damage roll did to each target or, with a title, the rolls of a whole group."""

    kind = "blows"

    # The name of that group.
    who: Line
    title: Label
    lines: Lines
    rows: List[BlowRow]

    def describe(self, system: System) -> Sayable:
        return [Message("%(name)s: %(state)s", name=row.name, state=row.text) for row in self.rows]

    def for_players(self, system: System) -> Self:
        return self.model_copy(update={"rows": [row.for_players() for row in self.rows]})
