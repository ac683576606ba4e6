"""Several actions, the ways to attack, their circumstances, and Scale."""

import pytest

from rules.core.dice import Throw
from rules.core.evaluation import total_of
from rules.features.combat.moves import Move
from rules.savage.combat import actions
from rules.savage.combat.fighter import Fighter
from tests.rules.savage.adventure_play.bout import BOSS, COMBAT, GUN, HERO, MOB, adventure, deal, with_abilities

MISS = [2, 1]


def test_the_same_action_counts_again_up_to_three():
    bout, penalties = adventure(), []
    for _ in range(4):
        penalties.append(sum(bout.lines(HERO, "attack", at=BOSS).values()))
        bout.do(HERO, "attack", at=BOSS, faces=MISS)
    assert penalties == [0, -2, -4, -4]


def test_actions_that_are_declared_hinder_each():
    bout = adventure().do(HERO, "attack", at=BOSS, actions="3", faces=MISS)
    assert bout.lines(HERO, "attack", at=BOSS) == {"Three actions": -4}


def test_calculating_eases_one_action_on_a_low_card():
    bout = deal(adventure(edges="calculating"), 12, 1, 2)
    assert bout.lines(HERO, "attack", at=BOSS, actions="2") == {"Two actions": -2, "Calculating": 2}
    assert bout.do(HERO, "attack", at=BOSS, actions="2", faces=MISS).lines(HERO, "attack", at=BOSS) == {
        "Two actions": -2
    }


def test_defend_adds_four():
    assert adventure().do(HERO, "defend")(HERO).parry == 10


@pytest.mark.parametrize(("edges", "dice"), [("frenzy sweep", 2), ("frenzy improved-frenzy sweep", 3)])
def test_frenzy_has_no_penalty_and_shares_one_use_with_sweep(edges, dice):
    bout = adventure(edges=edges)
    assert (bout.lines(HERO, "attack", "frenzy", at=BOSS), bout.lines(HERO, "attack", "sweep", at=MOB)) == (
        {},
        {"Sweep": -2},
    )
    bout.do(HERO, "attack", "frenzy", at=BOSS, faces=[2] * (dice + 1))
    assert not {"Frenzy", "Sweep"} & bout.tiles(HERO).keys()


def test_a_weapon_in_both_hands_sweeps_freely():
    axe = {"name": "Axe", "damage": "Str+d6", "two_handed": True}
    assert adventure(edges="sweep", equipment=[axe]).lines(HERO, "attack", "sweep", at=MOB) == {}


@pytest.mark.parametrize(("edge", "lines"), [("two-fisted", {"Two weapons": -2}), ("two-gun-kid", {})])
def test_two_guns_take_an_edge_of_their_own(edge, lines):
    assert adventure(edges=edge, equipment=[GUN]).lines(HERO, "attack", "two-weapons", at=BOSS) == lines


@pytest.mark.parametrize(
    ("style", "rate", "left"), [("autofire", "2", 25), ("autofire", "3", 20), ("rapid-fire", "4", 10)]
)
def test_several_dice_have_recoil_and_spend_shots_by_the_table(style, rate, left):
    bout = adventure(edges="rapid-fire", equipment=[GUN])
    assert bout.lines(HERO, "attack", style, at=BOSS, rate=rate) == {"Recoil": -2}
    assert f"{left}/30" in bout.do(HERO, "attack", style, at=BOSS, rate=rate).tiles(HERO)["Gun"]
    assert ("Rapid Fire" in bout.tiles(HERO)) == (style != "rapid-fire")


def test_a_double_tap_is_an_edge():
    pistol = GUN | {"rof": 1}
    assert "Double tap" not in adventure(equipment=[pistol | {"burst": "double-tap"}]).tiles(HERO)
    assert adventure(edges="double-tap", equipment=[pistol]).lines(HERO, "attack", "double-tap", at=BOSS) == {
        "Double tap": 1
    }


@pytest.mark.parametrize(
    ("boss", "chosen", "total"),
    [
        ({}, {"cover": "light-cover", "light": "dark"}, -6),
        ({}, {"range": "extreme"}, -8),
        ({}, {"tactics": "aim"}, 2),
        ({}, {"tactics": "aim", "range": "long", "cover": "light-cover"}, -2),
        ({"edges": "dodge"}, {}, -2),
        ({"edges": "dodge"}, {"cover": "light-cover"}, -2),
        ({"size": -3}, {}, -4),
        ({"size": 8}, {}, 4),
    ],
)
def test_a_shots_circumstances(boss, chosen, total):
    assert sum(adventure(boss=boss, equipment=[GUN]).lines(HERO, "attack", at=BOSS, **chosen).values()) == total


def test_a_giant_is_hindered_by_scale_unless_it_swats():
    assert adventure(boss={"size": 12}).lines(BOSS, "attack", at=HERO) == {"Scale": -6}
    assert adventure(boss={"size": 12} | with_abilities("Swat")).lines(BOSS, "attack", at=HERO) == {"Scale": -2}


def test_block_takes_off_gang_up_and_no_more():
    bout = adventure(boss={"edges": "block improved-block"})
    assert [sum(bout.lines(HERO, "attack", at=BOSS, gang_up=f"gang-{each}").values()) for each in (1, 3)] == [0, 1]


def test_a_desperate_attack_pays_in_damage_and_an_assassin_gains_from_the_drop():
    bout = adventure(edges="assassin").do(
        HERO, "attack", at=BOSS, desperation="most-desperate", tactics="drop", faces=MISS
    )
    lines = bout.lines(HERO, "damage", bout.offers(HERO, "damage")[0].move.about)
    assert lines == {"Assassin": 2, "The drop": 4, "Desperate attack": -4}


def test_mighty_blow_doubles_only_the_first_hit():
    bout = deal(adventure(edges="mighty-blow"), 52, 1, 2)
    assert [bout.do(HERO, "damage", at=BOSS, faces=[2, 2])(BOSS).state.hits[-1].damage for _ in range(2)] == [12, 6]


def test_a_rage_makes_every_blow_wild():
    assert adventure(edges="berserk").do(HERO, "raging").lines(HERO, "attack", at=BOSS) == {"Wild attack": 2}


@pytest.mark.parametrize(
    ("edges", "declared", "penalty"), [("", "1", -2), ("", "2", -2), ("", "3", -4), ("two-gun-kid", "2", -2)]
)
def test_two_weapons_are_two_of_the_declared_actions(edges, declared, penalty):
    bout = adventure(edges=edges, equipment=[GUN | {"quantity": 2}])
    move = Move(HERO, "attack", "two-weapons", "gun", targets=[BOSS], chosen={"actions": [declared]})
    assert total_of(COMBAT.roll_for(bout.fight, move).test.lines) == penalty


def test_an_action_after_two_weapons_is_the_third():
    bout = adventure(equipment=[GUN | {"quantity": 2}])
    bout.do(HERO, "attack", "two-weapons", at=BOSS, real=Throw([], 2))
    assert "Three actions" in str(bout.lines(HERO, "attack", at=BOSS))


def test_joining_a_team_attack_before_the_turn_counts_in_it():
    bout = adventure()
    fighter = Fighter(bout.fight, HERO)
    fighter.state.actions = ["fighting", actions.JOIN_TEAM]
    actions.start_turn(None, fighter)
    assert "Two actions" in str(bout.lines(HERO, "attack", at=BOSS))
