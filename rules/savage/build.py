"""A hero as bought and advanced, before any form, item or wound. Costs and requirements look only at this."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.evaluation import Problem, error
from rules.messages import Message, Sayable
from rules.savage import names
from rules.savage.catalogue import Catalogue
from rules.savage.dice import Die
from rules.savage.entries import ATTRIBUTES, CHOSEN, DIE_TARGETS, NUMBER_TARGETS, Effect, Entry, as_key
from rules.savage.schema import File, Named

HUMAN = "human"


@dataclass
class Trait:
    # What effects and Advances call it: its key, or `skills.<id>` for a subject or a skill of the table's own.
    ref: str
    path: str
    name: Sayable
    bought: Die | None
    key: str = ""
    # For a skill: its attribute, and its subject or own name as typed.
    attribute: str = ""
    typed: str = ""
    raises: int = 0

    @property
    def is_attribute(self) -> bool:
        return self.ref in ATTRIBUTES


class Feature(NamedTuple):
    """A race, Hindrance, Edge or Arcane Background that the hero has."""

    kind: str
    # Empty for one that came free with another.
    path: str
    name: Sayable
    entry: Entry | None
    effects: list[Effect]
    # A Hindrance's severity, or an Edge's choice.
    option: str = ""
    rank: int = 0

    @property
    def key(self) -> str:
        return self.entry.key if self.entry else ""


@dataclass
class Build:
    file: File
    catalogue: Catalogue
    traits: dict[str, Trait] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def having(self, kind: str, key: str | None = None) -> list[Feature]:
        return [each for each in self.features if each.kind == kind and key in (None, each.key)]

    def skills(self) -> list[Trait]:
        return [trait for trait in self.traits.values() if not trait.is_attribute]

    def own_die(self, ref: str) -> Die | None:
        """With Advances, and with the steps of race and age, but never a form's or an item's."""
        trait = self.traits.get(ref)
        if trait is None or trait.bought is None:
            return None
        inborn = (each for each in self.features if each.entry and each.kind in ("race", "hindrance"))
        steps = sum(
            effect.steps for each in inborn for effect in each.effects if effect.target == ref and not effect.when
        )
        return trait.bought.moved(trait.raises + steps)

    def own_step(self, ref: str) -> int:
        return die.step if (die := self.own_die(ref)) else 0

    def resolve(self, target: str) -> str | None:
        """The ref or number that an effect's target means, or None if it means nothing here."""
        key = as_key(target)
        if key in self.traits or key in NUMBER_TARGETS or key in DIE_TARGETS or self.catalogue.get("skill", key):
            return key
        if key == "armour":
            return "armor"
        wanted = names.folded(target)
        for trait in self.skills():
            if trait.path in (target, f"skills.{target}") or (trait.typed and names.folded(trait.typed) == wanted):
                return trait.ref
        return None

    def target_name(self, target: str) -> Sayable:
        if target == CHOSEN:
            return Message("The chosen trait")
        ref = self.resolve(target) or target
        if ref in self.traits:
            return self.traits[ref].name
        skill = self.catalogue.get("skill", ref)
        if skill:
            return names.name_of(skill)
        return NUMBER_TARGETS.get(ref) or DIE_TARGETS.get(ref) or ref

    def look_up(self, kind: str, row: Named, path: str) -> Entry | None:
        """Notes the problem if the key is unknown or banned."""
        entry = self.catalogue.get(kind, row.key)
        if entry is None:
            self.problems.append(error("unknown_entry", path, Message("The catalogue has no “%(key)s”.", key=row.key)))
        elif self.catalogue.is_banned(entry) and self.file.kind == "player":
            message = Message("%(name)s is banned in this campaign.", name=names.name_of(entry))
            self.problems.append(error("banned", path, message))
        return entry

    def note_repeat(self, path: str, name: Sayable) -> None:
        self.problems.append(error("repeated", path, Message("%(name)s is on the sheet twice.", name=name)))
