import re

import pytest

from campaigns.models import Picture
from rules.ids import new_id
from tests.live_pages import OpenPage
from tests.play.fights.arena import Arena, general, latest, make_npc, soldiers, state
from tests.play.moves import act_on, configure, copies, every_page, link, logged, roll, seen


@pytest.fixture
def told(savage, ranger):
    """`told(do)` gives whether a player's open pages were sent anything."""

    def run(do):
        pages = [OpenPage(savage.player, place) for place in ("/", savage.campaign, ranger)]
        do()
        return any(page.pushed() for page in pages)

    return run


def test_a_hidden_enemy_leaves_no_row_gap_marker_or_signal(savage, arena, ranger, boss, mooks, told):
    before = every_page(savage, savage.player, ranger)
    spy = general(savage, "Dama Espelho")

    def in_secret():
        arena.bring_in(spy, "hidden")
        arena.change(savage.gm, spy, "act-now")
        arena.hurt(boss, spy, 14)
        arena.roll(savage.gm, spy, "soak", follows=arena.hit_on(spy), faces=["1", "2"])
        arena.apply(savage.gm, spy)
        savage.gm.undo(latest("harm"))
        arena.apply(savage.gm, spy)
        arena.change(savage.gm, spy, "shrug-off")
        arena.attack(savage.gm, spy, ranger)
        arena.change(savage.gm, spy, "show-defences")
        arena.next_turn()

    assert not told(in_secret)
    assert state(spy) == (1, False)
    assert every_page(savage, savage.player, ranger).split() == before.split()


def test_the_marker_goes_past_a_hidden_enemy_at_once(savage, arena, ranger, boss, mooks):
    arena.change(savage.gm, boss, "hide")
    marks = []
    for _ in range(3):
        marks.append((arena.marked_for(savage.gm), arena.marked_for(savage.player)))
        arena.next_turn()
    assert marks == [(ranger, ranger), (boss, mooks), (mooks, mooks)]


def test_a_player_who_ends_their_turn_hands_it_to_a_hidden_enemy_unawares(savage, arena, ranger, boss, mooks):
    arena.change(savage.gm, boss, "hide")
    assert arena.end_turn(savage.player).status_code == 200
    assert (arena.marked_for(savage.gm), arena.marked_for(savage.player)) == (boss, mooks)
    arena.next_turn()
    assert (arena.marked_for(savage.gm), arena.marked_for(savage.player)) == (mooks, mooks)


def test_a_hidden_enemy_is_refused_like_one_that_never_was(savage, arena, ranger, boss):
    arena.change(savage.gm, boss, "hide")
    answers = [
        (
            arena.roll(savage.player, ranger, "attack", target=each).content,
            savage.player.post("fights:change", arena.id, each, do="hold").content,
            savage.player.get("fights:combatant_panel", arena.id, each).status_code,
        )
        for each in (arena.row(boss).id, new_id())
    ]
    assert answers[0] == answers[1]


def test_a_blow_out_of_hiding_tells_only_what_is_felt(savage, arena, ranger, boss):
    arena.change(savage.gm, boss, "hide")
    mentions = seen(savage, savage.player).count("Caranguejo")
    arena.hurt(boss, ranger, 9)
    page = seen(savage, savage.player)
    assert "Akira Tanaka Damage 9 against 5 Shaken, 1 wound" in page
    assert page.count("Caranguejo") == mentions


def test_an_enemys_defences_are_hidden_targets_until_shown(savage, arena, ranger, boss, faces):
    def odds():
        return savage.player.read("fights:roll_panel", arena.id, arena.row(ranger).id, "attack", target=aim)

    aim = arena.row(boss).id
    faces += [7, 1, 6, 5]
    arena.damage(savage.player, ranger, arena.attack(savage.player, ranger, boss))
    assert not re.search(r"against \d|9 \(2\)|chance \d", seen(savage, savage.player))
    assert "%" not in odds()
    assert "Damage 11 against 9" in seen(savage, savage.gm)
    arena.change(savage.gm, boss, "show-defences")
    assert "Parry 6 Toughness 9 (2)" in arena.seen_by(savage.player)
    assert "%" in odds()


def test_private_sheets_keep_a_heros_defences_from_the_others(savage, arena, ranger):
    configure(savage, private_sheets=True)
    assert "Parry 7" in arena.seen_by(savage.player)
    assert "Akira Tanaka Ola Parry ? Toughness ?" in arena.seen_by(savage.other_player)


def test_an_edit_of_a_visible_enemys_sheet_updates_the_players_pages(savage, arena, boss, told):
    assert told(lambda: savage.gm.set(boss, "shaken", True))
    assert not told(lambda: savage.gm.write(boss, "notes", "A coward"))
    assert savage.player.get("desk:sheet", boss.id).status_code == 404


def test_a_known_npc_rolls_in_secret_while_it_hides_in_a_fight(table, hero):
    arena, spy = Arena(table), make_npc(table, "Szpieg")
    arena.bring_in(spy)
    arena.begin(hero, spy)
    arena.change(table.gm, spy, "hide")
    before = seen(table, table.player)
    roll(table.gm, spy)
    assert seen(table, table.player) == before
    assert 'value="gm-alone" selected' in table.gm.read("play:roll_panel", spy.id)
    arena.change(table.gm, spy, "reveal")
    assert roll(table.gm, spy).public_id in logged(table, table.player)


def test_an_enemy_that_is_revealed_as_it_acts_keeps_the_turn_that_a_player_passed_on(savage, ranger):
    arena, boss, spy = Arena(savage), general(savage), general(savage, "Spy")
    arena.bring_in(boss)
    arena.bring_in(spy, "hidden")
    arena.begin(ranger, spy, boss)
    arena.end_turn(savage.player)
    assert "Acting: Spy" in arena.seen_by(savage.gm)
    arena.change(savage.gm, spy, "reveal")
    assert ["Acting: Spy" in arena.seen_by(each) for each in (savage.gm, savage.player)] == [True, True]
    arena.next_turn()
    assert "Acting: General Caranguejo" in arena.seen_by(savage.player)


def test_the_fight_shows_as_much_of_an_npc_as_the_roster_does(table, hero):
    arena, spy = Arena(table), make_npc(table, "Szpieg")
    spy.portrait = Picture.objects.create(campaign=table.campaign, content=b"")
    spy.save()
    arena.bring_in(spy)
    arena.begin(hero, spy)
    link = f'href="{spy.get_absolute_url()}"'
    assert [each in arena.html(table.player) for each in (spy.portrait_id, link)] == [True, False]
    table.gm.do("characters:show_npc", spy.id, shown="sheet")
    assert link in arena.html(table.player)


def test_a_roll_is_revealed_only_once_the_players_know_who_made_it(table):
    spy = make_npc(table, "Szpieg")
    secret = roll(table.gm, spy)
    assert "do not know this NPC" in act_on(table.gm, "reveal", secret).text
    table.gm.do("characters:show_npc", spy.id, shown="name")
    assert act_on(table.gm, "reveal", secret).status_code == 200
    assert "revealed by the GM" in seen(table, table.player)


def test_the_gm_reads_a_hidden_enemys_damage_once(savage, arena, ranger, boss, mooks, faces):
    for each in (boss, mooks):
        arena.change(savage.gm, each, "hide")
    arena.hurt(boss, ranger, 10)
    faces += [6, 1, 4, 5]
    arena.roll(savage.gm, mooks, "attack", target=arena.row(ranger).id, attackers=1)
    for person in (savage.gm, savage.player):
        log = arena.seen_by(person, "log")
        assert [log.count(f"Damage {total} against 5") for total in (10, 9)] == [1, 1]
    assert "6 1 7 against 7 4 5 Hit" in seen(savage, savage.gm)


def test_an_enemy_that_is_taken_back_takes_its_lines_with_it(savage, arena, ranger):
    mayor = soldiers(savage)
    savage.gm.write(mayor, "name", "Mayor Nowak")
    arena.bring_in(mayor, count=2)
    arena.roll(savage.gm, mayor, "attack", target=arena.row(ranger).id, modifier=-50)
    arena.change(savage.gm, mayor, "down 0")
    arena.change(savage.gm, mayor, "hide")
    savage.gm.do("characters:show_npc", mayor.id, shown="nothing")
    savage.gm.write(mayor, "name", "The Mask")
    arena.change(savage.gm, mayor, "reveal")
    assert "The Mask joined the fight" in seen(savage, savage.player)
    assert "Nowak" not in seen(savage, savage.player)


def test_a_groups_attack_has_a_link_for_those_who_saw_it(savage, arena, ranger, mooks, faces):
    faces += [3, 6, 1, 4, 5]
    arena.roll(savage.gm, mooks, "attack", target=arena.row(ranger).id, attackers=2)
    attack = latest("blows")
    assert link(attack) in savage.player.read("desk:table", arena.id)
    assert copies(savage.player, attack)[2].startswith(
        "Soldados Fighting (Blade) → Akira Tanaka: Akira Tanaka, (3) = 3 against 7, Miss; "
        "Akira Tanaka, (6, 1) = 7 against 7, (4) (5) Damage 9 against 5, Shaken, 1 wound http"
    )
    configure(savage, public_rolls=True)
    assert savage.stranger.get("play:permalink", attack.public_id).status_code == 200
    arena.change(savage.gm, mooks, "hide")
    arena.roll(savage.gm, mooks, "attack", target=arena.row(ranger).id, modifier=-50)
    people = (savage.gm, savage.player, savage.stranger)
    assert [each.get("play:permalink", latest("blows").public_id).status_code for each in people] == [200, 404, 404]
