"""Makes a player's hero of a creature that was read from a stat block."""

import re
from contextlib import suppress

from rules import limits
from rules.core.messages import BadValue, Message, Sayable
from rules.core.numbers import read_money
from rules.core.paths import Document
from rules.core.schema import as_document, validate
from rules.core.wording import Wording
from rules.features.other_tools import Imported, Report
from rules.features.stat_blocks import Creature
from rules.savage.catalogue.vocabulary import Vocabulary
from rules.savage.editions.edition import ADVANCES_PER_RANK
from rules.savage.other_tools.numbers import Reconciler
from rules.savage.other_tools.rows import inborn_keys, race_named
from rules.savage.sheet.evaluate import evaluate
from rules.savage.sheet.schema import ROW_KINDS, File, Item
from rules.savage.sheet.weapons import armed_attacks
from rules.savage.stat_blocks.noted_effects import noted_effects
from rules.savage.stat_blocks.parts.abilities import size_in
from rules.savage.stat_blocks.words import DIE

_LABELS = Vocabulary(
    {
        "race": ("Race", "Ancestry", "Rasa", "Pochodzenie", "Raça", "Ancestralidade"),
        "rank": ("Rank", "Ranga", "Estágio"),
        "paper_advances": ("Advances", "Rozwinięcia", "Awanse", "Progressos", "Progressões"),
        "paper_xp": ("XP", "Experience", "PD", "Doświadczenie", "Experiência"),
        "cash": ("Current Wealth", "Wealth", "Money", "Pieniądze", "Dinheiro"),
        "run": ("Running Die", "Kość biegania", "Dado de corrida"),
    }
)
_RANKS = Vocabulary(
    {
        "0": ("Novice", "Nowicjusz", "Novato"),
        "1": ("Seasoned", "Doświadczony", "Experiente"),
        "2": ("Veteran", "Weteran", "Veterano"),
        "3": ("Heroic", "Heros", "Heroico"),
        "4": ("Legendary", "Legenda", "Lendário"),
    }
)
_FACT = re.compile(r"(?:^|; )((?:[^\W\d]| ){2,15}): ([^;\n]{1,60})", re.M)
_FACT_LINE = re.compile(r"^([^\W\d]{2,15}): (?:[0-9]{1,3}|[\w-]{1,30})$\n?", re.M)
# Savaged.us puts "Seasoned Female Dwarf, Ferrywoman" under the name, and lists the Advances by Rank.
_SUBTITLE = re.compile(r"(?P<rank>\w{1,15})(?P<gender> (?:Male|Female))?(?P<race> [^,\n]{1,40})?(?:,|$)", re.M)
_LISTED_ADVANCES = re.compile(r"^\w{1,15}(?: \S{1,5})? Advances\n+((?:• .*\n*)+)", re.M)
# How our own blocks list an adjustment, which is in their values already.
_ONLY_NUMBERS = re.compile(r"(?:[^\W\d][^,+−]{0,40}[+−][0-9]{1,4}(?:, |$))+")
_NOT_FOR_HEROES = {"size", "armor", "heavy_armor", "abilities", "printed", "wild_card", "emblem"}


def of_block(creature: Creature, words: Wording, /, *, is_hero: bool) -> Imported:
    source = creature.file
    assert isinstance(source, File)
    file, differences = _as_hero(source, words) if is_hero else (source, [])
    catalogue = file.house_rules.catalogue()
    rows = [(kind, row) for name, kind in ROW_KINDS.items() for row in getattr(file.sheet, name)]
    matched = [catalogue.name(kind, row.key) for kind, row in rows if row.key]
    kept = [*(row.name for _, row in rows if not row.key), *(item.name for item in file.equipment)]
    passed_over = (text for text in creature.unread if not (is_hero and _LABELS.exact(text.partition(":")[0]) == "run"))
    unread = (Message("Not understood, and kept in the notes: “%(text)s”", text=text) for text in passed_over)
    left_out: list[Sayable] = [*creature.warnings, *unread]
    if is_hero and source.sheet.heavy_armor:
        left_out.append(Message("Heavy Armour"))
    return Imported(file, Report(Message("Stat block"), matched, kept, differences, left_out))


def _as_hero(source: File, words: Wording) -> tuple[File, list[Sayable]]:
    stats, catalogue = evaluate(source).stats, source.house_rules.catalogue()
    sheet = {key: value for key, value in as_document(source.sheet).items() if key not in _NOT_FOR_HEROES}
    said = _said(source)
    facts = _facts(source, said)
    sheet |= facts | {"established": True}
    inborn = inborn_keys(catalogue.get("race", sheet["race"]))
    for kind in ("edges", "hindrances"):
        sheet[kind] = [row for row in sheet[kind] if row["key"] not in inborn]

    # A hero has no special abilities: an attack becomes a weapon, a name an Edge, and what it does part of the story.
    claws = [each.item for each in armed_attacks(stats) if each.item not in stats.carried]
    named = (each.name for each in source.sheet.abilities if not _ONLY_NUMBERS.fullmatch(each.text))
    taken = {"", *(item.name for item in claws), *(row["name"] for row in sheet["edges"])}
    sheet["edges"] += [{"name": name} for name in dict.fromkeys(named) if name not in taken and size_in(name) is None]
    told = (f"{each.name}: {each.text}".strip(": ") for each in source.sheet.abilities if each.text)
    story = _FACT_LINE.sub(lambda line: "" if _LABELS.exact(line[1]) in facts else line[0], source.sheet.history)
    sheet["history"] = "\n".join((story, *told))[: limits.TEXT_LENGTH]
    equipment = [*map(_in_use, source.equipment), *(as_document(each) | {"min_strength": "d4"} for each in claws)]
    document = {"system": source.system, "name": source.name, "sheet": sheet, "equipment": equipment}
    file = validate(File, document)
    file.house_rules = source.house_rules

    numbers = Reconciler(file, words.say(Message("As printed in the stat block")))
    numbers.set_values({key: value.total for key, value in stats.values.items() if key != "bennies"})
    if running := DIE.search(said.get("run", "")):
        numbers.set_running_die(int(running["sides"]))
    numbers.allow_powers()
    return file, numbers.differences


def _said(file: File) -> dict[str, str]:
    """What the reader keeps as notes and a hero's sheet has a place for, by the keys of `_LABELS`."""
    notes, said = file.sheet.history, {}
    if (subtitle := _SUBTITLE.match(notes)) and _RANKS.exact(subtitle["rank"]):
        race = (subtitle["race"] or "").strip()
        # Anything else may be a sentence, such as "Veteran of many wars".
        if subtitle["gender"] or race_named(file.house_rules.catalogue(), race):
            said = {"rank": subtitle["rank"]} | ({"race": race} if race else {})
    if count := sum(each.count("• ") for each in _LISTED_ADVANCES.findall(notes)):
        said["paper_advances"] = str(count)
    return said | {key: text.strip(" .") for label, text in _FACT.findall(notes) if (key := _LABELS.exact(label))}


def _facts(file: File, said: dict[str, str]) -> Document:
    """The race, the money and the Advances or XP."""
    edition, facts = file.house_rules.edition, Document()
    if "race" in said:
        race = race_named(file.house_rules.catalogue(), said["race"])
        facts["race"] = race.key if race else said["race"]
    if number := re.match(r"[0-9]{1,3}\b", said.get(edition.progress.on_paper, "")):
        facts[edition.progress.on_paper] = int(number[0])
    elif rank := _RANKS.exact(said.get("rank", "").partition(" ")[0]):
        facts[edition.progress.on_paper] = edition.xp_for(int(rank) * ADVANCES_PER_RANK)
    with suppress(BadValue):
        if "cash" in said and (cash := read_money(said["cash"])) >= 0:
            facts["cash"] = cash
    return facts


def _in_use(item: Item) -> Document:
    return as_document(item) | noted_effects(item) | {"equipped": True}
