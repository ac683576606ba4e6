"""A GM and two players fight a round in each game."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_of
from tests.browser.pages import PHONE, assert_equals_its_reload, button, expect_status, open_panel, say
from tests.browser.server import serve
from tests.cast import stored
from tests.play.fights.arena import Arena, general, make_npc, soldiers
from tests.tablekeep.command import the_test_database


def tap(place, name):
    control = button(place, name).first
    control.click()
    expect_status(control.page, "saved")


def row(page, name):
    return page.locator(".fighters > li", has=page.locator("h3", has_text=name))


def waiting(page, name):
    return page.locator(".pending", has=page.locator("b:first-child", has_text=name))


def mark(page, name):
    target = button(page, f"Target: {name}")
    target.click()
    expect(target).to_have_attribute("aria-pressed", "true")


def attack(page, target):
    mark(page, target)
    page.locator("#hand .act").first.click()
    expect_status(page, "saved")


def begin(gm, **foes):
    tap(gm, "Set up a fight")
    for name, count in foes.items():
        panel = open_panel(gm, button(gm.locator("#at-fight"), "Add"))
        if count > 1:
            panel.get_by_label("Extras in a group").fill(str(count))
        panel.locator(".pick", has_text=name).click()
        expect(row(gm, name)).to_be_visible()
    tap(gm, "Begin")
    expect(gm.locator(".fighters > [aria-current]")).to_be_visible()


def play_a_round(gm, pages, turns):
    """In whatever order the cards fell. Every page marks each turn."""
    for name in gm.locator(".turns .unseen").all_text_contents():
        for page in pages:
            expect(row(page, name)).to_have_attribute("aria-current", "step")
        turns.pop(name)()
        tap(gm, "Next turn")
    assert not turns


def throw(page, panel, *faces):
    panel.get_by_text("Real dice: type").click()
    for place, field in enumerate(panel.locator("[name=faces]").all()):
        field.fill(faces[place] if place < len(faces) else "1")
    tap(panel, "Roll")
    expect(panel).to_be_hidden()


def strike(page, attacker, target):
    """A hit, and then 20 damage."""
    mark(page, target)
    button(page, "Tactics").click()
    page.mouse.move(0, 0)
    expect(button(page, "Tactics")).to_have_css(
        "background-color", page.evaluate("getComputedStyle(document.body).color")
    )
    panel = open_panel(page, page.locator("#hand .set-up").first)
    expect(panel.get_by_label(target)).to_be_checked()
    panel.get_by_label("Modifier", exact=True).fill("10")
    expect(panel.locator(".odds")).to_contain_text("+10 Modifier")
    throw(page, panel, "3")
    page.keyboard.press("Escape")
    button(page, "Tactics").click()
    panel = open_panel(page, button(waiting(page, attacker), "Set up the roll: Damage"))
    panel.get_by_label("The attack had a raise").uncheck()
    panel.get_by_label("Other dice").fill("d4+19")
    expect(panel).to_contain_text("19")
    expect(panel.locator("[name=faces]")).to_have_count(1)
    throw(page, panel, "1")


def assert_all_follow(gm, *players):
    say(gm, "That is all for tonight")
    for page in (gm, *players):
        expect(page.locator(".log")).to_contain_text("That is all for tonight")
        expect(page.locator("#at-fight h2")).to_contain_text("round 2")
        assert_equals_its_reload(page)


def name_them(table, *heroes):
    for hero, name in zip(heroes, ("Akira", "Yumi"), strict=True):
        table.gm.write(hero, "name", name)


def test_a_round_of_tokusatsu(visit, table, tokusatsu, ranger):
    friend = table.approve(table.other_player.start_character(tokusatsu, "bruiser"))
    name_them(table, ranger, friend)
    boss = general(table, "Caranguejo", campaign=tokusatsu)
    soldiers(table, campaign=tokusatsu)
    gm, akira = visit(table.gm, tokusatsu), visit(table.player, tokusatsu)
    yumi = visit(table.other_player, tokusatsu, width=PHONE)
    begin(gm, Caranguejo=1, Soldados=3)
    turns = {
        "Akira": lambda: attack(akira, "Soldados"),
        "Yumi": lambda: strike(yumi, "Yumi", "Caranguejo"),
        "Caranguejo": lambda: strike(gm, "Caranguejo", "Yumi"),
        "Soldados": lambda: attack(gm, "Akira"),
    }
    play_a_round(gm, (akira, yumi), turns)
    expect(row(akira, "Caranguejo")).to_contain_text("Parry ?")
    assert not faults_of(visit(table.gm, tokusatsu))

    tap(waiting(yumi, "Yumi"), "Soak")
    expect(button(waiting(yumi, "Yumi"), "Soak")).to_be_hidden()
    tap(yumi.locator(".roll-tray"), "Apply")
    tap(waiting(gm, "Caranguejo"), "Apply")
    expect(row(akira, "Caranguejo").locator(".chip")).to_have_text("Shaken")
    assert (stored(boss, "wounds"), stored(friend, "bennies")) == (2, 2)
    assert_all_follow(gm, akira, yumi)


def test_a_round_of_dacza(visit, table, hero):
    name_them(table, hero, table.approve(table.other_player.start_character(table.campaign)))
    make_npc(table, "Zbir")
    gm, akira = visit(table.gm, table.campaign), visit(table.player, table.campaign)
    yumi = visit(table.other_player, table.campaign, width=PHONE)
    begin(gm, Zbir=1)

    def oppose():
        throw(akira, open_panel(akira, button(akira, "Roll: Akira")), "0 5")
        answer = open_panel(gm, button(row(gm, "Zbir"), "Oppose"))
        answer.get_by_label("What to roll").select_option("attributes.zr")
        expect(answer.locator("[name=shown_for]")).to_have_value("attributes.zr")
        throw(gm, answer, "1 9")
        expect(yumi.locator(".log .roll").first).to_contain_text("opponent: Akira")

    def bleed():
        panel = open_panel(gm, button(gm, "Add a wound: Zbir"))
        panel.locator("[name=description]").fill("A broken nose")
        gm.keyboard.press("Enter")
        expect(row(yumi, "Zbir")).to_contain_text("A broken nose")
        gm.keyboard.press("Escape")

    turns = {"Akira": oppose, "Zbir": bleed}
    turns["Yumi"] = lambda: tap(open_panel(yumi, button(yumi, "Roll: Yumi")), "Roll")
    play_a_round(gm, (akira, yumi), turns)
    assert not faults_of(visit(table.gm, table.campaign))
    assert_all_follow(gm, akira, yumi)


@pytest.mark.usefixtures("ranger")
def test_a_server_that_starts_anew_carries_on_with_the_fight(visit, table, tokusatsu, tmp_path):
    arena = Arena(table, tokusatsu)
    arena.bring_in(general(table, campaign=tokusatsu))
    arena.next_turn()
    gm = visit(table.gm, tokusatsu)
    before, dealt = gm.locator("#at-fight").aria_snapshot(), {each.card for each in arena.state.fighters}
    with serve(tmp_path, **the_test_database()) as fresh:
        gm.goto(fresh.address + tokusatsu.get_absolute_url())
        assert gm.locator("#at-fight").aria_snapshot() == before
        tap(gm, "Next turn")
    assert len({*dealt, *arena.state.deck}) == len(dealt) + len(arena.state.deck) == 54


def test_offline_a_tile_goes_at_the_foe_that_was_just_marked(visit, table, tokusatsu, ranger):
    arena = Arena(table, tokusatsu)
    arena.bring_in(boss := general(table, campaign=tokusatsu))
    arena.bring_in(mooks := soldiers(table, campaign=tokusatsu))
    arena.begin(ranger, boss, mooks)
    page = visit(table.player, tokusatsu, width=PHONE)
    expect(button(page, "End my turn")).to_be_in_viewport(ratio=1)
    assert not faults_of(page)

    page.context.set_offline(True)
    button(page, "Target: Soldados").press("Enter")
    expect(button(page, "Target: Soldados")).to_have_attribute("aria-pressed", "true")
    page.locator("#hand .act").first.press("Enter")
    page.context.set_offline(False)
    expect_status(page, "saved")
    assert [target.fighter for target, _ in arena.row(ranger).strikes[0].needs] == [arena.row(mooks).id]


def test_on_a_phone_the_marked_foe_cannot_be_scrolled_out_of_sight(visit, table, tokusatsu, ranger):
    arena, mooks = Arena(table, tokusatsu), soldiers(table, campaign=tokusatsu)
    arena.begin(ranger, *[arena.bring_in(mooks) for _ in range(5)])
    page = visit(table.player, tokusatsu, width=PHONE, is_live=False)
    page.locator(".foes .fighters").evaluate("row => row.scrollLeft = row.scrollWidth")
    expect(button(page, "Target: Soldados E")).to_be_in_viewport(ratio=0.9)
    expect(page.locator('.foes .aim[aria-pressed="true"]')).to_be_in_viewport(ratio=0.9)
