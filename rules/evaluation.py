"""What the rules make of a sheet: values with their reasons, budgets and problems."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rules.messages import Message, Sayable


class Line(NamedTuple):
    label: Sayable
    amount: int


class Value(NamedTuple):
    """A number is only ever the sum of its lines, so an explanation cannot disagree with it."""

    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)

    def at_least_zero(self, reason: Message) -> "Value":
        return Value((*self.lines, Line(reason, -self.total))) if self.total < 0 else self


class Budget(NamedTuple):
    label: Message
    allowed: Value
    spent: Value

    @property
    def left(self) -> int:
        return self.allowed.total - self.spent.total


class Problem(NamedTuple):
    severity: Literal["error", "warning"]
    code: str
    path: str
    message: Message


def error(code: str, path: str, message: Message) -> Problem:
    return Problem("error", code, path, message)


def warning(code: str, path: str, message: Message) -> Problem:
    return Problem("warning", code, path, message)


@dataclass
class Evaluation:
    # The starting money, and what the starting equipment takes from it, in minor units.
    funds: Value
    spent: int
    # Values and budgets are keyed by the path that they explain.
    values: dict[str, Value] = field(default_factory=dict)
    budgets: dict[str, Budget] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    # What the GM should know before approving, although it breaks no rule.
    remarks: list[Message] = field(default_factory=list)
    # A line about the character, to stand under their name.
    tagline: Sayable = ""
    # The few labelled numbers that stand for the character in a list.
    highlights: list[tuple[Sayable, Sayable]] = field(default_factory=list)
    # The `values` that `tablekeep sheet check --json` prints.
    report: dict[str, Any] = field(default_factory=dict)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]
