"""Has the game resolve a command, then stores the next state, changes the sheets and writes the log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import BaseModel

from campaigns.acts import Act
from campaigns.live import topics
from campaigns.refusals import Conflict
from characters.access import access_for_member
from characters.operations.editors import SheetEditor
from characters.operations.equipment import EquipmentEditor
from characters.operations.gm_pool import change_pool
from play.clocks.rounds import follow_fight
from play.events.fights import AttackRoll, BlowRow, BlowsStruck, FightChanged, FightNews, RoundStarted, UndoableNews
from play.events.rolls import FightMove, Thrown, totals_of
from play.fights.access import CombatantAccess, FightAccess
from play.rolls.plans import GM_ALONE, PUBLIC, Plan
from play.rolls.recording import record_throw
from rules.core.dice import random_faces
from rules.core.messages import Sayable
from rules.features.combat.moves import Command, End, IllegalMove, Join, Leave, Move, Roll
from rules.features.combat.results import (
    Blow,
    Blows,
    Dice,
    Happening,
    ItemChange,
    NewRound,
    News,
    PoolChange,
    Rolled,
    SheetChange,
    Weight,
)


@contextmanager
def refusing_illegal_moves() -> Iterator[None]:
    try:
        yield
    except IllegalMove as illegal:
        raise Conflict(illegal.message) from None


def plan_of(roll: Roll) -> Plan:
    return Plan(roll.test, roll.target, audience=GM_ALONE if roll.is_secret else PUBLIC, hides_target=roll.hides_target)


def run_command(act: Act, fight: FightAccess, command: Command) -> None:
    """`fight` is out of date afterwards."""
    with refusing_illegal_moves():
        result = fight.combat.resolve(fight.full, command, Dice(random_faces))
    fight.row.save_changes(state=result.fight.state.model_dump(mode="json"))
    act.touched.add(topics.EVERYTHING if isinstance(command, Join | Leave | End) else topics.FIGHT)
    for happening, starts_group in zip(result.happenings, _undo_group_starts(result.happenings), strict=True):
        if starts_group:
            act.start_undo_group()
        _record(act, fight, happening, is_typed=isinstance(command, Move) and command.real_dice is not None)
    if not act.events:
        note_change(act)


def _undo_group_starts(happenings: Sequence[Happening]) -> list[bool]:
    """Whether each starts an undo group: what can be undone is kept from what cannot. A change joins what follows."""
    starts, was_undoable, first = [False] * len(happenings), None, 0
    for place, each in enumerate(happenings):
        if not isinstance(each, SheetChange | ItemChange | PoolChange):
            is_undoable = isinstance(each, News) and each.undo is not None
            starts[first] = was_undoable not in (None, is_undoable)
            was_undoable, first = is_undoable, place + 1
    return starts


def record_news(
    act: Act, text: Sayable, *, is_secret: bool, about: CombatantAccess | None = None, weight: Weight = "story"
) -> None:
    news = FightNews(text=text, weight=weight, character=about.character.id if about else "")
    news.named = about.name if about and weight == "banner" else ""
    act.record(news, subject=_subject(about), only_for=[] if is_secret else None)


def note_change(act: Act) -> None:
    """Records an act that has no line in the log."""
    act.record(FightChanged(), only_for=[])


def _subject(about: CombatantAccess | None) -> str:
    """An NPC's lines are withdrawn with it. A hero's are for the whole table, even where sheets are private."""
    return about.character.id if about and about.character.is_npc else ""


def _record(act: Act, fight: FightAccess, happening: Happening, *, is_typed: bool) -> None:
    match happening:
        case Rolled(kind, roll_id, roll, throw):
            own, move = fight.combatant(roll.fighter), FightMove(move=kind, id=roll_id)
            access = access_for_member(act.member, roll.crew_member) if roll.crew_member else own.access
            alias = own.name if access.character.is_npc else ""
            record_throw(act, access, plan_of(roll), throw, is_typed=is_typed, fight=move, alias=alias)
        case Blows():
            _record_blows(act, fight, happening)
        case SheetChange(fighter, path, value, is_told):
            SheetEditor(act, fight.combatant(fighter).access, is_quiet=is_told).put(path, value)
        case PoolChange(difference):
            change_pool(act, difference)
        case ItemChange(fighter, path, value):
            EquipmentEditor(act, fight.combatant(fighter).access).put(path, value)
        case News(fighter, text, is_secret, None, weight):
            record_news(act, text, is_secret=is_secret, about=fight.combatant(fighter), weight=weight)
        case News(fighter, text, is_secret, BaseModel() as undo, weight, is_fall):
            about, record = fight.combatant(fighter), undo.model_dump(mode="json")
            news = UndoableNews(text=text, weight=weight, character=about.character.id, undo=record, fight=fight.row.id)
            news.fallen = about.character.name if is_fall else ""
            news.named = about.name if weight == "banner" else ""
            act.record(news, subject=_subject(about), only_for=[] if is_secret else None)
        case NewRound(number):
            act.record(RoundStarted(number=number))
            follow_fight(act, number)


def _record_blows(act: Act, fight: FightAccess, blows: Blows) -> None:
    """Each card is a line of its own, and what follows it can be undone though the dice cannot."""
    roll = blows.group_roll
    group = fight.combatant(roll.fighter) if roll else None
    struck = BlowsStruck(
        who=group.name if group else "",
        title=roll.test.label if roll else "",
        lines=[(line.label, line.amount) for line in roll.test.lines] if roll else [],
        rows=[_row(each) for each in blows.rows],
    )
    act.start_undo_group()
    act.record(struck, subject=_subject(group), only_for=[] if blows.is_secret else None)
    act.start_undo_group()


def _row(blow: Blow) -> BlowRow:
    row = BlowRow(name=blow.name, text=blow.text, is_felt=blow.is_felt, hides_target=blow.hides_resistance)
    if hit := blow.roll:
        row.roll = AttackRoll(**totals_of(hit.throw, hit.bonus), target=hit.target, hides_target=hit.hides_target)
    if damage := blow.damage_roll:
        row.damage_roll = Thrown(**totals_of(damage.throw, damage.bonus))
    if blow.damage is not None:
        row.damage, row.resistance = blow.damage, blow.resistance
    return row
