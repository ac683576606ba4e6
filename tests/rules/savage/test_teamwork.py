"""The team attack, the robot's crew, and the monster that grows."""

import random
from dataclasses import replace

import pytest

from rules.core.dice import Throw
from rules.core.wording import Wording
from rules.features.combat.moves import Aim, IllegalMove, Join, Leave, Move, NextTurn, Reroll, Undo
from rules.features.combat.results import Rolled
from rules.features.combat.state import Fight, Participant, Viewer
from rules.features.rolls import Partner
from rules.savage import SAVAGE
from rules.savage.combat.attacking import weapons
from rules.savage.combat.state import State
from rules.savage.combat.team.team_attack import CALL_OFF, FIRE, JOIN, PROPOSE
from rules.savage.presets import PRESETS
from rules.savage.sheet.evaluate import evaluate
from tests.rules.savage.heroes import hero, read, say
from tests.rules.savage.test_combat import COMBAT, SWORD, seeded
from tests.rules.savage.test_conditions import Table

RED, BLUE, PINK, GOLD, ROBOT, MAW = (name.ljust(12, "x") for name in ("red", "blue", "pink", "gold", "robot", "maw"))
CANNON = {"id": "cannon", "name": "Storm cannon", "damage": "3d8", "range": "15", "ap": 4, "team": True}


class Episode(Table):
    """Four heroes, of whom Gold is no crew, their robot, and Dredge Maw with Parry 6."""

    def __init__(self, blues_gear=()):
        self.dice, chance = seeded(1)[1], random.Random(0)
        skills = {RED: "fighting:d8 shooting:d6", BLUE: "fighting:d4 piloting:d8", PINK: "fighting:d6 piloting:d4"}
        roster = {
            each: Participant(
                each.rstrip("x").title(),
                hero(skills=skills.get(each, "fighting:d6"), equipment=[*SWORD, *(blues_gear if each == BLUE else ())]),
            )
            for each in (RED, BLUE, PINK, GOLD)
        }
        crew = {each: Partner(roster[each].name, None, roster[each].evaluation) for each in skills}
        robot = SAVAGE.ready_shared.make(read(kind="shared").file, chance, Wording())
        maw = SAVAGE.ready_npcs.make(read(kind="npc").file, chance, Wording(), "dredge-maw")
        roster[ROBOT] = Participant("King", evaluate(robot), crew=crew, crew_fighters=list(crew))
        roster[MAW] = Participant("Maw", evaluate(maw), is_npc=True, has_open_defences=False)
        self.fight = Fight(State(), roster)
        self.do(Join(list(roster)))
        self.do(NextTurn())
        for own in self.fight.state.fighters:
            own.card = min(own.card, 51)

    def move(self, actor, kind, total=None, about=None, **more):
        """Made by the fighter's player, about the team attack that stands."""
        attack = self.fight.state.team_attack
        if about is None:
            about = attack.id if attack and kind in (JOIN, FIRE, CALL_OFF) else ""
        by = Viewer(actor == MAW or kind == "all-aboard", [actor])
        real = None if total is None else Throw([], total)
        result = COMBAT.resolve(self.fight, Move(actor, kind, about, real_dice=real, by=by, **more), self.dice)
        self.rolled = next((each for each in result.happenings if isinstance(each, Rolled)), None)
        return self.take(result)

    def refusal(self, *move, **more):
        with pytest.raises(IllegalMove) as refused:
            self.move(*move, **more)
        return say(refused.value.message)

    def put(self, fighter, **sheet):
        judged = evaluate(self(fighter).hero.file.with_sheet(**sheet))
        self.fight.roster[fighter] = replace(self.fight.roster[fighter], evaluation=judged)

    def kinds(self, fighter):
        return {each.move.kind for each in COMBAT.moves(self.fight, fighter)}

    @property
    def card(self):
        joint = COMBAT.status(self.fight, RED).joint
        return joint and (say(joint.title), joint.bonus, say(joint.text), joint.open_places)

    @property
    def lines(self):
        return [(say(each.label), each.amount) for each in self.rolled.roll.test.lines]


@pytest.fixture
def table():
    return Episode()


@pytest.fixture
def joined():
    table = Episode([CANNON])
    table.move(RED, PROPOSE)
    table.move(BLUE, JOIN, 9)
    return table


def test_helpers_add_up_to_four_to_the_attack_and_its_damage(joined):
    joined.move(GOLD, JOIN, 3)
    joined.move(PINK, JOIN, 13)
    assert joined.card == ("Storm cannon", 4, "Red leads · joined: Blue, Gold, Pink", 0)
    assert joined.move(RED, FIRE, 1, targets=[MAW])[0] == "Storm cannon!"
    assert (joined.lines, joined.card) == ([("Help: Blue", 2), ("Help: Pink", 2)], None)
    joined.move(RED, "damage", 9, about=joined.rolled.id)
    assert (joined.rolled.roll.test.dice["sum"], joined.lines) == ("3d8!", [("Team attack", 4)])


def test_without_a_team_weapon_the_leader_strikes_with_their_own(table):
    table.move(RED, PROPOSE)
    assert table.refusal(RED, FIRE, 5, targets=[MAW]) == "Nobody has joined the team attack yet."
    table.move(BLUE, JOIN, 4)
    table.move(RED, FIRE, 5, targets=[MAW])
    assert (table.rolled.roll.target, table(RED).state.strikes[0].hits[0].fighter) == (6, MAW)
    assert "Sword" in say(table.rolled.roll.test.label)


def test_a_team_weapon_makes_no_plain_attack(joined):
    assert "nothing of that name" in joined.refusal(BLUE, "attack", 5, weapon="cannon", targets=[MAW])


def test_a_late_or_repeated_tap_says_why(joined):
    first = joined.fight.state.team_attack.id
    assert joined.refusal(BLUE, JOIN, 9) == "Blue is in the team attack already."
    assert joined.refusal(PINK, PROPOSE) == "Red leads a team attack already."
    assert joined.refusal(BLUE, FIRE, 9, targets=[MAW])
    joined.move(RED, CALL_OFF)
    joined.move(RED, PROPOSE)
    assert joined.refusal(PINK, JOIN, 9, about=first) == "That team attack is over."


def test_a_helpers_new_roll_counts_until_it_is_fired(joined):
    again = Reroll(JOIN, joined.rolled.id, 12, False)
    joined.do(again)
    assert joined.card[1] == 3
    joined.move(RED, FIRE, 1, targets=[MAW])
    with pytest.raises(IllegalMove):
        joined.do(again)


def test_a_helper_who_falls_takes_the_bonus_and_the_weapon_along(joined):
    joined.put(BLUE, wounds=4)
    assert joined.card == ("Team attack", 0, "Red leads", 2)


def test_it_is_off_while_its_leader_is_down_and_waits_while_they_are_shaken(joined):
    joined.put(RED, wounds=4)
    assert (joined.card, PROPOSE in joined.kinds(PINK)) == (None, True)
    joined.put(RED, wounds=0, shaken=True)
    assert (joined.card[1], FIRE in joined.kinds(RED)) == (2, False)


def test_a_fallen_target_is_refused_and_the_attack_still_stands(joined):
    joined.put(MAW, wounds=4)
    assert joined.refusal(RED, FIRE, 5, targets=[MAW])
    assert joined.card[1] == 2


def test_it_lasts_through_the_next_round(joined):
    joined.next_round()
    assert joined.card[1] == 2
    assert ("the team attack lapses" in joined.next_round(), joined.card) == (True, None)


def test_calling_it_off_can_be_undone_unless_another_stands(joined):
    joined.move(RED, CALL_OFF)
    undo = Undo(joined.news[0].undo)
    joined.do(undo)
    assert joined.card[1] == 2
    with pytest.raises(IllegalMove):
        joined.do(undo)


def test_only_a_setting_with_team_attacks_offers_one(table, monkeypatch):
    assert [PROPOSE in table.kinds(each) for each in (RED, ROBOT, MAW)] == [True, False, False]
    preset = PRESETS["tokusatsu"]
    monkeypatch.setitem(PRESETS, "tokusatsu", replace(preset, setting=replace(preset.setting, has_team_attacks=False)))
    assert PROPOSE not in table.kinds(RED)


def test_those_aboard_have_no_turn_and_cannot_be_attacked(table):
    table.do(Aim(MAW, RED))
    table.move(RED, "board", about=ROBOT)
    assert table.refusal(MAW, "attack", 9, targets=[RED])
    assert table.refusal(RED, "attack", 9, targets=[MAW]) == "Red is aboard King, and acts through it."
    assert RED not in {each for offer in COMBAT.moves(table.fight, MAW) for each in offer.targets}
    table.next_round()
    assert (table(RED).state.card, RED in COMBAT.yet_to_act(table.fight)) == (None, False)
    table.move(RED, "get-out")
    assert RED not in COMBAT.yet_to_act(table.fight)
    table.next_round()
    assert table(RED).state.card is not None


def test_boarding_ends_ones_turn_and_is_for_the_crew(table):
    table.until_turn_of(PINK)
    table.move(PINK, "board", about=ROBOT)
    assert PINK not in (table.fight.state.turn, table.fight.state.shown_turn)
    assert table.refusal(GOLD, "board", about=ROBOT)


@pytest.mark.parametrize("bond", ["held", "entangled", "bound"])
def test_one_who_is_caught_cannot_board(table, bond):
    table.add(RED, bond, foe=MAW)
    assert table.refusal(RED, "board", about=ROBOT)


def test_only_a_giant_can_grapple_a_giant(table):
    def in_reach():
        return next(each.targets for each in COMBAT.moves(table.fight, MAW) if each.move.kind == "grapple")

    assert ROBOT not in in_reach()
    assert table.refusal(MAW, "grapple", 9, targets=[ROBOT]) == "Only a giant can grapple King."
    table.add(MAW, "held", foe=RED)
    assert "crush" in table.kinds(RED)
    table.move(MAW, "grow", about="forms.giant.active")
    assert (ROBOT in in_reach(), "crush" in table.kinds(RED)) == (True, False)
    table.next_round()
    table.until_turn_of(MAW)
    assert not table(MAW).conditions


def test_boarding_can_be_undone_within_its_round(table):
    def board():
        move = Move(ROBOT, "all-aboard", by=Viewer(True, [ROBOT]))
        table.take(result := COMBAT.resolve(table.fight, move, table.dice))
        return Undo(result.happenings[0].undo)

    def seats():
        return [(each.aboard, each.card, each.has_acted) for each in table.fight.state.fighters]

    before = seats()
    table.do(board())
    assert seats() == before
    undo = board()
    table.next_round()
    with pytest.raises(IllegalMove):
        table.do(undo)


def test_its_parry_comes_from_its_best_pilot_and_the_others_aboard(table):
    def parry():
        return table(ROBOT).parry, [(say(each.label), each.amount) for each in table(ROBOT).crew_parry]

    assert parry() == (6, [("Pilot: Blue", 4)])
    table.move(PINK, "board", about=ROBOT)
    assert parry() == (4, [("Pilot: Pink", 2)])
    table.move(ROBOT, "all-aboard")
    assert parry() == (8, [("Pilot: Blue", 4), ("Copilot: Red", 1), ("Copilot: Pink", 1)])
    table.move(ROBOT, "pilot", 5, about=BLUE)
    assert (table.rolled.roll.test.dice["sides"], table.rolled.roll.crew_member) == (8, BLUE)


def test_an_incapacitated_hero_cannot_take_the_controls(table):
    table.put(RED, wounds=4)
    crew = table(ROBOT).participant.crew
    crew[RED] = crew[RED]._replace(evaluation=table(RED).hero)
    sword = table(ROBOT).hero.file.equipment[0].id
    assert table.refusal(ROBOT, "attack", 9, weapon=f"{sword} {RED}", targets=[MAW])
    table.move(ROBOT, "attack", 9, weapon=f"{sword} {BLUE}", targets=[MAW])
    assert table.rolled.roll.crew_member == BLUE


def test_a_wreck_throws_its_crew_clear_for_the_next_round(table):
    table.move(ROBOT, "all-aboard")
    table.next_round()
    table.move(MAW, "damage", 60, targets=[ROBOT], typed={"dice": "d4 HW"})
    told = table.move(ROBOT, "apply", about=table(ROBOT).state.hits[0].id)
    assert told[-2:] == ["King is wrecked!", "thrown clear: Red, Blue, Pink"]
    assert (bool(table(RED).targets), RED in COMBAT.yet_to_act(table.fight)) == (True, False)
    table.next_round()
    assert RED in COMBAT.yet_to_act(table.fight)


def test_the_crew_of_a_robot_that_leaves_is_on_foot(table):
    table.move(ROBOT, "all-aboard")
    table.do(Leave(ROBOT))
    table.next_round()
    assert RED in COMBAT.yet_to_act(table.fight)


def test_a_beaten_monster_grows_giant_and_whole(table):
    table.put(MAW, wounds=4, shaken=True)
    assert table.move(MAW, "grow", about="forms.giant.active") == ["Maw grows giant!"]
    maw = table(MAW)
    assert (maw.is_able, maw.hero.is_giant, maw.hero.stats.has_heavy_armor) == (True, True, True)
    assert "grow" not in table.kinds(MAW)


def test_a_monster_cannot_grow_away_from_a_hit(table):
    table.move(RED, "attack", 9, targets=[MAW])
    assert table.refusal(MAW, "grow", about="forms.giant.active") == "Apply or dismiss the hits that wait first: Maw"


def test_each_of_the_robots_tiles_goes_to_the_best_of_its_crew(table):
    tiles = [each for each in COMBAT.moves(table.fight, ROBOT) if each.place == "action" and not each.group]
    hands = {say(each.label): say(each.detail).rpartition(" ")[2] for each in tiles}
    assert (hands["Skycleaver sword"], hands["Piloting"]) == ("Red", "Blue")


def end_turn_of(table, fighter):
    state = table.fight.state
    state.fighter(fighter).has_acted, state.turn, state.shown_turn = True, MAW, MAW


def test_joining_and_firing_are_further_actions_even_after_the_turn(table):
    for each in (RED, BLUE):
        table.fight.state.turn = table.fight.state.shown_turn = each
        table.move(each, "attack", 2, targets=[MAW])
        end_turn_of(table, each)
    table.move(RED, PROPOSE)
    table.move(BLUE, JOIN, 2)
    assert table.lines == [("Two actions", -2)]
    table.move(RED, FIRE, 2, targets=[MAW])
    assert ("Two actions", -2) in table.lines


def test_a_free_attack_does_not_hinder_joining(table):
    end_turn_of(table, BLUE)
    table.move(BLUE, "attack", 2, targets=[MAW])
    table.move(RED, PROPOSE)
    table.move(BLUE, JOIN, 2)
    assert table.lines == []


@pytest.mark.parametrize(
    "marks", ["AP 2 HW", "PA 2 Arma Pesada", "PP 2, broń ciężka", "heavy weapon, ap2", "Bron ciezka przebicie 2"]
)
def test_typed_damage_takes_its_marks_in_any_language_and_order(marks):
    item = weapons.typed(hero(), f"1d4+24 {marks}").item
    assert (item.damage, item.ap, item.heavy) == ("d4+24", 2, True)


@pytest.mark.parametrize(("dice", "language", "name"), [("For+d4", "pt-br", "For+d4"), ("2k6", "pl", "2k6")])
def test_typed_damage_is_named_in_the_readers_language(dice, language, name):
    assert Wording(language).say(weapons.typed(hero(), dice).name) == name
