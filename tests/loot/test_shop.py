"""Buying from the GM's list, selling by offer, and importing the list."""

import re
import string

from loot.operations.shop import fingerprint
from tests.archive.uploads import as_upload
from tests.cast import purse_of
from tests.loot.dealing import as_seen, carried, refusal
from tests.play.moves import say


def test_buying_needs_no_approval_and_can_be_undone(table, market, hero):
    lamp = market.stock("Lamp", cost="12,50", quantity=3)
    market.do(table.player, "buy", hero=hero.id, lot=lamp.id, quantity=2, price=1250)
    assert (hero.items.get().status, purse_of(hero), market.held("shop")) == ("approved", 475, {"Lamp": 1})
    assert table.player.undo(table.campaign.events.filter(kind="money").latest("id")).status_code == 200
    assert (carried(hero), purse_of(hero), market.held("shop")) == ([], 500, {"Lamp": 3})


def test_buying_is_refused_at_a_changed_price_with_a_short_purse_or_beyond_the_stock(table, market, hero):
    lamp = market.stock("Lamp", cost=100)
    market.edit(lamp, cost=300, quantity=2)

    def buy(**form):
        return refusal(market.post(table.player, "buy", hero=hero.id, lot=lamp.id, **form))[1]

    assert buy(price=10000).startswith("The price has changed to 300")
    assert buy().startswith("The price has changed")
    assert buy(price=30000, quantity=2).startswith("The purse holds only 500")
    assert buy(price=30000, quantity=3) == "There are not that many. Left: 2."
    assert (carried(hero), purse_of(hero)) == ([], 500)


def test_a_weapon_from_the_catalogue_works_at_once(table, armoury, ranger):
    armoury.do(table.gm, "shop_from_catalogue", gear="katana")
    katana = armoury.stock("Katana", cost=1)
    armoury.do(table.player, "buy", hero=ranger.id, lot=katana.id, price=100)
    bought = ranger.items.last()
    assert (bought.name, bought.status, bought.paid, bought.details["ap"]) == ("Katana", "approved", 100, 2)


def test_the_catalogue_replaces_a_namesakes_numbers_and_keeps_its_stock(table, armoury):
    armoury.do(table.gm, "shop_from_catalogue", gear="katana")
    lot = armoury.lots("shop").get()
    listed = lot.goods
    lot.save_changes(goods=listed | {"range": "3/6/12", "cost": 5}, quantity=2)
    armoury.do(table.gm, "shop_from_catalogue", gear="katana")
    assert list(armoury.lots("shop").values_list("goods", "quantity")) == [(listed, 2)]


def test_names_that_differ_by_an_accent_are_two_wares(market):
    for count, name in enumerate(("Laska", "Łaska", "Pó", "Pô", "ŁASKA", "po\N{COMBINING ACUTE ACCENT}"), 1):
        market.do(market.gm, "add_ware", name=name, cost=1, quantity=count)
    assert market.held("shop") == {"Laska": 1, "ŁASKA": 5, "pó": 6, "Pô": 4}


def test_the_gms_edit_does_not_overwrite_a_purchase(table, market, hero):
    lamp = market.stock("Lamp", cost=1, quantity=3)
    stocked = table.last_event()
    market.do(table.player, "buy", hero=hero.id, lot=lamp.id, price=100)
    stale = market.post(table.gm, "edit_ware", lamp.id, name="Lamp", cost=2, quantity=3, seen=fingerprint(lamp))
    assert (stale.status_code, table.gm.undo(stocked).status_code, market.held("shop")) == (409, 409, {"Lamp": 2})


def test_an_offer_waits_for_the_gm_and_the_gms_price_for_the_player(table, market, hero):
    def is_on_gms_list():
        return "offers to sell" in table.gm.read("desk:table", table.campaign.id)

    watch = table.gm.add_item(hero, "Watch", quantity=3)
    market.do(table.player, "offer", hero=hero.id, item=watch.id, quantity=2, amount=90)
    asked = as_seen(hero)
    assert (is_on_gms_list(), market.post(table.player, "accept", **asked).status_code) == (True, 403)
    assert "1 offer to answer" in table.gm.read("desk:home")
    market.do(table.gm, "reprice", **asked, amount=40)
    assert (is_on_gms_list(), market.post(table.gm, "accept", **asked).status_code) == (False, 409)
    assert "1 offer to answer" in table.player.read("desk:home")
    sold = market.do(table.player, "accept", **as_seen(hero))
    assert (carried(hero), purse_of(hero)) == ([("Watch", 1)], 540)
    assert table.player.undo(sold).status_code == 200
    market.do(table.player, "withdraw", **as_seen(hero))
    assert (carried(hero), purse_of(hero), is_on_gms_list()) == ([("Watch", 3)], 500, False)


def test_an_offer_lapses_with_its_pieces(table, market, hero):
    watch = table.gm.add_item(hero, "Watch", quantity=2)
    market.do(table.player, "offer", hero=hero.id, item=watch.id, quantity=2, amount=90)
    market.do(table.player, "put_item", hero=hero.id, item=watch.id)
    assert market.post(table.gm, "accept", **as_seen(hero)).status_code == 409
    assert "offers to sell" not in table.gm.read("desk:table", table.campaign.id)


def test_a_price_list_is_previewed_and_a_second_one_updates_it(table, market):
    def send(route, text, **form):
        return table.gm.do(f"archive:{route}", table.campaign.id, file=as_upload(text.encode("cp1250")), **form)

    send("add_shop_list", "Nazwa;Ilość;Cena\nLampa;2;12,50 zł\nLina;5;3\n", is_counted="on")
    newer = "Nazwa;Cena\nlampa;14\nŁom;8\n"
    assert send("preview_shop_list", newer).text.count("updates that item") == 1
    assert "for nothing" in send("preview_shop_list", "Nazwa;Cena\nDynamit;\nLont;2\n").text
    send("add_shop_list", newer)
    wares = [(str(lot), lot.goods["cost"], lot.quantity) for lot in market.lots("shop")]
    assert wares == [("lampa", 14, 2), ("Lina", 3, 5), ("Łom", 8, None)]


def test_a_list_sets_the_stock_only_from_cells_that_hold_one_and_its_preview_says_so(table, market):
    market.stock("Lina", cost=3, quantity=5)
    text = "Towar;Cena;Na stanie\r\nChleb;2,40;10\r\nLina;4;\r\nPodkowa;4;\r\nSól;0,35;0\r\n;;\r\n"

    def send(route, **form):
        return table.gm.do(f"archive:{route}", table.campaign.id, file=as_upload(text.encode("cp1250")), **form).text

    def previewed(**form):
        return re.findall(r'<td class="amount">(.*?)</td>', send("preview_shop_list", **form))[::2]

    assert (previewed(), previewed(is_counted="on")) == (["∞", "5", "∞", "∞"], ["10", "5", "∞", "0"])
    send("add_shop_list", is_counted="on")
    assert market.held("shop") == {"Chleb": 10, "Lina": 5, "Podkowa": None, "Sól": 0}


def test_the_gm_undoes_a_price_list_on_the_shops_page_and_the_story_stays_in_the_log(table, market):
    campaign = table.campaign.id
    say(table, table.player, "To the market")
    wares = "Name;Price\n" + "".join(f"Ware {letter};1\n" for letter in string.ascii_lowercase + string.digits)
    table.gm.do("archive:add_shop_list", campaign, file=as_upload(wares.encode()))
    assert "To the market" in table.player.read("desk:table", campaign)
    assert 'name="event"' not in table.player.read("loot:shop", campaign)
    [event] = re.findall(r'name="event" value="(\w+)"', table.gm.read("loot:shop", campaign))
    table.gm.do("campaigns:undo", campaign, event=event)
    assert market.held("shop") == {}


def test_a_shield_is_equipped_as_it_is_bought_and_a_weapon_is_not(table, armoury, ranger):
    armoury.do(table.gm, "shop_from_catalogue", gear=["katana", "small-shield"])
    for lot in armoury.lots("shop"):
        armoury.edit(lot, cost=1)
        armoury.do(table.player, "buy", hero=ranger.id, lot=lot.id, price=100)
    assert [each.details["equipped"] for each in ranger.items.all()][-2:] == [False, True]
