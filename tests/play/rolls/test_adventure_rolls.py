"""The Adventure Edition's rolls and Bennies outside a fight."""

import pytest
from django.urls import reverse

from tests.cast import stored
from tests.journal.writing import on, started
from tests.play.moves import choosing, newest, on_sheet, prompt_for, roll, seen, words


@pytest.fixture(autouse=True)
def _adventure(savage):
    savage.campaign.house_rules |= {"preset": "adventure", "wild_die": True, "conviction": True}
    savage.campaign.save()


def again(savage, made):
    return savage.player.post("play:reroll", savage.campaign.id, roll=made.public_id).status_code


def test_a_critical_failure_cannot_be_rolled_again_and_stands_on_a_reroll(savage, recruit, faces):
    hero = recruit("Ada")
    faces += [1, 1, 5, 2, 1, 1]
    assert again(savage, roll(savage.player, hero, "agility")) == 403
    assert again(savage, roll(savage.player, hero, "agility")) == 200
    last = newest()
    assert (last.data["best"], last.data["is_botch"], again(savage, last), stored(hero, "bennies")) == (1, True, 403, 2)


def test_support_gives_two_at_most_and_a_critical_failure_takes_two(savage, recruit):
    hero, shown = recruit("Ada"), {"Bia": ["13", "2"], "Caio": ["1", "1"]}
    rolls = [roll(savage.gm, recruit(name), "agility", faces=faces).public_id for name, faces in shown.items()]
    assert "Bia, Agility +2 Caio, Agility −2" in words(savage.player.read("play:roll_panel", hero.id, what="strength"))
    assert roll(savage.player, hero, "strength", helpers=rolls, faces=["3", "2"]).data["total"] == 3


def test_healing_ignores_the_wounds_and_a_critical_failure_adds_one(savage, recruit):
    medic, patient = recruit("Ada", skills="healing:d8"), recruit("Bia", savage.other_player, wounds=2)
    made = roll(
        savage.player, medic, "healing", partner=patient.id, faces=["1", "1"], **choosing("healing", kit="none")
    )
    assert (made.data["total"], "Take 1 wound" in on_sheet(savage.other_player, patient)) == (0, True)
    savage.other_player.do("play:heal", savage.campaign.id, offer=prompt_for(patient, "healing"))
    assert stored(patient, "wounds") == 3


def test_a_benny_buys_power_points_on_the_sheet_and_that_can_be_undone(savage, recruit):
    mage = recruit("Ada", edges="arcane-background:magic", power_points=2, bennies=1)
    assert "5 Power Points" in savage.player.read("desk:sheet", mage.id)
    assert savage.other_player.edit(mage, path="bought.power-points", step=1).status_code == 403
    assert savage.player.edit(mage, path="bought.power-points", step=1).status_code == 200
    bought = savage.last_event()
    assert (stored(mage, "power_points"), stored(mage, "bennies")) == (7, 0)
    assert "spends a Benny on Power Points" in seen(savage, savage.other_player)
    assert savage.player.edit(mage, path="bought.story", step=1).status_code == 422
    assert savage.player.undo(bought).status_code == 200
    assert (stored(mage, "power_points"), stored(mage, "bennies")) == (2, 1)


def test_conviction_spent_on_the_sheet_adds_its_die(savage, recruit):
    hero = recruit("Ada")
    for path in ("conviction", "bought.conviction"):
        assert savage.player.edit(hero, path=path, step=1).status_code == 200
    made = roll(savage.player, hero, "agility", faces=["2", "1", "3"])
    assert (made.data["total"], stored(hero, "conviction")) == (5, 0)


def test_a_huge_creatures_wounds_go_on_to_six(savage, recruit):
    giant = recruit("Giant", kind="npc", wild_card=True, size=8)
    assert [savage.gm.set(giant, "wounds", each).status_code for each in (6, 7)] == [200, 422]


def test_a_set_of_chips_comes_and_goes_with_the_way_of_a_power(savage, recruit):
    powers = [{"id": "hide", "key": "detect-conceal-arcana"}]
    mage = recruit("Ada", edges="arcane-background:magic", skills="spellcasting:d8", powers=powers)

    def update(way, *shown):
        asked = {"what": "powers.hide", **choosing("powers.hide", way=way), "shown": ["way", *shown]}
        url = reverse("play:roll_panel", args=[mage.id])
        return " ".join(savage.player.client.get(url, asked, headers={"Page-Part": "roll-odds"}).text.split())

    assert 'type="radio" name="choice-modifiers-area" value="large"' in update("conceal")
    assert 'id="roll-choice-modifiers-area" hidden' in update("detect", "modifiers-area")


@pytest.mark.parametrize(("face", "left"), [("5", 2), ("9", 1)])
def test_incapacitation_ends_with_the_first_wound_healed(savage, recruit, face, left):
    medic, patient = recruit("Ada", skills="healing:d10"), recruit("Bia", savage.other_player, wounds=4)
    roll(savage.player, medic, "healing", partner=patient.id, faces=[face, "2"])
    savage.other_player.do("play:heal", savage.campaign.id, offer=prompt_for(patient, "healing"))
    assert stored(patient, "wounds") == left


def test_so_it_does_as_a_game_session_ends(savage, recruit):
    patient, session = recruit("Bia", wounds=4), started(savage.gm, savage.campaign)
    patient.save_changes(has_ledger=True)
    savage.gm.do("desk:end_session", *on(session), recap="", **{f"{patient.id}:wounds": 1})
    assert stored(patient, "wounds") == 2
