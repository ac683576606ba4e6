import pytest

from campaigns.models import Campaign
from tests.archive.uploads import imported, previewed
from tests.cast import Person
from tests.characters.npcs import copy, new_npc
from tests.loot.dealing import Market
from tests.rules.savage.heroes import document
from tests.tokusatsu.team import accepted, add, add_rule, judged


@pytest.mark.parametrize(
    ("start", "edition", "preset", "name"),
    [
        ("savage", "", "tokusatsu", "Tokusatsu"),
        ("savage", "adventure", "tokusatsu-adventure", "Tokusatsu, Adventure Edition"),
        ("savage-worlds", "", "adventure", "Savage Worlds Adventure Edition"),
        ("savage-worlds", "deluxe", "deluxe", "Savage Worlds Deluxe"),
    ],
)
def test_a_new_campaign_asks_for_the_edition(db, start, edition, preset, name):
    gm = Person("Marek")
    gm.post("campaigns:new", name="Aurora", system=start, **{f"{start}-edition": edition})
    rules = Campaign.objects.get().rules
    assert (rules.preset, rules.skill_points) == (preset, rules.edition.skill_points)
    assert gm.get("desk:home").context["tiles"][0]["game"] == name


def test_a_change_of_edition_moves_the_numbers_and_keeps_the_homebrew(table):
    gm, campaign = table.gm, table.campaign
    assert campaign.rules.skill_points == 12
    add_rule(table, "homebrew", kind="skill", name="Climbing")
    add_rule(table, "bans", key="edge:iron-jaw")
    accepted(gm.set_house_rule(campaign, "starting_advances", 4))
    assert gm.set_house_rule(campaign, "starting_xp", 5).status_code == 422
    accepted(gm.set_house_rule(campaign, "preset", "deluxe"))
    campaign.refresh_from_db()
    rules = campaign.rules
    assert (rules.skill_points, rules.starting_xp, rules.starting_advances) == (15, 20, 0)
    assert [each.key for each in rules.homebrew] == ["climbing-homebrew"]
    assert "Iron Jaw" in gm.read("campaigns:settings", campaign.id)


def test_the_shop_and_the_stash_follow_a_change_of_edition_and_keep_what_the_gm_wrote(table):
    gm, market, keys = table.gm, Market(table.gm, table.campaign), ["katana", "long-sword"]

    def goods(place):
        return [lot.goods for lot in market.lots(place)]

    accepted(gm.set_house_rule(table.campaign, "preset", "deluxe"))
    market.do(gm, "shop_from_catalogue", gear=keys)
    market.do(gm, "stash_from_catalogue", gear=["katana", "leather"])
    market.edit(market.lots("shop").first(), cost=7, quantity=2)
    before, own = goods("shop"), [goods("stash")[1], market.drop("Long sword").goods]
    accepted(gm.set_house_rule(table.campaign, "preset", "adventure"))
    (katana, sword), stashed = goods("shop"), goods("stash")
    assert (katana["damage"] != before[0]["damage"], katana["cost"]) == (True, before[0]["cost"])
    assert [*market.held("shop").values()] == [2, None]
    market.do(gm, "shop_from_catalogue", gear=keys)
    assert goods("shop") == [stashed[0], sword]
    assert stashed[1:] == own
    accepted(gm.set_house_rule(table.campaign, "preset", "deluxe"))
    assert goods("shop")[1] == before[1]


def test_a_renamed_ware_follows_too_but_not_one_that_only_has_a_books_numbers(table):
    gm, market = table.gm, Market(table.gm, table.campaign)

    def goods():
        return {str(lot): lot.goods | {"name": ""} for lot in market.lots("shop")}

    accepted(gm.set_house_rule(table.campaign, "preset", "deluxe"))
    market.do(gm, "shop_from_catalogue", gear=["katana"])
    for name in ("Blade", "Moonblade"):
        market.edit(market.lots("shop").get(), name=name, cost=1000)
    market.do(gm, "shop_from_catalogue", gear=["katana"])
    deluxe = goods()["Katana"]
    market.stock("Own").save_changes(goods=deluxe | {"name": "Own"})
    accepted(gm.set_house_rule(table.campaign, "preset", "adventure"))
    assert goods()["Moonblade"] == goods()["Katana"] != deluxe == goods()["Own"]
    accepted(gm.set_house_rule(table.campaign, "preset", "deluxe"))
    assert goods()["Moonblade"] == deluxe


def test_even_a_binned_npc_fixes_the_edition_but_not_the_setting(table):
    gm, campaign = table.gm, table.campaign
    gm.do("characters:delete", new_npc(gm, campaign).id)
    refused = gm.set_house_rule(campaign, "preset", "tokusatsu")
    assert (refused.status_code, "in the bin" in refused.json()["message"]) == (409, True)
    campaign.refresh_from_db()
    assert (campaign.rules.preset, campaign.rules.skill_points) == ("adventure", 12)
    assert 'value="tokusatsu-adventure"' in gm.read("characters:house_rules_panel", campaign.id, path="preset")
    accepted(gm.set_house_rule(campaign, "preset", "tokusatsu-adventure"))


def test_a_file_of_the_other_edition_is_previewed_and_converted(table):
    file = document(skills="climbing:d8", edges="florentine", xp=20)
    page = previewed(table.gm, table.campaign, file)
    for line in ("Climbing d8 becomes Athletics", "Florentine: not in this book", "XP 20 becomes Advances 4"):
        assert line in page
    assert "for this character alone" not in page
    report = judged(imported(table.gm, table.campaign, file, accept="sheet.awarded_advances")).report
    assert (report["traits"]["athletics"], report["edges"], report["rank"]) == ("d8", ["Florentine"], "seasoned")


def test_an_npc_copied_from_the_other_edition_says_what_changed(table):
    npc = new_npc(table.gm, table.second_campaign("savage"))
    add(table.gm, npc, "skills", key="tracking", die="d8")
    twin = copy(table.gm, npc, table.campaign)
    assert judged(twin).report["traits"]["survival"] == "d8"
    assert "Tracking d8 becomes Survival" in table.gm.read("desk:sheet", twin.id)
