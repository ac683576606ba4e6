"""The log as a story, with its bookkeeping folded away, and the result that rises after a tap."""

import re

from django.urls import reverse

from tests.live_pages import OpenPage
from tests.play.fights.arena import Arena, general, latest
from tests.play.moves import logged, roll, say, words
from tests.tokusatsu.team import add_form


def page_of(table, person, **query):
    return person.read("desk:table", table.campaign.id, **query)


def folds(table, person, **query):
    return re.findall(r'bookkeeping">\s*<summary[^>]*>([^<]*)', page_of(table, person, **query))


def result(table, person, **query):
    return words(page_of(table, person, **query).partition('class="fresh-roll')[2].partition("</main>")[0])


def test_a_fold_counts_only_what_its_reader_may_see_and_a_secret_does_not_split_it(table, hero):
    say(table, table.player, "Hello")
    table.gm.set_house_rule(table.campaign, "currency", "gr")
    before = page_of(table, table.other_player).partition('<ol class="log')[2].partition("</section>")[0]
    table.gm.do("play:ask", table.campaign.id, who=hero.id, what="attributes.pr", audience="with-gm")
    roll(table.gm, hero, "attributes.sc")
    assert before in page_of(table, table.other_player)
    table.gm.set_house_rule(table.campaign, "magic", "heroic")
    assert folds(table, table.other_player)[0] == "2 details: house rules"
    assert folds(table, table.gm)[:2] == ["1 detail: house rules", "2 details: requests, house rules"]


def test_a_blow_is_one_beat_and_its_bookkeeping_can_still_be_undone(savage, ranger):
    arena, boss = Arena(savage), general(savage, "Crab")
    arena.bring_in(boss)
    arena.begin(boss, ranger)
    arena.hurt(boss, ranger, 9)
    arena.roll(savage.player, ranger, "soak", follows=arena.hit_on(ranger), faces=["1", "2"])
    arena.apply(savage.player, ranger)
    page = page_of(savage, savage.player)
    fold, _, story = page.partition('class="fold bookkeeping"')[2].partition("</ol>")
    assert folds(savage, savage.player)[0] == "2 details: the fight, Soak"
    assert f'value="{latest("harm").public_id}">Undo' in fold
    assert words(story).startswith("Crab → Akira Tanaka 9 Shaken, 1 wound real dice Crab d4+8: damage")
    assert not folds(savage, savage.player, kind="roll")


def test_a_transformation_is_a_banner_that_changes_every_face_at_once_until_it_is_undone(savage, ranger, touched_by):
    form = add_form(savage.gm, ranger, call="Garras!", colour="silver")
    roll(savage.player, ranger, "notice")
    page = OpenPage(savage.other_player, reverse("desk:table", args=[savage.campaign.id]))
    log = page.pushed(touched_by(lambda: savage.player.set(ranger, f"{form}.active", True)))["log"]
    assert "Akira Tanaka transforms into Jaguar “Garras!”" in words(log)
    assert set(re.findall(r'data-colour="(\w+)"', log)) == {"silver"}
    savage.player.undo(latest("sheet_news"))
    assert "great-moment" not in page_of(savage, savage.other_player)


def test_a_result_outlasts_the_others_talk_and_any_filter_but_not_ones_own_next_act(table, hero, faces):
    faces += [7]
    roll(table.player, hero, declared="I lift the gate")
    say(table, table.other_player, "Heave!")
    assert "I lift the gate" in result(table, table.player)
    assert result(table, table.player, kind="chat") == result(table, table.player)
    assert not result(table, table.other_player)
    mine = say(table, table.player, "Done").public_id
    assert (result(table, table.player), logged(table, table.player)[0]) == ("", mine)


def test_a_benny_is_offered_only_while_there_is_one(savage, ranger, touched_by):
    savage.gm.set(ranger, "bennies", 0)
    roll(savage.player, ranger, "notice")
    assert "Spend a Benny (" not in page_of(savage, savage.player) + savage.player.read("desk:sheet", ranger.id)
    page = OpenPage(savage.player, reverse("desk:table", args=[savage.campaign.id]))
    pushed = page.pushed(touched_by(lambda: savage.gm.set(ranger, "bennies", 1)))
    assert ["Spend a Benny (1)" in pushed[name] for name in ("log", "tray")] == [True, True]


def test_a_heros_bennies_reach_the_log_of_the_gm_who_rolled_for_them(savage, ranger, touched_by):
    roll(savage.gm, ranger, "notice")
    page = OpenPage(savage.gm, savage.campaign)
    assert "Spend a Benny (7)" in page.pushed(touched_by(lambda: savage.player.set(ranger, "bennies", 7)))["log"]


def test_no_benny_is_offered_for_a_hero_who_was_handed_on(savage, ranger):
    roll(savage.player, ranger, "notice")
    assert "Spend a Benny (" in page_of(savage, savage.player)
    savage.gm.do("characters:hand_over", ranger.id, member=savage.other_player.member_in(savage.campaign).id)
    assert "Spend a Benny (" not in page_of(savage, savage.player)
