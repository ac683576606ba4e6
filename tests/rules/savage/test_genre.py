"""What Tokusatsu ships: its races, its ready foes and its robot."""

import random
from itertools import islice

import pytest

from rules.core.data_files import read_toml
from rules.core.schema import as_document, unknown_keys, validate
from rules.core.wording import Wording
from rules.features.forecast import Entrant
from rules.features.ready_shared import Foe
from rules.savage import SAVAGE
from rules.savage.catalogue.entries import ATTRIBUTES
from rules.savage.forecast.simulation import Simulation
from rules.savage.house_rules import Rules
from rules.savage.settings.tokusatsu import TOKUSATSU
from rules.savage.sheet.evaluate import evaluate
from rules.savage.sheet.schema import Sheet
from rules.savage.sheet.weapons import armed_attacks
from tests.rules.savage.heroes import expect, hero, published, read

FOES = list(SAVAGE.ready_npcs.kinds(Rules()))
# The edition's race-building points, for one point or one pair of steps of an effect.
POINTS = {"toughness": 2, "parry": 2, "pace": 1, "notice": 0.5, "unarmed-die": 0.5}


def foe(key, language="en", **rules):
    return SAVAGE.ready_npcs.make(read(kind="npc", rules=rules).file, random.Random(0), Wording(language), key)


def robot(**rules):
    return evaluate(SAVAGE.ready_shared.make(read(kind="shared", rules=rules).file, random.Random(0), Wording()))


def gaps(*foes, shown=(True, True)):
    row = SAVAGE.ready_shared.matched(robot(), [Foe(each, *shown) for each in foes]).get(
        "adjustments.matched", {"effects": []}
    )
    return {each["target"]: each["add"] for each in row["effects"]}


@pytest.mark.parametrize("key", read_toml(TOKUSATSU.folder / "catalogue/race.toml"))
def test_each_race_is_worth_a_free_edge(key):
    race = published("race")[key]
    sizes = [
        size or published("hindrance")[name].severity for name, _, size in (e.partition(":") for e in race.includes)
    ]
    dice = sum(2 if trait in ATTRIBUTES else 1 for trait in race.free_dice)
    effects = sum(POINTS[each.target] * (each.add + each.steps) for each in race.effects)
    assert dice + effects - sum({"minor": 1, "major": 2}[size] for size in sizes) == 2


def test_a_stored_race_of_the_same_name_stays_a_name():
    expect({"race": "Cyborg"}, toughness=5)
    expect({"race": "rebuilt-cyborg"}, toughness=6)


@pytest.mark.parametrize("key", FOES)
def test_a_ready_foe_is_whole_in_each_language(key):
    model = read_toml(TOKUSATSU.folder / "foes.toml")["foes"][key]["sheet"]
    files = [foe(key, language) for language in ("en", "pl", "pt-br")]
    assert len({each.name for each in files}) == len({each.sheet.concept for each in files}) == 3
    assert not list(unknown_keys(model, files[0].sheet))
    for file in files:
        judged, sheet = evaluate(file), file.sheet
        assert (judged.problems, bool(sheet.colour and sheet.emblem and armed_attacks(judged.stats))) == ([], True)
        assert [len(getattr(sheet, rows)) for rows in ("skills", "edges", "powers")] == [
            len(model.get(rows, ())) for rows in ("skills", "edges", "powers")
        ]
        assert bool(sheet.powers) == bool(judged.stats.power_points_left)


@pytest.mark.parametrize("key", FOES)
def test_a_ready_foe_loses_nothing_in_the_adventure_edition(key):
    older, newer = foe(key).sheet, (judged := evaluate(foe(key, preset="tokusatsu-adventure"))).file.sheet
    assert (judged.problems, len(newer.edges), len(newer.powers)) == ([], len(older.edges), len(older.powers))
    assert [row.die for row in newer.skills][: len(older.skills)] == [row.die for row in older.skills]
    assert {"athletics", "common-knowledge", "notice", "persuasion", "stealth"} <= {row.key for row in newer.skills}


def test_a_race_and_a_weapon_change_only_what_differs_in_the_adventure_edition():
    catalogue = Rules(preset="tokusatsu-adventure").published
    beastfolk, rifle = catalogue.get("race", "wild-beastfolk"), catalogue.get("gear", "prism-rifle")
    assert (beastfolk.name, beastfolk.free_dice, beastfolk.includes) == (
        "Beastfolk",
        ["agility", "survival"],
        ["curious"],
    )
    assert (rifle.damage, str(rifle.min_strength)) == ("2d8", "d6")
    assert published("gear")["prism-rifle"].min_strength is None


def test_there_are_a_dozen_and_five_can_grow_while_forms_are_on():
    assert (len(FOES), sum(bool(evaluate(foe(key)).giant_form) for key in FOES)) == (12, 5)
    assert [item.name for item in foe("dredge-maw", forms=False).equipment] == ["Dredging jaws", "Silt jet"]


def test_the_robot_is_matched_to_the_strongest_giant_form():
    maw, empress, marshal = (evaluate(foe(key)) for key in ("dredge-maw", "empress-null", "marshal-cinder"))
    assert gaps(marshal) == {}
    assert gaps(maw, empress, marshal) == gaps(empress) != gaps(maw)


def test_a_giant_without_a_heavy_weapon_changes_only_its_offence():
    assert gaps(hero(kind="npc", size=9, vigor="d12", skills="fighting:d12")) == {"damage": 3}


def test_the_match_tells_nothing_of_a_hidden_parry_or_toughness():
    fist = [{"name": "Fist", "damage": "2d12+9", "skill": "fighting", "heavy": True}]
    giants = [
        hero(kind="npc", size=10, vigor=vigor, armor=armor, skills=f"fighting:{die}", equipment=fist)
        for vigor, armor, die in (("d8", 0, "d6"), ("d8", 0, "d12"), ("d12+8", 12, "d6"))
    ]
    hidden, shown = ({str(gaps(each, shown=(is_open, False))) for each in giants} for is_open in (False, True))
    assert (len(hidden), len(shown)) == (1, 3)


def test_the_defences_that_a_small_monster_shows_are_not_those_of_its_giant_form():
    toad = evaluate(foe("karaoke-toad"))
    assert gaps(toad, shown=(True, False)) == gaps(toad, shown=(False, False)) != gaps(toad)


def test_three_toughnesses_give_each_match_when_the_parry_is_ordinary():
    giants = (hero(kind="npc", size=9, vigor=f"d12+{2 * more}", skills="fighting:d8") for more in range(1, 7))
    assert [gaps(each) for each in giants] == [{}] * 2 + [{"damage": 3}] * 3 + [{"damage": 6}]


@pytest.mark.parametrize(
    ("key", "preset"),
    [("karaoke-toad", "tokusatsu"), ("empress-null", "tokusatsu"), ("dredge-maw", "tokusatsu-adventure")],
)
def test_the_matched_robot_is_the_favourite_but_can_lose(key, preset):
    """A forecast has no crews, so the robot gets their skills and their Parry of 7 as its own."""
    monster, ready = foe(key, preset=preset), robot(preset=preset)
    crew = [{"key": "fighting", "die": "d10"}, {"key": "shooting", "die": "d8"}]
    match = list(SAVAGE.ready_shared.matched(ready, [Foe(evaluate(monster))]).values())
    sheet = validate(Sheet, as_document(ready.file.sheet) | {"skills": crew, "adjustments": match})
    monster.sheet.forms[0].active = True
    fights = Simulation([Entrant(ready.file.model_copy(update={"sheet": sheet}))], [Entrant(monster)], random.Random(1))
    assert 55 <= sum(each.result == "won" for each in islice(fights, 100)) <= 85
