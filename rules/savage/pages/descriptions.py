"""Puts effects, features, powers, forms and gear into words, for the sheet, the print and the stat block."""

from collections.abc import Iterable, Iterator

from rules.core.messages import Amount, Message, Sayable, Signed, with_detail, with_value
from rules.core.presenter import Context, Presenter
from rules.savage.building import budgets
from rules.savage.building.character_build import Build, Feature
from rules.savage.catalogue import names
from rules.savage.catalogue.entries import Effect, Entry, Gear
from rules.savage.catalogue.powers import modifier_text
from rules.savage.damage import Damage
from rules.savage.dice import D6
from rules.savage.sheet import ineffective
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.powers import Powers, facts_of
from rules.savage.sheet.schema import Form, Item, Power
from rules.savage.sheet.stats import Stats, TraitStat

NOT_COUNTED = Message("does not count")


def effects_text(build: Build, effects: Iterable[Effect]) -> list[Sayable]:
    return [_effect_text(build, effect) for effect in effects]


def _effect_text(build: Build, effect: Effect) -> Sayable:
    target = build.target_name(effect.target)
    if not ineffective.why_ineffective(build, effect):
        return build.catalogue.effect_text(effect, target)
    parts = [(part, ineffective.why_ineffective(build, part)) for part in ineffective.parts_of(effect)]
    return [with_detail(build.catalogue.effect_text(part, target), NOT_COUNTED if why else "") for part, why in parts]


def power_condition(powers: Powers, power: Power) -> Sayable:
    """When the character has the power, if that is not always."""
    if source := powers.source_of(power):
        if source.path.startswith("forms."):
            return Message("only as %(form)s", form=source.name)
        is_lasting = source.path.startswith("adjustments.")
        return "" if is_lasting else Message("only with %(source)s", source=source.name)
    return "" if power in powers.working else NOT_COUNTED


def common_modifiers(hero: Hero) -> Sayable:
    """Those that any of its powers may suit, if it has powers and the edition such modifiers."""
    listed = hero.build.catalogue.modifiers.values() if hero.sheet.powers else ()
    texts = [modifier_text(each) for each in listed if not each.edge or hero.has_edge(each.edge)]
    return Message("Modifiers for any power that they suit: %(modifiers)s", modifiers=texts) if texts else ""


def power_text(powers: Powers, power: Power, page: Presenter) -> Context:
    entry = powers.build.catalogue.get("power", power.key)
    numbers = facts_of(powers.build, entry)
    return {
        "name": page.say(powers.name(power)),
        "detail": power.detail,
        "effects": page.say([part for part in (*numbers, power_condition(powers, power)) if part]),
        "note": page.say(note_of(entry)) if entry else "",
    }


def form_effects(build: Build, form: Form) -> list[Sayable]:
    effects = effects_text(build, form.effects)
    return [*effects, Message("Heavy Armour")] if form.heavy_armor and build.file.kind != "player" else effects


def form_text(build: Build, form: Form, page: Presenter) -> Context:
    """What the form does now, and what it will do once the GM approves a change."""
    approved = build.file.approved_form(form) or form
    gear = [item.name for item in build.file.equipment if item.form == form.id and item.status != "struck"]
    proposed = Message("Proposed: %(effects)s", effects=form_effects(build, form) or "—")
    return {
        "name": form.name,
        "effects": page.say([*form_effects(build, approved), *gear]),
        "change": "" if approved is form else page.say(proposed),
    }


def gear_text(build: Build, gear: Gear) -> list[Sayable]:
    parts = weapon_facts(gear, gear.damage) + effects_text(build, gear.effects)
    if gear.min_strength and build.file.house_rules.uses("min_strength"):
        parts.append(with_value(names.MINIMUM_STRENGTH, names.die_name(gear.min_strength)))
    return parts


def weapon_facts(gear: Gear, damage: str | Damage = "") -> list[Sayable]:
    parts: list[Sayable] = [
        names.dice_text(damage) if damage else "",
        gear.range,
        gear.ap and Message("AP %(ap)s", ap=gear.ap),
        gear.rof > 0 and Message("RoF %(rate)s", rate=gear.rof),
        names.BURSTS.get(gear.burst, ""),
        gear.heavy and Message("Heavy Weapon"),
        gear.two_handed and Message("Two-handed"),
        gear.team and Message("Team weapon"),
    ]
    return [part for part in parts if part]


def feature_rows(build: Build, kind: str, page: Presenter) -> list[Context]:
    """The character's Edges or Hindrances."""
    active = build.active_features()
    details = {f"hindrances.{row.id}": row.detail for row in build.file.sheet.hindrances}
    return [
        feature_text(build, feature, page)
        | {
            "path": feature.path,
            "tag": page.say(names.SEVERITIES[feature.option]) if kind == "hindrance" else "",
            "detail": details.get(feature.path, ""),
            "is_replaced": feature not in active,
        }
        for feature in build.having(kind)
    ]


def adjustment_rows(build: Build, page: Presenter) -> list[Context]:
    return [
        {"path": f"adjustments.{each.id}", "name": each.name, "effects": page.say(effects_text(build, each.effects))}
        for each in build.file.sheet.adjustments
    ]


def ability_rows(build: Build) -> list[Context]:
    abilities = build.file.sheet.abilities if build.file.kind != "player" else []
    return [{"path": f"abilities.{each.id}", "name": each.name, "effects": each.text} for each in abilities]


def feature_text(build: Build, feature: Feature, page: Presenter) -> Context:
    effects = list(feature.effects)
    if feature.entry and feature.entry.choice == "arcana":
        effects += [effect for arcana in build.having("arcana") for effect in arcana.effects]
    texts = entry_text(build, feature.entry, effects)
    if feature.kind == "race":
        texts += [
            Message("%(name)s starts at %(die)s", name=build.target_name(ref), die=names.die_name(D6))
            for ref in budgets.free_dice(build)
        ]
        if budgets.race_option(build) == "edge":
            texts.append(Message("A free Edge"))
    return {
        "name": page.say(feature.name),
        "effects": page.say(texts),
        "note": page.say(note_of(feature.entry)) if feature.entry else "",
    }


def note_of(entry: Entry) -> Sayable:
    """Marked if it is the table's to apply. That of gear only describes it."""
    is_the_tables = entry.note and not entry.applied and entry.kind != "gear"
    return Message("Apply by hand: %(note)s", note=entry.remark) if is_the_tables else entry.remark


def entry_text(build: Build, entry: Entry | None, effects: Iterable[Effect]) -> list[Sayable]:
    return [*effects_text(build, effects), *(_other_numbers(build, entry) if entry else ())]


def _other_numbers(build: Build, entry: Entry) -> Iterator[Sayable]:
    """What an entry does to money, points and links, which are not the targets of effects."""
    if entry.funds_factor != 1:
        yield Message("funds × %(factor)s", factor=Amount(int(entry.funds_factor * 100), ""))
    for skill, _, attribute in (each.partition(":") for each in entry.relinks):
        linked = build.terms.attribute_names.get(attribute, attribute)
        yield Message("%(skill)s goes by %(attribute)s", skill=build.target_name(skill), attribute=linked)
    if entry.free_edges:
        yield with_value(Message("Free Edges"), Signed(entry.free_edges))
    if entry.attribute_points is not None:
        points = (entry.attribute_points, entry.major_attribute_points)
        yield with_value(build.terms.attribute_points, "/".join(str(each) for each in points if each is not None))
    if entry.skill_points is not None:
        yield with_value(Message("Skill points"), entry.skill_points)
    if entry.smarts_skill_points:
        points_for, smarts = Signed(entry.smarts_skill_points), build.terms.attribute_names["smarts"]
        yield Message("%(points)s points for %(attribute)s skills", points=points_for, attribute=smarts)


def roll_text(stat: TraitStat) -> Sayable:
    die, modifier = names.die_name(stat.die), stat.modifier.total
    return with_value(die, Signed(modifier)) if modifier else die


def scale_text(stats: Stats) -> Sayable:
    if (scale := stats.scale) is None:
        return ""
    return Message("Scale: %(name)s", name=with_detail(scale.name, Signed(scale.modifier) if scale.modifier else ""))


def too_heavy(stats: Stats, weapon: Item) -> list[Sayable]:
    """Says why a weapon does less than its own numbers."""
    return [line.label for line in stats.short_of(weapon)]


def attack_text(stats: Stats, skill: str, weapon: Item) -> Sayable:
    """A weapon's skill, with its die and all that is added to attacks."""
    if stats.build.file.kind == "shared":
        roll: Sayable = Message("the crew's own")
    elif skill in stats.traits and (stat := stats.attack_stat(skill, weapon)):
        roll = roll_text(stat)
    else:
        roll = Message("unskilled")
    return with_detail(stats.build.target_name(skill), roll)
