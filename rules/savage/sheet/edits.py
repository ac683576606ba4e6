"""What an edit of a sheet changes, the stored numbers that move with it, and how the history names its row."""

from collections.abc import Callable
from typing import Any

from rules import limits
from rules.core import paths
from rules.core.messages import BadValue, Message, Sayable, excerpt
from rules.core.paths import Document
from rules.core.schema import as_document, flag, validate, whole_number
from rules.ids import new_id
from rules.savage.building.advances import Career
from rules.savage.building.character_build import Build, is_own_skill
from rules.savage.building.choices import read_choices
from rules.savage.catalogue.fields import as_key
from rules.savage.catalogue.targets import PRINTED_VALUES
from rules.savage.dice import D4, read_die
from rules.savage.presets import catalogue_of_all
from rules.savage.sheet import ineffective, purchases
from rules.savage.sheet.conditions import new_condition
from rules.savage.sheet.evaluate import Hero, evaluate
from rules.savage.sheet.powers import own_power_limit
from rules.savage.sheet.schema import ROW_KINDS, Adjustment, Condition, File, Form, Item, Power
from rules.savage.sheet.stats import values_by_rules
from rules.savage.sheet.typed_conditions import read_condition
from rules.system import Span

Changes = list[tuple[str, Any]]
# Any sheet takes these, so they need no evaluation.
_USUAL_WOUNDS = ("1", "2", "3", "4")
_COUNTERS = ("bennies", "power_points")
_SOURCES_OF_EFFECTS = ("race", "hindrances", "edges", "advances", "forms", "adjustments")


def changes_for_edit(load: Callable[[], File], path: str, value: Any) -> Changes:
    edit: Changes = [(path, value)]
    match path.split("."):
        case ["advances" | "forms" | "adjustments", _] if value is None:
            hero = evaluate(load())
            leaving = [(f"{path}.active", False)] if hero.stats.form and path == f"forms.{hero.stats.form.id}" else []
            return [*leaving, *((f"powers.{each.id}", None) for each in _powers_going_with(hero, path)), *edit]
        case ["conditions", _] if value and "effects" not in value:
            return [(path, as_document(read_condition(evaluate(load()).build, value)) | {"id": value["id"]})]
        case ["skills", key, "die"] if _is_core_without_row(load, key):
            return [(f"skills.{key}", {"id": key, "key": key, "die": value})]
        case ["xp" | "awarded_advances"] if value and path != load().house_rules.edition.progress.awarded:
            raise BadValue(ineffective.OTHER_EDITION)
        case ["wounds"] if str(value).strip() == "0":
            healed = [each for each in load().sheet.conditions if each.ends in ("day", "healed")]
            return [*((f"conditions.{each.id}", None) for each in healed), *edit]
        case ["wounds"] if value is not None and str(value) not in _USUAL_WOUNDS:
            hero = evaluate(load())
            whole_number(value, 0, max(hero.most_wounds, hero.sheet.wounds))
        case ["conviction"] if value and not purchases.has_conviction(evaluate(load())):
            raise BadValue(Message("this sheet has no Conviction"))
        case ["bought", key] if value and whole_number(value) > load().sheet.bought.get(key, 0):
            return [*_changes_for_purchase(evaluate(load()), key), *edit]
        case ["powers", _] if value and "source" not in value:
            powers = evaluate(load()).powers
            granting = [each.path for each in powers.sources if each.spare and not each.is_struck]
            if granting and powers.is_counted and powers.spare <= 0:
                return [(path, value | {"source": granting[0]})]
        case ["forms", form_id, "active"] if flag(value):
            file = load()
            if (form := _form(file, form_id)) and all(each.id != form_id for each in file.usable_forms):
                raise BadValue(
                    Message("%(name)s cannot be used now: a form has to be switched on and approved", name=form.name)
                )
        case ["forms", form_id, "status"] if form := _form(file := load(), form_id):
            return _changes_for_status(file, form, str(value).strip().lower())
    return edit


def _is_core_without_row(load: Callable[[], File], key: str) -> bool:
    """A core skill gets its row, with its key for an id, when its die first changes."""
    if not catalogue_of_all().get("skill", key):
        return False
    file = load()
    return all(key not in (row.id, row.key) for row in file.sheet.skills) and key in read_choices(file).traits


def _changes_for_purchase(hero: Hero, key: str) -> Changes:
    if key not in purchases.affordable(hero):
        raise BadValue(Message("that cannot be bought now"))
    if key != purchases.CONVICTION:
        return [("bennies", hero.stats.bennies_left - 1), *purchases.for_a_benny(hero)[key].items()]
    row = as_document(new_condition(hero.build.catalogue, key)) | {"id": new_id()}
    return [(key, hero.sheet.conviction - 1), (f"conditions.{row['id']}", row)]


def expiring(sheet: Document, span: Span) -> Document:
    rows = (validate(Condition, each) for each in sheet.get("conditions", ()))
    over = ("session", "day") if span == "session" else ()
    ended: Document = {f"conditions.{each.id}": None for each in rows if each.ends in over or not each.outlasts_scene}
    return ended | {"shaken": False} if span == "session" and sheet.get("shaken") else ended


def after_item_renamed(sheet: Document, old: str, new: str) -> Document:
    """A copy of the sheet gives its items new ids, and then a condition finds its weapon by the name alone."""
    rows = [row | {"weapon": new} if row.get("weapon") == old else row for row in sheet.get("conditions", ())]
    return sheet | {"conditions": rows} if rows else sheet


def _form(file: File, form_id: str) -> Form | None:
    return next((form for form in file.sheet.forms if form.id == form_id), None)


def _changes_for_status(file: File, form: Form, status: str) -> Changes:
    """The changes that approve or strike out a form.

    Striking out a change restores the approved effects. A form that becomes usable or unusable is switched off,
    so that no hero transforms unannounced.
    """
    path, approved = f"forms.{form.id}", form.approved.effects if form.approved else []
    if (form.status, status) == ("proposed", "struck") and approved:
        return [
            *((f"{path}.effects.{each.id}", None) for each in form.effects if each not in approved),
            *((f"{path}.effects.{each.id}", as_document(each)) for each in approved if each not in form.effects),
            (f"{path}.status", "approved"),
        ]
    ruled = form.model_copy(update={"status": status})
    is_switched = (file.approved_form(form) is None) != (file.approved_form(ruled) is None)
    switching_off: Changes = [(f"{path}.active", False)] if form.active and is_switched else []
    return [*switching_off, (f"{path}.status", status)]


def _powers_going_with(hero: Hero, path: str) -> list[Power]:
    powers = hero.powers
    if not path.startswith("advances."):
        return [power for source in powers.sources if source.path == path for power in source.powers]
    if not (powers.own and powers.is_counted):
        return []
    others = [each for each in hero.file.sheet.advances if f"advances.{each.id}" != path]
    without = Career(read_choices(hero.file.with_sheet(advances=others))).build
    return powers.own[own_power_limit(without) : powers.allowed]


def question_before_removing(hero: Hero, path: str) -> Sayable:
    """The question to confirm before a row is removed. Empty if nothing else depends on the row."""
    if going := [hero.powers.name(each) for each in _powers_going_with(hero, path)]:
        return Message("These powers go with it: %(names)s. Go on?", names=going)
    if relying := _relying_on(hero.build, path):
        return Message("These rely on it: %(names)s. Go on?", names=relying)
    return ""


def _relying_on(build: Build, path: str) -> list[Sayable]:
    """The names of the gear of the form at this path, or of whatever uses the custom skill at this path."""
    file = build.file
    learned = {skill.ref for skill in build.skills() if skill.path == path and is_own_skill(skill.ref)}
    rows: list[Adjustment | Item] = [*file.sheet.forms, *file.sheet.adjustments, *file.equipment]
    return [
        row.name
        for row in rows
        if any(build.resolve(effect.target) in learned for effect in row.effects)
        or (isinstance(row, Item) and (build.resolve(row.skill) in learned or f"forms.{row.form}" == path))
    ]


def row_title(file_with: Callable[[Document], File], sheet: Document, path: str) -> str:
    """The row's title for the history. Published keys are kept, to be translated later, and others become names."""
    head = path.partition(".")[0]
    row = paths.read(sheet, ".".join(path.split(".")[:2]))
    if head not in (*ROW_KINDS, "advances") or not isinstance(row, dict) or (row["name"] and not row.get("targets")):
        return paths.row_title(sheet, path)
    kind = ROW_KINDS.get(head) or (row["kind"] if row["kind"] in ("edge", "hindrance") else "skill")
    keys: list[str] = [row["key"]] if row["key"] else row.get("targets", [])
    if not all(catalogue_of_all().get(kind, key) for key in keys):
        build = evaluate(file_with(sheet)).build
        named = {entry.key: entry.name for entry in build.file.house_rules.homebrew if entry.kind == kind}
        named |= {skill.ref: skill.typed for skill in build.skills()}
        keys = [named.get(key) or key for key in keys]
    subject = row["subject"] if head == "advances" and not row["key"] else ""
    return excerpt(", ".join(filter(None, (*keys, row["name"], subject))), 190) or "…"


def healing_step(load: Callable[[], File], path: str, count: int) -> int:
    stats = evaluate(load()).stats
    return stats.wounds_after_healing(count) - stats.sheet.wounds if path == "wounds" else -count


def stepped(load: Callable[[], File], path: str, value: Any, difference: int) -> Any:
    head, *rest = path.split(".")
    if head == "attributes" or rest[-1:] == ["die"]:
        if not value and head == "skills" and _is_core_without_row(load, rest[0]):
            value = str(D4)
        return str(read_die(value).moved(difference)) if value else None
    if head in ("bought", "conviction"):
        return _within((value or 0) + difference, limits.TRAIT)
    if head == "bennies":
        return _within(evaluate(load()).stats.bennies_left + difference, None)
    if head == "power_points":
        stats = evaluate(load()).stats
        return _within(stats.power_points_left + difference, stats.values["power-points"].total)
    if rest[-1:] == ["ammo"] and (item := next((each for each in load().equipment if each.id == rest[0]), None)):
        return _within(item.shots_left + difference, item.shots)
    return paths.stepped_number(value, difference)


def _within(count: int, most: int | None) -> int:
    if count < 0:
        raise BadValue(Message("there are none left"))
    return count if most is None else min(count, max(most, 0))


def sheet_after_edit(file_with: Callable[[Document], File], before: Document, after: Document) -> Document:
    return _with_counters_moved(file_with, before, _with_printed_moved(file_with, before, after))


def _with_counters_moved(file_with: Callable[[Document], File], before: Document, after: Document) -> Document:
    """Moves what is left of each counter as far as the edit moved its full number, so what was spent stays spent."""
    counted = [key for key in _COUNTERS if key in after and after[key] == before.get(key)]
    overdrawn = {key: count for key, count in after["overdrawn"].items() if key in counted}
    moved = {}
    if counted and any(before.get(key) != after.get(key) for key in _SOURCES_OF_EFFECTS):
        then, now = (evaluate(file_with(sheet)).values for sheet in (before, after))
        for key in counted:
            left = after[key] - overdrawn.pop(key, 0) + now[as_key(key)].total - then[as_key(key)].total
            moved[key] = min(max(left, 0), limits.TRAIT)
            overdrawn |= {key: min(-left, limits.TRAIT)} if left < 0 else {}
    return after | moved | {"overdrawn": overdrawn}


def _with_printed_moved(file_with: Callable[[Document], File], before: Document, after: Document) -> Document:
    """Moves each printed value as far as the edit moved the rules' own, unless the edit typed that value."""
    if not (printed := dict(after.get("printed", {}))):
        return after
    old = before.get("printed", {})
    now = values_by_rules(read_choices(file_with(after)))
    then = old.get("by_rules") or values_by_rules(read_choices(file_with(before)))
    for key in PRINTED_VALUES:
        if key in printed and printed[key] == old.get(key):
            moved = printed[key] + now[key] - then.get(key, now[key])
            printed[key] = max(-limits.TRAIT, min(moved, limits.TRAIT))
    return after | {"printed": printed | {"by_rules": now}}
