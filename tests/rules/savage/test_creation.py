"""Points, Hindrances, requirements and funds."""

from tests.rules.savage.heroes import FIFTEEN_POINTS, expect, form


def test_a_blank_sheet():
    expect(
        {"all_at": "d4"},
        pace=6,
        parry=2,
        toughness=4,
        armor=0,
        charisma=0,
        funds=500,
        attributes_left=5,
        skills_left=15,
    )


def test_exactly_5_and_15():
    expect({"skills": FIFTEEN_POINTS}, parry=7, toughness=5, attributes_left=0, skills_left=0, hindrances_left=0)


def test_a_16th_skill_point_takes_a_hindrance():
    expect({"skills": f"{FIFTEEN_POINTS} taunt"}, "hindrance_points_over", skills_left=0, hindrances_left=-1)
    expect({"skills": f"{FIFTEEN_POINTS} taunt", "hindrances": "loyal"}, hindrances_left=0)


def test_steps_above_the_final_attribute_cost_two():
    expect({"agility": "d4", "skills": "fighting:d12"}, skills_left=6, parry=8)
    expect({"agility": "d8", "skills": "fighting:d8", "hindrances": "heroic"}, skills_left=12, hindrances_left=0)


def test_a_custom_skill_names_its_attribute():
    expect({"skills": [{"name": "Robótica", "attribute": "smarts", "die": "d8"}]}, skills_left=11)
    expect({"skills": [{"name": "Robótica"}]}, "attribute_missing")


def test_an_attribute_step_costs_two_hindrance_points():
    expect({"agility": "d8", "hindrances": "loyal"}, "hindrance_points_over", hindrances_left=-1)


def test_extra_hindrances_give_no_points():
    expect({"hindrances": "heroic curious"}, "major_hindrances", hindrances_left=2)
    expect({"hindrances": "loyal cautious stubborn"}, "minor_hindrances", hindrances_left=2)


def test_steps_past_d12_are_charged_and_refused():
    expect({"all_at": "d4", "agility": "d12+1"}, "die_range", attributes_left=0)
    expect({"agility": "d6+1"}, "die_range")


def test_extra_money_is_never_multiplied():
    expect({"hindrances": "loyal", "extra_funds": 1}, funds=1000, hindrances_left=0)
    expect({"hindrances": "heroic loyal", "edges": "rich", "extra_funds": 1}, funds=2000)


def test_funds_multiply_and_round_down():
    expect({"hindrances": "poverty"}, funds=250)
    expect({"hindrances": "poverty", "rules": {"starting_funds": 25}}, funds=12)
    expect({"hindrances": "poverty heroic", "edges": "rich"}, funds=750)


def test_noble_includes_rich_once():
    expect({"hindrances": "heroic", "edges": "noble"}, funds=1500, charisma=2, hindrances_left=0)
    expect({"hindrances": "heroic loyal quirk", "edges": "noble rich"}, funds=1500)
    expect({"hindrances": "heroic loyal quirk", "edges": "filthy-rich noble"}, funds=2500)


def test_the_free_edge_is_a_switch_over_the_preset():
    expect({"edges": "alertness"}, "hindrance_points_over", hindrances_left=-2)
    expect({"edges": "alertness", "rules": {"preset": "deluxe"}}, hindrances_left=0)
    expect({"edges": "alertness", "rules": {"free_edge": True}}, hindrances_left=0)
    expect({"edges": "alertness", "rules": {"preset": "deluxe", "free_edge": False}}, "hindrance_points_over")


def test_an_edge_with_unmet_requirements_still_costs_and_applies():
    expect({"hindrances": "heroic", "edges": "very-attractive"}, "requirement", charisma=4, hindrances_left=0)
    expect(
        {"agility": "d8", "vigor": "d4", "skills": "fighting:d8", "hindrances": "heroic", "edges": "block"},
        "requirement",
        parry=7,
    )


def test_a_form_changes_no_cost_and_meets_no_requirement():
    expect({"skills": FIFTEEN_POINTS, "forms": [form(agility=3)]}, skills_left=0, attributes_left=0)
    expect({"strength": "d4", "hindrances": "heroic", "edges": "brawny", "forms": [form(strength=2)]}, "requirement")


def test_some_edges_and_hindrances_exclude_each_other():
    expect({"hindrances": "bad-luck", "edges": "luck"}, "requirement requirement")


def test_unspent_points_and_overspending_only_warn():
    expect({"all_at": "d4", "hindrances": "heroic", "equipment": [{"name": "Bike", "cost": 900}]}, funds=500)
