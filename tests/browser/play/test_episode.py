"""A GM, three phones and a TV play a whole episode with no reload, and each act keeps to its number of taps."""

from contextlib import contextmanager

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character
from rules.savage.combat.deck import ALL, JOKERS
from tests.browser.pages import PHONE, assert_equals_its_reload, button, open_panel, wait_until_idle
from tests.cast import Table, stored
from tests.encounters.preparing import Prepared
from tests.play.clocks.dials import Dial
from tests.play.fights.arena import Arena, general, soldiers
from tests.tokusatsu.team import add_form, build

_MAGE = {
    "hindrances": "heroic",
    "edges": "arcane-background:magic",
    "skills": "spellcasting:d8 fighting:d6",
    "powers": "bolt boost-lower-trait",
}
_COUNTS_TAPS = "window.taps = 0; addEventListener('pointerup', () => taps++, true)"
_BROKEN_WORDS = r"""(parts) => parts.flatMap((part) => [...part.childNodes]).flatMap((node) =>
  [...(node.data ?? "").matchAll(/[\p{L}\d%]+/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word))"""
_WORDS_UNDER_AN_ICON = """(covers) => covers.flatMap((cover) => {
  const { right, bottom } = cover.getBoundingClientRect();
  const side = 8 + parseFloat(getComputedStyle(cover, "::before").width);
  return [...cover.parentElement.querySelectorAll(".act > :is(b, small)")].filter((part) => {
    const range = new Range();
    range.selectNodeContents(part);
    return [...range.getClientRects()].some((line) => line.right > right - side && line.bottom > bottom - side);
  }).map((part) => part.textContent);
})"""
_IS_UNDER_A_RESULT = """control => {
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const result = document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".fresh-roll");
  return Boolean(result && !result.contains(control));
}"""


@pytest.fixture
def team(transactional_db):
    """They act in this order. All have d6 in every attribute, and forms with armour 4 and Strength d10."""
    table = Table("savage")
    table.gm.do("campaigns:change_role", table.campaign.id, table.spectator.member_in(table.campaign).id, role="player")
    table.gm.set_house_rule(table.campaign, "wild_die", "true")
    table.players = {"Yumi": table.player, "Akira": table.other_player, "Rafa": table.spectator}
    for (name, person), form in zip(table.players.items(), ("Lynx", "Jaguar", "Bison"), strict=True):
        hero = build(table, person, name, **_MAGE if name == "Yumi" else {})
        add_form(table.gm, hero, form, call=f"{form}, henshin!")
        table.approve(hero)
    soldiers(table)
    giant = {"name": "Giant", "heavy_armor": True, "effects": [{"target": "size", "add": 8}]}
    Prepared(table, "Showdown").add(general(table, "Maw", forms=[giant]))
    return table


def sheet(name, path):
    return stored(Character.objects.get(name=name), path)


def card(page, name):
    return page.locator(".fighter", has=page.locator(".who", has_text=name))


def tile(place, name):
    return place.locator(".act", has=place.page.locator("b", has_text=name))


def result(page):
    return page.locator(".fresh-roll")


def damage(page):
    return result(page).get_by_role("button", name="Roll damage")


def tap(control):
    """A result that covers the control has to be closed first."""
    page = control.page
    if control.evaluate(_IS_UNDER_A_RESULT):
        button(result(page), "Close").click()
    control.click()
    wait_until_idle(page)


@contextmanager
def at_most(limit, page):
    before = page.evaluate("taps")
    yield
    assert 0 < page.evaluate("taps") - before <= limit


class Episode:
    def __init__(self, table, visit, server):
        def open_as(person, place=table.campaign, **device):
            return visit(person, place, scripts=[_COUNTS_TAPS], **device)

        self.arena, self.throw = Arena(table), server.reseed
        self.gm = open_as(table.gm)
        self.npcs = open_as(table.gm, reverse("desk:npcs", args=[table.campaign.id]), is_live=False)
        self.yumi, self.akira, self.rafa = self.phones = [open_as(each, width=PHONE) for each in table.players.values()]
        tap(button(self.gm, "Show on TV"))
        tap(button(self.gm, "Make a link for a TV with no account"))
        self.tv = open_as(None, self.gm.get_by_label("Link for a TV").input_value(), has_clock=True)
        self.gm.keyboard.press("Escape")
        self.pages = [self.gm, *self.phones, self.tv]
        self.loads = []
        for page in self.pages:
            page.once("load", lambda loaded: self.loads.append(loaded.url))

    def stack_the_deck(self, hands):
        """Each is dealt the best card that is left, short of a Joker, so the order stays as it is."""
        best = len(self.arena.state.deck or ALL) - len(JOKERS)
        self.throw(*range(best, best - hands, -1))

    def end_turn(self, phone):
        tap(button(phone, "End my turn").last)

    def start_round(self, number, hands=5):
        while self.arena.state.round < number:
            self.stack_the_deck(hands)
            key = self.arena.turn_key(self.arena.gm)
            tap(self.gm.locator(f'#next-turn[value="{key}"]'))
        expect(self.tv.locator("header p")).to_contain_text(f"Round {number}")

    def shouts(self, words):
        expect(self.tv.locator("#shout")).to_contain_text(words)
        expect(self.tv.locator("#shout")).to_be_visible()

    def roll_a_favourite(self, phone):
        notice = tile(phone.locator(".favourites"), "Notice")
        expect(notice).to_be_in_viewport(ratio=1)
        self.throw(5, 2)
        with at_most(1, phone):
            tap(notice)
        expect(result(phone).locator(".result")).to_have_text("5")
        expect(self.tv.locator(".total")).to_have_text("5")

    def foes_arrive(self):
        with at_most(3, self.npcs):
            tap(button(self.npcs, "Add to the fight: Soldados"))
            tap(button(self.npcs.get_by_role("dialog"), "5"))
        expect(card(self.gm, "Soldados")).to_contain_text("5 of 5 standing")
        # The encounter's own test waits for its forecast.
        self.gm.route("**/forecast/*", lambda route: route.abort())
        tap(self.gm.locator("#screen-handle"))
        self.stack_the_deck(5)
        tap(button(self.gm, "Begin Showdown"))
        expect(self.tv.locator(".cast h2")).to_have_text(["Yumi", "Akira", "Rafa", "Soldados", "Maw"])

    def heroes_transform(self):
        for phone, form in zip(self.phones, ("Lynx", "Jaguar", "Bison"), strict=True):
            tap(button(phone.locator("#hand"), form))
            self.shouts(f"{form}, henshin!")
        expect(card(self.gm, "Akira").locator("h3")).to_have_text("Jaguar")
        expect(card(self.gm, "Akira").locator(".vitals b")).to_have_text(["7", "9 (4)"])

    def boost(self):
        panel = self.yumi.get_by_role("dialog")
        self.throw(5, 2)
        with at_most(3, self.yumi):
            tap(tile(self.yumi.locator("#hand"), "Boost Trait"))
            tap(button(panel, "Akira"))
            tap(tile(panel, "Fighting"))
        expect(card(self.gm, "Akira")).to_contain_text("Boost Trait (Fighting) · 3 rounds")
        expect(card(self.gm, "Akira").locator(".vitals b").first).to_have_text("8")
        assert sheet("Yumi", "power_points") == 8

    def start_a_task(self):
        panel = self.gm.get_by_role("dialog")
        tap(self.gm.locator("#fight-menu summary"))
        tap(button(self.gm.locator("#fight-menu"), "Start a clock"))
        tap(button(panel, "Dramatic Task"))
        expect(panel.get_by_label("Rounds", exact=True)).to_have_value("5")
        panel.get_by_label("What to roll").select_option("agility")
        tap(button(panel, "Start the clock"))

    def work_on_the_task(self, *faces, standing):
        self.throw(*faces)
        tap(self.akira.locator(".clock .answers .primary"))
        expect(self.tv.locator(".dial")).to_contain_text(standing)

    def bolt(self):
        tap(button(self.yumi, "Target: Soldados"))
        self.throw(5, 2, 5, 4)
        with at_most(2, self.yumi):
            tap(tile(self.yumi.locator("#hand"), "Bolt"))
            tap(damage(self.yumi))
        expect(result(self.yumi).locator(".result")).to_have_text("9")
        expect(card(self.gm, "Soldados")).to_contain_text("4 of 5 standing")
        assert sheet("Yumi", "power_points") == 7

    def team_attack(self):
        """Rafa's last result is still up when the call comes."""
        tap(button(self.akira, "Target: Maw"))
        self.roll_a_favourite(self.rafa)
        with at_most(1, self.akira):
            tap(tile(self.akira.locator("#hand"), "Team attack"))
        for phone, faces, bonus in ((self.yumi, (5, 2), "+1"), (self.rafa, (8, 2), "+3")):
            self.throw(*faces)
            with at_most(1, phone):
                tap(tile(phone.locator(".joint"), "Join the team attack"))
            expect(self.akira.locator(".joint h3")).to_contain_text(bonus)
        self.throw(5, 2, 10, 10, 2)
        with at_most(1, self.akira):
            tap(tile(self.akira.locator(".joint"), "Fire the team attack"))
        expect(result(self.akira).locator(".result")).to_have_text("8")
        tap(damage(self.akira))
        expect(self.tv.locator(".total")).to_have_text("25")
        tap(button(self.gm.locator("#waiting"), "Apply"))
        assert sheet("Maw", "wounds") == 4

    def giants_arrive(self):
        tap(button(card(self.gm, "Maw"), "Grow giant"))
        self.shouts("Maw grows giant!")
        assert sheet("Maw", "wounds") == 0
        # It is dealt the lowest card.
        self.throw(1)
        with at_most(1, self.gm):
            tap(button(self.gm, "Call the robot"))
        robot = Character.objects.get(kind="shared")
        self.shouts(f"{robot} arrives!")
        tap(button(self.gm, "All aboard"))
        expect(self.rafa.locator(".giants h3")).to_have_text([robot.name, "Maw"])
        expect(self.tv.locator(".cast h2")).to_have_text(["Soldados", "Maw", robot.name])

    def robot_strikes(self):
        """With Rafa's Fighting, and a Heavy Weapon."""
        for _ in ("Soldados", "Maw"):
            tap(self.gm.locator("#next-turn"))
        self.throw(9, 2, 7, 7)
        tap(tile(self.rafa.locator("#hand"), "Skycleaver sword"))
        tap(damage(self.rafa))
        tap(button(self.gm.locator("#waiting"), "Apply"))
        assert (sheet("Maw", "wounds"), sheet("Maw", "shaken")) == (2, True)


def test_an_episode_from_the_foot_soldiers_to_the_robot(team, visit, server):
    episode = Episode(team, visit, server)
    episode.roll_a_favourite(episode.akira)
    episode.foes_arrive()
    episode.heroes_transform()
    episode.boost()
    episode.end_turn(episode.yumi)
    episode.start_a_task()
    episode.work_on_the_task(6, 5, 1, standing="2/5")

    episode.start_round(2)
    episode.bolt()
    episode.end_turn(episode.yumi)
    episode.work_on_the_task(6, 6, 2, 1, standing="5/5 Done!")

    episode.start_round(3)
    episode.end_turn(episode.yumi)
    episode.team_attack()
    episode.giants_arrive()
    assert len(sheet("Akira", "conditions")) == 1

    episode.start_round(4, hands=3)
    assert sheet("Akira", "conditions") == []
    episode.robot_strikes()

    assert episode.loads == []
    # A banner and a result are for the moment, so a reload has neither.
    episode.tv.clock.fast_forward(10_000)
    for page in episode.pages:
        page.keyboard.press("Escape")
        assert_equals_its_reload(page)


def test_a_busy_board_fits_above_its_dock_on_a_laptop(team, visit):
    arena, heroes = Arena(team), list(Character.objects.filter(kind="player"))
    foes = [*Character.objects.filter(kind="npc"), general(team), general(team, "Lady Static")]
    for foe in foes:
        arena.bring_in(foe)
    arena.begin(*heroes, *foes)
    arena.hurt(foes[-1], heroes[0], 12)
    gm = visit(team.gm, team.campaign, locale="pt-BR")
    gm.set_viewport_size({"width": 1280, "height": 800})
    tap(tile(gm.locator("#hand"), "Ataque em equipe"))
    expect(gm.locator("#dock :is(.pending, .joint)")).to_have_count(2)
    gm.evaluate("scrollTo(0, 0)")
    sides, dock = (gm.locator(each).bounding_box() for each in ("#sides", "#dock"))
    assert sides["y"] + sides["height"] <= dock["y"]


def test_two_giants_and_seven_cards_fit_above_the_dock_on_a_laptop(team, visit):
    arena, heroes = Arena(team), list(Character.objects.filter(kind="player"))
    foes = [*Character.objects.filter(kind="npc"), general(team), general(team, "Lady Static")]
    for foe in (*foes, general(team, "Colossus", size=9)):
        arena.bring_in(foe)
    arena.begin(*heroes, *foes)
    team.gm.do("fights:call_shared", arena.id)
    gm = visit(team.gm, team.campaign, locale="pl", is_live=False)
    gm.set_viewport_size({"width": 1280, "height": 800})
    gm.evaluate("document.fonts.ready")
    sides, dock = (gm.locator(each).bounding_box() for each in ("#sides", "#dock"))
    assert sides["y"] + sides["height"] <= dock["y"]


def test_a_clocks_test_stands_apart_from_the_note_beside_it_on_a_phone(team, visit):
    yumi = Character.objects.get(name="Yumi")
    arena, foe = Arena(team), Character.objects.get(name="Maw")
    arena.bring_in(foe)
    arena.begin(yumi, foe)
    answer = Dial(team, what="agility", rounds=3).roll(team.player, yumi, faces=["3", "2"])
    assert answer.status_code == 200
    phone = visit(team.player, team.campaign, width=PHONE)
    expect(phone.locator(".clock .rows")).to_contain_text("Has rolled in this round")
    test, note = (phone.locator(each).bounding_box() for each in (".clock > .hint", ".clock .rows"))
    assert note["x"] - (test["x"] + test["width"]) >= 8


def test_a_long_polish_word_stays_whole_among_a_sheets_numbers_on_a_phone(team, visit):
    phone = visit(team.player, Character.objects.get(name="Yumi"), width=PHONE, locale="pl")
    parry, toughness = (phone.locator(".at-a-glance a", has_text=each) for each in ("Obrona", "Wytrzymałość"))
    phone.evaluate("document.fonts.ready")
    assert toughness.locator("b").bounding_box()["y"] == parry.locator("b").bounding_box()["y"]


def test_no_polish_word_breaks_in_a_favourites_tile_on_a_phone(team, visit):
    yumi = Character.objects.get(name="Yumi")
    yumi.sheet["skills"].append({"id": "notice", "key": "notice", "die": "d10"})
    yumi.save_changes(sheet=yumi.sheet)
    phone = visit(team.player, yumi, width=PHONE, locale="pl", is_live=False)
    phone.evaluate("document.fonts.ready")
    expect(tile(phone.locator(".favourites"), "Spostrzegawczość")).to_be_in_viewport(ratio=1)
    assert phone.locator(".favourites .act > *").evaluate_all(_BROKEN_WORDS) == []


def test_no_long_word_breaks_further_down_the_sheet(team, visit):
    yumi = Character.objects.get(name="Yumi")
    yumi.save_changes(sheet=yumi.sheet | {"powers": [{"id": "boost", "key": "boost-lower-trait"}]})
    for locale in ("pl", "pt-BR"):
        phone = visit(team.player, yumi, width=360, locale=locale, is_live=False)
        phone.evaluate("document.fonts.ready")
        expect(phone.locator("#at-powers b")).to_contain_text("/")
        assert phone.locator("#at-powers b, .derived .trait > :first-child").evaluate_all(_BROKEN_WORDS) == []


def test_the_icons_of_tactics_cover_no_words_on_a_phone(team, visit):
    yumi, arena, foe = Character.objects.get(name="Yumi"), Arena(team), Character.objects.get(name="Maw")
    team.campaign.save_changes(house_rules=team.campaign.house_rules | {"preset": "adventure"})
    arena.bring_in(foe)
    arena.begin(yumi, foe)
    phone = visit(team.gm, team.campaign, width=PHONE, is_live=False)
    button(phone, "Tactics").click()
    open_panel(phone, phone.locator("#hand .group", has_text="Test a foe"))
    expect(phone.locator("dialog .set-up").first).to_be_visible()
    assert phone.locator(".set-up:visible").evaluate_all(_WORDS_UNDER_AN_ICON) == []
