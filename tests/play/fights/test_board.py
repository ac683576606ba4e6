"""The marked target, the tiles that follow it, and what the board costs to keep up to date."""

import re

from campaigns.live.pages import Rendered
from rules.ids import new_id
from tests.archive.zips import exported, imported
from tests.play.fights.arena import Arena, general, latest
from tests.play.moves import words
from tests.tokusatsu.team import add_form, buy


def mark(arena, person, fighter, target):
    return arena.change(person, fighter, f"mark {arena.row(target).id}")


def marked(arena, person):
    return re.findall(r'aria-pressed="true"\s+aria-label="Target: ([^"]+)"', arena.html(person))


def tile(arena, person, label="Unarmed"):
    """Its words, and the fields that it sends."""
    (form,) = [each for each in re.findall(r'(?s)<form\s+id="act-form.*?</form>', arena.html(person)) if label in each]
    return words(form), dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))


def test_a_tile_goes_at_the_marked_foe_for_the_player_and_the_gm(savage, arena, ranger, boss, mooks):
    assert marked(arena, savage.player) == ["General Caranguejo"]
    mark(arena, savage.player, ranger, mooks)
    for person in (savage.player, savage.gm):
        assert marked(arena, person) == ["Soldados"]
        assert tile(arena, person)[1] == {"weapon": "unarmed", "target": arena.row(mooks).id}
    assert marked(arena, savage.other_player) == []
    assert marked(Arena(savage, imported(savage.gm, exported(savage.gm, savage.campaign))), savage.gm) == ["Soldados"]

    arena.change(savage.gm, mooks, "remove")
    assert marked(arena, savage.player) == ["General Caranguejo"]


def test_a_transformed_hero_goes_by_the_name_of_the_form(savage, arena, ranger):
    savage.gm.set(ranger, f"{add_form(savage.gm, ranger, 'Red Kestrel')}.active", "true")
    shown = arena.seen_by(savage.player)
    assert "Red Kestrel Akira Tanaka · Ola" in shown
    assert "Acting: Red Kestrel" in shown


def test_a_hero_on_foot_starts_out_aimed_at_no_giant(savage, arena, boss):
    savage.gm.set(boss, "size", "8")
    assert marked(arena, savage.player) == ["Soldados"]


def test_a_tile_shows_no_chance_against_a_hidden_number(savage, arena, ranger, boss):
    assert "%" not in tile(arena, savage.player)[0]
    assert "<progress" not in arena.html(savage.player).split("Unarmed")[1].split("</form>")[0]
    # A d10 or the Wild Die reaches Parry 6: 1 − 5/10 × 5/6.
    assert "58%" in tile(arena, savage.gm)[0]
    arena.change(savage.gm, boss, "show-defences")
    assert "58%" in tile(arena, savage.player)[0]
    savage.player.set(ranger, "wounds", "1")
    # It now takes a 7, which the Wild Die reaches only by acing: 1 − 6/10 × 5/6.
    assert "50%" in tile(arena, savage.player)[0]
    assert "odds include Wounds −1" in arena.seen_by(savage.player)


def test_what_hinders_only_the_one_tile_with_a_chance_is_not_said_of_them_all(savage, arena, ranger):
    dart = buy(savage.gm, ranger, "katana")
    dart.save_changes(name="Dart", details=dart.details | {"range": "3/6/12", "skill": "throwing"})
    savage.player.set(ranger, "wounds", "1")
    assert ("%" in tile(arena, savage.player, "Dart")[0], "%" in tile(arena, savage.player)[0]) == (True, False)
    assert re.search(r"odds include (\w+)", arena.seen_by(savage.player))[1] == "Wounds"


def test_marks_tell_a_player_nothing_of_the_gms_plans(savage, arena, ranger, boss, mooks):
    mark(arena, savage.player, ranger, mooks)
    arena.bring_in(spy := general(savage, "Dama Espelho"), "hidden")
    before = arena.html(savage.player)
    mark(arena, savage.gm, ranger, spy)
    mark(arena, savage.gm, boss, ranger)
    assert marked(arena, savage.gm) == ["Dama Espelho"]
    assert arena.html(savage.player) == before

    refusals = [arena.change(savage.player, ranger, f"mark {each}") for each in (arena.row(spy).id, new_id())]
    assert {(each.status_code, each.content) for each in refusals} == {(409, refusals[1].content)}
    assert mark(arena, savage.other_player, ranger, boss).status_code == 403


def test_the_gm_gets_the_tiles_of_a_fighter_out_of_turn(savage, arena, ranger, boss):
    assert "Claw" not in arena.seen_by(savage.gm)
    panel = savage.gm.read("fights:tiles_panel", arena.id, arena.row(boss).id)
    assert "Claw" in panel
    assert f'name="target" value="{arena.row(ranger).id}"' in panel


def test_a_wound_changes_only_that_fighters_piece_of_a_push(savage, arena, boss):
    def pieces():
        return set(Rendered("", arena.html(savage.player)).pieces("fight")[1:])

    before = pieces()
    savage.gm.set(boss, "wounds", "1")
    assert [re.search(r'id="([\w-]+)"', each)[1] for each in pieces() - before] == [f"fighter-{arena.row(boss).id}"]


def test_a_screen_reader_is_told_whose_turn_it_is(savage, arena):
    def voice(person):
        return words(re.search(r'(?s)id="fight-voice" data-say>(.*?)</p>', arena.html(person))[1])

    assert voice(savage.player) == "Round 1. It is your turn: Akira Tanaka"
    arena.next_turn()
    assert voice(savage.player) == voice(savage.gm) == "Round 1. Acting: General Caranguejo"


def test_a_tile_that_is_set_up_first_keeps_its_target(savage, arena, ranger, mooks):
    mark(arena, savage.player, ranger, mooks)
    panel = savage.player.read(
        "fights:roll_panel", arena.id, arena.row(ranger).id, "attack", **tile(arena, savage.player)[1]
    )
    assert re.findall(r'name="target" value="([^"]+)"\s+checked', panel) == [f"{arena.row(mooks).id}.0"]


def test_further_groups_get_letters_that_skip_no_hidden_one(savage, arena, mooks):
    arena.bring_in(mooks, "hidden")
    arena.bring_in(mooks)
    assert "Soldados B" in arena.seen_by(savage.player)
    assert ["Soldados C" in arena.seen_by(each) for each in (savage.player, savage.gm)] == [False, True]


def test_a_further_groups_single_roll_has_its_letter(savage, arena, ranger, mooks):
    arena.roll(savage.gm, arena.bring_in(mooks), "grapple", target=arena.row(ranger).id)
    assert latest("roll").data["character"] == "Soldados B"
