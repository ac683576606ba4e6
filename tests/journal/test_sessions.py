import re

import pytest

from campaigns.access import member_for
from campaigns.models import Event
from journal.operations.planning import plan_fingerprint
from journal.session_sections import sessions_summary
from tests.archive.zips import exported, imported, unzipped
from tests.cast import purse_of, stored
from tests.journal.writing import DATE, edit, found_by, new_page, on, plan, prefilled, started, write


@pytest.fixture
def session(table):
    return started(table.gm, table.campaign)


@pytest.fixture
def ranger(table):
    return table.approve(table.player.start_character(table.second_campaign("savage"), "leader"))


def end(table, session, recap="", **answers):
    return table.gm.post("desk:end_session", *on(session), recap=recap, **answers)


def answers(character, **typed):
    return {f"{character.id}:{key}": value for key, value in typed.items()}


def press_undo(gm, session):
    event = re.search(r'name="event" value="(\w+)"', gm.read("journal:session", *on(session)))[1]
    response = gm.post("campaigns:undo", session.campaign_id, event=event)
    session.refresh_from_db()
    return response


@pytest.mark.both_databases
def test_a_date_is_one_moment_for_everyone(table):
    session = plan(table.gm, table.campaign, date="2099-03-07T19:00-03:00")
    assert 'datetime="2099-03-07T22:00:00+00:00"' in table.player.read("journal:session", *on(session))


@pytest.mark.parametrize(
    "date", ["", "Friday", "2099-03-07T19:00", "2099-02-30T19:00Z", "0001-01-01T00:00+05:00", "1970-01-01T00:00+01:00"]
)
def test_a_bad_date_is_refused(table, date):
    response = table.gm.post("journal:plan", table.campaign.id, title="Night", date=date)
    assert response.status_code == 422
    assert response.json()["message"] == "Date and time: choose a day and an hour between 1970 and 2199."


def test_two_gms_do_not_overwrite_each_others_plan(table):
    session = plan(table.gm, table.campaign)
    form = {"date": DATE, "seen": plan_fingerprint(session)}
    table.gm.do("journal:change_plan", *on(session), title="Day", **form)
    assert table.gm.post("journal:change_plan", *on(session), title="Dusk", **form).status_code == 409
    assert ">Day</h1>" in table.player.read("journal:session", *on(session))


def test_everyone_sees_who_is_coming(table, session):
    table.player.do("journal:reply", *on(session), member=table.player.member_in(table.campaign).id, reply="no")
    chips = re.findall('class="chip[^>]*>(.*?)<', table.spectator.read("journal:session", *on(session)))
    assert {"Not coming", "No answer"} <= set(chips)


def test_a_played_game_session_says_who_came(table, session):
    for person, answer in ((table.player, "yes"), (table.other_player, "no")):
        person.do("journal:reply", *on(session), member=person.member_in(table.campaign).id, reply=answer)
    end(table, session)
    assert re.search(r"Who came</h2>\s*<p>Ola</p>", table.spectator.read("journal:session", *on(session)))


@pytest.mark.both_databases
def test_starting_refills_bennies_and_marks_the_log(table, ranger):
    table.player.edit(ranger, path="bennies", step=-1)
    spent, session = stored(ranger, "bennies"), started(table.gm, ranger.campaign)
    assert (spent is None, stored(ranger, "bennies")) == (False, None)
    assert "The game session starts: Nocna zmiana" in table.player.read("desk:table", ranger.campaign_id)
    press_undo(table.gm, session)
    assert (session.stage, stored(ranger, "bennies")) == ("planned", spent)


def test_one_game_session_runs_at_a_time(table, session):
    response = table.gm.post("journal:start", *on(plan(table.gm, table.campaign, "Next")))
    assert response.json()["message"] == "“Nocna zmiana” is still under way. End it first."


def test_a_dacza_ending_applies_and_undoes_as_one(table, hero, friend, session):
    table.player.edit(hero, add="wounds", description="A bite")
    wound = stored(hero, "wounds")[0]["id"]
    form = answers(hero, grant="skills.a", money="1 200,50 zł", **{f"healed-{wound}": "on"})
    form |= answers(friend, grant="attributes.si", change="−1", money="-20")
    assert all(f'name="{field}"' in table.gm.read("desk:end_session_form", *on(session)) for field in form)
    before = hero.sheet, friend.sheet
    assert end(table, session, "We **won**", **form).status_code == 200
    grants = [
        (row["target"], row["change"], row["reason"]) for each in (hero, friend) for row in stored(each, "grants")
    ]
    assert grants == [("skills.a", 1, "Nocna zmiana"), ("attributes.si", -1, "Nocna zmiana")]
    assert (stored(hero, f"wounds.{wound}.healed"), purse_of(hero), purse_of(friend)) == (True, 1700.5, 480)
    assert "We <strong>won</strong>" in table.player.read("desk:table", table.campaign.id)
    assert end(table, session, **form).status_code == 409

    assert press_undo(table.gm, session).status_code == 200
    assert (stored(hero, "grants"), stored(friend, "grants")) == ([], [])
    assert ((hero.sheet, friend.sheet), purse_of(hero), purse_of(friend)) == (before, 500, 500)
    assert session.stage == "running"
    assert "won" not in table.player.read("journal:session", *on(session))
    assert prefilled(table.gm, session) == "We **won**"


def test_a_tokusatsu_ending_awards_xp_and_heals(table, ranger):
    session = started(table.gm, ranger.campaign)
    table.player.edit(ranger, path="wounds", step=2)
    table.player.edit(ranger, path="fatigue", step=1)
    assert end(table, session, **answers(ranger, wounds="3")).status_code == 422
    assert end(table, session, **answers(ranger, xp="3", wounds="1", fatigue="1")).status_code == 200
    assert [stored(ranger, path) for path in ("xp", "wounds", "fatigue")] == [3, 1, 0]
    table.player.edit(ranger, path="wounds", step=1)
    assert press_undo(table.gm, session).status_code == 409
    assert (session.stage, stored(ranger, "xp")) == ("ended", 3)


@pytest.mark.parametrize("bad", [{"money": "lots"}, {"grant": "history"}, {"grant": "skills.a", "change": "1.5"}])
def test_one_bad_answer_names_its_character_and_changes_nothing(table, hero, friend, session, bad):
    events = Event.objects.count()
    response = end(table, session, **answers(hero, money="5"), **answers(friend, **bad))
    assert response.status_code == 422
    assert response.json()["message"].startswith("Ignacy Wrona, ")
    assert response.json()["field"] == f"{friend.id}:{list(bad)[-1]}"
    assert (purse_of(hero), Event.objects.count()) == (500, events)


def test_a_reward_for_someone_who_has_left_play_is_not_dropped_silently(table, hero, session):
    table.player.move(hero, "retire")
    assert end(table, session, **answers(hero, money="5")).status_code == 409


def test_a_recap_can_be_mended_and_its_links_survive_a_rename(table, session):
    mill = new_page(table.gm, table.campaign, "Mill")
    end(table, session, "At the [[Mill]]")
    edit(table.gm, mill, title="Ruin")
    write(table.gm, session, "recap", "Back at the [[Mill]]", was="At the [[Mill]]")
    shown = table.player.read("journal:session", *on(session))
    assert re.search(f'Back at the <a href="{mill.get_absolute_url()}"[^>]*>Ruin</a>', shown)


def test_the_front_page_has_the_next_date_and_the_last_recap(table, django_assert_num_queries):
    gm, campaign = table.gm, table.campaign
    for title in ("First", "Second"):
        end(table, started(gm, campaign, title), f"{title} recap")
    for title, year in (("Forgotten", 2001), ("Later", 2098), ("Next", 2097)):
        plan(gm, campaign, title, f"{year}-01-01T18:00Z")
    gm.do("journal:cancel", *on(plan(gm, campaign, "Called off", "2096-01-01T18:00Z")))
    member = member_for(table.player.user, campaign.id)
    with django_assert_num_queries(1):
        context = sessions_summary(member).context
    assert (context["next"]["title"], context["last"]["html"].strip()) == ("Next", "<p>Second recap</p>")


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"change": "2"}, "grant", "choose the attribute or skill that changes, or clear the change"),
        ({"grant": "skills.a", "change": "0"}, "change", "a change of 0 grants nothing"),
    ],
)
def test_half_a_grant_is_not_dropped_silently(table, hero, session, typed, field, message):
    response = end(table, session, **answers(hero, **typed))
    assert response.json() == {"message": f"Żaneta Łęcka: {message}.", "field": f"{hero.id}:{field}"}
    assert "Under way" in table.player.read("journal:session", *on(session))


def test_a_grant_and_its_undoing_are_told_in_the_log(table, hero, friend, session):
    skill = stored(hero, "skills.a.name")
    end(table, session, **answers(hero, grant="skills.a"), **answers(friend, grant="attributes.si", change="-2"))
    log = table.spectator.read("desk:table", table.campaign.id)
    assert f"grant: {skill} +1 (Nocna zmiana)" in log
    assert "grant: Strength −2 (Nocna zmiana)" in log
    press_undo(table.gm, session)
    assert f"grant taken back: {skill} (Nocna zmiana)" in table.player.read("characters:history", hero.id)


def test_notes_that_are_being_typed_in_take_a_rename_calmly(table, session):
    mill = new_page(table.gm, table.campaign, "Mill")
    write(table.gm, session, "notes", "[[Mill]]")
    edit(table.gm, mill, title="Ruin")
    write(table.gm, session, "notes", "[[Mill]] at", was="[[Mill]]")
    write(table.gm, session, "notes", "[[Ruin]] at dusk", was="[[Ruin]] at")
    shown = table.gm.read("journal:session", *on(session))
    assert re.search(f'href="{mill.get_absolute_url()}"[^>]*>Ruin</a> at dusk', shown)


def test_a_game_session_is_found_by_those_who_may_read_the_words(table, session):
    def finders(typed):
        return [found_by(each, table.campaign, typed) == ["Nocna zmiana"] for each in (table.gm, table.spectator)]

    write(table.gm, session, "notes", "An **ambush**")
    end(table, session, "They saw Łódź")
    assert [finders(typed) for typed in ("ZMIANA", "lodz nocna", "ambush")] == [[True, True]] * 2 + [[True, False]]
    assert "They saw <mark>Łódź</mark>" in table.player.read("desk:search", table.campaign.id, q="lodz")
    assert "ambush" not in table.player.read("desk:search", table.campaign.id, q="zmiana")
    press_undo(table.gm, session)
    assert finders("lodz") == [False, False]
    assert "Łódź" not in table.player.read("desk:search", table.campaign.id, q="zmiana").split("<main")[1]


@pytest.mark.both_databases
def test_a_game_session_planned_by_mistake_goes_to_the_bin_with_its_notes(table):
    gm, player, campaign = table.gm, table.player, table.campaign
    mistake = plan(gm, campaign, "The duke dies")
    write(gm, mistake, "notes", "Poison")
    gm.do("journal:delete_session", *on(mistake))
    pages = [player.read(route, campaign.id) for route in ("desk:table", "journal:sessions")]
    assert "duke" not in str([pages, player.read("desk:bin"), unzipped(exported(player, campaign))])
    assert (player.get("journal:session", *on(mistake)).status_code, found_by(gm, campaign, "duke")) == (404, [])
    assert imported(gm, exported(gm, campaign)).game_sessions.get().deleted_at
    assert f"{mistake.get_absolute_url()}restore/" in gm.read("desk:bin")
    gm.do("journal:restore_session", *on(mistake))
    assert "Poison" in gm.read("journal:session", *on(mistake))
    gm.do("journal:start", *on(mistake))
    assert gm.post("journal:delete_session", *on(mistake)).status_code == 409


@pytest.mark.parametrize("is_ticked", [True, False])
def test_ending_offers_to_withdraw_what_still_waits(table, hero, session, is_ticked):
    table.player.do("play:demand", hero.id, what="skills.a")
    form = table.gm.read("desk:end_session_form", *on(session))
    [newest] = re.findall(r'name="withdraw_up_to" value="(\w+)"', form)
    assert end(table, session, **{"withdraw_up_to": newest} if is_ticked else {}).status_code == 200
    assert ("Waiting for an answer" in table.gm.read("desk:table", table.campaign.id)) != is_ticked
    assert "Undo the ending" in table.gm.read("journal:session", *on(session))


def test_an_ending_whose_advance_was_picked_says_whose_and_what_to_do(table, ranger):
    table.player.write(ranger, "name", "Akira")
    session = started(table.gm, ranger.campaign)
    end(table, session, **answers(ranger, xp=5))
    ended = ranger.campaign.events.filter(kind="session").latest("id")
    assert table.player.edit(ranger, add="advances", kind="attribute", targets="smarts").status_code == 200
    message = table.gm.undo(ended).json()["message"]
    assert message.startswith("Akira: a later choice on this sheet relies on it. Take that back first")
    table.player.edit(ranger, remove=f"advances.{stored(ranger, 'advances')[0]['id']}")
    assert table.gm.undo(ended).status_code == 200
