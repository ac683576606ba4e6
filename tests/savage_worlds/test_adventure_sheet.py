import re

from tests.archive.uploads import export
from tests.tokusatsu.team import accepted, add, add_rule, build, buy, judged, printed, send


def test_a_core_skill_is_raised_where_it_stands_and_undone(table):
    draft = table.player.start_character(table.campaign, "blank")
    assert 'data-path="skills.notice.die"' in table.player.read("desk:sheet", draft.id)
    accepted(table.player.edit(draft, path="skills.notice.die", step=1))
    accepted(table.player.undo(table.last_event()))
    for _ in range(2):
        accepted(table.player.edit(draft, path="skills.notice.die", step=1))
    accepted(table.player.set(draft, "skills.stealth.die", "d6"))
    assert [(row["key"], row["die"]) for row in draft.sheet["skills"]] == [("notice", "d8")]
    assert judged(draft).report["traits"]["stealth"] == "d6"
    assert table.player.edit(draft, path="skills.fighting.die", step=1).status_code == 409


def test_a_hero_is_awarded_advances_spends_them_and_prints_without_xp(table):
    gm, player = table.gm, table.player
    hero = table.approve(build(table, player, skills="fighting:d6", hindrances="slow:minor"))
    assert player.edit(hero, path="awarded_advances", step=4).status_code == 403
    assert gm.edit(hero, path="xp", step=5).status_code == 422
    accepted(gm.edit(hero, path="awarded_advances", step=4))
    assert "Slow is bought off" in player.read("characters:panel", hero.id, path="advances")
    add(player, hero, "advances", kind="hindrance", key="slow")
    add(player, hero, "advances", kind="two-skills", targets=["notice", "riding"], attribute="agility")
    assert (
        send(player, "characters:edit", hero.id, "sheet", add="advances", kind="hindrance", key="slow").status_code
        == 409
    )
    page, paper = player.read("desk:sheet", hero.id), printed(player, hero).text
    assert "Bought off" in page
    for text in ("Seasoned", "Pace 6", "Riding d4", "Slow is bought off", "Ancestry Human"):
        assert text in paper
    pages = (page, paper, gm.read("characters:options", hero.id), gm.read("campaigns:settings", table.campaign.id))
    assert [re.findall(r"\bXP\b|Charisma\b", each) for each in pages] == [[]] * 4


def test_homebrew_works_and_travels_with_the_advance_that_took_it(table):
    add_rule(table, "homebrew", kind="skill", name="Chess")
    plate = add_rule(table, "homebrew", kind="gear", name="Shell")
    add_rule(table, f"{plate}.effects", target="armor", bonus=3)
    accepted(table.gm.set_house_rule(table.campaign, f"{plate}.min_strength", "d10"))
    hero = table.approve(build(table, table.player, skills="fighting:d6", awarded_advances=1))
    buy(table.gm, hero, "shell")
    add(table.player, hero, "advances", kind="two-skills", targets=["chess"], subject="Greek")
    report = judged(hero).report
    assert (report["traits"]["chess"], report["toughness"], report["pace"]) == ("d4", 8, 4)
    assert [each["key"] for each in export(table.player, hero)["house_rules"]["homebrew"]] == ["chess"]


def test_an_items_panel_makes_it_two_handed(table):
    hero = build(table, table.player)
    maul = table.player.add_item(hero, "Maul")
    path = f"equipment.{maul.id}.two_handed"
    panel = table.player.read("characters:item", hero.id, item=maul.id)
    seen = re.search(rf'data-path="{path}" data-seen="(.*?)"', panel)[1]
    accepted(table.player.edit(hero, "equipment", path=path, value="true", seen=seen))
    maul.refresh_from_db()
    assert maul.details["two_handed"] is True
