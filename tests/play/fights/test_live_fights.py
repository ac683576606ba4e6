"""What a fight costs the pages that are open on it, and what they read of it."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.live.reuse import SharedReads, sharing_reads
from campaigns.live.topics import EVERYTHING, FIGHT, overlap
from play.fights.access import fights_in
from tests.live_pages import OpenPage
from tests.play.fights.arena import Arena, latest, make_npc


def table_of(person, arena):
    return OpenPage(person, reverse("desk:table", args=[arena.id]))


def test_a_move_publishes_only_what_it_touched_and_leaves_no_page_stale(savage, arena, ranger, boss, faces, touched_by):
    gm, player = savage.gm, savage.player
    pages = [table_of(gm, arena), table_of(player, arena), OpenPage(player, ranger), OpenPage(gm, boss)]
    faces += [5, 2]
    moves = [
        lambda: arena.attack(player, ranger, boss, modifier="20"),
        lambda: player.do("play:reroll", arena.id, roll=latest("roll").public_id),
        lambda: arena.damage(player, ranger, latest("roll")),
        arena.next_turn,
        lambda: arena.hurt(boss, ranger, 9),
        lambda: arena.roll(player, ranger, "soak", follows=arena.hit_on(ranger), faces=["2", "2"]),
        lambda: arena.apply(player, ranger),
        lambda: arena.roll(player, ranger, "recover"),
        lambda: arena.change(gm, boss, "show-defences"),
        arena.next_round,
    ]
    for number, move in enumerate(moves):
        touched = touched_by(move)
        assert EVERYTHING not in touched, number
        for page in pages:
            if overlap(touched, page.topics):
                page.pushed(touched)
            assert page.pushed().keys() == set(), (number, page.address)


def test_chat_and_a_plain_roll_load_no_combatant(savage, arena, ranger, boss, touched_by):
    arena.attack(savage.player, ranger, boss, faces=["1", "2"])
    pages = [table_of(each, arena) for each in (savage.gm, savage.player)]
    say = partial(savage.player.do, "play:say", arena.id, text="Duck!")
    for act in (say, partial(savage.player.do, "play:roll", ranger.id, what="vigor")):
        touched = touched_by(act)
        with CaptureQueriesContext(connection) as queries:
            assert ["log" in page.pushed(touched) for page in pages] == [True, True]
        assert [each for each in queries if "play_combatant" in each["sql"]] == []


def test_a_list_of_turns_follows_the_roll_that_can_be_opposed(table, hero, touched_by):
    arena = Arena(table)
    arena.bring_in(make_npc(table, "Zbir"))
    arena.next_turn()
    page = table_of(table.gm, arena)
    touched = touched_by(lambda: table.player.do("play:roll", hero.id, what="skills.a", target="10"))
    assert "Oppose" in page.pushed(touched)["fight"]


@pytest.mark.parametrize(("path", "value"), [("wounds", 4), ("fatigue", 3)])
def test_an_edit_that_settles_a_roll_takes_its_button_out_of_the_log(
    savage, arena, ranger, faces, touched_by, path, value
):
    savage.gm.set(ranger, "shaken", True)
    faces += [3, 2]
    assert arena.roll(savage.player, ranger, "recover").status_code == 200
    page = table_of(savage.player, arena)
    assert "Spend a Benny" in savage.player.read("desk:table", arena.id)
    assert "Spend a Benny" not in page.pushed(touched_by(lambda: savage.gm.set(ranger, path, value)))["log"]
    assert page.pushed() == {}


@pytest.mark.parametrize("has_joined", [True, False])
def test_a_push_outlives_a_change_of_fighters_between_its_reads(savage, arena, ranger, monkeypatch, has_joined):
    monkeypatch.setattr("campaigns.live.reuse._SHARED_FOR_SECONDS", 600)
    newcomer, shared = savage.approve(savage.other_player.start_character(savage.campaign, "leader")), SharedReads()
    if not has_joined:
        arena.bring_in(newcomer)
    people = (savage.gm, savage.player, savage.other_player)
    pages = [OpenPage(person, place) for person in people for place in (savage.campaign, newcomer)]
    with shared.taking_turn({}):
        fights_in([arena.id])
    if has_joined:
        arena.bring_in(newcomer)
    else:
        assert arena.change(savage.gm, newcomer, "remove").status_code == 200
    for page in pages:
        page.pushed([FIGHT], shared)
    assert f"{newcomer.name} {'joined' if has_joined else 'left'} the fight" in pages[0].pushed()["log"]


def test_a_pages_load_outlives_a_fighter_who_joins_between_its_reads(savage, arena, ranger):
    newcomer = savage.approve(savage.other_player.start_character(savage.campaign, "leader"))
    earlier = arena.fight.state
    arena.bring_in(newcomer)
    with sharing_reads():
        fights_in([arena.id])[arena.id].state = earlier
        assert 'id="at-fight"' in savage.other_player.read("desk:table", arena.id)
