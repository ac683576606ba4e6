"""All that depends on the words of the Polish and Portuguese translations."""

import json

import pytest

from tests.characters.pdfs import Pdf
from tests.rules.dacza.sheets import character_file
from tests.tablekeep.command import run

HEADINGS = {
    "pl": ("imię postaci", "opis postaci", "historia postaci", "cechy", "umiejętności", "ekwipunek"),
    "pt-br": ("atributos", "perícias", "equipamento"),
}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", HEADINGS)
def test_a_sheet_prints_on_one_page_in_the_chosen_language(table, hero, language, paper):
    (page,) = Pdf(table.player.get("characters:pdf", hero.id, language=language, paper=paper).content).pages
    packed = page.lower().replace(" ", "")
    places = [packed.index(heading.replace(" ", "")) for heading in HEADINGS[language]]
    assert places == sorted(places)


def test_each_reader_gets_the_history_in_their_own_language(table, draft):
    table.player.post("accounts:language", language="pl")
    table.player.set(draft, "attributes.si", 5)
    assert "Siła: 3 → 5" in table.player.read("characters:history", draft.id)
    assert "Strength: 3 → 5" in table.gm.read("characters:history", draft.id)


def test_polish_has_three_plural_forms_on_the_command_line(tmp_path):
    forms = {"1 punkt ": 18, "2 punkty ": 17, "5 punktów ": 14, "12 punktów ": 7, "22 punkty ": -3}
    for place, pool in enumerate(forms.values()):
        (tmp_path / str(place)).write_text(json.dumps(character_file(house_rules={"attribute_pool": pool})))
    done = run(tmp_path, "sheet", "check", *"01234", "--json", "--language", "pl")
    for form, line in zip(forms, done.stdout.splitlines(), strict=True):
        assert form in json.loads(line)["problems"][0]["message"]
