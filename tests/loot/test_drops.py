"""The GM drops loot from the catalogue and from NPCs."""

from play.models import Combatant
from rules.core.paths import fingerprint
from tests.archive.zips import exported, unzipped
from tests.characters.npcs import new_npc
from tests.characters.pasting import paste
from tests.loot.dealing import carried, refusal, toughness
from tests.play.fights.arena import Arena, soldiers


def add_secret(table, campaign, kind, name):
    table.gm.do("characters:edit_house_rules", campaign.id, add="homebrew", kind=kind, name=name, secret="on")
    campaign.refresh_from_db()
    return campaign.house_rules["homebrew"][-1]["key"]


def test_one_npc_loses_what_is_taken_and_stays_unknown(table, market):
    thug = new_npc(table.gm, table.campaign, "Zdzisław")
    cosh, _ = table.gm.add_item(thug, "Cosh", quantity=2), table.gm.add_item(thug, "Letter")
    form = {"item": cosh.id, "amount": 7, "seen": 0}
    dropped = market.do(table.gm, "loot_npc", thug.id, **form)
    assert "has been looted since" in refusal(market.post(table.gm, "loot_npc", thug.id, **form))[1]
    assert (market.held(), market.money, carried(thug)) == ({"Cosh": 2}, 7, [("Letter", 1)])
    assert "looted before" in table.gm.read("loot:loot_panel", table.campaign.id, thug.id)
    seen = table.player.read("desk:table", table.campaign.id)
    seen += b"".join(unzipped(exported(table.player, table.campaign)).values()).decode()
    assert "loot for the party: 2 × Cosh" in seen
    assert [each for each in ("Zdzisław", thug.id, "Letter") if each in seen] == []
    assert table.gm.undo(dropped).status_code == 200
    assert (market.held(), market.money, carried(thug)) == ({}, 0, [("Cosh", 2), ("Letter", 1)])
    assert "looted before" not in table.gm.read("loot:loot_panel", table.campaign.id, thug.id)


def test_all_that_a_foe_carried_is_one_list_and_a_game_without_hit_points_does_not_call_it_unbeaten(table, market):
    thug = new_npc(table.gm, table.campaign, "Zdzisław")
    items = [table.gm.add_item(thug, name).id for name in "ABCDE"]
    table.gm.do("fights:start", table.campaign.id)
    card = Arena(table, table.campaign).bring_in(thug).id
    assert "not beaten" not in table.gm.read("loot:loot_panel", table.campaign.id, thug.id, combatant=card)
    market.do(table.gm, "loot_npc", thug.id, item=items, amount=7, seen=0)
    for page in ("loot:stash", "desk:table"):
        assert "for the party: 1 × A, 1 × B, 1 × C, 1 × D, 1 × E, 7" in table.player.read(page, table.campaign.id)


def test_a_group_gives_a_copy_for_each_figure_and_its_card_counts_those_left(table, armoury):
    campaign = armoury.campaign
    group = soldiers(table, campaign=campaign)
    ration, arena = table.gm.add_item(group, "Ration", quantity=2), Arena(table, campaign)
    table.gm.do("fights:start", campaign.id)
    arena.bring_in(group, count=5)
    card = Combatant.objects.get(character=group).id
    assert f"?combatant={card}" in table.gm.read("fights:combatant_panel", campaign.id, card)
    armoury.do(table.gm, "loot_npc", group.id, item=ration.id, figures=3, combatant=card, seen=0)
    assert (armoury.held(), carried(group)[-1]) == ({"Ration": 6}, ("Ration", 2))
    panel = table.gm.read("loot:loot_panel", campaign.id, group.id, combatant=card)
    assert all(each in panel for each in ("Figures looted already: 3.", 'name="figures" value="2"', "not beaten yet"))


def test_the_catalogue_offers_no_secret_gear(table, armoury):
    key = add_secret(table, armoury.campaign, "gear", "Void Lance")
    picker = table.gm.read("loot:stash_catalogue", armoury.campaign.id)
    assert ("Katana" in picker, "Void Lance" in picker) == (True, False)
    for route in ("stash_from_catalogue", "shop_from_catalogue"):
        assert armoury.post(table.gm, route, gear=["katana", key]).status_code == 422
    for _ in range(2):
        armoury.do(table.gm, "stash_from_catalogue", gear="katana")
    assert (armoury.held(), armoury.held("shop")) == ({"Katana": 2}, {})


def test_an_npcs_secret_gear_is_not_ticked_and_a_secret_skill_keeps_an_item_out(table, armoury):
    campaign = armoury.campaign
    gear, skill = add_secret(table, campaign, "gear", "Void Lance"), add_secret(table, campaign, "skill", "Voidcraft")
    boss = new_npc(table.gm, campaign, "Boss")
    table.gm.do("characters:add_from_catalogue", boss.id, offer=f"0 {gear}")
    wand = table.gm.add_item(boss, "Wand", damage="2d6", skill=skill)
    panel = table.gm.read("loot:loot_panel", campaign.id, boss.id)
    assert "Void Lance" in panel
    assert "checked" not in panel
    assert "GM's alone" in refusal(armoury.post(table.gm, "loot_npc", boss.id, item=wand.id, figures=1, seen=0))[1]
    assert (armoury.held(), len(carried(boss))) == ({}, 2)


def test_armour_and_money_from_a_stat_block_work_for_the_party(table, armoury, ranger):
    block = "Pirate\nAttributes: Agility d6, Smarts d4, Spirit d6, Strength d6, Vigor d6\nToughness: 7 (2)\n"
    [pirate] = paste(table.gm, armoury.campaign.id, block + "Gear: Cutlass (Str+d6), leather jacket (+2), $40.")
    before = toughness(ranger)
    armoury.do(table.gm, "loot_npc", pirate.id, item=[each.id for each in pirate.items.all()], figures=2, seen=0)
    assert (sorted(armoury.held().values()), armoury.money, toughness(pirate)) == ([2, 2], 80, 7)
    jacket = armoury.lots("stash").get(folded__contains="jacket")
    armoury.do(table.player, "take_item", hero=ranger.id, lot=jacket.id)
    path = f"equipment.{ranger.items.last().id}.equipped"
    table.player.edit(ranger, "equipment", path=path, value="on", seen=fingerprint(False))
    assert toughness(ranger) == before + 2
