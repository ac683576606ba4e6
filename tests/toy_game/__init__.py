"""The smallest game there can be: one trait, grit, which is worth ten shells a point."""

from rules.character_file import CharacterFile, HouseRules
from rules.evaluation import Evaluation, Line, Value, error
from rules.messages import Message
from rules.paths import PathClass, PathRule
from rules.schema import Currency, Model, Trait


class Sheet(Model):
    grit: Trait = 1


class Rules(HouseRules):
    currency: Currency = "shells"
    most_grit: Trait = 3


class File(CharacterFile[Sheet, Rules]):
    house_rules: Rules = Rules()
    sheet: Sheet = Sheet()


class Toy:
    key = "toy"
    name = "Toy"
    summary = Message("All you need is grit.")
    file_schema, sheet_schema, house_rules_schema = File, Sheet, Rules
    sheet_paths = {"grit": PathRule(PathClass.TRAIT, Message("Grit"))}
    house_rule_paths = {"most_grit": PathRule(PathClass.GM_ONLY, Message("Most grit"))}
    player_house_rules = character_house_rules = ()
    creation_rolls = {}
    has_bad_karma = False

    def needs_ruling(self, item):
        return False

    def evaluate(self, file):
        grit = file.sheet.grit
        problems = [error("grit_over", "grit", Message("Too much grit."))] * (grit > file.house_rules.most_grit)
        return Evaluation(Value((Line("Grit", grit * 1000),)), 0, problems=problems, report={"grit": grit})

    def blank_sheet(self, house_rules):
        return {}

    def random_character(self, file, chance, language):
        return file.model_copy(update={"name": "Pebble"})

    def sections(self, file, evaluation, page):
        return {"grit": {"grit": page.field("grit")}}

    def panel(self, file, path, page):
        return None

    def house_rules_form(self, house_rules, page):
        return {"most_grit": page.field("most_grit")}

    def printout(self, file, evaluation, page):
        return {"grit": file.sheet.grit}
