"""Circumstances, several dice, two weapons, shots, and several actions."""

from fractions import Fraction

import pytest

from rules.core.messages import BadValue
from rules.features.combat.moves import IllegalMove
from rules.savage.combat.attacking import ammunition, weapons
from rules.savage.rolls.dice_rules import SavageDice
from rules.savage.weapon_text import numbers_in
from tests.rules.savage.manoeuvres.bout import BOSS, HERO, MOB, SWORD, Bout, say

RIFLE = {"id": "rifle", "name": "Rifle", "damage": "2d8", "shots": 12, "rof": 3, "burst": "three-round"}
DAGGER = {"id": "dagger", "name": "Dagger", "damage": "Str+d4"}


def shots(bout, fighter=HERO):
    return ammunition.shots_left(bout(fighter), weapons.named(bout(fighter), "rifle"))


def test_each_weapon_is_a_tile_with_its_dice():
    tiles = Bout(equipment=[SWORD, RIFLE]).tiles(HERO)
    assert (tiles["Sword"], tiles["Rifle"]) == ("Fighting d8 · d6+d6", "Shooting d8 · 2d8 · 12/12 shots")
    assert tiles["Autofire"] == "Rifle · 3 dice · −2 · 12/12 shots"
    assert not {"Frenzy", "Sweep"} & tiles.keys()


def test_each_circumstance_is_a_named_line_and_a_set_gives_one():
    bout = Bout(equipment=[SWORD, RIFLE])
    picks = {"gang_up": "gang-3", "cover": "light-cover heavy-cover", "light": "dark", "range": "long"}
    assert bout.lines(HERO, "attack", at=BOSS, **picks) == {"Gang-up": 3, "Light cover": -1, "Darkness": -2}
    assert bout.lines(HERO, "attack", at=BOSS, weapon="rifle", **picks) == {
        "Long range": -4,
        "Light cover": -1,
        "Darkness": -2,
    }


def test_edges_ease_their_circumstances():
    picks = {"at": BOSS, "tactics": "off-hand running unstable"}
    eased = Bout(equipment=[RIFLE], edges="ambidextrous steady-hands").lines(HERO, "attack", **picks)
    assert sum(Bout(equipment=[RIFLE]).lines(HERO, "attack", **picks).values()) == -6
    assert eased == {"Running": -1}


def test_a_shot_at_the_head_and_a_shotguns_range_carry_over_to_the_damage():
    bout = Bout(equipment=[{"name": "Shotgun", "damage": "3d6/2d6/1d6", "range": "12/24/48"}])
    bout.do(HERO, "attack", at=BOSS, called_shot="vitals", range="medium", faces=[8, 3, 1])
    test = bout.roll(HERO, "damage", bout.rolled.id).test
    assert (test.dice["sum"], [say(each.label) for each in test.lines]) == ("2d6!", ["Head or vitals"])


@pytest.mark.parametrize(("faces", "results"), [([2, 7, 5], [5, 7]), ([7, 3, 2], [7, 3]), ([4, 4, 4], [4, 4])])
def test_one_wild_die_stands_in_for_the_lowest_of_several_dice(faces, results):
    dice = {"sides": 8, "wild": True, "count": 2}
    assert SavageDice().read_typed(dice, [str(each) for each in faces]).each == results


def test_the_chance_of_several_dice_is_that_of_any_hit():
    dice = {"sides": 8, "wild": True, "count": 2}
    assert SavageDice().chance(dice, 0, 5) == 1 - Fraction(1, 2) ** 2 * Fraction(2, 3)


def test_frenzy_hits_twice_each_with_its_own_raise_and_one_tap_rolls_both():
    bout = Bout(edges="frenzy")
    assert bout.lines(HERO, "attack", "frenzy", at=BOSS) == {"Frenzy": -2}
    bout.do(HERO, "attack", "frenzy", at=BOSS, faces=[8, 4, 1, 6, 2])
    assert bout.rows == ["Boss: Hit with a raise", "Boss: Hit"]
    assert bout.answer(HERO, "damage").sums == ["d6!+d6!+d6!", "d6!+d6!"]
    assert not bout.offers(HERO, "damage")[0].move.about


def test_improved_frenzy_has_no_penalty_and_takes_two_targets_at_most():
    bout = Bout(edges="frenzy improved-frenzy")
    assert bout.do(HERO, "attack", "frenzy", at=[BOSS, MOB], faces=[2, 6, 1]).rows == ["Boss: Miss", "Mob 1: Hit"]
    with pytest.raises(BadValue):
        bout.do(HERO, "attack", "frenzy", at=[BOSS, f"{MOB}.0", f"{MOB}.1"])


def test_after_a_benny_the_throw_with_more_hits_stands():
    bout = Bout(edges="improved-frenzy").do(HERO, "attack", "frenzy", at=BOSS, faces=[7, 1, 1])
    assert bout.benny(6, 6, 1).rows == ["Boss: Hit", "Boss: Hit"]
    assert bout.benny(7, 2, 2).waiting(HERO) == ["Hit → Boss, Boss"]


def test_real_dice_roll_the_damage_of_one_hit_at_a_time():
    bout = Bout(edges="improved-frenzy").do(HERO, "attack", "frenzy", at=BOSS, faces=[7, 7, 1])
    typed = SavageDice().read_typed({"sides": 6, "wild": False}, ["2"])
    assert bout.answer(HERO, "damage", real=typed).waiting(HERO) == ["Hit → Boss"]


def test_a_sweep_is_one_roll_at_a_whole_group_with_damage_for_each():
    bout = Bout(edges="sweep").do(HERO, "attack", "sweep", at=MOB, faces=[8, 1, 1])
    assert bout.rows == ["Mob 1: Hit", "Mob 2: Hit", "Mob 3: Hit"]
    bout.answer(HERO, "damage", faces=[5, 4, 1, 1, 3, 3])
    assert bout(MOB).state.figures == ["down", "up", "shaken"]


def test_each_extra_of_a_group_rolls_its_own_dice_of_frenzy():
    bout = Bout(mob={"edges": "frenzy"}).do(MOB, "attack", "frenzy", at=HERO, faces=[1] * 6)
    assert bout.rows == ["Hero: Miss"] * 6


@pytest.mark.parametrize(
    ("edges", "penalties"),
    [("", [-2, -4]), ("two-fisted", [0, -2]), ("ambidextrous", [-2, -2]), ("two-fisted ambidextrous", [0, 0])],
)
def test_the_off_hand_follows_the_first_of_two_weapons(edges, penalties):
    bout = Bout(equipment=[SWORD, DAGGER], edges=edges)
    first = bout.lines(HERO, "attack", "two-weapons", at=BOSS)
    bout.do(HERO, "attack", "two-weapons", at=BOSS)
    second = bout.lines(HERO, "attack", "other-hand", at=BOSS, weapon="dagger", tactics="off-hand")
    assert [sum(each.values()) for each in (first, second)] == penalties
    with pytest.raises(IllegalMove):
        bout.do(HERO, "attack", "other-hand", at=BOSS, weapon="sword")
    assert "Off hand" not in bout.do(HERO, "attack", "other-hand", at=BOSS, weapon="dagger").tiles(HERO)


@pytest.mark.parametrize(
    ("style", "picks", "spent", "bonus"),
    [("", {}, 1, 0), ("double-tap", {}, 2, 1), ("three-round", {}, 3, 2), ("autofire", {"rate": "2"}, 6, -2)],
)
def test_each_way_of_firing_spends_its_shots(style, picks, spent, bonus):
    bout = Bout(equipment=[RIFLE])
    assert sum(bout.lines(HERO, "attack", style, at=BOSS, **picks).values()) == bonus
    assert shots(bout.do(HERO, "attack", style, at=BOSS, **picks)) == 12 - spent


def test_a_burst_adds_to_its_damage():
    bout = Bout(equipment=[RIFLE]).do(HERO, "attack", "three-round", at=BOSS, faces=[3, 1])
    assert bout.lines(HERO, "damage", bout.rolled.id) == {"Three-round burst": 2}


def test_rock_and_roll_steadies_autofire_unless_the_shooter_moves():
    bout = Bout(equipment=[RIFLE], edges="rock-and-roll")
    assert bout.lines(HERO, "attack", "autofire", at=BOSS) == {}
    assert bout.lines(HERO, "attack", "autofire", at=BOSS, moving="moving") == {"Autofire": -2}


def test_a_weapon_with_too_few_shots_says_so_until_it_is_reloaded():
    bout = Bout(equipment=[RIFLE]).do(HERO, "attack", "autofire", at=BOSS).do(HERO, "attack", "three-round", at=BOSS)
    assert "Rifle" not in bout.tiles(HERO)
    for style, cost in (("", 1), ("autofire", 6)):
        with pytest.raises(IllegalMove) as refusal:
            bout.do(HERO, "attack", style, at=BOSS)
        assert f"Rifle has too few shots: this takes {cost}, and it has 0" in say(refusal.value.message)
    assert shots(bout.answer(HERO, "reload")) == 12


def test_a_secret_shot_spends_nothing_that_would_show():
    assert shots(Bout(equipment=[RIFLE], is_boss_hidden=True).do(HERO, "attack", at=BOSS)) == 12


def test_declared_actions_hinder_the_rest_of_the_round():
    bout = Bout().do(HERO, "trick", "agility", at=BOSS, actions="3")
    assert bout.lines(HERO, "attack", at=BOSS) == {"Three actions": -4}
    assert bout.lines(HERO, "attack", at=BOSS, actions="1") == {}
    bout.next_round()
    assert bout.lines(HERO, "attack", at=BOSS) == {}


def test_a_different_action_in_the_same_round_is_a_second_one():
    bout = Bout(equipment=[SWORD, RIFLE]).do(HERO, "attack", at=BOSS)
    assert bout.lines(HERO, "attack", at=BOSS) == {}
    assert bout.lines(HERO, "attack", at=BOSS, weapon="rifle") == {"Two actions": -2}


def test_an_attack_after_ones_turn_is_a_free_one():
    bout = Bout().do(HERO, "trick", "agility", at=BOSS, actions="2")
    bout(HERO).state.has_acted, bout.fight.state.shown_turn = True, BOSS
    assert bout.lines(HERO, "attack", at=BOSS) == {}


@pytest.mark.parametrize(
    ("race", "penalties"), [("human", [-1, -2, -4]), ("elf", [0, 0, -4]), ("half-orc", [0, -1, -2])]
)
def test_some_eyes_see_in_the_dark(race, penalties):
    lines = (Bout(race=race).lines(HERO, "attack", at=BOSS, light=each) for each in ("dim", "dark", "pitch-dark"))
    assert [sum(each.values()) for each in lines] == penalties


def test_a_berserk_has_all_the_numbers_of_its_rage():
    bout = Bout(edges="berserk", wounds=2).do(HERO, "raging")
    assert bout.lines(HERO, "attack", at=BOSS) == {"Berserk": 2}
    assert (bout(HERO).parry, bout(HERO).hero.values["toughness"].total) == (4, 7)
    assert bout.tiles(HERO)["Sword"] == "Fighting d8 · d6+d6+2"


@pytest.mark.parametrize(("abilities", "outcome"), [([], "Shaken"), ([{"name": "Undead"}], "No effect")])
def test_a_champion_is_tougher_against_the_undead(abilities, outcome):
    bout = Bout(edges="champion", boss={"abilities": abilities}).do(BOSS, "damage", at=HERO, faces=[3, 3])
    assert bout.rows == [f"Hero: {outcome}"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Range 24/48/96, 2d8, RoF 3, Auto, 3RB", (3, "three-round")),
        ("2d6, 12/24/48, CdT 1, semiautomática", (1, "double-tap")),
        ("2d6, 12/24/48, RoF 1-2", (None, None)),
    ],
)
def test_a_stat_block_gives_a_weapon_its_rate_and_burst(text, numbers):
    fields = numbers_in(text)[0]
    assert (fields.get("rof") and int(fields["rof"]), fields.get("burst")) == numbers


@pytest.mark.parametrize(
    ("equipment", "edges", "is_offered"),
    [([], "", False), ([SWORD], "", False), ([SWORD, DAGGER], "", True), ([], "two-fisted", True)],
)
def test_two_weapons_take_two_weapons_or_an_edge(equipment, edges, is_offered):
    assert ("Two weapons" in Bout(equipment=equipment, edges=edges).tiles(HERO)) == is_offered


def test_a_two_handed_weapon_makes_no_pair():
    assert "Two weapons" not in Bout(equipment=[SWORD | {"two_handed": True}, DAGGER]).tiles(HERO)
