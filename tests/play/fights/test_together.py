"""The team attack, the crew and the growing monster, as each member gets them."""

import pytest

from characters.models import Character
from tests.journal.writing import prefilled, started
from tests.play.fights.arena import latest, state
from tests.play.moves import act_on, configure, seen
from tests.snapshots import built_once
from tests.tokusatsu.team import build


@pytest.fixture
@built_once
def friend(savage, arena):
    friend = savage.approve(build(savage, savage.other_player, "Yumi"))
    arena.bring_in(friend)
    arena.give_card(friend, "2♣")
    return friend


def test_another_player_joins_out_of_turn_and_spends_a_benny(savage, arena, ranger, friend, boss, faces):
    configure(savage, private_sheets=True)
    arena.change(savage.player, ranger, "propose-team-attack")
    attack = arena.state.team_attack.id
    assert "Join the team attack" in arena.seen_by(savage.other_player)
    assert arena.roll(savage.player, friend, "join-team-attack", follows=attack).status_code == 403
    faces += [2, 3, 5, 2]
    arena.roll(savage.other_player, friend, "join-team-attack", follows=attack)
    act_on(savage.other_player, "reroll", latest("roll"))
    assert "Team attack +1 Akira Tanaka leads · joined: Yumi" in arena.seen_by(savage.player)
    arena.roll(savage.player, ranger, "fire-team-attack", follows=attack, target=arena.row(boss).id)
    assert latest("roll").data["lines"] == [[{"code": "help", "params": {"name": "Yumi"}}, 1]]


def test_a_player_keeps_their_heros_tiles_until_it_boards(savage, arena, ranger, boss):
    def hand():
        return arena.html(savage.player).partition('id="hand"')[2].partition("</h3>")[0]

    savage.gm.do("fights:call_shared", arena.id)
    robot = Character.objects.get(kind="shared")
    with arena.arranged() as arranged:
        arranged.turn = arranged.shown_turn = arena.row(boss).id
    assert robot.name not in hand()
    arena.change(savage.player, ranger, f"board {arena.row(robot).id}")
    assert robot.name in hand()


def test_a_passenger_can_get_out_and_undoing_the_wreck_puts_them_back(savage, arena, ranger, boss):
    def own_panel():
        return savage.player.read("fights:combatant_panel", arena.id, arena.row(ranger).id)

    savage.gm.do("fights:call_shared", arena.id)
    robot = Character.objects.get(kind="shared")
    arena.change(savage.player, ranger, f"board {arena.row(robot).id}")
    assert "Get out" in own_panel()
    arena.hurt(boss, robot, 60, ap="HW")
    arena.apply(savage.player, robot)
    assert (f"{robot.name} is wrecked!" in seen(savage, savage.other_player), state(robot)) == (True, (4, True))
    assert "Get out" not in own_panel()
    assert savage.player.undo(latest("harm")).status_code == 200
    assert "Get out" in own_panel()


@pytest.mark.parametrize(("arrival", "is_told"), [("seen", True), ("hidden", False)])
def test_players_see_a_monster_grow_unless_it_hides(savage, arena, arrival, is_told):
    savage.gm.do("fights:bring_in_ready", arena.id, ready="dredge-maw", arrival=arrival)
    savage.gm.set(maw := Character.objects.get(name="Dredge Maw"), "wounds", 4)
    assert 'value="grow forms.giant.active"' in arena.html(savage.gm)
    assert arena.change(savage.gm, maw, "grow forms.giant.active").status_code == 200
    assert ("Dredge Maw grows giant!" in seen(savage, savage.player), state(maw)) == (is_told, (0, False))
    assert savage.gm.undo(latest("harm")).status_code == 200
    assert (state(maw), maw.sheet["forms"][0]["active"]) == ((4, False), False)


@pytest.mark.parametrize("has_turn", [False, True])
def test_an_incapacitated_hero_has_none_of_the_robots_moves(savage, arena, ranger, boss, has_turn):
    savage.gm.do("fights:call_shared", arena.id)
    robot = Character.objects.get(kind="shared")
    savage.gm.set(ranger, "wounds", 4)
    with arena.arranged() as arranged:
        arranged.turn = arranged.shown_turn = arena.row(robot if has_turn else boss).id
    assert robot.name not in arena.html(savage.player).partition('id="hand"')[2].partition("</h3>")[0]
    assert "End my turn" not in arena.seen_by(savage.player)
    assert "Your turn" not in savage.player.read("desk:home")
    assert "cannot take the controls" in arena.change(savage.player, robot, "defend").json()["message"]
    assert arena.change(savage.gm, robot, "defend").status_code == 200


def test_the_robots_sheet_leaves_its_parry_and_skills_to_the_crew(savage, arena):
    savage.gm.do("fights:build_shared", arena.id)
    sheet = savage.player.read("desk:sheet", Character.objects.get(kind="shared").id)
    assert "Parry without its crew" in sheet
    assert "the crew&#x27;s own · " in sheet
    assert "Unskilled · " not in sheet


def test_the_recap_links_the_giants_by_todays_names_and_tells_both_defeats(savage, arena, ranger):
    session = started(savage.gm, savage.campaign)
    savage.gm.do("fights:bring_in_ready", arena.id, ready="dredge-maw", arrival="seen")
    maw = Character.objects.get(name="Dredge Maw")

    def beat():
        arena.hurt(ranger, maw, 90, ap="HW")
        arena.apply(savage.gm, maw)

    beat()
    assert arena.change(savage.gm, maw, f"grow forms.{maw.sheet['forms'][0]['id']}.active").status_code == 200
    savage.gm.do("fights:call_shared", arena.id)
    beat()
    savage.gm.write(Character.objects.get(kind="shared"), "name", "King")
    savage.gm.write(maw, "name", "Maw")
    arena.end()
    told = "The party defeats [[Maw]]. [[Maw]] grows giant! [[King]] arrives! The party defeats [[Maw]]."
    assert prefilled(savage.gm, session).endswith(told)
