"""A character's dice and derived values in one form, with the effects of every Edge, item and adjustment applied."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from rules.core.evaluation import Line, Value
from rules.core.messages import Message, Sayable, with_detail
from rules.savage.building.character_build import Build, Trait
from rules.savage.catalogue.abilities import AbilityEntry
from rules.savage.catalogue.fields import as_key
from rules.savage.catalogue.targets import PRINTED_VALUES
from rules.savage.dice import D4, D6, Die, at_step
from rules.savage.editions.sheets import Scale
from rules.savage.editions.tables import row_for
from rules.savage.sheet import abilities, armor, conditions, minimum_strength
from rules.savage.sheet.derived import derived_values
from rules.savage.sheet.effects import (
    Applied,
    effective_parts,
    effects_of_condition,
    with_situation_met,
    without_lesser_hindrances,
)
from rules.savage.sheet.ineffective import UNENCUMBERED
from rules.savage.sheet.schema import MOST_FATIGUE, MOST_WOUNDS, WILD_CARD_WOUNDS, Form, Item, Printed

MOST_PENALTY = 3
GIANT_SIZE = 6
# The targets that reach all the skills of an attribute.
_SKILL_GROUPS = {"agility": ("physical-skills",), "strength": ("physical-skills",), "smarts": ("smarts-skills",)}
_LOAD = Message("Load")
_DODGES = Message("The target dodges")
AS_PRINTED = Message("As printed in the stat block")


class TraitStat(NamedTuple):
    trait: Trait
    die: Die | None
    # The steps that moved the die, and what is added to its rolls.
    steps: tuple[Line, ...]
    modifier: Value
    # The effects on any of these reach its rolls.
    targets: tuple[str, ...]

    def differs_from(self, other: "TraitStat | None") -> bool:
        """Whether its die or its modifier differs from the same trait's in another form."""
        return other is None or (other.die, other.modifier.total) != (self.die, self.modifier.total)


def unequipped(build: Build, **sheet_changes: Any) -> "Stats":
    """The numbers without any form, adjustment, condition or gear."""
    file = build.file.with_sheet(adjustments=[], conditions=[], **sheet_changes).model_copy(update={"equipment": []})
    return Stats(replace(build, file=file), None)


def values_by_rules(build: Build) -> dict[str, int]:
    """What a stat block would print for the creature without wounds, forms, adjustments, abilities or gear."""
    printed = build.file.sheet.printed
    unprinted = Printed(without_die=printed.without_die if printed else [])
    values = unequipped(build, printed=unprinted, wounds=0, abilities=[]).values
    return {key: values[as_key(key)].total for key in PRINTED_VALUES}


class Stats:
    def __init__(self, build: Build, form: Form | None) -> None:
        self.build, self.form, self.sheet = build, form, build.file.sheet
        self.edition = build.file.house_rules.edition
        self.printed = self.sheet.printed if build.file.kind != "player" else None
        self.carried = [
            item
            for item in map(Item.as_approved, build.file.equipment)
            if item.status in ("approved", "insisted") and item.quantity
            if not item.form or (form and item.form == form.id)
        ]
        self.in_use = [item for item in self.carried if item.equipped or item.form]
        self.abilities = abilities.known_abilities(build)
        self._effects: dict[str, list[Applied]] = defaultdict(list)
        self.conditions = conditions.in_force(build) if self.sheet.conditions else []
        # The catalogue's conditions that are on it, by their keys.
        self.states = {each.key: entry for each in self.conditions if (entry := conditions.entry_of(build, each))}
        self.added_die = max((each.added_die for each in self.states.values()), default=0)
        for applied in without_lesser_hindrances(self._all_effects(), self.states):
            if (target := build.resolve(applied.effect.target)) and target not in self.edition.lacks:
                is_wielded = target == "parry" and any(map(applied.goes_with, self.carried))
                given = {applied.effect.when} if is_wielded else self.states.keys()
                self._effects[target] += (with_situation_met(each, given) for each in effective_parts(build, applied))

        self.strength = self.die("strength") or D4
        # Strength as it counts for the load and for Minimum Strength.
        self.gear_strength = self.strength.moved(self._sum("gear-strength"))
        self._heeds_minimum = "min_strength" not in self.edition.lacks
        worn_strength = self.strength.moved(self._sum("gear-strength") + self._sum("worn-strength"))
        worn = self.in_use if self._heeds_minimum else []
        self.too_heavy = list(minimum_strength.of_worn(build, worn, worn_strength))
        self.load = sum((item.weight * item.quantity for item in self.carried), Decimal(0))
        self.load_limit = max(1, self.edition.load_limit(self.gear_strength, self._sum("load")))
        has_encumbrance = build.file.house_rules.switch("encumbrance")
        self.overload = max(0, math.ceil(self.load / self.load_limit) - 1) if has_encumbrance else 0
        for effect in self.edition.burden.effects if self.overload else ():
            self._effects[effect.target].append(Applied(_LOAD, effect))
        self.wound_penalty = self.penalty_ignoring(0)
        self.values = derived_values(self, self._printed_differences())
        self.traits = {trait.ref: self.stat_of(trait) for trait in self._known_traits()}
        # A fight's offers and odds ask for the same few again and again.
        self._asked_for: dict[tuple[str, ...], TraitStat] = {(ref,): each for ref, each in self.traits.items()}

    def penalty_ignoring(self, more: int) -> int:
        """The wound penalty if so many more points of it were ignored."""
        return max(0, min(self.sheet.wounds, MOST_PENALTY) - max(0, self._sum("ignored-wounds") + more))

    def _printed_differences(self) -> dict[str, list[Line]]:
        """For each value, a line with the difference between the stat block's number and the rules'."""
        if self.printed is None:
            return {}
        printed = self.printed.model_dump(include=set(PRINTED_VALUES), exclude_none=True)
        by_rules = self.printed.by_rules
        if printed.keys() - by_rules.keys():
            by_rules = values_by_rules(self.build) | by_rules
        gaps = {as_key(key): number - by_rules[key] for key, number in printed.items()}
        # A printed number has in it what the abilities add, and `by_rules` does not.
        for effect in (each for entry in self.abilities.values() for each in entry.effects if each.target in gaps):
            gaps[effect.target] -= effect.add
        return {key: [Line(AS_PRINTED, gap)] for key, gap in gaps.items() if gap}

    def _all_effects(self) -> Iterator[Applied]:
        for feature in self.build.active_features():
            yield from (Applied(feature.name, effect, feature) for effect in feature.effects)
        for entry in self.abilities.values():
            yield from (Applied(entry.label, effect) for effect in entry.effects)
        for item in self.in_use:
            yield from (Applied(item.name, effect, item) for effect in item.effects)
        if form := self.form:
            yield from (Applied(form.name, effect, form) for effect in form.effects)
        for adjustment in self.sheet.adjustments:
            yield from (Applied(adjustment.name, effect) for effect in adjustment.effects)
        for condition in self.conditions:
            if not condition.weapon:
                yield from effects_of_condition(self.build, condition)

    def against(self, *, is_melee: bool) -> list[Line]:
        """What it adds to the rolls of those who attack it."""
        applying = self.unconditional("attacks-against", "blows-against" if is_melee else "shots-against")
        if not (self.overload or self.too_heavy):
            applying += [each for each in self.situational("attacks-against") if each.effect.when == UNENCUMBERED]
        # The attacker reads these lines, and may not know the target's Edges.
        return [
            Line(_DODGES, each.effect.add) if each.is_of_edge and each.effect.add < 0 else each.line
            for each in applying
            if each.effect.add
        ]

    @property
    def cover(self) -> list[Line]:
        """The best that it has of its own against shots, such as a shield or lying prone."""
        ranked = sorted(self.unconditional("cover-against"), key=lambda each: each.effect.add)
        return [Line(_DODGES, each.effect.add) if each.is_of_edge else each.line for each in ranked[:1]]

    @cached_property
    def wounds_held(self) -> int:
        """How many it can bear. One more Incapacitates it."""
        own = self.build.file.usual_wounds + (self.scale.wounds if self.scale else 0)
        return min(max(own + self._sum("wounds-held"), 0), MOST_WOUNDS - 1)

    @property
    def most_wounds(self) -> int:
        """Where its count of wounds ends. For a Wild Card, that is Incapacitated."""
        return max(self.wounds_held, 0 if self.build.file.is_wild_card else WILD_CARD_WOUNDS) + 1

    @property
    def wounds_to_heal(self) -> int:
        """How much healing leaves it unhurt."""
        if self.edition.rolls.heals_incapacitation_first:
            return self.sheet.wounds
        return min(self.sheet.wounds, max(self.most_wounds - 1, 1))

    def wounds_after_healing(self, count: int) -> int:
        return max(self.wounds_to_heal - count, 0)

    @property
    def is_incapacitated(self) -> bool:
        return self.sheet.wounds > self.wounds_held or self.sheet.fatigue == MOST_FATIGUE

    @property
    def fate(self) -> str | None:
        """The sheet's, unless an import, an undo or a larger form has left it on one who is not Incapacitated."""
        return self.sheet.fate if self.sheet.wounds >= self.most_wounds else None

    @cached_property
    def size_band(self) -> AbilityEntry | None:
        return abilities.band_of(self.build, self.abilities, self.values["size"].total)

    @property
    def scale(self) -> Scale | None:
        """None in an edition that has no Scale."""
        scales = self.edition.derivation.scales
        return row_for(scales, self.values["size"].total) if scales else None

    def short_of(self, weapon: Item) -> list[Line]:
        """The steps by which Strength is below the weapon's Minimum Strength."""
        return minimum_strength.shortfall(weapon, self.gear_strength) if self._heeds_minimum else []

    def lacks_strength_for(self, weapon: Item) -> bool:
        """Whether a weapon that adds Strength to its damage is too heavy to be used in full."""
        damage = weapon.parsed_damage
        if self._heeds_minimum and weapon.min_strength:
            return bool(damage and damage.adds_strength and self.short_of(weapon))
        return damage is not None and damage.ways[0].weapon_die > self.gear_strength.sides

    def attack_stat(self, skill: str, weapon: Item) -> TraitStat | None:
        """The skill as it is rolled with this weapon. One that is too heavy to aim takes from it."""
        targets = ("attacks",) if weapon.id else ("attacks", "unarmed-attacks")
        stat, damage = self.stat_for(skill, *targets), weapon.parsed_damage
        if stat is None or damage is None or damage.adds_strength:
            return stat
        return stat._replace(modifier=Value((*stat.modifier.lines, *self.short_of(weapon))))

    def effects_on(self, target: str) -> list[Applied]:
        return self._effects.get(target, [])

    def unconditional(self, *targets: str) -> list[Applied]:
        return [each for target in targets for each in self._effects.get(target, ()) if not each.effect.when]

    def situational(self, *targets: str) -> list[Applied]:
        return [each for target in targets for each in self._effects.get(target, ()) if each.effect.when]

    def rerolls(self, *targets: str) -> list[Applied]:
        """The effects that always give rolls of these targets a free reroll."""
        return [each for each in self.unconditional(*targets) if each.effect.reroll]

    def wild_die(self, trait: Trait) -> Die:
        for_it = (each.entry for each in self.build.having("edge") if each.option == trait.ref)
        return max([D6, *(entry.wild_die for entry in for_it if entry and entry.wild_die)])

    def raise_die(self, *, is_melee: bool, is_unarmed: bool) -> Die:
        """What a raise on an attack adds to its damage."""
        moving = self.unconditional("melee-raise-die") if is_melee else []
        moving += self.unconditional("unarmed-raise-die") if is_unarmed else []
        return D6.moved(sum(each.effect.steps for each in moving))

    def describe(self, applied: Applied, detail: Sayable = "") -> Sayable:
        """An effect in words, under the name of its source: "Investigator +2 (clues)"."""
        return self.build.catalogue.effect_text(applied.effect, with_detail(applied.source, detail))

    def _sum(self, target: str) -> int:
        return sum(each.effect.add for each in self.unconditional(target))

    def added(self, *targets: str) -> list[Line]:
        """The bonuses to these targets. Unless Professional Edges add up, only the best of them counts."""
        if not (adding := [each for each in self.unconditional(*targets) if each.effect.add]):
            return []
        if self.edition.derivation.professions_add_up:
            return [each.line for each in adding]
        lines = [each.line for each in adding if not each.is_professional]
        return lines + armor.best_of([each.line for each in adding if each.is_professional])

    def _steps(self, ref: str) -> tuple[Line, ...]:
        trait = self.build.traits.get(ref)
        advanced = [Line(Message("Advances"), trait.raises)] if trait and trait.raises else []
        moving = self.unconditional(*_targets_of(trait)) if trait else self.unconditional(ref)
        return (*advanced, *(Line(each.source, each.effect.steps) for each in moving if each.effect.steps))

    def die(self, ref: str, start: Die | None = None) -> Die | None:
        """A trait's die after all its steps, which are summed first. An untrained skill's first step up gives d4."""
        return self._moved(ref, self._steps(ref), start)

    def _moved(self, ref: str, lines: tuple[Line, ...], start: Die | None = None) -> Die | None:
        trait, steps = self.build.traits.get(ref), Value(lines).total
        bought = trait.bought if trait else start
        # An attribute that the stat block left without a die gets one when the GM raises it.
        if bought == D4 and self.printed and ref in self.printed.without_die:
            bought = None
        if bought:
            return bought.moved(steps) if steps else bought
        return at_step(steps) if steps > 0 else None

    @property
    def unarmed_die(self) -> Die | None:
        """The die that bare hands add. Unless claws and training add up, the better counts, less any steps down."""
        amounts = [line.amount for line in self._steps("unarmed-die")]
        steps = max([0, *amounts]) + sum(amount for amount in amounts if amount < 0)
        steps = sum(amounts) if self.edition.derivation.unarmed_steps_add_up else steps
        return at_step(steps) if steps > 0 else None

    @property
    def has_heavy_armor(self) -> bool:
        return self.build.file.kind != "player" and any(each and each.heavy_armor for each in (self.sheet, self.form))

    @property
    def is_giant(self) -> bool:
        return self.values["size"].total >= GIANT_SIZE

    @property
    def parry_text(self) -> Sayable:
        """In a fight, a shared sheet's crew adds to it."""
        parry = self.values["parry"].total
        return Message("%(number)s + crew", number=parry) if self.build.file.kind == "shared" else parry

    @property
    def toughness_text(self) -> Sayable:
        """The total, with the armour that is part of it in brackets."""
        return with_detail(self.values["toughness"].total, self.values["armor"].total)

    @property
    def bennies_left(self) -> int:
        return self.values["bennies"].total if self.sheet.bennies is None else self.sheet.bennies

    @property
    def power_points_left(self) -> int:
        full = self.values["power-points"].total
        return full if self.sheet.power_points is None else min(self.sheet.power_points, full)

    @property
    def running_die(self) -> Die | None:
        die = self.die("run", D6)
        if die is None or not self.edition.derivation.running_has_bonus:
            return die
        below_d4 = min(0, D6.step - D4.step + Value(self._steps("run")).total)
        return die._replace(bonus=die.bonus + below_d4 + self._sum("run"))

    @property
    def on_running(self) -> list[Applied]:
        """What made the running die what it is, in an edition where that takes some explaining."""
        return self.unconditional("run") if self.edition.derivation.running_has_bonus else []

    def _known_traits(self) -> Iterator[Trait]:
        yield from self.build.traits.values()
        known = {trait.key for trait in self.build.traits.values()}
        for ref in self._effects:
            entry = self.build.catalogue.get("skill", ref)
            if entry and ref not in known and self.die(ref):
                yield Trait(ref, f"trained.{ref}", entry.label, None, ref, entry.attribute)

    def stat_of(self, trait: Trait, *also: str) -> TraitStat:
        """A trait's die and modifiers. `also` are more targets whose effects apply, such as `attacks`."""
        attribute, burden = trait.attribute or trait.ref, self.edition.burden
        as_skill = () if trait.is_attribute else ("skill-rolls", *_SKILL_GROUPS.get(attribute, ()))
        as_attack = ("attacks",) if trait.key in ("fighting", "shooting", "throwing") else ()
        targets = tuple(dict.fromkeys((*_targets_of(trait), "traits", *as_skill, *as_attack, *also)))
        lines, steps = self.added(*targets), self._steps(trait.ref)
        if trait.key in self.edition.charisma_skills and (charisma := self.values["charisma"].total):
            lines.append(Line(Message("Charisma"), charisma))
        if self.wound_penalty:
            lines.append(Line(Message("Wounds"), -self.wound_penalty))
        if self.sheet.fatigue:
            lines.append(Line(Message("Fatigue"), -min(self.sheet.fatigue, 2)))
        if self.overload and attribute in burden.attributes:
            lines.append(Line(_LOAD, -burden.penalty(self.overload)))
        if attribute == "agility":
            lines += self.too_heavy
        return TraitStat(trait, self._moved(trait.ref, steps), steps, Value(tuple(lines)), targets)

    def stat_for(self, ref: str, *also: str) -> TraitStat | None:
        """Like `stat_of`, by ref. It also covers a skill of the catalogue that the character lacks."""
        if (ref, *also) not in self._asked_for:
            if ref in self.traits:
                trait = self.traits[ref].trait
            elif entry := self.build.catalogue.get("skill", ref):
                trait = Trait(ref, "", entry.label, None, ref, entry.attribute)
            else:
                return None
            self._asked_for[ref, *also] = self.stat_of(trait, *also)
        return self._asked_for[ref, *also]

    def situations_of(self, stat: TraitStat) -> list[Applied]:
        charisma = ("charisma",) if stat.trait.key in self.edition.charisma_skills else ()
        return self.situational(*stat.targets, *charisma)


def _targets_of(trait: Trait) -> tuple[str, ...]:
    """The targets that reach a trait: its ref, and for a subject also the key of Knowledge."""
    return (trait.ref, trait.key) if trait.key not in ("", trait.ref) else (trait.ref,)
