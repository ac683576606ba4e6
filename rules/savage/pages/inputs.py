"""The data for the inputs that the sheet, its panels and the settings page share."""

from collections.abc import Mapping

from rules.core.messages import Message, Multilingual, Sayable
from rules.core.paths import Verb
from rules.core.presenter import Context, Presenter
from rules.savage.building.character_build import LOST_SKILL, Build, is_own_skill
from rules.savage.catalogue import names, powers
from rules.savage.catalogue.entries import Effect, Entry, Gear, Modifier
from rules.savage.catalogue.fields import as_key
from rules.savage.dice import SIDES, Die
from rules.savage.pages.descriptions import effects_text


def sorted_options(listed: Mapping[str, Sayable], page: Presenter) -> list[Context]:
    return sorted(page.options(listed), key=lambda option: names.folded(option["name"]))


def select(
    path: str, label: Sayable, listed: Mapping[str, Sayable], page: Presenter, *, blank: str | None = "—"
) -> Context:
    """A select for a path. A stored value that is not among the options is added, so showing it changes nothing."""
    field = page.field(path)
    every = {**({} if blank is None else {"": blank}), **listed}
    every.setdefault(field["value"], LOST_SKILL if is_own_skill(field["value"]) else field["value"])
    shown = page.options(every) if field["editable"] else []
    return field | {"label": page.say(label), "options": shown, "shown": page.say(every[field["value"]])}


def skill_names(build: Build) -> dict[str, Sayable]:
    listed: dict[str, Sayable] = {entry.key: entry.label for entry in build.catalogue.offered("skill")}
    return listed | {trait.ref: trait.name for trait in build.skills()}


def value_names(build: Build) -> dict[str, Sayable]:
    """The values that an effect can aim at in this edition."""
    lacks = build.file.house_rules.edition.lacks
    return {key: name for key, name in build.terms.value_names.items() if key not in lacks}


def effects_form(build: Build, path: str, effects: list[Effect], page: Presenter) -> Context:
    groups: dict[Message | Multilingual, list[Context]] = {
        Message("Values"): page.options(value_names(build)),
        build.terms.attributes: page.options(build.terms.attribute_names),
        Message("Skills"): sorted_options(skill_names(build), page),
    }
    return {
        "path": f"{path}.effects",
        "may_edit": page.may(f"{path}.effects.new", Verb.ADD),
        "rows": [
            {"path": f"{path}.effects.{effect.id}", "text": page.say(text)}
            for effect, text in zip(effects, effects_text(build, effects), strict=True)
        ],
        "groups": [{"name": page.say(name), "options": options} for name, options in groups.items()],
    }


def gear_form(build: Build, path: str, gear: Gear, page: Presenter) -> Context:
    skills = {as_key(ref): name for ref, name in skill_names(build).items()}
    rules, dice = build.file.house_rules, {str(die): names.die_name(die) for die in map(Die, SIDES)}
    return page.fields(path, "range", "ap", "shots", "rof", "weight", "heavy", "two_handed") | {
        "burst": select(f"{path}.burst", Message("Longest burst"), names.BURSTS, page),
        "team": page.field(f"{path}.team") if rules.setting.has_team_attacks or gear.team else None,
        "min_strength": rules.uses("min_strength")
        and select(f"{path}.min_strength", names.MINIMUM_STRENGTH, dice, page),
        "damage": page.field(f"{path}.damage", names.dice_text(gear.damage)),
        "skill": select(f"{path}.skill", Message("Used with"), skills, page),
    }


def power_form(build: Build, path: str, power: Entry, page: Presenter) -> Context:
    def text(field: str, label: Message, example: str = "", *, is_number: bool = False) -> Context:
        return page.field(f"{path}.{field}") | {"label": page.say(label), "example": example, "is_number": is_number}

    def number(field: str, label: Message) -> Context:
        return text(field, label, is_number=True)

    def one_of(field: str, label: Message, listed: Mapping[str, Sayable], blank: str | None = "—") -> Context:
        return select(f"{path}.{field}", label, listed, page, blank=blank) | {"is_select": True}

    def flag(field: str, label: Message) -> Context:
        return page.field(f"{path}.{field}") | {"label": page.say(label)}

    conditions = {key: each.label for key, each in build.catalogue.conditions.items()}
    deeds = {key: name for key, name in powers.DEEDS.items() if key not in ("drain", "siphon") or power.does == key}
    damage = page.field(f"{path}.damage", names.dice_text(power.damage))
    parts = [
        (
            Message("Casting"),
            [
                text("points", Message("Power Points"), "2"),
                text("range", Message("Range"), "12/24/48"),
                one_of("reach", Message("Or it reaches"), powers.reaches(build.target_name)),
                one_of("area", Message("Area"), powers.AREAS),
                number("most_targets", Message("Most targets")),
                one_of("resisted_by", Message("Resisted by"), powers.resisters(build.target_name)),
            ],
            [
                flag("opposed", Message("The target must beat the casting roll")),
                flag("harmful", Message("It is for foes")),
            ],
        ),
        (
            Message("What it does"),
            [
                text("damage", Message("Damage"), page.say(names.dice_text("2d6"))) | damage,
                number("ap", Message("Armour piercing")),
                one_of("does", Message("At once, it"), deeds),
                one_of("condition", Message("Condition"), conditions),
                number("duration", Message("Duration")),
                one_of("unit", Message("Counted in"), powers.UNITS, None),
                number("upkeep", Message("Upkeep")),
            ],
            [flag("heavy", Message("Heavy Weapon")), flag("raise_doubles", Message("A raise doubles its effects"))],
        ),
    ]
    return {
        "parts": [{"title": page.say(title), "fields": fields, "flags": flags} for title, fields, flags in parts],
        "modifiers": {
            "path": f"{path}.modifiers",
            "rows": [
                {"path": f"{path}.modifiers.{each.id}", "text": page.say(_modifier_row(each, conditions))}
                for each in power.modifiers
            ],
            "areas": page.options(powers.AREAS),
            "conditions": sorted_options(conditions, page),
        },
    }


def _modifier_row(modifier: Modifier, conditions: Mapping[str, Sayable]) -> list[Sayable]:
    return [powers.modifier_text(modifier), *([conditions[modifier.also]] if modifier.also in conditions else [])]
