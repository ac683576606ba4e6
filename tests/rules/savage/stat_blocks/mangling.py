"""Random NPCs, and what books, PDFs, wikis and forums do to their stat blocks."""

import html
import re
import textwrap

from rules.core.schema import validate
from rules.savage.catalogue.entries import ATTRIBUTES
from tests.rules.savage.heroes import published
from tests.rules.savage.stat_blocks.reading import SAVAGE

NAMES = ["Rust Hound", "Baronesa Faísca", "Żelazna Ćma", "Gorgadon", "Duke of Drains", "Dr. Volt-Hoshino", "Unit 7"]
DICE = ["d4", "d6", "d8", "d10", "d12", "d12+2"]
SKILLS = [{"key": key} for key, entry in published("skill").items() if not entry.has_subject] + [
    {"key": "knowledge", "subject": "Old Machines"},
    {"key": "knowledge", "subject": "Tides"},
    {"name": "Guts"},
    {"name": "Common Knowledge"},
    {"name": "Kite Flying"},
]
EDGES = [{"key": key} for key, entry in published("edge").items() if not entry.choice] + [{"name": "Rocket Punch"}]
HINDRANCES = [{"key": key, "severity": entry.severity or "minor"} for key, entry in published("hindrance").items()]
GEAR = [
    {"name": "Bell staff", "damage": "Str+d6", "two_handed": True, "note": "Reach 1"},
    {"name": "Rivet gun", "damage": "2d6+1", "range": "12/24/48", "ap": 2, "shots": 8},
    {"name": "tram keys"},
    {"name": "smoke pellets", "quantity": 3, "note": "blue, bitter"},
]
ABILITIES = [
    {"name": "Pincer", "text": "Str+d8, AP 2."},
    {"name": "Armor +2", "text": "Riveted plates (dented, but sound) that ring like a bell when struck."},
    {"name": "Aquatic", "text": "Swims at Pace 9, and gains Parry +1 under water."},
    {"name": "Fear -2", "text": "Whoever sees it must make a Spirit roll or flee for 1d6 rounds."},
]
_LABEL = re.compile(r"(?m)(^|^• |; )([^\W\d][^:;,\n]{2,22}):")


def random_npc(chance):
    def some(rows, most):
        return chance.sample(rows, chance.randint(0, most))

    armor = chance.choice([0, 0, 2, 4])
    sheet = {
        "wild_card": chance.random() < 0.5,
        "attributes": {key: chance.choice(DICE) for key in ATTRIBUTES},
        "skills": [row | {"die": chance.choice(DICE)} for row in some(SKILLS, 8)],
        "edges": some(EDGES, 4),
        "hindrances": some(HINDRANCES, 3),
        "abilities": some(ABILITIES, 3),
        "armor": armor,
        "printed": {
            "pace": chance.randint(1, 12),
            "parry": chance.randint(2, 12),
            "toughness": armor + chance.randint(2, 20),
            "charisma": chance.randint(-4, 4),
            "animal": chance.random() < 0.2,
        },
    }
    file = {"system": "savage", "kind": "npc", "name": chance.choice(NAMES), "sheet": sheet}
    return validate(SAVAGE.file_schema, file | {"equipment": some(GEAR, 3)})


def _other_dice(text, chance):
    die = chance.choice(["k", "1d", "D"])
    return re.sub(r"(?<=[^\d+] )[dk](?=\d)", die, text).replace("12+", chance.choice(["12 +", "12 + "]))


def _other_minus(text, chance):
    return re.sub(r"(?<=: )[-−](?=\d)", chance.choice("-−–"), text)


def _other_separators(text, chance):
    return re.sub(r"(?<=\d), (?=[^()\n]*\d$)|(?<=\d); ", chance.choice([", ", "; ", " ; ", " / "]), text, flags=re.M)


def _no_colons_after_values(text, chance):
    return re.sub(r"(?m)^.*; .*; .*$", lambda line: line[0].replace(":", ""), text, count=1)


def _shuffled_attributes(text, chance):
    title, attributes, rest = text.split("\n", 2)
    label, _, listed = attributes.partition(": ")
    return f"{title}\n{label}: {', '.join(chance.sample(listed.split(', '), 5))}\n{rest}"


def _capital_labels(text, chance):
    return re.sub(r"(?m)^[^\W\d][^:\n]+:", lambda label: label[0].upper(), text)


def _wrapped(text, chance):
    title, *lines = text.split("\n")
    width = chance.randint(28, 70)
    return [title, *(part for line in lines for part in textwrap.wrap(line, width, break_on_hyphens=False))]


def as_pdf(text, chance):
    title, *lines = _wrapped(text.replace("•", chance.choice(["•", "\x84", "\x84\u2002", "\uf0b7", "–"])), chance)
    if chance.random() < 0.5:
        lines.insert(chance.randrange(1, len(lines)), chance.choice(["112", "SAVAGE WORLDS\n113"]))
    return chance.choice(["\n", "\r\n", "<br />\n\n"]).join([title, *lines])


def as_hyphenated(text, chance):
    title, rest = text.split("\n", 1)

    def broken(word):
        place = chance.randint(2, len(word[0]) - 3)
        return f"{word[0][:place]}-\n{word[0][place:]}" if chance.random() < 0.3 else word[0]

    return f"{title}\n" + re.sub(r"\b[^\W\d]{7,}\b", broken, rest)


def as_markdown(text, chance):
    bold = chance.choice([r"\1**\2:**", r"\1**\2**:"])
    title, *lines = _LABEL.sub(bold, text).split("\n")
    return "\n".join([f"### {title}", "", *(f"  * {line[2:]}" if line[0] == "•" else f"- {line}" for line in lines)])


def as_bbcode(text, chance):
    title, rest = _LABEL.sub(r"\1[b]\2:[/b]", text).split("\n", 1)
    return f"[size=150][b]{title}[/b][/size]\n" + re.sub(r"(?s)•.*", r"[list]\g<0>[/list]", rest).replace("• ", "[*]")


def as_html(text, chance):
    title, *lines = _LABEL.sub(r"\1<strong>\2:</strong>", html.escape(text, quote=False)).split("\n")
    rows = (f"<li>{line[2:]}</li>" if line[0] == "•" else f"<p>{line}</p>" for line in lines)
    return chance.choice(["", "\n"]).join([f"<h3>{title}</h3>", *rows])


def as_one_line(text, chance):
    return text.replace("\n", " ")


SPELLINGS = [
    _shuffled_attributes,
    _no_colons_after_values,
    _other_separators,
    _other_minus,
    _capital_labels,
    _other_dice,
]
LAYOUTS = [as_pdf, as_hyphenated, as_markdown, as_bbcode, as_html, as_one_line]


def mangled(text, layout, chance):
    for respell in SPELLINGS:
        text = respell(text, chance) if chance.random() < 0.3 else text
    return layout(text, chance)
