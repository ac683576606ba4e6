"""Dice take their faces from a source, so that random, typed and test dice follow the same code."""

import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.messages import BadValue, Message

# Given a die's number of sides, gives a face from 1 to that number.
Faces = Callable[[int], int]


class Roll(NamedTuple):
    faces: tuple[int, ...]
    result: int


def random_faces(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def replay(die: Callable[[Faces], Roll], faces: Iterable[int]) -> Roll:
    """Rolls `die` with the given faces, which must be exactly as many as it needs."""
    waiting = list(faces)

    def next_face(sides: int) -> int:
        if not waiting:
            raise BadValue(Message("this roll is not finished: roll again and add the next face"))
        if not 1 <= waiting[0] <= sides:
            raise BadValue(Message("this die has no face %(face)s", face=waiting[0]))
        return waiting.pop(0)

    roll = die(next_face)
    if waiting:
        raise BadValue(Message("the roll ended before the last face that was typed"))
    return roll
