import json

import pytest

from rules.dacza.rolls import DaczaDice
from rules.reader import read_character_file
from tests.rules.dacza.sheets import attributes, character_file

DICE = DaczaDice()


def amounts(what, chosen=None, **changes):
    sheet = {"attributes": attributes(1, 2, 3, 4, 6, -1)} | changes
    reading = read_character_file(json.dumps(character_file(**sheet)).encode())
    test = DICE.test(reading.file, reading.system.evaluate(reading.file), what, chosen or {})
    return test and [line.amount for line in test.lines]


@pytest.mark.parametrize(("used", "bonus"), [(["pr", "md"], 10), (["si"], 6), (["si", "zr"], 7), ([], 5), (["sc"], 5)])
def test_the_mean_of_the_attributes_is_rounded_up(used, bonus):
    assert sum(amounts("skills.a", {"attributes": used})) == bonus


@pytest.mark.parametrize(("related", "bonus"), [("0", 6), ("1", 5), ("2", 4), ("4", 3), ("odd", 6)])
def test_specialisation_never_takes_a_skill_below_0(related, bonus):
    assert sum(amounts("skills.b", {"related": [related]})) == bonus


def test_open_wounds_are_offered_and_count_on_their_attributes():
    wounds = [
        {"id": "eye", "modifier": -2, "attributes": ["pr"]},
        {"id": "arm", "modifier": -1, "attributes": ["si"]},
        {"id": "old", "modifier": -5, "attributes": ["pr"], "healed": True},
    ]
    assert amounts("attributes.pr", wounds=wounds) == [3, -2]
    assert amounts("attributes.pr", {"wounds": ["arm", "old"]}, wounds=wounds) == [3, -1]


def test_quick_tests():
    names = ("endurance", "speed", "reflexes", "courage", "intelligence")
    assert [amounts(f"quick.{name}") for name in names] == [[1], [2], [3], [4], [6]]


@pytest.mark.parametrize(
    ("mode", "magic", "devise", "cast"),
    [("heroic", "general", [5, 6], [5, 4]), ("heroic", "spell", None, [5, 4]), ("none", "general", None, None)],
)
def test_heroic_magic(mode, magic, devise, cast):
    mage = {"house_rules": {"magic": mode}, "skills": [{"id": "a", "name": "Fire", "level": 5, "magic": magic}]}
    assert (amounts("devise.skills.a", **mage), amounts("cast.skills.a", **mage)) == (devise, cast)
