"""Every sheet has values, whatever is wrong with it."""

from tests.rules.savage.heroes import expect, form, knows


def test_a_repeat_is_an_error_and_counts_once():
    expect({"skills": "fighting:d4 fighting:d6"}, "repeated", parry=5, skills_left=13)
    expect({"hindrances": "ugly ugly"}, "repeated", charisma=-2, hindrances_left=1)
    expect({"hindrances": "heroic", "edges": "luck luck"}, "repeated", bennies=4, hindrances_left=0)


def test_knowledge_is_bought_once_for_each_subject():
    expect({"skills": [knows("Law", "d4"), knows("Art", "d4")]}, skills_left=13)
    expect({"skills": [knows("Ação", "d4"), knows("acao", "d4")]}, "repeated", skills_left=14)


def test_a_severity_is_the_catalogue_s_or_minor():
    expect({"hindrances": "heroic enemy"}, hindrances_left=3)
    expect({"hindrances": "loyal:major"}, "hindrance_severity", hindrances_left=1)
    expect({"hindrances": [{"name": "Glutão"}]}, hindrances_left=1)
    expect({"hindrances": "habit:minor"}, charisma=-1)
    expect({"hindrances": "habit:major"}, charisma=0)


def test_an_unknown_key_has_no_effect():
    expect(
        {"skills": "hacking", "edges": "laser-eyes", "hindrances": "sleepy:major"},
        "unknown_entry unknown_entry unknown_entry",
        skills_left=15,
        hindrances_left=0,
    )


def test_of_two_active_forms_the_first_counts():
    expect({"forms": [form(vigor=1), form(vigor=2)]}, "forms_active", toughness=6)
    expect({"forms": [form(vigor=1) | {"status": "struck"}, form(vigor=2)]}, toughness=7)


def test_an_npc_has_no_limits():
    expect(
        {"kind": "npc", "vigor": "d8+2", "skills": "fighting:d6-1", "edges": "improved-block"},
        toughness=7,
        parry=6,
        bennies=0,
    )


def test_a_shared_sheet_has_size_and_armour():
    expect({"kind": "shared", "vigor": "d12+2", "size": 8, "armor": 10}, toughness=27, armor=10)


def test_a_veteran_skips_the_budgets():
    expect(
        {"established": True, "paper_xp": 45, "all_at": "d10", "skills": "fighting:d12", "edges": "block"},
        rank="veteran",
        parry=9,
    )


def test_a_once_a_rank_edge_repeats_as_often_as_there_were_ranks():
    expect({"established": True, "paper_xp": 20, "edges": "arcane-background:magic power-points power-points"}, "")
    expect(
        {"established": True, "paper_xp": 19, "edges": "arcane-background:magic power-points power-points"}, "repeated"
    )
    expect({"kind": "npc", "edges": "arcane-background:magic power-points power-points"}, "")


def test_an_arcane_background_gives_powers_of_the_hero_s_rank():
    expect({"hindrances": "heroic", "edges": "arcane-background:miracles", "powers": "bolt healing"}, "")
    expect(
        {"hindrances": "heroic", "edges": "arcane-background:miracles", "powers": "bolt healing fear"}, "powers_over"
    )
    expect({"hindrances": "heroic", "edges": "arcane-background:magic", "powers": "fly"}, "requirement")


def test_super_powers_skills_have_no_attribute():
    expect(
        {"hindrances": "heroic", "edges": "arcane-background:super-powers", "skills": [{"name": "Bolt", "die": "d12"}]},
        skills_left=10,
    )


def test_a_required_subject_counts_in_any_language():
    expect(
        {
            "all_at": "d4",
            "smarts": "d8",
            "hindrances": "heroic loyal quirk",
            "edges": "arcane-background:magic wizard",
            "skills": [knows("wiedza tajemna", "d8"), {"key": "spellcasting", "die": "d6"}],
        },
        "",
    )
    expect(
        {
            "all_at": "d4",
            "smarts": "d8",
            "hindrances": "heroic loyal quirk",
            "edges": "arcane-background:magic wizard",
            "skills": [knows("Law", "d8"), {"key": "spellcasting", "die": "d6"}],
        },
        "requirement",
    )


def test_a_homebrew_name_takes_nothing_from_the_catalogue():
    expect(
        {"rules": {"homebrew": [{"kind": "edge", "name": "Luck"}]}, "hindrances": "heroic", "edges": "luck"}, bennies=4
    )
    expect(
        {
            "rules": {"homebrew": [{"kind": "skill", "name": "Vigor", "attribute": "spirit"}]},
            "skills": "vigor-homebrew:d4",
        },
        toughness=5,
        skills_left=14,
    )
