import pytest

from rules.core.messages import Signed, with_value
from rules.savage.catalogue.targets import NUMBER_TARGETS
from rules.savage.sheet.schema import Item
from rules.savage.stat_blocks.noted_effects import noted_effects
from tablekeep.cli.sheet import wording
from tests.rules.savage.stat_blocks.reading import LANGUAGES, one


def effects_of(name, note):
    return {each["target"]: each["add"] for each in noted_effects(Item(name=name, note=note)).get("effects", [])}


@pytest.mark.parametrize(
    ("name", "note", "effects"),
    [
        ("leather jacket", "+2", {"armor": 2}),
        ("Kolczuga", "+2", {"armor": 2}),
        ("Mantle of scales", "Armor +3", {"armor": 3}),
        ("plate", "+4, torso, arms and legs", {"armor": 4}),
        ("small shield", "+1", {"parry": 1}),
        ("Escudo de couro", "+1", {"parry": 1}),
        ("shield", "+2 Parry, −2 Cover", {"parry": 2, "cover-against": -2}),
        ("steel helm", "Armor +3", {}),
        ("chain hood", "+3, head only", {}),
        ("scope", "+2", {}),
    ],
)
def test_a_note_gives_only_the_effects_that_it_surely_means(name, note, effects):
    assert effects_of(name, note) == effects


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shield_keeps_its_cover_as_our_own_blocks_word_it(language):
    effects = {"parry": 2, "cover-against": -2}
    note = wording(language).say([with_value(NUMBER_TARGETS[target], Signed(add)) for target, add in effects.items()])
    assert effects_of("Medium shield", note) == effects


@pytest.mark.parametrize("mark", ["two hands", "2 hands", "Two-handed", "broń dwuręczna", "duas mãos"])
def test_a_mark_of_two_hands_is_not_also_a_note(mark):
    attributes = "Attributes: Agility d6, Smarts d4, Spirit d6, Strength d6, Vigor d6"
    [axe] = one(f"Ogre\n{attributes}\nGear: Great axe (Str+d10, {mark}, rusty)").file.equipment
    assert (axe.two_handed, axe.note) == (True, "rusty")
