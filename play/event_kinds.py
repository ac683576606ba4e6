"""How this app's events read as one line, which never tells a hidden target."""

from typing import Any

from campaigns.log import KINDS, EventKind
from play.cards import outcome_of, title_of
from rules.messages import Message, Sayable, excerpt
from rules.system import System


def _roll(data: dict[str, Any], system: System) -> Message:
    outcome = outcome_of(data, system)
    result: list[Sayable] = [data["best"], *([outcome.text] if outcome else [])]
    return Message("%(roll)s: rolled %(result)s", roll=title_of(data, is_gm=False), result=result)


KINDS.update(
    roll=EventKind(_roll),
    request=EventKind(lambda data, system: Message("asked for a roll: %(what)s", what=title_of(data, is_gm=False))),
    chat=EventKind(lambda data, system: Message("wrote: “%(text)s”", text=excerpt(data["text"], 300))),
)
