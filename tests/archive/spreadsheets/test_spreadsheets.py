import csv
import html
import io
import re

import pytest

from tests.archive.uploads import as_upload
from tests.cast import Table, purse_of
from tests.tokusatsu.team import add_rule, build

NAMES = ["=1+1", "+48 phone", "-x", "@SUM(A1)", "'=kept", "<b>x</b>", "[/b]", "{{ x }}", 'Nóż "Gęś"; długi, ostry']


def speak(person, language):
    person.user.language = language
    person.user.save()


def rows(person, route, place, separator):
    content = person.get(f"archive:{route}", place.id).content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize(
    ("language", "separator", "heading", "price"),
    [
        ("en", ",", "Item name", "1200.50"),
        ("pl", ";", "Nazwa przedmiotu", "1200,50"),
        ("pt-br", ";", "Nome do item", "1200,50"),
    ],
)
def test_equipment_opens_in_each_excel_as_plain_text_and_comes_back(
    table, hero, draft, language, separator, heading, price
):
    for name in NAMES:
        table.player.add_item(hero, name, quantity=2, cost="1200,50")
    table.gm.do("characters:rule", hero.id, strike=table.player.add_item(hero, "Tank").id)
    speak(table.player, language)
    headings, *items = rows(table.player, "equipment", hero, separator)
    assert headings[0] == heading
    assert [row[:3] for row in items] == [["'" * (place < 5) + name, "2", price] for place, name in enumerate(NAMES)]
    saved = table.player.get("archive:equipment", hero.id).content
    table.player.do("archive:add_equipment", draft.id, file=as_upload(saved))
    assert list(draft.items.values_list("name", "quantity", "cost")) == [(name, 2, 120050) for name in NAMES]


def test_a_weapon_for_both_hands_comes_back_as_one(db):
    table = Table("savage")
    hero = build(table, table.player)
    table.player.add_item(hero, "Maul").save_changes(details={"damage": "Str+d8", "two_handed": True})
    saved = table.player.get("archive:equipment", hero.id).content
    table.player.do("archive:add_equipment", hero.id, file=as_upload(saved))
    assert [item.details["two_handed"] for item in hero.items.filter(name="Maul")] == [True, True]


def test_the_ledger_has_numbers_that_add_up(table, hero):
    table.player.do("characters:adjust_purse", hero.id, amount="12,50", way="expense", note="=cmd|x")
    speak(table.player, "pl")
    _, funds, spent = rows(table.player, "ledger", hero, ";")
    assert (funds[2:], spent[1:]) == (["500,00", "500,00"], ["'=cmd|x", "-12,50", "487,50"])


def test_homebrew_gear(db):
    table = Table("savage")
    gun = add_rule(table, "homebrew", kind="gear", name="=Laser", cost="99,90", damage="2d6", range="1/2/4")
    add_rule(table, f"{gun}.effects", target="shooting", bonus=1)
    add_rule(table, "homebrew", kind="edge", name="Kiai")
    _, laser = rows(table.player, "homebrew_gear", table.campaign, ",")
    assert laser[:4] == ["'=Laser", "99.90", "2d6", "1–2–4"]
    assert "Shooting +1" in laser
    assert table.player.get("archive:homebrew_gear", table.second_campaign("dacza").id).status_code == 404


def test_imported_items_wait_for_the_gm_and_are_paid_for(table, hero):
    content = "Nazwa;Ilość;Cena\nLatarka;2;12,50\n".encode("cp1250")
    assert "Latarka" in table.player.do("archive:preview_equipment", hero.id, file=as_upload(content)).text
    assert not hero.items.exists()
    table.player.do("archive:add_equipment", hero.id, file=as_upload(content))
    assert (hero.items.get().status, purse_of(hero)) == ("proposed", 475)


def test_one_bad_line_adds_nothing(table, hero):
    content = b"Name,Price\nRope,5\nLamp,cheap\n"
    assert "Add these" not in table.player.do("archive:preview_equipment", hero.id, file=as_upload(content)).text
    refusal = table.player.post("archive:add_equipment", hero.id, file=as_upload(content))
    assert "Line 3" in refusal.json()["message"]
    assert not hero.items.exists()


def previewed(table, character, content):
    """The preview's words, and the items that the import then adds."""
    data = content if isinstance(content, bytes) else content.encode()
    page = table.player.do("archive:preview_equipment", character.id, file=as_upload(data)).text
    table.player.do("archive:add_equipment", character.id, file=as_upload(data))
    items = list(character.items.values_list("name", "quantity", "cost"))
    character.items.all().delete()
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split()), items


def test_a_price_is_found_under_any_usual_heading(table, draft):
    for heading in (
        *("Cena brutto", "Cena w zł", "Cena jedn. [PLN]", "Wartość jednostkowa", "Cena/szt.", "KOSZT ZAKUPU"),
        *("Preço R$", "Vlr. Unit.", "Preco unitario", "Valor em R$", "Unit price, USD", "Price $", "Value"),
    ):
        assert previewed(table, draft, f"Nazwa;Ilość;{heading}\nLina;2;12,50\n")[1] == [("Lina", 2, 1250)], heading
    assert previewed(table, draft, "Nazwa;Cena netto;Cena brutto\nLina;10;12,30\n")[1] == [("Lina", 1, 1230)]


def test_the_preview_names_all_that_is_not_read(table, draft):
    content = "Plecak Żanety;;\nLp.;Nazwa;Waga;Stawka;\n1;Lina;2;5;długa\n;Razem;;5\n"
    words, items = previewed(table, draft, content)
    assert items == [("Lina", 1, 0)]
    for said in (
        "These columns are not read: Lp., Waga, Stawka, column 5.",
        "No column is read as the price.",
        "Skipped as a title above the table: Plecak Żanety",
        "Skipped as a sum: Razem; 5",
    ):
        assert said in words


def test_numbers_as_spreadsheets_save_them(table, draft):
    for content, item, said in [
        ("Strzała;8;1,125", ("Strzała", 8, 113), "“1,125” is read as 1.13 zł"),
        ("Arrow,8,1.125", ("Arrow", 8, 113), "“1.125” is read as 1.13 zł"),
        ('Name,Price\nCar,"1,125"', ("Car", 1, 112_500), "“1,125” is read as 1,125 zł"),
        ("Nome;Preço\nCarro;1.125", ("Carro", 1, 112_500), "is read as 1,125 zł"),
        ("Nome;Qtd;Preço\nPedra;2,000; R$ - ", ("Pedra", 2, 0), "“2,000” is read as 2"),
        ("Name,Price\nRope,1.250E+01", ("Rope", 1, 1250), "12.50 zł"),
        ("Name,Price\nRope,12.499999999", ("Rope", 1, 1250), "is read as 12.50 zł"),
        ("Name;Qty;Price;Total\nRope;2;5;12", ("Rope", 2, 500), "The total is 10 zł, not “12”"),
        ('"Rope, hemp"\n', ("Rope, hemp", 1, 0), "Rope, hemp"),
        ('Item\n"Rope, hemp"\n', ("Rope, hemp", 1, 0), "Skipped as a heading: Item"),
        ("Gear, price tag\nRope", ("Rope", 1, 0), "Skipped as a heading: Gear, price tag"),
        ("Item;Kind;Resale value;Price\n1984;book;2;5", ("1984", 1, 500), "not read: Kind, Resale value"),
        ("Pedra;2;R$ -", ("Pedra", 2, 0), "Pedra"),
        ("1984;1;20;20;7", ("1984", 1, 2000), "“7” is not read"),
        ("Left 4 Dead DVD - 20", ("Left 4 Dead DVD", 1, 2000), "20 zł"),
        ("Name;Price\nSoma;20", ("Soma", 1, 2000), "20 zł"),
        ("name,cost\nPiña,£5\n".encode("cp1252"), ("Piña", 1, 500), "“£5” is read as 5 zł"),
    ]:
        words, items = previewed(table, draft, content)
        assert (items, said in words) == ([item], True), (content, words)


def test_a_few_words_from_windows_keep_their_letters(table, draft):
    for encoding, heading, names in [
        ("cp1252", "name;quantity;cost", ["Tênis", "Piña", "Hat £5"]),
        ("cp1252", "nome;quantidade;preço", ["Tênis"]),
        ("cp1250", "nazwa;ilość;cena", ["Łuk", "Broń", "Kęs"]),
    ]:
        content = "".join([f"{heading}\n", *(f"{name};1;5\n" for name in names)]).encode(encoding)
        assert [name for name, *_ in previewed(table, draft, content)[1]] == names


def test_the_preview_says_which_effects_and_skills_will_not_count(db):
    table = Table("savage")
    content = "Name;Skill;Effects\nWhip;Juggling;Toughness +2 steps\nHat;;Flying +1\nGun;Shooting;Parry +1\n"
    words, _ = previewed(table, build(table, table.player), content)
    assert "Whip cannot be used with juggling, so the usual skill applies. Whip: Toughness +2 steps does not" in words
    assert "Left out, Effects “Flying +1”: “Flying” is not a trait or a value of this sheet." in words
    assert words.count("Gun") == 1


def test_a_games_field_that_cannot_be_read_is_left_out_in_view(db):
    table = Table("savage")
    draft = build(table, table.player)
    content = f"Name;Dmg;Effects;Comes with the form;Notes\nAxe;lots;Parry -1;Jaguar;{'long ' * 50}\n"
    words, _ = previewed(table, draft, content)
    for said in ("Left out, Damage “lots”", "Effects: Parry −1", "has no such form", "Note is cut to 200 characters"):
        assert said in words


def test_a_list_costs_what_its_button_said_or_nothing(table, hero):
    preview = table.player.do("archive:paste", hero.id, list="rope - 4").text
    assert ('name="charge" value="400"' in preview, "−4" in preview) == (True, True)
    assert table.player.post("archive:add_list", hero.id, list="rope - 40", charge=400).status_code == 409
    table.player.do("archive:add_list", hero.id, list="rope - 4", charge=400)
    table.player.do("archive:add_list", hero.id, list="loot - 90", charge=0, is_free="on")
    assert (purse_of(hero), hero.items.count()) == (496, 2)
    assert "Paid: 0" in table.gm.read("desk:sheet", hero.id)


@pytest.mark.parametrize("language", ["en", "pl", "pt-br"])
def test_a_free_reroll_comes_back_as_one(db, language):
    table = Table("savage")
    hero = build(table, table.player)
    effects = [
        {"id": "a", "target": "notice", "add": 0, "steps": 0, "reroll": True, "when": ""},
        {"id": "b", "target": "fighting", "add": 1, "steps": 1, "reroll": True, "when": "at dusk: (mostly)"},
    ]
    table.player.add_item(hero, "Charm").save_changes(details={"effects": effects})
    speak(table.player, language)
    saved = table.player.get("archive:equipment", hero.id).content
    speak(table.player, "en")
    table.player.do("archive:add_equipment", hero.id, file=as_upload(saved))
    back = hero.items.filter(name="Charm").order_by("position").last().details["effects"]
    assert hero.items.filter(name="Charm").count() == 2
    assert [{key: each.get(key) for key in effects[0]} | {"id": ""} for each in back] == [
        each | {"id": ""} for each in effects
    ]
