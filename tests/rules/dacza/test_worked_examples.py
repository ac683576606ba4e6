"""Whole sheets, each with its verdict and values."""

import pytest

from tests.rules.dacza.sheets import attributes, codes, evaluated, skills

AVERAGE = (3, 3, 3, 3, 3, 0)
POOL_21 = {"attribute_pool": 21}
TELEPATHY = {"attribute_pool": 23, "extra_attributes": [{"key": "te", "name": "Telepatia", "min": 0, "max": 4}]}
POOL, SINGLES, RANGE = "attribute_points_over", "single_points_over", "attribute_creation_range"

# attributes, levels, skill roll, house rules: the error, attribute points left, single points left, funds
CASES = {
    "the average human costs 20": (AVERAGE, (5, 3, 3, 1, 1, 1, 1, 1, 1), 6, {}, POOL, -1, 0, 500),
    "an unspent point is no error": (AVERAGE, (5, 3, 3, 1, 1, 1, 1, 1, 1), 6, POOL_21, None, 1, 0, 500),
    "exactly 19": ((3, 3, 3, 3, 3, -1), (5, 3, 3), 6, {}, None, 0, 5, 450),
    "Luck below -5 gives points back": ((6, 6, 6, 5, 6, -15), (5, 3, 3, 3, 3, 3), 6, {}, None, 0, 0, 0),
    "Luck -16": ((6, 6, 6, 6, 6, -16), (5,), 6, {}, RANGE, 0, 0, 0),
    "Luck 5 is the most": ((2, 2, 2, 2, 1, 5), (10,), 6, {}, None, 0, 6, 1000),
    "Luck 6": ((2, 2, 2, 1, 1, 6), (5,), 6, {}, RANGE, 0, 12, 800),
    "an attribute at 0": ((0, 3, 3, 3, 3, 0), (5,), 6, {}, RANGE, 2, 6, 500),
    "an attribute at 7": ((7, 1, 1, 1, 1, 0), (5,), 6, {}, RANGE, 3, 6, 500),
    "single points raise blocks and each other": (AVERAGE, (2, 7, 1, 4, 3), 6, POOL_21, None, 1, 0, 600),
    "one single point too many": (AVERAGE, (2, 7, 2, 4, 3), 6, POOL_21, SINGLES, 1, -1, 600),
    "two 3s are not a 6": (AVERAGE, (5, 6), 1, POOL_21, SINGLES, 1, -2, 550),
    "a 3 is not three 1s": ((3, 3, 3, 3, 2, 0), (5, 1, 1, 1), 1, {}, SINGLES, 0, -1, 500),
    "Md 1 has no blocks of 3": ((3, 3, 3, 3, 1, 0), (5, 3), 3, {}, None, 1, 0, 500),
    "bad Luck leaves no single points": ((4, 4, 4, 4, 4, -6), (5, 3, 3, 3), 2, {}, None, 0, 0, 200),
    "level 11": ((2, 2, 2, 2, 1, 5), (11,), 10, {}, "skill_level_range", 0, 9, 1050),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_points_and_funds(case):
    values, levels, roll, house_rules, error, *expected = case
    sheet = {"attributes": attributes(*values), "skills": skills(*levels), "skill_roll": roll, "money_roll": 5}
    evaluation = evaluated(house_rules=house_rules, **sheet)
    assert codes(evaluation) == {error} - {None}
    assert [evaluation.report[key] for key in ("attribute_points_left", "single_points_left", "funds")] == expected


def test_means_round_up_also_below_zero():
    rows = [(5, "pr"), (3, "si,zr"), (3, "si,zr,sw"), (3, "sw,sc"), (1, "")]
    listed = [{"level": level, "attributes": keys} for level, keys in rows]
    evaluation = evaluated(attributes=attributes(2, 3, 5, 3, 4, -4), skills=listed)
    assert (codes(evaluation), evaluation.report["skill_totals"]) == (set(), [10, 6, 6, 3, 1])


def test_the_marked_skill_earns_the_living():
    listed = [{"level": 5}, {"level": 3, "livelihood": True}]
    sheet = {"attributes": attributes(*AVERAGE), "skills": listed, "money_roll": 16}
    assert evaluated(house_rules=POOL_21 | {"money_multiplier": 100}, **sheet).report["funds"] == 1900


def test_an_unlucky_money_roll_stops_at_0():
    evaluation = evaluated(money_roll=-6)
    assert (codes(evaluation), evaluation.report["funds"]) == (set(), 0)


def test_an_added_attribute_costs_points_and_carries_skills():
    sheet = {"attributes": attributes(*AVERAGE, te=3), "skills": [{"level": 5, "attributes": ["te"]}]}
    evaluation = evaluated(house_rules=TELEPATHY, **sheet)
    assert codes(evaluation) == set()
    assert (evaluation.report["attribute_points_left"], evaluation.report["skill_totals"]) == (0, [8])


def test_an_added_attribute_has_its_own_limit():
    assert codes(evaluated(house_rules=TELEPATHY, attributes=attributes(2, 2, 2, 2, 2, 0, te=5))) == {RANGE}


def test_an_npc_has_no_creation_limits():
    sheet = {"attributes": attributes(9, 8, 7, 6, 5, 4), "skills": [{"level": 10, "attributes": ["si"]}]}
    evaluation = evaluated({"kind": "npc"}, **sheet)
    assert (codes(evaluation), evaluation.report["skill_totals"]) == (set(), [19])
