import json

import pytest
from django.http import Http404
from django.test import Client
from django.urls import reverse

from campaigns.live.reuse import SharedReads
from campaigns.models import StageLink
from tests.characters.pictures import upload
from tests.journal.writing import started
from tests.play.fights.arena import Arena, general
from tests.play.moves import say, words


@pytest.fixture
def link(savage):
    savage.gm.do("campaigns:make_stage_link", savage.campaign.id)
    return StageLink.objects.get()


def on_tv(link):
    response = Client().get(link.get_absolute_url())
    assert response.status_code == 200
    return response.text


def stage_in(html):
    return html[html.index('<div class="stage">') : html.index("</main>")]


def stream_of(link, **headers):
    """The open page, and the sections of its first event."""
    opened, address = [], reverse("campaigns:stage_stream", args=[link.id])
    first = Client().get(address, headers=headers, **{"asgi.scope": {"keep_open": opened.append}})
    return opened[0], json.loads(first.content.removeprefix(b"data:"))["sections"]


def test_it_shows_who_acts_the_order_and_the_latest_roll(savage, arena, ranger, boss, link):
    savage.gm.do("fights:rename", arena.id, name="Pier 9")
    arena.attack(savage.player, ranger, boss, faces=["7", "2"])
    shown = words(on_tv(link))
    assert "Round 1 Pier 9" in shown
    assert f"Now acting {ranger.name}" in shown
    assert "General Caranguejo 7 Hit!" in shown
    assert shown.rindex(ranger.name) < shown.rindex("General Caranguejo") < shown.rindex("Soldados")


def test_secrets_change_nothing_on_it_even_for_the_gm(savage, arena, ranger, link):
    before, (page, _) = stage_in(on_tv(link)), stream_of(link)
    arena.bring_in(spy := general(savage, "Dama Espelho"), "hidden")
    arena.attack(savage.gm, spy, ranger, faces=["2", "2"])
    savage.gm.do("play:say", arena.id, text="2d6", to="gm")
    savage.gm.do("clocks:start", arena.id, name="The traitor strikes", goal=4, is_secret="on")
    assert "The traitor strikes" in savage.gm.read("desk:table", arena.id)
    assert stage_in(on_tv(link)) == before == stage_in(savage.gm.get("stage:page", arena.id).text)
    assert page.next_event(["*"], SharedReads()) == b""


def test_the_scenes_picture_is_served_only_while_the_fight_is_on(savage, arena, link):
    savage.gm.do("fights:set_picture", arena.id, picture=upload())
    address = f"pictures/{arena.fight.picture_id}/"
    assert f'src="{address}"' in on_tv(link)
    assert Client().get(link.get_absolute_url() + address)["Content-Type"] == "image/jpeg"
    with arena.arranged() as state:
        state.round = 0
    assert Client().get(link.get_absolute_url() + address).status_code == 404


def test_a_handout_stays_until_the_next_round(savage, arena, link):
    savage.gm.do("journal:create", arena.id, title="The map", text="North pier", audience="gms")
    savage.gm.do("journal:show", arena.id, savage.last_event().subject)
    arena.next_turn()
    assert "The map North pier" in words(on_tv(link))
    arena.next_round()
    assert "The map" not in on_tv(link)


@pytest.mark.parametrize("ending", ["campaigns:revoke_stage_link", "campaigns:remove_member", "campaigns:delete"])
def test_a_link_ends_with_its_open_streams(savage, link, ending):
    page, _ = stream_of(link)
    member = [savage.player.member_in(savage.campaign).id] * ("member" in ending)
    savage.gm.do(ending, savage.campaign.id, *member)
    assert Client().get(link.get_absolute_url()).status_code == 404
    for use in (page.check_admission, lambda: page.next_event(["log"], SharedReads())):
        with pytest.raises(Http404):
            use()


def test_a_links_stream_follows_no_other_page(savage, link):
    _, sections = stream_of(link, **{"Page-Address": savage.campaign.get_absolute_url()})
    assert sections.keys() == {"setting", "acting", "cast", "clocks", "roll", "banner", "handout"}


def test_a_second_tap_keeps_the_link_and_its_makers_language(savage):
    for language in ("pl", "en"):
        savage.gm.client.post(reverse("accounts:language"), {"language": language})
        savage.gm.do("campaigns:make_stage_link", savage.campaign.id)
    assert 'lang="pl"' in on_tv(StageLink.objects.get())


def test_a_banner_outlasts_its_character(savage, arena, link):
    savage.gm.do("fights:call_shared", arena.id)
    savage.gm.do("characters:delete", savage.campaign.characters.get(kind="shared").id)
    assert 'class="streamer"' in on_tv(link)


@pytest.mark.both_databases
def test_no_roll_from_before_the_game_session_or_the_fight_is_shown(savage, ranger, boss, link):
    def shows_a_roll():
        return "latest-roll" in on_tv(link)

    say(savage, savage.player, "2d6")
    assert shows_a_roll()
    started(savage.gm, savage.campaign)
    assert not shows_a_roll()
    say(savage, savage.player, "2d6")
    assert shows_a_roll()
    arena = Arena(savage)
    arena.bring_in(boss)
    arena.begin(ranger, boss)
    assert not shows_a_roll()
    say(savage, savage.player, "2d6")
    arena.next_round()
    assert shows_a_roll()


def test_a_revealed_attack_reads_as_the_gm_saw_it(savage, arena, ranger, link):
    arena.bring_in(spy := general(savage, "Dama Espelho"), "hidden")
    attack = arena.attack(savage.gm, spy, ranger, faces=["19", "2"])
    savage.gm.do("characters:show_npc", spy.id, shown="name")
    savage.gm.do("play:reveal", arena.id, roll=attack.public_id)
    assert "Hit, with a raise!" in words(on_tv(link))
