"""Races, and the Hindrances that change the points."""

from tests.rules.savage.heroes import expect, hero, knows


def test_an_unknown_race_is_only_a_name():
    expect({"race": "Kaiju", "rules": {"preset": "deluxe"}, "edges": "luck"}, "hindrance_points_over", pace=6)


def test_the_racial_d6_is_free_and_a_lower_die_is_an_error():
    expect({"race": "dwarf"}, attributes_left=1, pace=5)
    expect({"race": "dwarf", "vigor": "d4"}, "racial_die", attributes_left=1)
    expect({"race": "atlantean", "skills": "swimming:d8"}, skills_left=13, toughness=6)
    expect({"race": "atlantean"}, "racial_die")


def test_racial_hindrances_give_no_points_and_fill_no_slot():
    expect({"race": "android", "hindrances": "heroic loyal quirk"}, hindrances_left=4)
    expect({"race": "elf", "hindrances": "all-thumbs"}, "repeated", hindrances_left=0)


def test_free_edges_that_need_no_switch():
    expect({"race": "avion", "edges": "luck"}, hindrances_left=0, toughness=4)
    expect({"race": "Half Elf", "race_choice": "edge", "edges": "luck"}, hindrances_left=0, attributes_left=0)
    expect({"hindrances": "blind", "edges": "luck"}, hindrances_left=2)


def test_a_half_elf_has_one_gift_or_the_other():
    expect({"race": "half-elf", "race_choice": "agility", "edges": "luck"}, "hindrance_points_over", attributes_left=1)


def test_an_android_picks_any_skill():
    expect({"race": "android", "race_choice": "repair", "skills": "repair:d6"}, skills_left=15)
    expect(
        {"race": "android", "race_choice": "knowledge", "skills": [knows("Law", "d4"), knows("Maths", "d6")]},
        skills_left=14,
    )
    expect(
        {
            "race": "android",
            "race_choice": "Física Quântica",
            "skills": [{"name": "Física Quântica", "attribute": "smarts", "die": "d6"}],
        },
        skills_left=15,
    )


def test_size_counts_once_in_toughness():
    expect({"race": "half-folk"}, toughness=4, size=-1, bennies=4)


def test_young_has_fewer_points():
    expect({"all_at": "d4", "hindrances": "young"}, attributes_left=3, skills_left=10, bennies=4)


def test_elderly_loses_its_steps_after_purchase():
    expect(
        {"hindrances": "elderly", "skills": "climbing:d6"},
        strength="d4",
        toughness=4,
        pace=5,
        attributes_left=0,
        skills_left=12,
    )
    expect({"hindrances": "elderly", "edges": "brawny"}, "requirement")


def test_elderly_has_five_points_for_smarts_skills_only():
    expect({"hindrances": "elderly", "skills": "notice:d8 repair:d6"}, skills_left=14)
    expect({"hindrances": "elderly", "skills": "fighting:d12 shooting:d12"}, skills_left=0, hindrances_left=1)


def test_a_homebrew_race_s_steps_count_however_the_target_is_spelled():
    expect(
        {
            "race": "oni",
            "rules": {"homebrew": [{"kind": "race", "name": "Oni", "effects": [{"target": "Strength", "steps": 1}]}]},
            "skills": "climbing:d8",
        },
        skills_left=12,
    )


def test_a_gift_that_the_race_does_not_offer_is_pointed_out():
    assert "choice_missing" in {each.code for each in hero(race="half-elf", race_choice="vigor").problems}
