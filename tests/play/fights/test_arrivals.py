"""Groups from their card, ready foes, and the robot that comes ready."""

import pytest

from characters import files
from characters.models import Character
from play.models import Combatant
from tests.play.fights.arena import Arena, latest, make_npc
from tests.play.moves import words


def robots(table):
    return Character.objects.filter(campaign=table.campaign, kind="shared")


def toughness(character):
    character.refresh_from_db()
    return files.evaluate(character).values["toughness"].total


def giant(table, size):
    fist = {"name": "Fist", "damage": f"2d12+{size}", "ap": 10, "heavy": True}
    return make_npc(table, f"Giant {size}", wild_card=True, size=size, equipment=[fist])


def test_a_groups_card_asks_how_many_and_sets_up_a_fight(savage, mooks, boss):
    page = savage.gm.read("desk:npcs", savage.campaign.id)
    assert (f"groups/{mooks.id}/panel" in page, f"groups/{boss.id}/panel" in page) == (True, False)
    assert 'name="count" value="5"' in savage.gm.read("fights:group_panel", savage.campaign.id, mooks.id)
    assert len(Arena(savage).bring_in(mooks, count=5).figures) == 5


def test_ready_groups_share_a_sheet_and_a_ready_monster_comes_once(savage, arena):
    def bring(key):
        return savage.gm.post("fights:bring_in_ready", arena.id, ready=key, count=5, arrival="seen").status_code

    assert "Eats the harbour" in savage.gm.read("fights:ready_panel", arena.id)
    keys = ("rust-trooper", "rust-trooper", "dredge-maw", "dredge-maw", "nobody")
    assert [bring(key) for key in keys] == [200, 200, 200, 409, 422]
    assert [len(each.figures) for each in arena.state.fighters[-3:]] == [5, 5, 1]
    assert Character.objects.filter(name__in=["Rust Troopers", "Dredge Maw"]).count() == 2
    assert "Dredge Maw" in arena.seen_by(savage.player)


def test_a_ready_foe_is_kept_hidden_under_its_part(savage):
    savage.gm.do("characters:create_npc", savage.campaign.id, ready="empress-null")
    npc = Character.objects.get(name="Empress Null")
    assert (npc.is_unknown, npc.tags, npc.items.count()) == (True, ["Final boss"], 2)


def test_one_tap_calls_the_robot_with_its_crew_and_a_second_makes_no_other(savage, arena, ranger):
    assert [savage.gm.post("fights:call_shared", arena.id).status_code for _ in range(2)] == [200, 409]
    savage.gm.do("fights:build_shared", arena.id)
    robot = robots(savage).get()
    assert (list(robot.crew.all()), arena.row(robot).card is None) == ([ranger], False)
    assert f"{robot.name} arrives!" in words(savage.player.read("desk:table", arena.id))


def test_it_is_matched_anew_to_each_giant_in_sight_and_keeps_the_gms_edits(savage, arena):
    arena.bring_in(giant(savage, 20), "hidden")
    savage.gm.do("fights:build_shared", arena.id)
    robot = robots(savage).get()
    assert toughness(robot) == 26
    savage.gm.set(robot, "armor", 12)
    arena.bring_in(giant(savage, 12))
    savage.gm.do("fights:call_shared", arena.id)
    # The fist's mean is 26, which is 7 above the usual foe's.
    assert toughness(robot) == 26 + 2 + 7


def test_a_wreck_is_not_called(savage, arena):
    savage.gm.do("fights:build_shared", arena.id)
    savage.gm.set(robot := robots(savage).get(), "wounds", 4)
    refusal = savage.gm.post("fights:call_shared", arena.id)
    assert (refusal.status_code, "Repair it" in refusal.text) == (409, True)
    assert not Combatant.objects.filter(character=robot).exists()


@pytest.mark.parametrize("route", ["fights:build_shared", "characters:create_npc"])
def test_another_game_has_neither(table, route):
    assert table.gm.post(route, table.campaign.id, ready="dredge-maw").status_code in (403, 422)
    assert not Character.objects.filter(campaign=table.campaign).exists()


def test_a_player_undoes_their_boarding(savage, arena, ranger):
    savage.gm.do("fights:call_shared", arena.id)
    card = arena.row(ranger).card
    arena.change(savage.player, ranger, f"board {arena.row(robots(savage).get()).id}")
    assert arena.row(ranger).card is None
    assert savage.player.undo(latest("harm")).status_code == 200
    assert (arena.row(ranger).aboard, arena.row(ranger).card) == ("", card)


def test_it_is_matched_to_a_giants_defences_only_once_the_gm_shows_them(savage, arena):
    def matched():
        savage.gm.do("fights:build_shared", arena.id)
        return {each["target"]: each["add"] for each in robots(savage).get().sheet["adjustments"][0]["effects"]}

    arena.bring_in(foe := make_npc(savage, "Rock", wild_card=True, size=9, armor=19))
    assert matched() == {}
    arena.change(savage.gm, foe, "show-defences")
    assert matched() == {"damage": 6}
