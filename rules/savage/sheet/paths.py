"""Who may change each part of a Savage Worlds sheet, item and house rules, and what the history calls it."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.core.messages import Message, Sayable
from rules.core.paths import DESCRIPTION, GM_ONLY, PLAY_STATE, SERVER_ONLY, TRAIT, Document, PathClass, PathRule
from rules.core.schema import validate
from rules.features import favourites
from rules.savage.catalogue import names
from rules.savage.catalogue.lookup import Catalogue
from rules.savage.catalogue.targets import NUMBER_TARGETS, PRINTED_VALUES
from rules.savage.emblems import EMBLEMS
from rules.savage.presets import ALL_CHOSEN_BY, ALL_COLOURS, ALL_SIDES, PRESETS, catalogue_of_all
from rules.savage.sheet import history
from rules.savage.sheet.conditions import ENDINGS, ending_of
from rules.savage.sheet.history import Title
from rules.savage.sheet.purchases import PURCHASES, Purchase
from rules.savage.sheet.schema import Condition

_STATUSES = {
    "proposed": Message("Waits for the GM"),
    "approved": Message("Approved"),
    "struck": Message("Struck out by the GM"),
}


def _one_of(options: Mapping[str, Sayable]) -> Callable[[Any], Sayable]:
    return lambda value: options.get(value, "")


def _row(label: Message, by: PathClass, **more: Any) -> PathRule:
    return PathRule(SERVER_ONLY, label, **{"add": by, "remove": by} | more)


def _effect_rules(owner: str, by: PathClass, *, reviewed: bool = False) -> dict[str, PathRule]:
    """An effect is added or removed whole."""
    rule = _row(Message("%(row)s"), by, reviewed=reviewed, title=Title(("edge", "hindrance")), show=history.effect_text)
    return {f"{owner}.*.effects.*": rule}


def _condition_rules(catalogue: Callable[[], Catalogue]) -> dict[str, PathRule]:
    """Two editions may have a condition of one key, with another name and another ending."""

    def title(key: str) -> Sayable:
        return entry.label if (entry := catalogue().conditions.get(key)) else _power(key)

    def news(texts: Document, row: Any) -> Message:
        name = texts.get("name") or title(texts.get("key", ""))
        if not row:
            return Message("%(condition)s ends", condition=name)
        return Message("%(name)s: %(state)s", name=name, state=ending_of(catalogue(), validate(Condition, row)))

    return {
        "conditions.*": _row(Message("Condition %(row)s"), GM_ONLY, remove=PLAY_STATE, title=title, news=news),
        "conditions.*.rounds": PathRule(GM_ONLY, Message("%(row)s: rounds left"), title=title),
        "conditions.*.ends": PathRule(GM_ONLY, Message("Condition %(row)s"), show=_one_of(ENDINGS), title=title),
    }


def _purchase(purchase: Purchase) -> PathRule:
    return PathRule(PLAY_STATE, purchase.label, news=lambda texts, count: purchase.news)


_skill, _edge, _hindrance, _power = (Title((kind,)) for kind in ("skill", "edge", "hindrance", "power"))

SHEET = {
    "concept": PathRule(DESCRIPTION, Message("Concept")),
    "chosen_by": PathRule(DESCRIPTION, Message("Chosen"), show=_one_of(ALL_CHOSEN_BY)),
    "side": PathRule(DESCRIPTION, Message("Side"), show=_one_of(ALL_SIDES)),
    "secret_side": PathRule(DESCRIPTION, Message("Secret side"), show=_one_of(ALL_SIDES), secret=True),
    "hero_type": PathRule(DESCRIPTION, Message("Type of hero")),
    "colour": PathRule(DESCRIPTION, Message("Colour"), show=_one_of(ALL_COLOURS)),
    "emblem": PathRule(DESCRIPTION, Message("Emblem"), show=_one_of(EMBLEMS.names)),
    "history": PathRule(DESCRIPTION, Message("History")),
    favourites.PATH: favourites.RULE,
    "race": PathRule(TRAIT, Message("Race"), show=Title(("race",)), resets=("race_choice",)),
    "race_choice": PathRule(TRAIT, Message("The race's gift"), show=_skill),
    "wild_card": PathRule(GM_ONLY, Message("Wild Card")),
    **{f"attributes.{key}": PathRule(TRAIT, name, show=names.dice_text) for key, name in names.ATTRIBUTE_NAMES.items()},
    "skills.*": _row(Message("Skill %(row)s"), TRAIT, title=_skill),
    "skills.*.die": PathRule(TRAIT, Message("Skill %(row)s"), show=names.dice_text, title=_skill),
    "skills.*.name": PathRule(TRAIT, Message("Skill name")),
    "skills.*.subject": PathRule(TRAIT, Message("Subject")),
    "skills.*.attribute": PathRule(TRAIT, Message("%(row)s: attribute"), show=Title()),
    "hindrances.*": _row(Message("Hindrance %(row)s"), TRAIT, title=_hindrance),
    "hindrances.*.name": PathRule(TRAIT, Message("Name")),
    "hindrances.*.severity": PathRule(
        TRAIT, Message("Hindrance %(row)s"), show=_one_of(names.SEVERITIES), title=_hindrance
    ),
    "hindrances.*.detail": PathRule(DESCRIPTION, Message("Hindrance %(row)s"), title=_hindrance),
    **_effect_rules("hindrances", TRAIT),
    "edges.*": _row(Message("Edge %(row)s"), TRAIT, title=_edge),
    "edges.*.name": PathRule(TRAIT, Message("Name")),
    **_effect_rules("edges", TRAIT),
    # A power that an Advance has made room for is picked after approval.
    "powers.*": _row(Message("Power %(row)s"), PLAY_STATE, remove=TRAIT, title=_power),
    "powers.*.name": PathRule(TRAIT, Message("Name")),
    "powers.*.detail": PathRule(DESCRIPTION, Message("Power %(row)s"), title=_power),
    "extra_funds": PathRule(TRAIT, Message("Extra money")),
    "forms.*": _row(Message("Form %(row)s"), PLAY_STATE),
    "forms.*.name": PathRule(DESCRIPTION, Message("Form's name")),
    "forms.*.colour": PathRule(DESCRIPTION, Message("%(row)s: colour"), show=_one_of(ALL_COLOURS)),
    "forms.*.emblem": PathRule(DESCRIPTION, Message("%(row)s: emblem"), show=_one_of(EMBLEMS.names)),
    "forms.*.call": PathRule(DESCRIPTION, Message("%(row)s: call")),
    "forms.*.heavy_armor": PathRule(GM_ONLY, Message("%(row)s: Heavy Armour")),
    "forms.*.picture": PathRule(SERVER_ONLY, Message("%(row)s: picture"), picture=True),
    "forms.*.active": PathRule(
        PLAY_STATE,
        Message("Form %(row)s"),
        exclusive=True,
        news=history.transformation,
        news_texts=history.growth,
        banner=history.transformation_banner,
    ),
    "forms.*.status": PathRule(GM_ONLY, Message("Form %(row)s"), show=_one_of(_STATUSES)),
    "forms.*.approved": PathRule(SERVER_ONLY, Message("Form %(row)s")),
    **_effect_rules("forms", PLAY_STATE, reviewed=True),
    "adjustments.*": _row(Message("Adjustment %(row)s"), GM_ONLY),
    "adjustments.*.name": PathRule(GM_ONLY, Message("Name")),
    **_effect_rules("adjustments", GM_ONLY),
    "established": PathRule(TRAIT, Message("Veteran from paper")),
    "paper_xp": PathRule(TRAIT, Message("XP on paper")),
    "cash": PathRule(TRAIT, Message("Money in hand")),
    "xp": PathRule(GM_ONLY, Message("XP awarded"), news=lambda sheet, xp: Message("XP awarded so far: %(xp)s", xp=xp)),
    "paper_advances": PathRule(TRAIT, Message("Advances on paper")),
    "awarded_advances": PathRule(
        GM_ONLY,
        Message("Advances awarded"),
        news=lambda sheet, count: Message("Advances awarded so far: %(count)s", count=count),
    ),
    "advances.*": _row(
        Message("Advance %(row)s"), PLAY_STATE, last_only=True, title=Title(("edge", "skill", "hindrance"))
    ),
    "size": PathRule(TRAIT, Message("Size")),
    "armor": PathRule(TRAIT, Message("Armour")),
    "heavy_armor": PathRule(TRAIT, Message("Heavy Armour")),
    "abilities.*": _row(Message("Special ability %(row)s"), GM_ONLY),
    "abilities.*.name": PathRule(GM_ONLY, Message("Name")),
    "abilities.*.text": PathRule(GM_ONLY, Message("Special ability %(row)s")),
    **{
        f"printed.{key}": PathRule(GM_ONLY, NUMBER_TARGETS[key.replace("_", "-")], unset=Message("by the rules"))
        for key in PRINTED_VALUES
    },
    "wounds": PathRule(PLAY_STATE, Message("Wounds"), resets=("fate",)),
    "fatigue": PathRule(PLAY_STATE, Message("Fatigue")),
    "shaken": PathRule(PLAY_STATE, Message("Shaken")),
    "fate": PathRule(PLAY_STATE, Message("Incapacitated"), show=_one_of(names.FATES)),
    **_condition_rules(catalogue_of_all),
    "bennies": PathRule(PLAY_STATE, Message("Bennies"), unset=Message("full"), pays_for_rolls=True),
    "conviction": PathRule(PLAY_STATE, Message("Conviction")),
    **{f"bought.{key}": _purchase(each) for key, each in PURCHASES.items()},
    "power_points": PathRule(PLAY_STATE, Message("Power Points"), unset=Message("full")),
}


@functools.lru_cache(maxsize=len(PRESETS))
def as_worded_by(preset_key: str) -> Mapping[str, PathRule]:
    """The sheet's rules, with the names that this preset's book uses."""
    if (preset := PRESETS.get(preset_key)) is None:
        return SHEET

    def own(naming: Any) -> Any:
        return replace(naming, preset=preset) if isinstance(naming, Title) else naming

    rules = {path: rule._replace(title=own(rule.title), show=own(rule.show)) for path, rule in SHEET.items()}
    rules |= _condition_rules(lambda: preset.catalogue)
    terms = preset.edition.terms
    labels = {"race": terms.race, "race_choice": terms.race_gift, "printed.pace": terms.value_names["pace"]}
    labels |= {f"attributes.{key}": name for key, name in terms.attribute_names.items()}
    return rules | {path: rules[path]._replace(label=label) for path, label in labels.items()}


GEAR_LABELS = {
    "damage": Message("%(row)s: damage"),
    "range": Message("%(row)s: range"),
    "ap": Message("%(row)s: armour piercing"),
    "skill": Message("%(row)s: skill"),
    "shots": Message("%(row)s: shots"),
    "rof": Message("%(row)s: Rate of Fire"),
    "burst": Message("%(row)s: burst"),
    "heavy": Message("%(row)s: Heavy Weapon"),
    "two_handed": Message("%(row)s: two-handed"),
    "team": Message("%(row)s: team weapon"),
    "min_strength": Message("%(row)s: Minimum Strength"),
    "weight": Message("%(row)s: weight"),
}
_GEAR_VALUES: dict[str, Callable[[Any], Sayable]] = {
    "skill": _skill,
    "min_strength": names.dice_text,
    "burst": _one_of(names.BURSTS),
}

ITEM = {
    # Here a name or a price never waits for the GM: only what an item does.
    "equipment.*.name": PathRule(PLAY_STATE, Message("Item name")),
    "equipment.*.quantity": PathRule(PLAY_STATE, Message("%(row)s: quantity")),
    "equipment.*.cost": PathRule(PLAY_STATE, Message("%(row)s: price")),
    "equipment.*.note": PathRule(PLAY_STATE, Message("%(row)s: note")),
    "equipment.*.equipped": PathRule(PLAY_STATE, Message("%(row)s: equipped"), personal=True),
    "equipment.*.ammo": PathRule(PLAY_STATE, Message("%(row)s: ammunition"), unset=Message("full")),
    "equipment.*.form": PathRule(
        PLAY_STATE, Message("%(row)s: form"), reviewed=True, personal=True, show=lambda form: "…" if form else ""
    ),
    **{
        f"equipment.*.{key}": PathRule(PLAY_STATE, label, reviewed=key != "weight", show=_GEAR_VALUES.get(key))
        for key, label in GEAR_LABELS.items()
    },
    **_effect_rules("equipment", PLAY_STATE, reviewed=True),
}

_ENTRY_LABELS = {
    "name": Message("Name"),
    "note": Message("%(row)s: note"),
    "secret": Message("%(row)s: the GM's alone"),
    "deleted": Message("%(row)s: deleted"),
    "attribute": Message("%(row)s: attribute"),
    "rank": Message("%(row)s: Rank"),
    "wild_card": Message("%(row)s: Wild Cards only"),
    "repeat": Message("%(row)s: how often"),
    "severity": Message("%(row)s: size"),
    "free_dice": Message("%(row)s: free dice"),
    "free_edges": Message("%(row)s: free Edges"),
    "cost": Message("%(row)s: price"),
    "points": Message("%(row)s: Power Points"),
    **dict.fromkeys(("reach", "area", "most_targets", "harmful"), Message("%(row)s: targets")),
    **dict.fromkeys(("resisted_by", "opposed"), Message("%(row)s: resistance")),
    **dict.fromkeys(("does", "condition", "raise_doubles"), Message("%(row)s: what it does")),
    **dict.fromkeys(("duration", "unit"), Message("%(row)s: duration")),
    "upkeep": Message("%(row)s: upkeep"),
}

HOUSE_RULES = {
    "preset": PathRule(GM_ONLY, Message("Preset"), show=_one_of({key: each.name for key, each in PRESETS.items()})),
    "wild_die": PathRule(GM_ONLY, Message("Wild Die")),
    "free_edge": PathRule(GM_ONLY, Message("A free Edge for humans")),
    "damage_on_equal": PathRule(GM_ONLY, Message("Damage equal to Toughness counts")),
    "quick_recovery": PathRule(GM_ONLY, Message("The Shaken rule of 2015")),
    "forms": PathRule(GM_ONLY, Message("Transformed forms")),
    "encumbrance": PathRule(GM_ONLY, Message("Encumbrance")),
    "conviction": PathRule(GM_ONLY, Message("Conviction")),
    "wound_cap": PathRule(GM_ONLY, Message("Wound Cap")),
    "attribute_points": PathRule(GM_ONLY, Message("Attribute points")),
    "skill_points": PathRule(GM_ONLY, Message("Skill points")),
    "starting_funds": PathRule(GM_ONLY, Message("Starting funds")),
    "starting_xp": PathRule(GM_ONLY, Message("Starting XP")),
    "starting_advances": PathRule(GM_ONLY, Message("Starting Advances")),
    "currency": PathRule(GM_ONLY, Message("Currency")),
    "bans.*": _row(Message("Ban on %(row)s"), GM_ONLY, title=Title()),
    # An entry is marked as deleted and never removed, since a sheet may be using it.
    "homebrew.*": _row(Message("Homebrew %(row)s"), GM_ONLY, remove=None),
    **{f"homebrew.*.{key}": PathRule(GM_ONLY, label) for key, label in (_ENTRY_LABELS | GEAR_LABELS).items()},
    "homebrew.*.modifiers.*": _row(Message("%(row)s: a modifier"), GM_ONLY),
    "homebrew.*.requires.*": _row(Message("%(row)s: a requirement"), GM_ONLY),
    **_effect_rules("homebrew", GM_ONLY),
}
