"""What belongs to one Extra of a group counts for that Extra, and for no other."""

import pytest

from rules.core.dice import Throw
from rules.features.combat.moves import Move
from rules.features.combat.results import Blows
from rules.savage.combat.attacking import ammunition
from rules.savage.combat.powers import points
from rules.savage.combat.state import POWER_POINTS, State
from tests.rules.savage.adventure_play.bout import BROKE, adventure, hit
from tests.rules.savage.manoeuvres.bout import BOSS, COMBAT, HERO, MOB, Bout, say

CASTERS = {"edges": "arcane-background:magic", "skills": "spellcasting:d8"}
MUSKET = {"id": "musket", "name": "Musket", "damage": "2d8", "range": "10/20/40", "shots": 1}


def put_on(bout, figure, key):
    return bout.run(Move(MOB, "add-condition", typed={"figure": str(figure), "condition": key}))


def send(bout, count, *faces, **chosen):
    return bout.run(bout.move(MOB, "attack", at=HERO, **chosen)._replace(typed={"attackers": str(count)}), *faces)


def parries(bout):
    return [bout(MOB, figure).parry for figure in range(3)]


def chips(bout):
    return [say(each.text) for each in COMBAT.status(bout.fight, MOB).chips]


def totals(bout):
    return [row.roll.total for each in bout.happenings if isinstance(each, Blows) for row in each.rows]


def rolled_lines(bout):
    return {say(line.label): line.amount for line in bout.rolled.roll.test.lines}


def test_a_wild_attack_lowers_the_parry_of_those_who_make_it_until_their_next_turn():
    bout = send(send(Bout(), 1, 2), 1, 2, tactics="wild")
    assert (parries(bout), chips(bout)) == ([6, 4, 6], ["#2 Wild attack: Parry −2"])
    assert [bout.roll(HERO, "attack", at=f"{MOB}.{figure}").target for figure in range(3)] == [6, 4, 6]
    bout.next_round()
    bout.next_round()
    assert (parries(bout), chips(bout)) == ([6, 6, 6], [])
    assert (parries(send(bout, 3, 2, 2, 2, tactics="wild")), chips(bout)) == ([4, 4, 4], ["Wild attack: Parry −2"])


def test_a_stored_wild_attack_that_names_no_extra_is_the_whole_groups():
    bout = Bout()
    stored = bout.fight.state.model_dump(mode="json", exclude_defaults=True)
    next(each for each in stored["fighters"] if each["id"] == MOB)["exposed_in"] = 1
    bout.fight.state.fighters = State.model_validate(stored).fighters
    assert parries(bout) == [4, 4, 4]


def test_one_extras_rage_makes_its_own_blow_wild_and_leaves_it_alone_vulnerable():
    bout = send(put_on(adventure(), 1, "raging"), 3, 2, 2, 2)
    assert totals(bout) == [2, 4, 2]
    assert [bool(bout(MOB, figure).has_condition("vulnerable")) for figure in range(3)] == [False, True, False]


def test_real_dice_go_to_each_extra_in_turn():
    bout, found = put_on(Bout(), 1, "prone"), []
    for _ in range(4):
        found.append(rolled_lines(bout.do(MOB, "attack", at=HERO, real=Throw([], 2))))
    assert found == [{}, {"Prone": -2}, {}, {}]


def test_the_damage_of_a_hit_with_real_dice_is_that_extras():
    bout = put_on(Bout(), 0, "smite").do(MOB, "attack", at=HERO, real=Throw([], 7))
    assert rolled_lines(bout.answer(MOB, "damage", faces=[1, 1])) == {"Sword": 2}


@pytest.mark.parametrize(
    ("kind", "about"), [("trick", "agility"), ("test-of-will", "taunt"), ("grapple", ""), ("attack", "")]
)
def test_a_manoeuvre_has_the_conditions_of_the_extra_who_makes_it(kind, about):
    bout = put_on(Bout(), 0, "nauseated")
    assert rolled_lines(bout.do(MOB, kind, about, at=HERO, real=Throw([], 2))) == {"Nauseated": -1}
    assert rolled_lines(bout.do(MOB, kind, about, at=HERO, real=Throw([], 2))) == {}


@pytest.mark.parametrize("power", ["bolt", "armor"])
def test_a_casting_that_is_one_roll_has_the_conditions_of_its_caster(power):
    bout = put_on(Bout(mob=CASTERS | {"powers": power}), 0, "nauseated")
    bout.answer(MOB, "power", at=HERO if power == "bolt" else BOSS, real=Throw([], 2))
    assert rolled_lines(bout) == {"Nauseated": -1}


def test_the_upper_hand_is_that_of_the_extra_who_won_it():
    bout = Bout(**BROKE).do(MOB, "test-of-will", "taunt", at=HERO, faces=[5]).answer(HERO, "resist", faces=[3, 2])
    bout.next_round()
    assert totals(send(bout, 3, 2, 2, 2)) == [4, 2, 2]


def test_the_extra_who_took_hold_keeps_it_with_its_own_numbers_and_loses_it_as_it_falls():
    bout = put_on(Bout(**BROKE).do(MOB, "grapple", at=HERO, faces=[7]), 0, "nauseated")
    assert bout.lines(MOB, "crush", bout.offers(MOB, "crush")[0].move.about) == {"Nauseated": -1}
    bout.answer(HERO, "escape", faces=[3, 2])
    assert bout(MOB).state.challenges[0].figures == [0]
    hit(bout, f"{MOB}.0", 20).next_round()
    bout.next_round()
    assert bout.conditions(HERO) == []


@pytest.mark.parametrize(("stunned", "left"), [(0, []), (1, ["entangled"])])
def test_a_stunned_extra_lets_go_of_its_own_hold(stunned, left):
    bout = adventure(mob={"skills": "athletics:d8"}, **BROKE).do(MOB, "wrestle", at=HERO, real=Throw([], 7))
    bout.answer(HERO, "resist", real=Throw([], 6))
    assert put_on(bout, stunned, "stunned").conditions(HERO) == left


def test_the_stunned_neither_stand_up_nor_act_for_their_group():
    bout = put_on(put_on(put_on(adventure(), 0, "prone"), 1, "prone"), 0, "stunned").do(MOB, "stand")
    assert [bool(bout(MOB, figure).has_condition("prone")) for figure in range(2)] == [True, False]
    assert put_on(put_on(bout, 1, "stunned"), 2, "stunned").offers(MOB, "test") == []


def test_each_extra_has_its_own_frenzy_in_a_turn():
    bout = adventure(mob={"edges": "frenzy"})
    for _ in range(3):
        assert "Frenzy" in bout.tiles(MOB)
        bout.do(MOB, "attack", "frenzy", at=HERO, real=Throw([], 2))
    assert "Frenzy" not in bout.tiles(MOB)


def test_a_backlash_strikes_the_caster_and_a_benny_lifts_it():
    bout = Bout(mob=CASTERS | {"powers": "armor"})
    bout.answer(MOB, "power", at=BOSS, faces=[2]).answer(MOB, "power", at=BOSS, faces=[1])
    assert bout(MOB).state.figures == ["up", "shaken", "up"]
    assert bout.benny(5)(MOB).state.figures == ["up"] * 3


def test_those_who_have_not_acted_defend_and_a_shaken_one_cannot():
    bout = send(Bout().do(MOB, "shaken", "2"), 1, 1).do(MOB, "defend")
    assert parries(bout) == [6, 8, 6]
    assert not bout.offers(MOB, "defend")


def test_an_action_ends_the_defence_of_its_maker_alone():
    assert parries(send(Bout().do(MOB, "defend"), 1, 1)) == [6, 8, 8]


def test_each_rolls_its_own_full_defense():
    bout = Bout().do(MOB, "full-defense", faces=[7])
    assert parries(bout) == [9, 6, 6]
    assert parries(bout.do(MOB, "full-defense", faces=[5]).do(MOB, "defend")) == [9, 7, 8]


def test_one_goes_berserk_at_a_time_and_the_hurt_first():
    bout = Bout(mob={"edges": "berserk"}).do(MOB, "shaken", "1").answer(MOB, "raging")
    assert parries(bout) == [6, 4, 6]
    assert parries(bout.answer(MOB, "raging")) == [4, 4, 6]


def points_left(bout):
    return [points.left(bout(MOB, figure)) for figure in range(3)]


def test_each_pays_for_its_own_castings():
    bout = Bout(mob=CASTERS | {"powers": "armor bolt"}).answer(MOB, "power", at=f"{MOB}.0", faces=[5])
    assert points_left(bout) == [8, 10, 10]
    bolt = next(each.move for each in bout.offers(MOB, "power") if say(each.label) == "Bolt")
    bout.run(bolt._replace(targets=[HERO], typed={"attackers": "2"}), 2, 2)
    assert points_left(bout) == [8, 9, 9]


@pytest.mark.parametrize(("power", "faces", "left"), [("bolt", [2, 2], [0, 9, 9]), ("stun", [2], [0, 8, 10])])
def test_one_with_no_points_leaves_the_casting_to_the_others(power, faces, left):
    bout = Bout(mob=CASTERS | {"powers": power})
    bout(MOB).state.store_spent(0, POWER_POINTS, 10)
    assert points_left(bout.answer(MOB, "power", at=HERO, faces=faces)) == left


def test_where_a_failure_costs_less_each_pays_by_its_own_roll():
    bout = adventure(mob=CASTERS | {"powers": "blast"})
    assert points_left(bout.answer(MOB, "power", at=HERO, faces=[2, 5, 1, 1, 2])) == [9, 7, 9]


def test_its_caster_keeps_a_power_up_and_takes_it_down():
    bout = Bout(mob=CASTERS | {"powers": "armor"}).do(MOB, "shaken", "0")
    bout.answer(MOB, "power", at=BOSS, faces=[5]).answer(MOB, "keep-up")
    for _ in range(3):
        bout.next_round()
    assert (points_left(bout), bout.conditions(BOSS)) == ([10, 7, 10], ["armor"])
    assert bout.do(MOB, "down", "2").conditions(BOSS) == ["armor"]
    assert bout.do(MOB, "down", "1").conditions(BOSS) == []


def shots_left(bout):
    return [ammunition.shots_left(bout(MOB, figure), bout(MOB).hero.arms["musket"]) for figure in range(3)]


def test_each_spends_its_own_shots_until_the_group_reloads():
    bout = send(Bout(mob={"equipment": [MUSKET]}), 1, 1)
    assert shots_left(bout) == [0, 1, 1]
    assert len(bout.do(MOB, "attack", at=HERO, faces=[1, 1]).rows) == 2
    assert "Musket" not in bout.tiles(MOB)
    bout.do(MOB, "shaken", "2").answer(MOB, "reload")
    assert shots_left(bout) == [1, 1, 0]
    bout.undo()
    assert shots_left(bout) == [0, 0, 0]


@pytest.mark.parametrize(("blows", "wounds"), [("weakness plain", 1), ("plain weakness", 1), ("weakness weakness", 2)])
def test_no_wound_of_its_weakness_regenerates(blows, wounds):
    abilities = [{"name": name} for name in ("Very Resilient", "Fast Regeneration", "Weakness (fire)")]
    bout = adventure(mob={"abilities": abilities})
    for blow in blows.split():
        bout.run(bout.move(HERO, "damage", at=f"{MOB}.0", tactics=blow, real=Throw([], 9)))
    assert bout(MOB).wounds_of(0) == 2
    for _ in range(12):
        bout.next_round()
    assert bout(MOB).wounds_of(0) == wounds
