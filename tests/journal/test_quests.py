import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.events.access import events_for
from journal.listing import mentions
from journal.models import JournalPage
from journal.quests.sections import open_quests
from rules.ids import new_id
from tests.archive.zips import exported, imported, unzipped
from tests.characters.npcs import new_npc, show
from tests.journal.writing import article, backlinks_of, edit, found_by, new_page, on, open_editor, save
from tests.live_pages import OpenPage


def new_quest(person, campaign, title="Errand", text="- [x] Ask\n- [ ] Go to [[Port]]", **fields):
    return new_page(person, campaign, title, text, kind="quest", **fields)


def move(person, quest, status, seen):
    response = person.post("journal:move_quest", *on(quest), status=status, seen=seen)
    quest.refresh_from_db()
    return response.status_code


def titles(html):
    return re.findall(r'(?s)class="quest-title">\s*<b>(.*?)</b>', html)


def test_the_table_has_the_first_open_quests_in_one_query(table):
    gm, campaign = table.gm, table.campaign
    assert "at-quests" not in gm.read("desk:table", campaign.id)
    quests = {title: new_quest(gm, campaign, title) for title in "BCDEFGH"}
    new_quest(gm, campaign, "A", audience="gms")
    for title, status in (("H", "taken"), ("B", "failed"), ("C", "completed")):
        move(table.player, quests[title], status, "offered")
    shown = table.player.read("desk:table", campaign.id)
    assert titles(shown) == list("HDEFG")
    assert "1/2" in shown
    assert "Next step: Go to Port" in shown
    assert "More quests" not in shown
    assert "More quests" in gm.read("desk:table", campaign.id)
    assert titles(gm.read("journal:quests", campaign.id)) == list("HDEFGACB")
    member = gm.member_in(campaign)
    with CaptureQueriesContext(connection) as queries:
        open_quests(member)
    assert len(queries) == 1


def test_the_table_follows_a_rename_of_what_a_step_links_to(table):
    port = new_page(table.gm, table.campaign, "Port")
    new_quest(table.gm, table.campaign)
    opened = OpenPage(table.player, reverse("desk:table", args=[table.campaign.id]))
    edit(table.gm, port, title="Harbour")
    assert "quests" not in opened.pushed({"page", "log", "roll", "fight", "character"})
    assert "quests" in opened.pushed({"quest"})


def test_a_status_changes_once_from_what_was_seen_and_is_undone_from_the_log(table):
    gm, player, quest = table.gm, table.player, new_quest(table.gm, table.campaign)
    assert [move(each, quest, "taken", "offered") for each in (player, gm)] == [200, 200]
    assert [move(gm, quest, *each) for each in (("failed", "offered"), ("won", "taken"))] == [409, 422]
    assert move(player, quest, "completed", "taken") == 200
    taken, completed = table.campaign.events.filter(kind="quest").order_by("id")
    log = player.read("desk:table", table.campaign.id)
    assert "The quest is completed: Errand" in log
    assert [f'value="{each.public_id}"' in log for each in (taken, completed)] == [False, True]
    assert player.post("campaigns:undo", table.campaign.id, event=taken.public_id).status_code == 409
    player.undo(completed)
    quest.refresh_from_db()
    assert quest.status == "taken"


def test_what_happened_to_a_hidden_quest_stays_hidden_after_it_is_shown(table):
    quest = new_quest(table.gm, table.campaign, audience="gms")
    move(table.gm, quest, "failed", "offered")
    table.gm.do("journal:show", *on(quest))
    table.gm.undo(table.campaign.events.get(kind="quest"))
    assert not events_for(table.player.member_in(table.campaign)).filter(kind="quest").exists()


def test_a_hidden_giver_outlives_a_players_edits_and_shows_once_revealed(table):
    gm, player, campaign = table.gm, table.player, table.campaign
    npc, quest = new_npc(gm, campaign, "Viper", shown="nothing"), new_quest(player, campaign)
    guessed, missing = (save(player, quest, open_editor(player, quest), giver=each) for each in (npc.id, new_id()))
    assert (guessed.status_code, guessed.text) == (422, missing.text)
    edit(gm, quest, giver=npc.id)
    edit(player, quest, text="Mine", reward="Tea")
    assert "Viper" in article(gm, quest)
    assert "Not everyone sees" in article(gm, quest)
    assert "Giver" not in article(player, quest)
    assert not any(npc.id.encode() in each for each in unzipped(exported(player, campaign)).values())
    assert ["Errand" in found_by(each, campaign, "tea viper") for each in (gm, player)] == [True, False]
    show(gm, npc, "name")
    assert "<dd>Viper</dd>" in re.sub(r"\s", "", article(player, quest))
    assert found_by(player, campaign, "tea viper") == ["Errand"]


def test_a_players_choice_of_a_giver_does_not_replace_a_hidden_one(table):
    gm, player, campaign = table.gm, table.player, table.campaign
    quest, viper = new_quest(player, campaign), new_npc(gm, campaign, "Viper", shown="nothing")
    edit(gm, quest, giver=viper.id)
    for name in ("Baker", "Miller"):
        chosen = new_npc(gm, campaign, name, shown="name")
        edit(player, quest, giver=chosen.id)

    def givers(person):
        return [name for name in ("Viper", "Baker", "Miller") if name in article(person, quest)]

    assert (givers(gm), givers(player)) == (["Viper", "Miller"], ["Miller"])
    assert "Errand" in found_by(player, campaign, "errand miller")
    assert "in place of a hidden one (Viper): Errand" in gm.read("desk:table", campaign.id)
    assert "hidden one" not in player.read("desk:table", campaign.id)
    files = unzipped(exported(player, campaign))
    assert not any(secret.encode() in each for each in files.values() for secret in ("Viper", viper.id))
    assert b"Giver: [[Miller]]" in files["journal/Errand.md"]
    assert mentions(player.member_in(campaign), chosen.id, "miller")
    show(gm, viper, "name")
    assert not mentions(player.member_in(campaign), chosen.id, "miller")
    assert (givers(gm), givers(player)) == (["Viper"], ["Viper"])
    edit(player, quest, giver="")
    assert givers(gm) == []


def test_the_editor_keeps_a_giver_who_has_lost_their_name(table):
    npc = new_npc(table.gm, table.campaign, "Viper")
    quest = new_quest(table.gm, table.campaign, giver=npc.id)
    table.gm.write(npc, "name", "")
    assert f'<option value="{npc.id}" selected>' in table.gm.read("journal:edit", *on(quest))


def test_two_new_rewards_clash_and_one_is_not_shown_to_readers_who_came_meanwhile(table):
    gm, quest = table.gm, new_quest(table.gm, table.campaign, audience="gms")
    form = open_editor(gm, quest)
    edit(gm, quest, reward="Tea")
    assert save(gm, quest, form, reward="Gold").status_code == 409
    assert save(gm, quest, form, audience="everyone").status_code == 409
    form = open_editor(gm, quest)
    gm.do("journal:show", *on(quest))
    assert save(gm, quest, form, reward="A cursed ring").status_code == 409
    assert quest.reward == "Tea"


@pytest.mark.both_databases
def test_a_quest_is_found_listed_under_its_giver_and_comes_through_an_archive(table):
    gm, campaign = table.gm, table.campaign
    guild = new_page(gm, campaign, "Guild", kind="faction")
    quest = new_quest(gm, campaign, giver=guild.id, reward="Złoty róg")
    move(gm, quest, "taken", "offered")
    assert found_by(table.player, campaign, "zloty") == backlinks_of(table.player, guild) == ["Errand"]
    archive = exported(gm, campaign)
    assert "Quest: Taken\n\nGiver: [[Guild]]\n\nReward: Złoty róg" in unzipped(archive)["journal/Errand.md"].decode()
    copy = imported(gm, archive)
    twin, giver = (JournalPage.objects.get(campaign=copy, title=title) for title in ("Errand", "Guild"))
    assert (twin.status, twin.giver, twin.reward) == ("taken", giver.id, "Złoty róg")
    assert found_by(gm, copy, "zloty") == ["Errand"]
