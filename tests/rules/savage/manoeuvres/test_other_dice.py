"""What adds to damage that is no weapon's: typed dice, and a power's."""

import pytest

from rules.features.combat.moves import Move
from rules.savage.combat.deck import JOKERS
from tests.rules.savage.adventure_play.bout import adventure
from tests.rules.savage.manoeuvres.bout import BOSS, COMBAT, HERO, Bout, say

CASTER = {"edges": "arcane-background:magic dead-shot", "powers": "bolt", "skills": "spellcasting:d8"}


def bearing(key, **own):
    return Bout(**own).run(Move(HERO, "add-condition", typed={"condition": key}))


def typed(bout, dice, whose="own"):
    move = bout.move(HERO, "damage", at=BOSS, whose=whose)._replace(typed={"dice": dice})
    return COMBAT.roll_for(bout.fight, move).test


@pytest.mark.parametrize(
    ("key", "dice", "bonus"),
    [("smite", "3d6", 0), ("smite", "2d8+1 AP 2", 1), ("smite", "Str+d4", 2), ("adrenaline", "3d6", 2)],
)
def test_typed_dice_are_a_weapons_only_with_strength(key, dice, bonus):
    assert sum(line.amount for line in typed(bearing(key), dice).lines) == bonus


@pytest.mark.parametrize(("key", "bonus"), [("smite", 0), ("adrenaline", 2)])
def test_a_power_gets_what_adds_to_all_damage(key, bonus):
    bout = bearing(key, **CASTER).answer(HERO, "power", at=BOSS, faces=[5, 2])
    assert bout(HERO).state.strikes[0].made_up.bonus == bonus


def test_dead_shot_doubles_neither_typed_dice_nor_a_power():
    bout = Bout(**CASTER)
    bout(HERO).state.card = min(JOKERS)
    assert "doubled" not in say(typed(bout, "3d6").label)
    bout.answer(HERO, "power", at=BOSS, faces=[3, 2]).answer(HERO, "damage", faces=[1, 2])
    assert say(bout.rolled.roll.test.label) == "Bolt: damage → Boss"


@pytest.mark.parametrize(
    ("dice", "whose", "rolled"),
    [("2d6+1", "", ("2d6!+1", 1)), ("2d6+1", "own", ("2d6!+3+d6!", 5)), ("Str+d4", "", ("d6!+d4!+2+d6!", 4))],
)
def test_a_fall_gets_no_joker_adrenaline_or_giant_killer(dice, whose, rolled):
    bout = bearing("adrenaline", edges="giant-killer", boss={"size": 4})
    bout(HERO).state.card = min(JOKERS)
    test = typed(bout, dice, whose)
    assert (test.dice["sum"], sum(line.amount for line in test.lines)) == rolled


def test_nobody_spends_a_benny_on_a_fall_and_no_joker_stands_behind_it():
    bout = adventure()
    bout(HERO).state.card = min(JOKERS)
    assert [typed(bout, "2d6", whose).reroll_costs for whose in ("", "own")] == ["", "bennies"]
    bout.run(Move(HERO, "damage", targets=[BOSS], typed={"dice": "2d6"}), 5, 4)
    assert [(hit.damage, hit.has_joker) for hit in bout(BOSS).state.hits] == [(9, False)]
