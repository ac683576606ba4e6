"""The cards of a roll, a chat line, a great moment and a fight's blows, with only what their reader may see."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from campaigns.models import Audience, Event
from play.events.fights import BlowRow, BlowsStruck
from play.events.rolls import Chat, Roll, Thrown
from rules.core.messages import Message, Sayable, Signed
from rules.core.presenter import Context
from rules.core.wording import Wording
from rules.features.rolls import Outcome
from rules.system import System

_HIDDEN = Message("hidden target")


def roll_card(event: Event, system: System, words: Wording, *, is_gm: bool) -> Context:
    roll, say = event.payload_as(Roll), words.say
    outcome, is_secret = roll.outcome(system, is_gm=is_gm), event.audience != Audience.EVERYONE
    marks: list[tuple[object, Sayable]] = [
        (roll.is_typed, Message("real dice")),
        (roll.stands_in_for, Message("rolled by the GM for: %(name)s", name=roll.stands_in_for)),
        (roll.spent, Message("spent: %(cost)s", cost=roll.spent)),
        (roll.mishap, roll.mishap),
        (roll.is_opposed and not roll.opponent, Message("opposed")),
        (roll.opponent, Message("opponent: %(name)s", name=roll.opponent)),
        (roll.opponent and roll.opposes_botch, Message("the opponent failed critically")),
        (roll.is_reroll, Message("rolled again")),
        (roll.best != roll.total, Message("came to %(total)s, so the earlier total stands", total=roll.total)),
        (roll.reveals, Message("revealed by the GM")),
        (roll.hides_target, _HIDDEN),
        (is_secret and event.recipients, Message("for the GM and one player")),
        (is_secret and not event.recipients, Message("for the GM alone")),
    ]
    return {
        "template": "play/roll_card.html",
        "id": event.public_id,
        "campaign": event.campaign_id,
        "who": roll.who,
        "roller": roll.roller if roll.character else "",
        "title": say(roll.title(is_gm=is_gm)),
        "declared": roll.declared,
        "dice": [
            {
                "faces": [str(face) for face in faces],
                "is_kept": is_kept,
                "result": say(result) if [result] != faces else "",
            }
            for faces, result, is_kept in roll.thrown
        ],
        "lines": worded_lines(roll.lines, words),
        "total": say(roll.best),
        "outcome": say(outcome.text) if outcome else "",
        "tone": {True: "good", False: "error", None: ""}[outcome and outcome.is_success],
        "chance": roll.shown_chance(is_gm=is_gm),
        "marks": [say(mark) for applies, mark in marks if applies],
        # Nearly every blow in a fight has a hidden target, so the story leaves that to the small print.
        "asides": [say(mark) for applies, mark in marks if applies and mark is not _HIDDEN],
        "aim": _aim(roll.label, words),
        "headline": say(_headline(roll, outcome, system)),
        "time": event.created_at.isoformat(timespec="seconds"),
        "is_secret": is_secret,
        "may_reveal": is_secret and is_gm,
    }


def _aim(label: Sayable, words: Wording) -> Context:
    """The two halves of a label that says what was aimed at whom, which the story tells apart."""
    parts = label.params if isinstance(label, Message) else {}
    return {name: words.say(each) for name, each in parts.items()} if parts.keys() == {"what", "whom"} else {}


def _headline(roll: Roll, outcome: Outcome | None, system: System) -> Sayable:
    """A move's own word for its outcome, if it has one."""
    move = system.combat.move_kinds.get(roll.fight.move if roll.fight else roll.revealed_move)
    if outcome and outcome.is_success is not None and not roll.is_botch and move and move.headlines:
        return move.headlines[min(outcome.successes, len(move.headlines) - 1)]
    if roll.is_botch and not outcome and system.dice:
        # It has failed, though it had no target yet.
        return system.dice.outcome(0, is_botch=True, is_opposed=False).text
    return outcome.text if outcome else ""


def worded_lines(lines: Iterable[tuple[Sayable, int]], words: Wording) -> list[str]:
    return [f"{words.say(Signed(amount))} {words.say(label)}" for label, amount in lines]


def chat_card(event: Event, chat: Chat, *, may_amend: bool) -> Context:
    return {
        "template": "play/chat_card.html",
        "character": chat.character,
        # The log adds the `html` of a line that has Markdown.
        "text": "" if chat.source else chat.text,
        "fate": chat.fate,
        "may_amend": may_amend,
        "is_whisper": event.audience != Audience.EVERYONE,
        "to": chat.to,
    }


def banner_card(event: Event, system: System, words: Wording) -> Context:
    """Empty unless the event is a great moment. Taking one back is none."""
    if event.undoes or (banner := event.payload.banner(system)) is None:
        return {}
    return {
        "template": "play/banner_card.html",
        "id": event.public_id,
        "shout": words.say(banner.shout),
        "caption": words.say(banner.caption),
        "colour": banner.colour,
        "time": event.created_at.isoformat(timespec="seconds"),
    }


def blows_card(event: Event, system: System, words: Wording, *, is_gm: bool) -> Context:
    blows, say = event.payload_as(BlowsStruck), words.say

    def faces(dice: Thrown | None) -> list[list[str]]:
        return [[str(face) for face in die] for die, _, _ in dice.thrown] if dice else []

    def against(total: int, target: int | None, hides_target: bool) -> str:
        if target is None or (hides_target and not is_gm):
            return say(total)
        return say(Message("%(what)s against %(target)s", what=total, target=target))

    def shown(row: BlowRow) -> Context:
        damage = "" if row.damage is None else against(row.damage, row.resistance, row.hides_target)
        return {
            "name": row.name,
            "dice": faces(row.roll),
            "total": against(row.roll.total, row.roll.target, row.roll.hides_target) if row.roll else "",
            "damage_dice": faces(row.damage_roll),
            "damage": damage and f"{say(Message('Damage'))} {damage}",
            "text": say(row.text),
            "is_felt": row.is_felt,
        }

    return {
        "template": "play/fights/blows_card.html",
        "id": event.public_id,
        "who": blows.who,
        "title": say(blows.title),
        "lines": worded_lines(blows.lines, words),
        "rows": [shown(row) for row in blows.rows],
        "upshot": _upshot(blows.rows, words),
        "is_felt": any(row.is_felt for row in blows.rows),
        "names_rows": not blows.title or len({row.name for row in blows.rows}) > 1,
        "time": event.created_at.isoformat(timespec="seconds"),
        "is_secret": event.audience != Audience.EVERYONE,
    }


def _upshot(rows: Sequence[BlowRow], words: Wording) -> str:
    """All the rows in one line, with each name once and repeats counted."""
    by_name = defaultdict[str, Counter[str]](Counter)
    for row in rows:
        by_name[row.name][words.say(row.text)] += 1
    return "; ".join(f"{name}: {_counted(texts)}" for name, texts in by_name.items())


def _counted(texts: Counter[str]) -> str:
    return ", ".join(f"{text} ×{count}" if count > 1 else text for text, count in texts.items())
