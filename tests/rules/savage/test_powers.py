"""Powers in a fight, with the dice picked by hand."""

from dataclasses import replace

import pytest

from rules.core.dice import Throw, ThrownDie
from rules.core.messages import BadValue
from rules.features.combat.moves import Aim, IllegalMove, Join, Move, NextTurn, Reroll, Undo
from rules.features.combat.results import Dice, News, Rolled
from rules.features.combat.state import Fight, Participant, Viewer
from rules.savage.catalogue.powers import facts
from rules.savage.combat.fighter import Fighter
from rules.savage.combat.state import State
from rules.savage.pages.quick_rolls import quick_rolls
from rules.savage.sheet.evaluate import evaluate
from tests.rules.savage.heroes import hero, published, say
from tests.rules.savage.stat_blocks.reading import one
from tests.rules.savage.test_combat import BOSS, COMBAT, FRIEND, HERO, LURKER, MOB, seeded

MAGE = {"edges": "arcane-background:magic", "skills": "spellcasting:d8 fighting:d6"}


def knowing(*keys):
    return [{"id": key, "key": key} for key in keys]


class Table:
    """A mage and a friend against a boss, three Extras and a hidden enemy, who all know the same powers."""

    def __init__(self, *keys, foes=None, homebrew=(), preset=None, **sheet):
        rules = {"preset": preset, "wild_die": True, "homebrew": list(homebrew)}

        def npc(name, **more):
            made = hero(kind="npc", powers=knowing(*keys), rules=rules, **MAGE | more | (foes or {}))
            return Participant(name, made, is_npc=True, has_open_defences=False)

        self.faces, chance = [], seeded(1)[1].faces
        self.dice = Dice(lambda sides: self.faces.pop(0) if self.faces else chance(sides))
        roster = {
            HERO: Participant("Mei", hero(rules=rules, **MAGE | {"powers": knowing(*keys)} | sheet)),
            FRIEND: Participant("Kai", hero(rules=rules, skills="fighting:d8")),
            BOSS: npc("Boss", wild_card=True, bennies=0),
            MOB: npc("Mob"),
            LURKER: replace(npc("Lurker", wild_card=True), is_hidden=True),
        }
        self.fight = Fight(State(), roster)
        self.do(Join(list(roster), 3))
        self.next_round()

    def __call__(self, fighter, figure=None):
        return Fighter(self.fight, fighter, figure)

    def do(self, command, *faces):
        self.faces[:] = faces
        result = COMBAT.resolve(self.fight, command, self.dice)
        self.fight = Fight(State.model_validate(result.fight.state.model_dump(mode="json")), result.fight.roster)
        self.rolls = [each for each in result.happenings if isinstance(each, Rolled)]
        self.news = [each for each in result.happenings if isinstance(each, News)]
        return [say(each.text) for each in self.news]

    def cast(self, about, targets, *faces, caster=HERO, **more):
        return self.do(Move(caster, "power", about, targets=targets, **more), *faces)

    def offers(self, fighter, kind):
        return [each for each in COMBAT.moves(self.fight, fighter) if each.move.kind == kind]

    def tap(self, fighter, kind, *faces):
        return self.do(self.offers(fighter, kind)[0].move, *faces)

    def reroll(self, roll, *results):
        throw = Throw([ThrownDie([each], each) for each in results], max(results), False)
        return self.do(Reroll("power", roll.id, max(throw.result, roll.throw.result), False, throw))

    def next_round(self):
        """Nobody draws a Joker."""
        lines, number = [], self.fight.state.round
        while self.fight.state.round == number:
            lines += self.do(NextTurn(), *[1] * 40)
        return lines

    def points(self, fighter=HERO):
        return self(fighter).hero.stats.power_points_left

    def chips(self, fighter):
        return [f"{say(each.text)}, {say(each.time_left)}" for each in COMBAT.status(self.fight, fighter).chips]

    def lines(self, about, targets, **more):
        roll = COMBAT.roll_for(self.fight, Move(HERO, "power", about, targets=targets, **more))
        return {say(line.label): line.amount for line in roll.test.lines}

    def hurt(self, fighter, dice):
        self.do(Move(BOSS, "damage", targets=[fighter], typed={"dice": dice}), 1)
        return self.tap(fighter, "apply")


def test_a_power_reads_with_its_numbers_and_its_other_ways():
    build = hero().build
    said = {
        key: say(facts(build.catalogue, published("power").get(key), build.target_name))
        for key in ("bolt", "armor", "")
    }
    assert said == {
        "bolt": "1 PP, 2d6, 12/24/48; or 2 PP, 2 × 2d6; or 3 PP, 3 × 2d6; or 2 PP, 3d6",
        "armor": "2 PP, Armour +2/+4, touch, 3 rounds, then 1 PP for 1 round",
        "": "the table applies it",
    }


@pytest.mark.parametrize("key", published("power"))
def test_every_way_of_every_power_does_something_or_says_that_the_table_must(key):
    table = Table(key, adjustments=[{"name": "Deep", "effects": [{"target": "power-points", "add": 20}]}], wounds=1)
    begun, tiles = table.fight, table.offers(HERO, "power")
    assert tiles
    for tile in tiles[:1] + tiles[1:][-1:]:
        table.fight = begun
        lines = table.cast(tile.move.about, tile.targets[:1], 7, 7, 7, 2)
        assert table.points() < 30
        assert lines or COMBAT.status(table.fight, HERO).waiting or COMBAT.status(table.fight, BOSS).waiting


def test_a_bolt_is_a_tile_and_its_damage_is_the_second_tap():
    table = Table("bolt")
    tiles = [(say(each.label), say(each.detail), say(each.group)) for each in table.offers(HERO, "power")]
    assert tiles[0] == ("Bolt", "2d6 · costs 1, 10 left", "")
    assert tiles[3] == ("Bolt (3d6)", "3d6 · costs 2, 10 left", "More powers")
    table.cast("bolt one", [BOSS], 4, 2)
    table.tap(HERO, "damage", 5, 4)
    assert (table.points(), [say(each.text) for each in COMBAT.status(table.fight, BOSS).waiting]) == (
        9,
        ["Shaken, 1 wound"],
    )


def test_three_bolts_are_three_attacks_and_a_failure_is_paid_for():
    table = Table("bolt")
    table.cast("bolt three", [BOSS], 4, 3, 5, 2)
    table.tap(HERO, "damage", 1, 1, 1, 1)
    assert (len(table.rolls), table.points()) == (2, 7)
    table.cast("bolt big", [BOSS], 2, 2)
    assert (table.offers(HERO, "damage")[0].place, table.points()) == ("panel", 5)


def test_a_blast_takes_a_whole_group_with_one_damage_roll():
    table = Table("blast")
    table.cast("blast plain", [MOB], 5, 2)
    table.tap(HERO, "damage", 5, 5)
    assert table(MOB).state.figures == ["down"] * 3


def test_a_burst_hurts_only_those_who_lose_the_opposed_roll():
    table = Table("burst")
    table.cast("burst", [MOB], 5, 2)
    table.tap(MOB, "resist", 5, 4, 1)
    table.tap(HERO, "damage", 7, 7)
    assert table(MOB).state.figures == ["up", "down", "down"]


def test_range_hinders_any_power_that_has_bands():
    table = Table("bolt", "stun")
    for about in ("bolt one", "stun"):
        assert table.lines(about, [BOSS], chosen={"range": ["long"]}) == {"Long range": -4}


def test_arcane_resistance_and_deflection_are_armour_against_a_blast():
    table = Table("blast", "deflection", foes={"edges": "arcane-background:magic arcane-resistance"})
    table.cast("deflection", [BOSS], 4, 2, caster=BOSS)
    table.cast("blast plain", [BOSS], 4, 2)
    table.tap(HERO, "damage", 5, 5)
    assert table(BOSS).state.hits[0].resistance == 5 + 2 + 2


@pytest.mark.parametrize(("faces", "die"), [((3, 2), "d8"), ((4, 2), "d10"), ((8, 2, 2), "d12")])
def test_a_boost_moves_the_die_and_ends_by_itself(faces, die):
    table = Table("boost-lower-trait")
    table.cast("boost-lower-trait boost fighting", [FRIEND], *faces)
    table.next_round(), table.next_round()
    assert str(table(FRIEND).hero.stats.traits["fighting"].die) == die
    table.next_round()
    assert (table.chips(FRIEND), table.points()) == ([], 8)


def test_boosts_add_up_and_armor_replaces_itself():
    table = Table("boost-lower-trait", "armor")
    for about in ("boost-lower-trait boost vigor", "armor") * 2:
        table.cast(about, [FRIEND], 4, 2)
    assert [each.key for each in table(FRIEND).conditions] == ["boost-trait", "boost-trait", "armor"]


def test_each_further_target_costs_a_point_up_to_the_powers_limit():
    table = Table("smite", "armor")
    table.cast("smite", [HERO, FRIEND], 4, 2)
    assert (table.points(), table.chips(FRIEND)) == (7, ["Smite, 3 rounds"])
    with pytest.raises(BadValue, match="at most"):
        table.cast("armor", [HERO, FRIEND])


@pytest.mark.parametrize(("agility", "keys"), [(7, []), (4, ["entangled"]), (3, ["bound"])])
def test_entangle_goes_by_the_margin_of_the_opposed_roll(agility, keys):
    table = Table("entangle")
    table.cast("entangle one", [BOSS], 7, 2)
    table.tap(BOSS, "resist", *([6, 1] if agility == 7 else [agility]), 2)
    assert [each.key for each in table(BOSS).conditions] == keys


def test_the_entangled_can_break_free_on_their_turn():
    table = Table("entangle")
    table.cast("entangle one", [BOSS], 7, 2)
    table.tap(BOSS, "resist", 2, 2)
    table.next_round()
    while table.fight.state.turn != BOSS:
        table.do(NextTurn())
    table.tap(BOSS, "resist", 4, 2)
    assert table(BOSS).conditions == []


@pytest.mark.parametrize(("faces", "is_shaken"), [((4, 2), False), ((8, 2, 2), True)])
def test_a_raise_makes_stun_harder_to_resist(faces, is_shaken):
    table = Table("stun")
    table.cast("stun", [BOSS], *faces)
    table.tap(BOSS, "resist", 5, 2)
    assert table(BOSS).sheet.shaken is is_shaken


def test_fear_makes_extras_panic():
    table = Table("fear")
    table.cast("fear", [MOB], 4, 2)
    table.tap(MOB, "resist", 4, 3, 5)
    assert table(MOB).state.figures == ["up", "shaken", "up"]


def test_healing_reaches_the_incapacitated_less_their_wounds():
    table = Table("healing")
    with pytest.raises(IllegalMove, match="no wounds"):
        table.cast("healing", [FRIEND])
    table.hurt(FRIEND, "d4+20")
    assert table.lines("healing", [FRIEND]) == {"The patient's wounds": -3}
    assert table.cast("healing", [FRIEND], 8, 3, 2) == ["Kai: 2 wounds healed"]
    assert table(FRIEND).sheet.wounds == 2


def test_speed_doubles_pace_and_growth_scales_with_its_points():
    table = Table("speed", "growth-shrink")
    table.cast("speed", [FRIEND], 4, 2)
    table.cast("growth-shrink growth", [FRIEND], 4, 2, typed={"points": "4"})
    values = table(FRIEND).hero.values
    assert (values["pace"].total, values["size"].total, table.points()) == (12, 2, 5)


def test_quickness_with_a_raise_deals_no_card_below_eight():
    table = Table("quickness")
    table.cast("quickness", [FRIEND], 8, 2, 2)
    assert table.fight.state.deck[0] // 4 + 2 < 8
    table.next_round()
    assert table(FRIEND).state.card // 4 + 2 == 8


def test_a_drain_leaves_the_last_point():
    table = Table("drain-power-points", foes={"power_points": 4})
    table.cast("drain-power-points", [BOSS], 5, 2)
    assert table.tap(BOSS, "resist", 3, 2, 5) == ["Boss: Loses up to 6 PP"]
    assert table.points(BOSS) == 1


def kept_up(**sheet):
    table = Table("armor", "stun", **sheet)
    table.cast("armor", [FRIEND], 4, 2)
    table.next_round(), table.next_round()
    assert table.offers(HERO, "keep-up")[0].place == "prompt"
    table.tap(HERO, "keep-up")
    assert table.lines("stun", [BOSS]) == {}
    assert table.next_round() == ["Mei paid 1 PP to keep up: Armor"]
    return table


def test_a_power_that_is_kept_up_costs_each_round_and_hinders_casting_until_it_is_dropped():
    table = kept_up()
    table.next_round()
    assert (table.points(), table.chips(FRIEND)) == (6, ["Armor, kept up"])
    assert table.lines("stun", [BOSS]) == {"Powers kept up": -1}
    assert table.tap(HERO, "drop-power") == ["Kai: Armor ends"]
    assert table.lines("stun", [BOSS]) == {}


def test_running_out_of_points_ends_it_and_refuses_another_casting():
    table = kept_up(power_points=4)
    table.next_round()
    assert table.next_round() == ["Mei: too few Power Points to keep up Armor", "Kai: Armor ends"]
    with pytest.raises(IllegalMove, match="Not enough left"):
        table.cast("armor", [FRIEND])


@pytest.mark.parametrize(("face", "chips"), [(7, ["Armor, kept up"]), (5, [])])
def test_damage_disrupts_unless_the_arcane_skill_reaches_it(face, chips):
    table = kept_up(bennies=0)
    table.hurt(HERO, "d4+5")
    table.tap(HERO, "resist", face, 2)
    assert table.chips(FRIEND) == chips


def test_undoing_the_hit_takes_the_disruption_back():
    table = kept_up()
    table.hurt(HERO, "d4+5")
    table.do(Undo(table.news[0].undo))
    assert table.offers(HERO, "resist") == []


def test_a_keeper_who_is_only_shaken_rolls_smarts_and_one_who_is_out_drops_all():
    table = kept_up()
    table.cast("stun", [BOSS], 1, 2)
    assert table(HERO).state.challenges[0].traits == ["smarts"]
    assert "Kai: Armor ends" in table.hurt(HERO, "d4+30")


@pytest.mark.parametrize(
    ("arcana", "skill", "is_shaken"), [("magic", "spellcasting", True), ("miracles", "faith", False)]
)
def test_a_one_on_the_skill_die_is_a_backlash_though_the_power_works(arcana, skill, is_shaken):
    table = Table("armor", edges=f"arcane-background:{arcana}", skills=f"{skill}:d8")
    table.cast("armor", [FRIEND], 1, 5)
    assert (table(HERO).sheet.shaken, table.chips(FRIEND)) == (is_shaken, ["Armor, 3 rounds"])


@pytest.mark.parametrize("about", ["armor", "bolt one"])
def test_the_latest_dice_decide_the_backlash(about):
    table = Table("armor", "bolt")
    table.cast(about, [BOSS], 1, 2)
    roll = table.rolls[0]
    table.reroll(roll, 3, 2)
    assert not table(HERO).sheet.shaken
    table.reroll(roll, 1, 5)
    assert (table(HERO).sheet.shaken, table.points()) == (True, 8 if about == "armor" else 9)


def test_a_malfunction_is_a_hit_that_a_benny_can_still_avert():
    table = Table("bolt", edges="arcane-background:weird-science", skills="weird-science:d8")
    table.cast("bolt one", [BOSS], 1, 2, 5, 5)
    assert table.offers(HERO, "soak")
    table.reroll(table.rolls[0], 5, 2)
    assert not table.offers(HERO, "apply")


def test_a_reroll_improves_the_effect_and_is_final_once_it_is_answered():
    table = Table("armor", "stun")
    table.cast("armor", [FRIEND], 4, 2)
    table.reroll(table.rolls[0], 9, 2)
    assert [each.effects[0].add for each in table(FRIEND).conditions] == [4]
    table.cast("stun", [BOSS], 4, 2)
    roll = table.rolls[0]
    table.reroll(roll, 9, 2)
    assert [each.modifier for each in table(BOSS).state.challenges] == [-2]
    table.tap(BOSS, "resist")
    with pytest.raises(IllegalMove):
        table.reroll(roll, 9, 2)


def test_a_group_casts_together_from_points_that_the_fight_counts():
    table = Table("bolt")
    table.cast("bolt one", [HERO], 1, 2, 3, caster=MOB)
    assert (table(MOB).state.figures, table.points(MOB)) == (["shaken", "up", "up"], 10)
    assert say(table.offers(MOB, "power")[0].detail) == "2d6 · costs 1, 9 left"


def test_a_power_with_no_listed_cost_is_not_shown_as_free():
    table = Table(powers=[{"id": "own", "name": "Hex of salt"}])
    mage = table(HERO).hero
    [favourite] = [each for each in quick_rolls(mage.file, mage) if each.what == "powers.own"]
    assert say(favourite.detail) == "type its cost in the panel, 10 left"
    assert (favourite.needs_form, table.offers(HERO, "power")[0].needs_form) == (True, True)
    assert not Table("bolt").offers(HERO, "power")[0].needs_form
    assert say(table.offers(HERO, "power")[0].detail) == f"the table applies it · {say(favourite.detail)}"


def test_a_monster_with_no_points_to_count_pays_none():
    table = Table("bolt", foes={"edges": []})
    table.cast("bolt big", [HERO], 4, 2, caster=BOSS)
    assert (say(table.offers(BOSS, "power")[0].detail), table(BOSS).sheet.power_points) == ("2d6", None)


def test_a_power_that_a_form_grants_is_there_only_in_that_form():
    for is_active in (False, True):
        form = {"id": "red", "name": "Red", "active": is_active, "effects": [{"target": "powers", "add": 1}]}
        table = Table(forms=[form], powers=[{"id": "a", "key": "armor", "source": "forms.red"}])
        assert len(table.offers(HERO, "power")) == is_active


def test_homebrew_works_by_its_fields_and_a_made_up_power_is_the_tables():
    rust = {"kind": "power", "name": "Rust", "points": "2", "damage": "2d8", "ap": 2, "range": "10"}
    hex_ = {"kind": "power", "name": "Hex", "resisted_by": "spirit", "duration": 2, "raise_doubles": True}
    hex_["effects"] = [{"target": "parry", "add": -1}]
    table = Table(homebrew=[rust, hex_], powers=[*knowing("rust", "hex"), {"id": "own", "name": "Glitter"}])
    table.cast("rust", [BOSS], 4, 2)
    table.tap(HERO, "damage", 7, 7)
    assert table(BOSS).state.hits[0].damage == 14
    table.cast("hex", [BOSS], 8, 2, 2)
    table.tap(BOSS, "resist", 2, 2)
    assert (table.chips(BOSS), table(BOSS).parry) == (["Hex, 2 rounds"], 3)
    assert table.cast("own", [], 4, 2) == ["Mei: Apply by hand: Glitter"]


def test_a_hidden_casters_power_is_felt_and_tells_no_more():
    table, player = Table("boost-lower-trait", bennies=0), Viewer(fighters=[HERO])
    before = COMBAT.view(table.fight, player).state
    table.cast("boost-lower-trait boost vigor", [LURKER], 4, 2, caster=LURKER)
    assert COMBAT.view(table.fight, player).state == before
    table.cast("boost-lower-trait lower fighting", [HERO], 5, 2, caster=LURKER)
    assert COMBAT.view(table.fight, player).state == before
    assert table.tap(HERO, "resist", 2, 2)[0] == "Mei: Lower Trait (Fighting), 3 rounds"
    assert [each.is_secret for each in table.news] == [False, True]
    assert str(table(HERO).hero.stats.traits["fighting"].die) == "d4"
    assert LURKER not in COMBAT.view(table.fight, player).state.model_dump_json()


def test_a_roll_from_the_sheet_goes_at_the_marked_target_if_it_can():
    table = Table("bolt", "armor")
    table.do(Aim(HERO, MOB))
    moves = [COMBAT.move_for(table.fight, HERO, f"powers.{key}", {}, "") for key in ("bolt", "armor")]
    assert [(each.about, each.targets) for each in moves] == [("bolt one", [MOB]), ("armor", [HERO])]


def test_a_stat_blocks_powers_are_cast_with_its_skill_and_points():
    block = "Witch\nAttributes: Agility d6, Smarts d8, Spirit d8, Strength d4, Vigor d6\nSkills: Psionics d10\n"
    witch = evaluate(one(block + "Pace: 6; Parry: 2; Toughness: 5\nPowers: bolt, fear\nPower Points: 15").file)
    table = Table()
    table.fight.roster[MOB] = Participant("Witch", witch, is_npc=True)
    bolt = table.offers(MOB, "power")[0]
    assert say(bolt.detail) == "2d6 · costs 1, 15 left"
    assert COMBAT.roll_for(table.fight, bolt.move._replace(targets=[HERO])).test.dice["sides"] == 10
