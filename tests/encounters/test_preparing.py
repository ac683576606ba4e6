from campaigns.models import Picture
from tests.archive.campaigns.test_campaign_archives import comes_back_the_same
from tests.archive.zips import exported, unzipped
from tests.characters.pictures import upload
from tests.encounters.preparing import Prepared
from tests.play.fights.arena import Arena, make_npc


def plan_session(table, title, date="2199-01-01T18:00+00:00"):
    return table.gm.do("journal:plan", table.campaign.id, title=title, date=date)["Page-Redirect"].split("/")[-2]


def test_one_tap_begins_the_fight_as_it_was_prepared(savage, ambush, ranger, boss, mooks):
    savage.gm.do("encounters:set_picture", *ambush.place, picture=upload())
    assert ambush.begin().status_code == 200
    arena = Arena(savage)
    assert (arena.fight.name, arena.state.round, len(arena.row(mooks).figures)) == ("Ambush at the depot", 1, 3)
    assert [each.name in arena.seen_by(savage.player) for each in (ranger, boss, mooks)] == [True, True, False]
    assert savage.player.get("fights:picture", arena.id, arena.fight.picture_id).status_code == 200
    arena.end()
    assert Picture.objects.get().id == ambush.row.picture_id


def test_a_second_tap_changes_nothing_and_a_later_one_brings_only_the_groups(savage, ambush):
    seen = ambush.begin_key()
    assert [ambush.begin(seen).status_code for _ in range(2)] == [200, 409]
    assert len(Arena(savage).state.fighters) == 3
    assert ambush.begin().status_code == 200
    assert len(Arena(savage).state.fighters) == 4


def test_it_joins_a_fight_under_way_only_if_the_gm_saw_that_fight(savage, ambush, boss):
    arena, seen = Arena(savage), ambush.begin_key()
    arena.bring_in(boss)
    savage.gm.do("fights:rename", arena.id, name="On the roof")
    arena.next_turn()
    turn = arena.state.turn
    assert ambush.begin(seen).status_code == 409
    assert "Add to the fight" in ambush.page()
    assert ambush.begin().status_code == 200
    assert (arena.fight.name, arena.state.turn, len(arena.state.fighters)) == ("On the roof", turn, 3)


def test_foes_come_as_their_sheets_stand(savage, ambush, boss, mooks):
    savage.gm.write(boss, "name", "Admiral")
    savage.gm.set(boss, "wounds", 4)
    savage.gm.do("characters:delete", mooks.id)
    assert all(text in ambush.page() for text in ("Admiral", "Out of the fight", "In the bin, and left out"))
    assert "Cannot fight: Admiral, Soldados" in savage.gm.read("encounters:index", savage.campaign.id)
    savage.gm.do("characters:delete", boss.id)
    assert "no foe to bring in" in ambush.begin().json()["message"]
    savage.gm.do("characters:restore", mooks.id)
    assert ambush.begin().status_code == 200
    assert len(Arena(savage).state.fighters) == 2


def test_what_cannot_be_a_foe_or_a_size_is_refused(savage, ambush, ranger, boss):
    before, group = ambush.row.foes, f"foes.{ambush.row.foes[1]['id']}"
    assert "Already in this encounter" in ambush.edit(add="foes", character=boss.id).json()["message"]
    assert ambush.edit(add="foes", character=ranger.id).status_code == 404
    assert ambush.edit(path=f"{group}.character", value=ranger.id).status_code == 403
    refused = [(f"{group}.size", 0), (f"{group}.size", 21), ("name", " "), ("session", "a" * 12)]
    assert [ambush.set(path, value).status_code for path, value in refused] == [422] * 4
    assert ambush.row.foes == before


def test_the_gm_screen_holds_the_sessions_notes_and_encounters_once_it_is_open(table, hero):
    tonight, later = plan_session(table, "Tonight"), plan_session(table, "Later", "2199-02-01T18:00+00:00")
    for name, session in (("At the mill", tonight), ("In the marsh", later), ("Wolves", "")):
        Prepared(table, name, session=session).add(make_npc(table, "Miller"))
    texts = ("3 encounters ready", "At the mill", "Wolves", 'id="at-notes"', "In the marsh")

    def shown(person, **query):
        page = person.read("desk:table", table.campaign.id, **query)
        return [text for text in texts if text in page]

    assert shown(table.gm) == ["3 encounters ready"]
    assert shown(table.gm, screen="open") == list(texts[:4])
    assert shown(table.player, screen="open") == []


def test_undo_takes_an_encounter_out_of_the_bin(savage, ambush):
    savage.gm.do("encounters:delete", *ambush.place)
    assert savage.gm.get("encounters:encounter", *ambush.place).status_code == 404
    assert ["Ambush" in each.read("desk:bin") for each in (savage.gm, savage.player)] == [True, False]
    assert savage.gm.undo(savage.last_event()).status_code == 200
    assert "Soldados" in ambush.page()


def test_it_travels_in_a_gms_archive_and_in_no_players(savage, ambush):
    assert ambush.set("session", plan_session(savage, "Tonight")).status_code == 200
    assert ambush.set("notes", "They come at dawn").status_code == 200
    savage.gm.do("encounters:set_picture", *ambush.place, picture=upload())
    assert b"They come at dawn" in unzipped(exported(savage.gm, savage.campaign))["encounters.jsonl"]
    comes_back_the_same(savage.gm, savage.stranger, savage.campaign)
    players = unzipped(exported(savage.player, savage.campaign))
    assert [name for name, content in players.items() if b"dawn" in content or name.endswith(".jpg")] == []


def test_foes_who_join_unseen_bring_no_name_or_picture(savage, ranger, boss, mooks):
    arena, traitors = Arena(savage), Prepared(savage, "The traitors strike")
    traitors.add(mooks, is_hidden="on")
    savage.gm.do("encounters:set_picture", *traitors.place, picture=upload())
    arena.bring_in(boss)
    arena.next_turn()
    assert traitors.begin().status_code == 200
    assert (arena.fight.name, arena.fight.picture_id, len(arena.state.fighters)) == ("", None, 3)


def test_only_a_gm_finds_it_by_its_name_or_notes(savage, ambush):
    assert ambush.set("notes", "They come at świt").status_code == 200

    def finds(person, text):
        return ambush.row.get_absolute_url() in person.read("desk:search", savage.campaign.id, q=text)

    assert [finds(each, text) for each in (savage.gm, savage.player) for text in ("depot", "swit")] == [1, 1, 0, 0]
    savage.gm.do("encounters:delete", *ambush.place)
    assert not finds(savage.gm, "depot")
