"""The party's stash: putting in, taking out, splitting, and what it must not launder or reveal."""

import re

import pytest
from django.urls import reverse

from characters.models import Item
from tests.archive.zips import exported, unzipped
from tests.campaigns.test_concurrent_writers import at_once
from tests.cast import Table, purse_of
from tests.loot.dealing import Market, carried, refusal


def test_a_new_campaign_links_to_it_only_once_it_has_a_purse_or_goods(table, market, draft):
    def has_links():
        return "/stash/" in table.player.read("characters:roster", table.campaign.id)

    assert (has_links(), "Prepare a shop" in table.gm.read("characters:roster", table.campaign.id)) == (False, True)
    stocked = market.do(table.gm, "add_ware", name="Lamp")
    assert has_links()
    table.gm.undo(stocked)
    assert not has_links()
    table.approve(draft)
    assert has_links()


def test_an_undo_names_no_hero_once_sheets_are_private(table, market, hero):
    put = market.do(table.player, "put_money", hero=hero.id, amount=10)
    table.gm.switch_on(table.campaign, "private_sheets")
    table.player.undo(put)
    ledger = table.campaign.events.filter(kind="stash").order_by("id")
    assert [event.payload.hero for event in ledger] == [hero.name, ""]


def test_one_player_puts_in_and_another_takes_out(table, market, hero, friend):
    torch = table.gm.add_item(hero, "Torch", quantity=5, cost=2)
    market.do(table.player, "put_item", hero=hero.id, item=torch.id, quantity=3)
    market.do(table.player, "put_money", hero=hero.id, amount="12,50")
    for _ in range(2):
        market.do(table.other_player, "take_item", hero=friend.id, lot=market.lots("stash").get().id)
    market.do(table.other_player, "take_money", hero=friend.id, amount=10)
    assert (carried(hero), carried(friend), market.held()) == ([("Torch", 2)], [("Torch", 2)], {"Torch": 1})
    assert (purse_of(hero), purse_of(friend), market.money) == (477.5, 510, 2.5)
    page = table.spectator.read("loot:stash", table.campaign.id)
    assert "put in the stash: 3 × Torch (Żaneta Łęcka)" in page
    assert "took from the stash: 1 × Torch (Ignacy Wrona)" in page
    assert "#lot-" in table.player.read("desk:search", table.campaign.id, q="torc", kind="loot")


def test_nobody_takes_or_puts_more_than_there_is(table, market, hero):
    lot, mine = market.drop("Candle", quantity=2), {"hero": hero.id}
    assert refusal(market.post(table.player, "take_item", lot=lot.id, quantity=3, **mine))[0] == 422
    assert "the stash holds only 0" in refusal(market.post(table.player, "take_money", amount=1, **mine))[1].lower()
    assert "the purse holds only 500" in refusal(market.post(table.player, "put_money", amount=501, **mine))[1].lower()
    assert (carried(hero), purse_of(hero), market.held()) == ([], 500, {"Candle": 2})


@pytest.mark.both_databases
def test_two_who_take_the_last_item_at_once_get_one_between_them(transactional_db):
    table = Table()
    market, players = Market(table.gm, table.campaign), (table.player, table.other_player)
    heroes, lot = [table.approve(table.legal_draft(each)) for each in players], market.drop("Amulet")
    route = ("loot:take_item", table.campaign.id)
    takes = [(each, route, {"hero": hero.id, "lot": lot.id}) for each, hero in zip(players, heroes, strict=True)]
    assert at_once(*takes) == [200, 409]
    assert ([item.quantity for item in Item.objects.all()], market.held()) == ([1], {})


def test_a_split_gives_the_odd_coin_to_the_first_by_name_and_says_so(table, market, hero, friend):
    market.do(table.gm, "drop_money", amount="100,01")
    split = market.do(table.player, "split", hero=[hero.id, friend.id], amount="100,01")
    assert (purse_of(friend), purse_of(hero), market.money) == (550.01, 550, 0)
    assert "Ignacy Wrona 50.01" in table.player.read("loot:stash", table.campaign.id)
    assert [each.undo(split).status_code for each in (table.player, table.gm)] == [403, 200]
    assert (purse_of(friend), purse_of(hero), market.money) == (500, 500, 100.01)


def test_a_split_is_refused_if_one_of_its_heroes_has_left_play(table, market, hero, friend):
    market.do(table.gm, "drop_money", amount=10)
    table.gm.move(friend, "die")
    assert market.post(table.player, "split", hero=[hero.id, friend.id], amount=10).status_code == 409
    assert market.money == 10


def test_putting_in_cannot_be_undone_once_another_has_taken_it(table, market, hero, friend):
    put = market.do(table.player, "put_item", hero=hero.id, item=table.gm.add_item(hero, "Map").id)
    took = market.do(table.other_player, "take_item", hero=friend.id, lot=market.lots("stash").get().id)
    assert refusal(table.player.undo(put)) == (409, "Some of this has been taken since, so it cannot be undone.")
    assert [table.other_player.undo(took).status_code, table.player.undo(put).status_code] == [200, 200]
    assert (carried(hero), carried(friend), market.held()) == ([("Map", 1)], [], {})


def test_a_player_cannot_undo_taking_money_that_they_have_spent(table, market, hero):
    market.do(table.gm, "drop_money", amount=100)
    took = market.do(table.player, "take_money", hero=hero.id, amount=100)
    market.do(table.player, "buy", hero=hero.id, lot=market.stock("Horse", cost=550).id, price=55000)
    assert refusal(table.player.undo(took)) == (409, "Some of this has been spent since, so it cannot be undone.")
    assert (table.gm.undo(took).status_code, purse_of(hero), market.money) == (200, -50, 100)


def test_only_an_approved_item_gets_in(table, market, hero):
    proposed, struck, insisted = (table.player.add_item(hero, name) for name in ("Tank", "Cannon", "Revolver"))
    table.gm.do("characters:rule", hero.id, strike=f"{struck.id} {insisted.id}")
    table.player.do("characters:insist", hero.id, item=insisted.id)
    corrected = table.gm.add_item(hero, "Coin", cost=5)
    table.gm.set_item(corrected, "quantity", 50)
    for item in (proposed, struck, insisted, corrected):
        for person in (table.player, table.gm):
            assert market.post(person, "put_item", hero=hero.id, item=item.id).status_code == 409
    assert market.held() == {}


def test_what_is_taken_is_approved_and_refunds_nothing(table, market, hero):
    market.do(table.player, "take_item", hero=hero.id, lot=market.drop("Crown", cost=900).id)
    assert hero.items.get().status == "approved"
    table.gm.do("characters:rule", hero.id, strike=hero.items.get().id)
    assert purse_of(hero) == 500


def test_an_item_keeps_its_numbers_but_is_not_equipped(table, armoury, ranger):
    sword = table.gm.add_item(ranger, "Sunblade", damage="Str+d10", ap=2, note="Hums")
    armoury.do(table.player, "put_item", hero=ranger.id, item=sword.id)
    assert "AP 2" in table.spectator.read("loot:stash", ranger.campaign_id)
    armoury.do(table.player, "take_item", hero=ranger.id, lot=armoury.lots("stash").get().id)
    back = ranger.items.get(name="Sunblade")
    assert (back.status, back.details) == ("approved", sword.details | {"equipped": False})


def test_gear_that_was_approved_only_for_a_form_waits_for_the_gm_again(table, armoury, ranger):
    sword = table.gm.add_item(ranger, "Sunblade", damage="Str+d10", form=ranger.sheet["forms"][0]["id"])
    armoury.do(table.player, "put_item", hero=ranger.id, item=sword.id)
    armoury.do(table.player, "take_item", hero=ranger.id, lot=armoury.lots("stash").get().id)
    back = ranger.items.get(name="Sunblade")
    assert (back.status, back.details["form"]) == ("proposed", "")


def test_with_private_sheets_it_reveals_only_what_was_put_in(table, market, hero, friend):
    table.gm.switch_on(table.campaign, "private_sheets")
    poison = table.gm.add_item(friend, "Poison", quantity=7313)
    market.do(table.other_player, "put_item", hero=friend.id, item=poison.id, quantity=2)
    market.do(table.other_player, "put_money", hero=friend.id, amount=10)
    market.do(table.other_player, "offer", hero=friend.id, item=poison.id, amount=4321)
    assert market.post(table.player, "split", hero=hero.id, amount=10).status_code == 403
    market.do(table.gm, "split", hero=[hero.id, friend.id], amount=10)
    seen = "".join(table.player.read(page, table.campaign.id) for page in ("loot:stash", "loot:shop", "desk:table"))
    seen += b"".join(unzipped(exported(table.player, table.campaign)).values()).decode()
    assert "2 × Poison" in seen
    assert [each for each in ("Ignacy", friend.id, poison.id, "7311", "7,311", "4321", "4,321") if each in seen] == []


@pytest.mark.parametrize("route", ["characters:roster", "desk:npcs"])
def test_an_open_page_gets_its_links_with_the_first_goods(table, market, route):
    page = reverse(route, args=[table.campaign.id])
    held = re.findall(r'data-section="(.*?)" data-stamp="(.*?)"', table.gm.read(route, table.campaign.id))
    headers = {"Page-Sections": " ".join(map("=".join, held))}
    market.stock("Lamp")
    assert "/stash/" in table.gm.client.get(page, headers=headers).text
