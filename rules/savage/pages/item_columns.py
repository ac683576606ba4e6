"""An item's numbers and effects as the columns of a table. They are written in one language and read in any."""

import re
from collections.abc import Mapping, Sequence

from rules.core.messages import Amount, BadValue, Message, Sayable, excerpt
from rules.core.numbers import to_minor
from rules.core.paths import Document
from rules.core.wording import Wording
from rules.features.item_columns import ItemColumn
from rules.folding import fold
from rules.savage.building.character_build import is_own_skill
from rules.savage.catalogue import names
from rules.savage.pages import inputs
from rules.savage.presets import PRESETS
from rules.savage.sheet import ineffective
from rules.savage.sheet.evaluate import evaluate
from rules.savage.sheet.schema import File, Item

_SIGNED = r"[-+−–]\d+(?:[.,\s]\d{3})?"
_EFFECT = re.compile(
    rf"(?P<target>.+?) (?=[-+−–])(?P<add>{_SIGNED})?(?:, )?(?:(?P<steps>{_SIGNED}) [^\W\d]+)?(?: \((?P<when>.*)\))?"
)
_LONGEST_EFFECT = 500
_NOTE_HEADINGS = ("notes", "uwagi", "notatki", "notas", "obs", "observacoes", "description", "opis", "descricao")


class _Names:
    """Keys, and their names in every language."""

    def __init__(
        self,
        named: Mapping[str, Sayable],
        languages: Sequence[Wording],
        also_read: Sequence[Mapping[str, Sayable]] = (),
    ) -> None:
        self._named, self._say = named, languages[0].say
        known = [pair for each in (*also_read, named) for pair in each.items()]
        self._keys = {fold(words.say(name)): key for words in reversed(languages) for key, name in known}

    def name(self, key: str) -> str:
        """The key itself, where its name would be read as another."""
        name = self._say(self._named.get(key, key))
        return name if self.key(name) == key else key

    def key(self, name: str) -> str:
        return self._keys.get(fold(name), name)


def item_columns(file: File, languages: Sequence[Wording]) -> list[ItemColumn]:
    build, say = evaluate(file).build, languages[0].say
    skills = _Names(inputs.skill_names(build), languages)
    # A list may come from a campaign whose book has other names.
    books = {each.edition.key: each.edition.terms.target_names for each in PRESETS.values()}
    targets = _Names({**inputs.skill_names(build), **build.terms.target_names}, languages, list(books.values()))
    situations = _Names(build.catalogue.situations, languages)
    flags = _Names({"true": Message("yes"), "false": Message("no")}, languages)
    bursts = _Names(names.BURSTS, languages)
    phrases = (re.escape(words.say(names.FREE_REROLL.with_params(roll=""))) for words in languages)
    free_reroll = re.compile(rf"(?P<roll>.+?)(?:{'|'.join(phrases)})(?P<when> \(.*\))?", re.IGNORECASE)
    forms = {form.id: form.name or form.id for form in file.sheet.forms}

    def write_effects(item: Item) -> str:
        """One on each line of the cell, since a line break is all that a situation's own words cannot hold."""
        return "\n".join(
            say(build.catalogue.effect_text(each, targets.name(build.resolve(each.target) or each.target)))
            for each in item.effects
        )

    def read_effects(text: str) -> list[Document]:
        parts = [part for line in text.splitlines() for part in ([line] if "(" in line else line.split(";"))]
        return [read_effect(part.strip()) for part in parts if part.strip()]

    def read_effect(text: str) -> Document:
        plain = text[:_LONGEST_EFFECT]
        if reroll := free_reroll.fullmatch(plain):
            roll = reroll["roll"] if _EFFECT.fullmatch(reroll["roll"]) else f"{reroll['roll']} +0"
            plain = roll + (reroll["when"] or "")
        if not (found := _EFFECT.fullmatch(plain)):
            raise BadValue(Message("expected an effect such as “Parry +1”, found “%(found)s”", found=excerpt(text)))
        target = targets.key(found["target"])
        # On the sheet it would be an error, and so put an approved hero outside the house rules.
        if build.resolve(target) is None and not is_own_skill(target):
            raise BadValue(Message("“%(text)s” is not a trait or a value of this sheet", text=excerpt(target)))
        amounts = {key: found[key] or 0 for key in ("add", "steps")}
        return amounts | {"target": target, "reroll": bool(reroll), "when": situations.key(found["when"] or "")}

    def effect_remarks(item: Item) -> list[Message]:
        return [problem.message for problem in ineffective.effect_problems(build, "", item.name, item.effects)]

    def write_skill(item: Item) -> str:
        return item.skill and skills.name(build.resolve(item.skill) or item.skill)

    def skill_remarks(item: Item) -> list[Message]:
        problems = ineffective.gear_problems(build, "", item.name, item)
        return [problem.message for problem in problems if problem.code == "idle_skill"]

    def read_form(name: str) -> str:
        if form_id := next((key for key, each in forms.items() if fold(each) == fold(name)), None):
            return form_id
        raise BadValue(Message("this sheet has no such form"))

    def yes_or_no(key: str, heading: Message) -> ItemColumn:
        return ItemColumn(key, heading, lambda item: flags.name("true" if getattr(item, key) else "false"), flags.key)

    def write_min_strength(item: Item) -> Sayable:
        return names.die_name(item.min_strength) if item.min_strength else ""

    columns = [
        ItemColumn("damage", Message("Damage"), lambda item: names.dice_text(item.damage), aliases=("dmg",)),
        # Excel would take 12/24/48 for a date.
        ItemColumn("range", Message("Range"), lambda item: item.range.replace("/", "–")),
        ItemColumn("ap", Message("Armour piercing"), lambda item: item.ap or "", aliases=("ap", "pp", "pa")),
        ItemColumn("skill", Message("Skill"), write_skill, skills.key, remarks=skill_remarks),
        ItemColumn("shots", Message("Shots"), lambda item: item.shots or ""),
        ItemColumn("ammo", Message("Shots left"), lambda item: "" if item.ammo is None else item.ammo),
        ItemColumn("rof", Message("Rate of Fire"), lambda item: item.rof or "", aliases=("rof", "cdt")),
        ItemColumn("burst", Message("Longest burst"), lambda item: bursts.name(item.burst), bursts.key),
        yes_or_no("heavy", Message("Heavy Weapon")),
        yes_or_no("two_handed", Message("Two-handed")),
        yes_or_no("team", Message("Team weapon")),
        ItemColumn("min_strength", names.MINIMUM_STRENGTH, write_min_strength),
        ItemColumn("weight", Message("Weight"), lambda item: Amount(to_minor(item.weight), ""), is_decimal=True),
        ItemColumn("effects", Message("Effects"), write_effects, read_effects, remarks=effect_remarks),
        yes_or_no("equipped", Message("Equipped")),
        ItemColumn("form", Message("Comes with the form"), lambda item: forms.get(item.form, item.form), read_form),
        ItemColumn("note", Message("Note"), lambda item: item.note, aliases=_NOTE_HEADINGS),
    ]
    in_use = {
        "team": file.house_rules.setting.has_team_attacks,
        "min_strength": file.house_rules.uses("min_strength"),
        "form": file.house_rules.uses("forms") or bool(forms),
    }
    return [column for column in columns if in_use.get(column.key, True)]
