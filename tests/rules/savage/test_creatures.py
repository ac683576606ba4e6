"""What creatures' abilities do in a fight. Each has Toughness 5, or 7 if it is Undead."""

import pytest

from rules.core.dice import Throw
from rules.features.combat.moves import End, Join, Move, NextTurn, StaleMove
from rules.features.combat.results import Blows, Dice
from rules.features.combat.state import GM, Fight, Participant, Viewer
from rules.savage.combat.fighter import Fighter
from rules.savage.combat.state import State
from tests.rules.savage.heroes import hero, say
from tests.rules.savage.test_abilities import creature
from tests.rules.savage.test_combat import BOSS, COMBAT, HERO, SWORD


class Duel:
    def __init__(self, *abilities, heros_size=0, wild_card=True, **sheet):
        self.faces = []
        self.dice = Dice(lambda sides: self.faces.pop(0) if self.faces else 2)
        attacker = hero(kind="shared", size=heros_size, skills="fighting:d8", equipment=SWORD)
        foe = Participant("Foe", creature(*abilities, wild_card=wild_card, **sheet), is_npc=True)
        self.fight = Fight(State(), {HERO: Participant("Hero", attacker), BOSS: foe})
        self.do(Join([HERO, BOSS], 2))
        self.do(NextTurn())

    @property
    def foe(self):
        return Fighter(self.fight, BOSS)

    def do(self, command):
        result = COMBAT.resolve(self.fight, command, self.dice)
        self.fight = result.fight
        return [say(row.text) for each in result.happenings if isinstance(each, Blows) for row in each.rows]

    def blow(self, rolled, *tactics):
        return self.do(Move(HERO, "damage", targets=[BOSS], chosen={"tactics": tactics}, real_dice=Throw([], rolled)))[
            0
        ]

    def answer(self, kind):
        self.do(Move(BOSS, kind, self.foe.state.hits[-1].id))

    def next_round(self, *faces):
        self.do(NextTurn())
        self.faces += faces
        return self.do(NextTurn())

    def chips(self, viewer=GM):
        return [say(each.text) for each in COMBAT.status(COMBAT.view(self.fight, viewer), BOSS).chips]


@pytest.mark.parametrize(
    ("abilities", "rolled", "tactics", "outcome"),
    [
        ([], 7, ["vitals"], "Shaken, 1 wound"),
        (["Undead"], 8, ["vitals"], "Shaken (No vital spots −4)"),
        (["Construct"], 4, ["vitals"], "No effect (No vital spots −4)"),
        (["Undead", "Weakness (Head): +2 damage"], 9, ["vitals", "weakness"], "Shaken, 1 wound (No vital spots −2)"),
        (["Invulnerable"], 20, [], "Shaken, but such a blow cannot wound it"),
        (["Invulnerable", "Weakness: Silver"], 13, ["weakness"], "Shaken, 2 wounds"),
        (["Weakness (Fire): Double damage."], 5, ["weakness"], "Shaken, 1 wound (Its Weakness +5)"),
        (["Weakness (Fire): Double damage."], 6, [], "Shaken"),
        (["Hardy"], 9, ["weakness"], "Shaken, 1 wound"),
    ],
)
def test_what_a_blow_comes_to(abilities, rolled, tactics, outcome):
    assert Duel(*abilities).blow(rolled, *tactics) == outcome


@pytest.mark.parametrize("wild_card", [True, False])
def test_a_second_shaken_does_not_wound_the_hardy(wild_card):
    duel = Duel("Resistente", wild_card=wild_card)
    assert [duel.blow(6), duel.blow(6)] == ["Shaken", "Shaken"]


@pytest.mark.parametrize("ability", ["Hardy", "Invulnerable"])
def test_a_players_view_tells_of_an_ability_only_once_it_has_counted(ability):
    duel, told = Duel(ability), []
    for _ in range(2):
        duel.blow(6)
        hit = COMBAT.view(duel.fight, Viewer(fighters=[HERO])).state.fighter(BOSS).hits[-1]
        told.append(hit.is_hardy or hit.cannot_wound)
    assert told == [False, True]


def test_the_gm_rules_once_that_a_waiting_hit_is_of_the_weakness():
    duel = Duel("Invulnerable", "Weakness (Fire): +4 damage")
    duel.blow(9)
    duel.answer("of-weakness")
    with pytest.raises(StaleMove):
        duel.answer("of-weakness")
    duel.answer("not-of-weakness")
    duel.answer("of-weakness")
    duel.answer("apply")
    assert duel.foe.sheet.wounds == 2


def test_regeneration_heals_each_round_but_not_what_the_weakness_dealt():
    duel = Duel("Regeneration (Fast)")
    for rolled, tactics in ((9, ["weakness"]), (17, [])):
        duel.blow(rolled, *tactics)
        duel.answer("apply")
    assert (duel.foe.is_out, duel.next_round(6, 6, 1, 1), duel.foe.sheet.wounds) == (True, ["Heals 2 wounds"], 2)
    assert (duel.next_round(6, 6, 1, 1), duel.next_round(), duel.foe.sheet.wounds) == (["Heals 1 wound"], [], 1)


def test_what_the_weakness_dealt_before_it_grew_does_not_hinder_regeneration():
    giant = {"id": "giant", "name": "Giant", "effects": [{"target": "size", "add": 6}]}
    duel = Duel("Regeneration (Fast)", forms=[giant])
    duel.blow(9, "weakness")
    duel.answer("apply")
    duel.do(Move(BOSS, "grow", "forms.giant.active"))
    duel.blow(15)
    duel.answer("apply")
    assert (duel.foe.sheet.wounds, duel.next_round(5, 2)) == (1, ["Heals 1 wound"])


def test_what_the_weakness_dealt_does_not_regenerate_in_later_fights_until_it_grows():
    giant = {"id": "giant", "name": "Giant", "effects": [{"target": "size", "add": 6}]}
    duel = Duel("Regeneration (Fast)", forms=[giant])
    for rolled, tactics in ((9, ["weakness"]), (9, [])):
        duel.blow(rolled, *tactics)
        duel.answer("apply")
    for _ in range(2):
        duel.do(End())
        duel.fight = Fight(State(), duel.fight.roster)
        duel.do(Join([HERO, BOSS], 2))
        duel.do(NextTurn())
        duel.next_round(6, 6, 1, 1)
        assert (duel.foe.sheet.wounds, [each.key for each in duel.foe.conditions]) == (1, ["weakness-wound"])
    assert duel.next_round() == []
    duel.do(Move(BOSS, "grow", "forms.giant.active"))
    assert duel.foe.conditions == []


def test_a_fallen_extra_regenerates_unless_its_weakness_felled_it():
    duel = Duel("Regeneracja", wild_card=False)
    duel.blow(9, "weakness")
    duel.blow(9)
    assert (duel.next_round(4), duel.foe.state.figures) == (["Heals 1 wound"], ["down", "up"])


@pytest.mark.parametrize(
    ("own", "size", "abilities", "bonus"),
    [
        (0, 3, [], 0),
        (0, 4, [], 2),
        (0, 8, [], 4),
        (6, 9, [], 0),
        (9, -2, [], -2),
        (-2, -2, [], 0),
        (0, 0, ["Large"], 2),
    ],
)
def test_size_counts_only_for_an_attacker_of_another_kind(own, size, abilities, bonus):
    roll = COMBAT.roll_for(Duel(*abilities, heros_size=own, size=size).fight, Move(HERO, "attack", targets=[BOSS]))
    assert sum(line.amount for line in roll.test.lines) == bonus


def test_its_row_tells_the_gm_alone_what_is_left_to_the_table():
    duel = Duel("Undead", "Size +2", "Claws: Str+d4", "Flight: Pace 12.", "Weakness (Garlic): It keeps away.")
    assert duel.chips() == ["Undead", "By hand: Flight, Weakness (Garlic), immune to poison and disease"]
    assert duel.chips(Viewer(fighters=[HERO])) == []


def test_in_the_adventure_edition_incapacitation_is_no_wound_to_regenerate():
    duel = Duel("Regeneration (Fast)", rules={"preset": "adventure"}, wounds=4)
    assert (duel.next_round(6, 2, 2), duel.foe.sheet.wounds) == (["Heals 1 wound"], 2)
