"""The Adventure Edition's powers and their modifiers, with the dice picked by hand."""

import pytest

from rules.core.dice import Throw, ThrownDie
from rules.features.combat.moves import Move, Reroll
from rules.features.combat.results import Blows, Resolution
from rules.savage.combat.condition_changes import add_condition
from rules.savage.combat.powers import points
from rules.savage.house_rules import Rules
from rules.savage.rolls.dice_rules import SavageDice
from rules.savage.sheet.powers import facts_of
from tests.rules.savage.heroes import adds, hero, say
from tests.rules.savage.test_combat import BOSS, COMBAT, FRIEND, HERO, MOB, SWORD
from tests.rules.savage.test_powers import MAGE, Table, knowing

RULES = {"preset": "adventure"}
POWERS = Rules(**RULES).published.entries["power"]


def table_with(*keys, edges="", **sheet):
    return Table(*keys, preset="adventure", edges=f"arcane-background:magic {edges}", **sheet)


def buying(*keys, way="", **sets):
    picked = {f"modifiers:{way}" if way else "modifiers": keys}
    return {"chosen": picked | {f"modifiers-{among}": [key] for among, key in sets.items()}}


def keys_on(fighter):
    return [each.key for each in fighter.conditions]


def test_a_power_reads_with_its_own_modifiers_and_the_editions_upkeep():
    build = hero(rules=RULES).build
    assert [say(facts_of(build, POWERS[key])) for key in ("bolt", "protection")] == [
        "1 PP, 2d6, within Smarts × 2, modifiers: Damage (3d6, +2 PP)",
        "1 PP, Armour +2/Toughness +2, within Smarts, +1 PP for each further target, 5 rounds, then 1 PP for 5 rounds",
    ]


def test_every_power_can_be_cast_in_each_way_with_all_its_modifiers():
    table = table_with(
        *list(POWERS)[:1], powers=knowing(*POWERS), adjustments=[adds(powers=60, power_points=90)], wounds=1
    )
    begun, tiles = table.fight, {" ".join(each.move.about.split()[:2]): each for each in table.offers(HERO, "power")}
    assert {about.split()[0] for about in tiles} == set(POWERS)
    for tile in tiles.values():
        table.fight, choices = begun, COMBAT.roll_form(begun, tile.move).test.choices
        chosen = {
            each.field: list(each.options)[-9 if each.is_many else -1 :] for each in choices if "mod" in each.name
        }
        lines = table.cast(tile.move.about, tile.targets[:1], 8, 8, 2, 2, chosen=chosen)
        assert table.points() < 100
        assert lines or COMBAT.status(table.fight, HERO).waiting or COMBAT.status(table.fight, BOSS).waiting


def test_every_condition_that_a_power_names_exists():
    catalogue = Rules(**RULES).published
    parts = [each for entry in POWERS.values() for each in (entry, *entry.ways, *entry.modifiers)]
    fields = ("condition", "raise_condition", "raise_also", "also")
    named = {getattr(each, field, "") for each in (*parts, *catalogue.modifiers.values()) for field in fields}
    assert named - set(catalogue.conditions) == {""}


def test_stun_confusion_and_relief_give_and_end_the_editions_states():
    table = table_with("stun", "confusion", "relief")
    table.cast("confusion vulnerable", [FRIEND], 8, 1, 2)
    assert keys_on(table(FRIEND)) == ["vulnerable", "distracted"]
    table.cast("relief recover", [FRIEND], 7, 2, chosen={"actions": ["1"]})
    assert keys_on(table(FRIEND)) == ["vulnerable"]
    table.cast("stun", [BOSS], 7, 2, chosen={"actions": ["1"]})
    table.tap(BOSS, "resist", 3, 2)
    assert keys_on(table(BOSS)) == ["stunned"]


def test_a_holy_warrior_buys_a_better_soak_and_a_joker_brings_points_back():
    table = table_with("bolt", edges="holy-warrior power-surge")
    table.do(Move(BOSS, "damage", targets=[HERO], typed={"dice": "d4+8"}), 1)
    table.do(table.offers(HERO, "soak")[0].move._replace(chosen={"holy-warrior": ["2"]}), 2, 1)
    assert (table.points(), table(HERO).state.hits[0].soaked) == (8, 1)
    table(HERO).state.card = 52
    points.surge(Resolution(table.fight, table.dice), [table(HERO)])
    assert table.points() == 10


def test_a_raise_on_fear_moves_the_table_and_leaves_nothing_to_add_by_hand():
    table = table_with("fear")
    assert "Apply by hand" not in say(COMBAT.roll_form(table.fight, table.offers(HERO, "power")[0].move).hint)
    table.cast("fear", [BOSS], 8, 1, 2)
    table.tap(BOSS, "resist", 2, 2)
    assert [(each.kind, each.modifier) for each in table(BOSS).state.challenges] == [("fear-table", 2)]


def test_a_bolt_has_no_range_penalty_and_a_raise_adds_a_die_to_the_bought_damage():
    table = table_with("bolt")
    assert table.lines("bolt", [BOSS], chosen={"range": ["long"]}) == {}
    table.cast("bolt", [BOSS], 8, 1, 2, **buying("damage", ap="ap-4"))
    assert (table.points(), table(HERO).state.strikes[0].made_up.ap) == (5, 4)
    table.tap(HERO, "damage", 1, 1, 1, 1)
    assert table.rolls[0].roll.test.dice["sum"] == "3d6!+d6!"


def test_a_failure_costs_one_point_and_a_benny_that_turns_it_pays_the_rest():
    table = table_with("blast", edges="channeling")
    table.cast("blast", [MOB], 1, 3)
    first = table.rolls[0]
    assert (table.points(), table(HERO).sheet.shaken) == (9, False)
    table.reroll(first, 5, 2)
    assert table.points() == 7
    table.reroll(first, 9, 2)
    assert table.points() == 8


def test_a_critical_failure_tires_and_ends_every_power_even_on_a_reroll():
    table = table_with("smite", "protection")
    table.cast("smite", [FRIEND], 4, 2)
    table.cast("protection", [HERO], 7, 2)
    table.do(Reroll("power", table.rolls[0].id, 1, True, Throw([ThrownDie([1], 1)] * 2, 1, True)))
    assert (table(HERO).sheet.fatigue, keys_on(table(HERO)), keys_on(table(FRIEND)), table.points()) == (1, [], [], 7)


def test_a_caster_with_too_few_points_is_hindered_and_any_failure_is_a_backlash():
    table = table_with("blast", power_points=1)
    assert table.lines("blast", [BOSS]) == {"Too few Power Points": -2}
    table.cast("blast", [BOSS], 5, 2)
    assert (table.points(), table(HERO).sheet.fatigue, table.rolls[0].roll.test.reroll_costs) == (0, 1, "")


@pytest.mark.parametrize(("edges", "rounds"), [("", 5), ("concentration", 10)])
def test_upkeep_is_for_each_target_and_buys_the_whole_duration_again(edges, rounds):
    table = table_with("smite", edges=edges)
    table.cast("smite", [HERO, FRIEND], 4, 2, **buying("hurry"))
    assert (table.points(), table(FRIEND).hero.values["pace"].total) == (6, 8)
    assert say(table.offers(HERO, "keep-up")[0].label) == f"Keep up Smite: 2 PP for {rounds} rounds"
    table.tap(HERO, "keep-up")
    for _ in range(rounds):
        table.next_round()
    assert (table.points(), table.chips(FRIEND)) == (4, [f"Smite, {rounds} rounds", f"Hurry, {rounds} rounds"])
    assert table.offers(HERO, "keep-up")


def test_being_shaken_calls_for_smarts_even_within_the_duration():
    table = table_with("smite", bennies=0)
    table.cast("smite", [FRIEND], 4, 2)
    table.hurt(HERO, "d4+5")
    table.tap(HERO, "resist", 3, 2)
    assert keys_on(table(FRIEND)) == []


def test_only_the_best_boost_of_each_trait_counts():
    table = table_with("boost-lower-trait")
    for trait, faces in (("fighting", (8, 1, 2)), ("fighting", (4, 2)), ("vigor", (4, 2))):
        table.cast(f"boost-lower-trait boost {trait}", [FRIEND], *faces)
    stats = table(FRIEND).hero.stats
    assert (str(stats.die("fighting")), str(stats.die("vigor")), table.points()) == ("d12", "d8", 1)


def test_a_lowered_trait_is_shaken_off_a_step_at_a_time_and_strong_makes_that_harder():
    table = table_with("boost-lower-trait", foes={"strength": "d10"})
    table.cast("boost-lower-trait lower strength", [BOSS], 7, 2, **buying("strong", way="lower"))
    table.tap(BOSS, "resist", 2, 2)
    steps = [str(table(BOSS).hero.stats.die("strength"))]
    for faces in ((5, 2), (6, 1, 2), (6, 1, 2)):
        table.next_round()
        table.tap(BOSS, "resist", *faces)
        steps.append(str(table(BOSS).hero.stats.die("strength")))
    assert steps == ["d6", "d6", "d8", "d10"]


def test_an_area_modifier_takes_a_whole_group():
    table = table_with("slumber")
    table.cast("slumber", [MOB], 4, 2, **buying(area="medium"))
    table.tap(MOB, "resist", 2, 5, 3)
    assert (table.points(), [keys_on(table(MOB, each)) for each in range(3)]) == (6, [["asleep"], [], ["asleep"]])


def test_a_hit_tires_and_its_damage_lingers_one_die_smaller():
    table = table_with("bolt", foes={"fatigue": 1})
    table.cast("bolt", [BOSS], 4, 2, **buying("fatigue", "lingering"))
    table.reroll(table.rolls[0], 5, 2)
    assert (table(BOSS).sheet.fatigue, table(BOSS).state.ties[0].damage) == (2, "2d4")
    table.cast("bolt", [BOSS], 7, 2, **buying("fatigue"))
    assert table(BOSS).sheet.fatigue == 2
    result, table.faces[:] = Resolution(table.fight, table.dice), [3, 3]
    COMBAT.start_turn(result, BOSS)
    assert [each.damage for each in result.fight.state.fighter(BOSS).hits] == [6]
    [blows] = [each for each in result.happenings if isinstance(each, Blows)]
    assert say(blows.rows[0].text).endswith(" (Lingering Damage)")


@pytest.mark.parametrize("condition", ["conviction", "vulnerable"])
def test_lingering_damage_gains_nothing_from_its_victims_own_bonuses(condition):
    table = table_with("bolt", foes={"edges": "assassin"})
    table.cast("bolt", [BOSS], 4, 2, **buying("lingering"))
    result, table.faces[:] = Resolution(table.fight, table.dice), [4, 1, 3, 5]
    add_condition(result, table(BOSS), condition)
    COMBAT.start_turn(result, BOSS)
    assert [each.damage for each in table(BOSS).state.hits] == [4 + 1 + 3]


def test_smite_on_one_extra_adds_to_the_damage_of_that_one_alone():
    table = table_with("smite", foes={"equipment": SWORD})
    table.cast("smite", [f"{MOB}.1"], 4, 2, caster=BOSS)
    table.faces[:] = [5, 1, 1] * 3
    result = COMBAT.resolve(table.fight, Move(MOB, "attack", targets=[HERO]), table.dice)
    [blows] = [each for each in result.happenings if isinstance(each, Blows)]
    assert [row.damage for row in blows.rows] == [2, 4, 2]


def test_smite_adds_nothing_to_a_damage_field():
    table = table_with("smite", "damage-field")
    table.cast("smite", [HERO], 4, 2)
    table.cast("damage-field", [HERO], 7, 2)
    table.do(table.offers(HERO, "aura")[0].move._replace(targets=[BOSS]), 3, 3)
    assert [each.damage for each in table(BOSS).state.hits] == [6]


def test_deflection_is_against_one_kind_of_attack_and_against_both_after_a_raise():
    table = table_with("deflection")

    def hindering():
        stats = table(FRIEND).hero.stats
        return [sum(line.amount for line in stats.against(is_melee=each)) for each in (True, False)]

    table.cast("deflection melee", [FRIEND], 4, 2)
    first, plain = table.rolls[0], hindering()
    table.reroll(first, 9, 2)
    assert (plain, hindering()) == ([-2, 0], [-2, -2])


def test_arcane_protection_hinders_a_casting_and_dispel_ends_it():
    table = table_with("arcane-protection", "bolt", "dispel")
    table.cast("arcane-protection", [BOSS], 4, 2, caster=BOSS)
    assert table.lines("bolt", [BOSS]) == {"The target resists powers": -2}
    table.cast("dispel", [BOSS], 7, 2)
    table.tap(BOSS, "resist", 3, 2)
    assert keys_on(table(BOSS)) == []


def test_a_damage_field_is_a_tile_that_rolls_its_damage():
    table = table_with("damage-field")
    table.cast("damage-field", [FRIEND], 4, 2, **buying("damage"))
    table.do(table.offers(FRIEND, "aura")[0].move._replace(targets=[BOSS]), 5, 4)
    assert [say(each.text) for each in COMBAT.status(table.fight, BOSS).waiting] == ["Shaken, 1 wound"]


@pytest.mark.parametrize(("faces", "parry"), [((4, 2), 7), ((8, 1, 2), 8)])
def test_a_warriors_gift_lends_an_edge_and_a_raise_its_improved_form(faces, parry):
    table = table_with("warriors-gift")
    table.cast("warriors-gift", [FRIEND], *faces, chosen={"edge": ["block"]})
    assert table(FRIEND).parry == parry


def test_a_raise_takes_drained_points_over_and_soul_drain_trades_fatigue_for_more():
    table = table_with("drain-power-points", edges="soul-drain", power_points=2)
    table.cast("drain-power-points", [BOSS], 7, 2)
    table.tap(BOSS, "resist", 2, 2, 3)
    assert (table.points(), table.points(BOSS)) == (3, 7)
    table.tap(HERO, "soul-drain")
    assert (table.points(), table(HERO).sheet.fatigue) == (8, 1)


def test_extra_effort_is_offered_only_with_its_edge():
    effort = buying(effort="effort-2")
    assert [table_with("bolt", edges=each).lines("bolt", [BOSS], **effort) for each in ("", "extra-effort")] == [
        {},
        {"Bolt": 2},
    ]


def test_outside_a_fight_modifiers_change_the_price_the_damage_and_what_is_given():
    mage = hero(rules=RULES, powers=knowing("bolt", "smite"), **MAGE)
    smite = SavageDice().test(mage.file, mage, "powers.smite", {"modifiers": ["shroud"]})
    assert [amount for amount, _ in smite.cost.by_successes] == [1, 3, 3]
    assert [each["key"] for each in smite.gives[0].values()] == ["smite", "shrouded"]
    harm = SavageDice().test(mage.file, mage, "damage.powers.bolt", {"modifiers": ["damage"]})
    assert harm.dice["sum"] == "3d6!"


def test_healing_with_a_raise_leaves_the_incapacitated_one_wound():
    table = table_with("healing")
    table.hurt(FRIEND, "d4+20")
    assert table(FRIEND).sheet.wounds == 4
    table.cast("healing", [FRIEND], 8, 3, 2)
    assert table(FRIEND).sheet.wounds == 1
