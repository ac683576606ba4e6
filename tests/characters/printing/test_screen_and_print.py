"""Every value and effect that a generated sheet shows on the screen is in its PDF."""

import random

import cssselect2
import pytest
import tinyhtml5

from characters.models import Character
from rules.dacza.schema import STARTING_VALUES
from rules.savage.catalogue.entries import ATTRIBUTES
from rules.savage.catalogue.targets import DIE_TARGETS, NUMBER_TARGETS
from tests.archive.uploads import imported
from tests.cast import Table
from tests.characters.pdfs import Pdf
from tests.rules.savage.heroes import published

OFFERS = ["sheet.adjustments", "sheet.grants", "sheet.xp", "rulings.forms", "rulings.equipment", "rolls"]
TARGETS = [*NUMBER_TARGETS, *DIE_TARGETS, *ATTRIBUTES, "fighting", "notice", "stealth"]
DICE = ["d4", "d6", "d8", "d10", "d12"]


def savage_file(chance, kind, race):
    """Every target has an effect. Some are of a kind that does not count, as stored sheets have them."""

    def effect(target):
        is_die = target in DIE_TARGETS or (target not in NUMBER_TARGETS and chance.random() < 0.5)
        amount = {"steps" if is_die != (chance.random() < 0.1) else "add": chance.choice([-1, 1, 2, 3])}
        return {"target": target, "when": chance.choice(["", "", "", "at night"]), **amount}

    def keys(entries, count):
        return [{"key": key} for key in chance.sample(sorted(published(entries)), count)]

    effects = [effect(target) for target in chance.sample(TARGETS, len(TARGETS))]
    sheet = {
        "race": race,
        "attributes": {key: chance.choice(DICE) for key in ATTRIBUTES},
        "skills": [row | {"die": chance.choice(DICE)} for row in keys("skill", 5)],
        "edges": keys("edge", 5),
        "hindrances": [row | {"detail": "since the fire"} for row in keys("hindrance", 3)],
        "powers": keys("power", 2),
        "forms": [
            {"id": name, "name": name, "call": f"Go {name}", "effects": effects[place::4]}
            for place, name in enumerate(("Jaguar", "Falcon"))
        ],
        "adjustments": [{"name": "Curse", "effects": effects[2::4]}],
        "xp": 5,
        "advances": [{"kind": "new-skill", "name": "Kendo", "attribute": "agility"}],
    }
    if kind != "player":
        sheet |= {"size": chance.randint(1, 6), "armor": 2, "abilities": [{"name": "Bite", "text": "Str+d6"}]}
    equipment = [
        {"name": "Visor", "equipped": True, "effects": effects[3::4]},
        {"name": "Spare vest", "effects": [{"target": "armor", "add": 2}]},
        {"name": "Claws", "damage": "Str+d6", "ap": 2, "form": "Jaguar"},
        *keys("gear", 3),
    ]
    return {"system": "savage", "kind": kind, "sheet": sheet, "equipment": equipment}


def dacza_file(chance):
    def keys():
        return chance.sample(sorted(STARTING_VALUES), chance.randint(1, 3))

    sheet = {
        "attributes": {key: chance.randint(1, 6) for key in STARTING_VALUES},
        "skills": [
            {"id": name, "name": name, "level": chance.randint(1, 8), "attributes": keys(), "magic": magic}
            for name, magic in (("Szabla", ""), ("Runy", "general"), ("Klątwa", "spell"))
        ],
        "grants": [
            {"target": "skills.Szabla", "change": chance.choice([-1, 2]), "reason": "Drill"},
            {"target": "attributes.si", "change": 1, "reason": "Quarry"},
            {"name": "Konie", "attributes": keys(), "change": 3, "reason": "Summer"},
        ],
        "wounds": [
            {"description": name, "modifier": -chance.randint(1, 3), "attributes": keys(), "healed": healed}
            for name, healed in (("Broken arm", False), ("Old burn", True))
        ],
    }
    return {"system": "dacza", "sheet": sheet, "equipment": [{"name": "Lina", "quantity": 3, "cost": 12.5}]}


def in_play(table, file):
    file = {"format": "tablekeep.character", "version": 1, "name": "Hero"} | file
    character = imported(table.gm, table.campaign, file, accept=OFFERS)
    Character.objects.filter(id=character.id).update(status="approved", shown="sheet")
    return character


def screen(table, character):
    """As a spectator has it, with no controls."""
    page = table.spectator.read("desk:sheet", character.id)
    return cssselect2.ElementWrapper.from_html_root(tinyhtml5.parse(page))


def texts(within, selector):
    return ["".join(each.etree_element.itertext()).strip() for each in within.query_all(selector)]


def values(page, selector):
    """The total of each explained value, by its label."""
    return {texts(row, "span, .grow")[0]: texts(row, "summary")[0] for row in page.query_all(selector)}


def not_printed(table, character, shown):
    """Without the spaces, where a line may break, and the capitals of the headings."""
    content = table.spectator.get("characters:pdf", character.id).content
    printed = "".join(Pdf(content).poppler("pdftotext", "-raw", "-", "-").split()).casefold()
    return [text for text in shown if "".join(text.split()).casefold() not in printed]


@pytest.mark.parametrize(
    ("seed", "kind", "race"),
    [(1, "player", "android"), (2, "player", "half-orc"), (3, "player", "saurian"), (4, "npc", ""), (5, "shared", "")],
)
def test_savage_worlds(db, seed, kind, race):
    table = Table("savage")
    character = in_play(table, savage_file(random.Random(seed), kind, race))
    pages = [screen(table, character)]
    for form in ("Jaguar", "Falcon"):
        assert table.gm.set(character, f"forms.{form}.active", "true").status_code == 200
        pages.append(screen(table, character))

    lists = ", ".join(f"#at-{name}" for name in ("edges", "hindrances", "powers", "forms", "adjustments", "abilities"))
    selectors = (
        f":is({lists}, #at-equipment) .grow > :is(b, span:not(.amount))",
        "[id^=weapon-] :is(.grow b, .damage)",
        ".henshin q",
        "#at-ineffective li",
    )
    shown = [text for page in pages for each in selectors for text in texts(page, each)]
    shown += [text.partition(")")[0] for page in pages for text in texts(page, "[id^=weapon-] .grow .hint")]
    race_line = texts(pages[0], "[aria-label=Concept] > p.hint")
    shown += [part for line in race_line for part in line.split("·")]
    columns = [values(page, ".trait, #at-skills li:not(.replaced)") for page in pages]
    in_print = {"Toughness": "Toughness (armour)"} | ({"Parry": "Parry without its crew"} if kind == "shared" else {})
    for label in {label for column in columns for label in column}:
        cells = [column.get(label, "—") for column in columns]
        # The screen has a tile for only one of Size and Charisma, and may swap them with the form.
        if "—" not in cells or label not in ("Size", "Charisma"):
            shown.append(" ".join([in_print.get(label, label), *cells]))

    assert (len(race_line), len(columns[0]) > 12, len(set(shown)) > 50) == (kind == "player", True, True)
    assert not_printed(table, character, [*shown, "Spare vest Armour +2 (not equipped)"]) == []


@pytest.mark.parametrize("seed", range(2))
def test_dacza(db, seed):
    table = Table()
    table.gm.set_house_rule(table.campaign, "magic", ("heroic", "none")[seed])
    character = in_play(table, dacza_file(random.Random(seed)))
    page = screen(table, character)
    shown = texts(
        page, "#at-grants .grow, #at-wounds li span, #at-equipment li .amount, .name .chip, #at-ineffective li"
    )
    shown += [f"{texts(tile, 'b')[0]} = {texts(tile, 'summary')[0]}" for tile in page.query_all(".trait")]
    for row in page.query_all("#at-skills li"):
        name, level, total = (texts(row, each)[0] for each in (".name span", ".level", "summary"))
        shown.append(f"{name} ‹{level.removeprefix('Level')}› + [{','.join(texts(row, '.uses .chip'))}] = ‹{total}›")
    assert len(shown) > 20
    assert not_printed(table, character, shown) == []
