"""What the printed hero shows: all that the screen does, with civilian and transformed values side by side."""

from collections.abc import Callable

from rules.core.messages import Amount, Message, Sayable, Signed, with_detail, with_value
from rules.core.numbers import to_minor
from rules.core.presenter import Context, Presenter
from rules.savage.catalogue import names
from rules.savage.catalogue.entries import ATTRIBUTES
from rules.savage.crews import OWN_PARRY
from rules.savage.pages import conditions, descriptions
from rules.savage.presets import ALL_CHOSEN_BY, ALL_COLOURS, ALL_SIDES
from rules.savage.sheet.evaluate import Hero, evaluate
from rules.savage.sheet.schema import File
from rules.savage.sheet.stats import MOST_PENALTY, Stats
from rules.savage.sheet.weapons import weapons_of

_LEAST_ROWS = {"skills": 10, "weapons": 3, "hindrances": 3, "edges": 4, "gear": 4}
_MOST_BOXES, _MOST_BENNIES = 40, 8
# A column widens, in millimetres, for the longest word of its form's name.
_NARROWEST, _WIDEST, _LETTER = 17, 30, 1.65
# Two forms share a table if that leaves room for the names of its rows.
_ROOM_FOR_FORMS = 42


def printout(file: File, evaluation: Hero, page: Presenter) -> Context:
    """The printed sheet, with values as before any wound. A form that waits for the GM is printed with a mark."""
    sheet, say, edition = file.sheet, page.say, file.house_rules.edition
    hero = evaluate(file.with_sheet(wounds=0, fatigue=0)) if sheet.wounds or sheet.fatigue else evaluation
    build, civilian, has_forms = hero.build, hero.civilian, file.house_rules.switch("forms")
    listed = [form for form in sheet.forms if form.status != "struck"]
    forms = [Stats(build, file.approved_form(form) or form) for form in listed if has_forms]
    # A sheet with no form yet keeps a column for one to be pencilled in.
    groups = _in_tables(forms) if forms or not has_forms or file.kind == "shared" else [[None]]
    lists = {
        "weapons": _weapons(civilian, forms, page),
        "edges": descriptions.feature_rows(build, "edge", page),
        "hindrances": [
            row | {"detail": ", ".join(filter(None, (row["tag"], row["detail"])))}
            for row in descriptions.feature_rows(build, "hindrance", page)
        ],
    }
    counts = {key: len(rows) for key, rows in lists.items()} | {"gear": len(file.equipment)}
    return {
        **lists,
        **_tracks(evaluation.stats, page),
        "is_hero": file.kind != "shared",
        "about": " · ".join(say(part) for part in _about(file) if part),
        "concept": sheet.concept,
        "race": descriptions.feature_text(build, build.having("race")[0], page),
        # A creature from a stat block is human only because nobody said otherwise.
        "has_race": file.kind == "player" or (file.kind == "npc" and not (sheet.printed and sheet.race == "human")),
        "attributes_name": say(edition.terms.attributes),
        "race_name": say(edition.terms.race),
        "has_hero_types": bool(file.house_rules.setting.hero_types),
        "has_forms": has_forms,
        "progress_name": say(edition.progress.name),
        "rank": say(names.rank_name(hero.rank)),
        "xp": say(hero.values["xp"].total),
        "tables": [_table(civilian, group, page) for group in groups],
        "forms": [
            descriptions.form_text(build, form, page)
            | {
                "call": form.call,
                "colour": say(ALL_COLOURS.get(form.colour, "")),
                "waits": form.status == "proposed",
                "is_active": hero.stats.form is not None and hero.stats.form.id == form.id,
            }
            for form in listed
        ],
        "adjustments": descriptions.adjustment_rows(build, page),
        "conditions": conditions.printed_rows(build, page.words),
        "abilities": descriptions.ability_rows(build),
        "powers": [descriptions.power_text(hero.powers, each, page) for each in sheet.powers],
        "modifiers": say(descriptions.common_modifiers(hero)),
        "advances": [{"number": say(number), "text": say(gained)} for _, number, gained in hero.career.summaries],
        "history": [paragraph for paragraph in sheet.history.split("\n") if paragraph.strip()],
        "empty": {key: range(_LEAST_ROWS[key] - count) for key, count in counts.items()},
    }


def _about(file: File) -> list[Sayable]:
    sheet, setting, is_npc = file.sheet, file.house_rules.setting, file.kind == "npc"
    chosen_by = ALL_CHOSEN_BY.get(sheet.chosen_by, "")
    return [
        (Message("Wild Card") if file.is_wild_card else Message("Extra")) if is_npc else "",
        sheet.hero_type,
        ALL_SIDES.get(sheet.side, ""),
        chosen_by and Message("Chosen %(by_whom)s", by_whom=chosen_by),
        (ALL_COLOURS if sheet.hero_type else setting.colours).get(sheet.colour, ""),
        Message("Its Smarts is an animal's.") if is_npc and sheet.printed and sheet.printed.animal else "",
    ]


def _tracks(stats: Stats, page: Presenter) -> Context:
    """Wounds, fatigue, Bennies and Power Points, in the active form."""
    sheet, say = stats.sheet, page.say
    fate = names.FATES[stats.fate] if stats.fate else ""
    bennies, points = stats.bennies_left, stats.power_points_left
    all_bennies, all_points = (stats.values[key].total for key in ("bennies", "power-points"))
    return {
        "wounds": [(place < sheet.wounds, min(place + 1, MOST_PENALTY)) for place in range(stats.wounds_held or 3)],
        "conviction": say(sheet.conviction) if sheet.conviction else "",
        "fate": say(fate or (Message("Incapacitated") if stats.is_incapacitated else "")),
        "fatigue": [place < sheet.fatigue for place in range(2)],
        "is_shaken": sheet.shaken,
        "bennies": say(_out_of(bennies, all_bennies)) if stats.build.file.has_bennies else "",
        "benny_boxes": _boxes(bennies, max(bennies, all_bennies), _MOST_BENNIES),
        "power_points": say(_out_of(points, all_points)) if all_points else "",
        "power_boxes": _boxes(points, all_points, _MOST_BOXES),
    }


def _out_of(left: int, full: int) -> Sayable:
    return left if left == full else with_value(left, Message("of %(all)s", all=full))


def _boxes(left: int, full: int, most: int) -> list[bool]:
    """A box for each point, ticked if it is spent. There are none if they would be more than `most`."""
    return [place < full - left for place in range(full)] if full <= most else []


def _table(civilian: Stats, forms: list[Stats | None], page: Presenter) -> Context:
    say, columns, file = page.say, [civilian, *forms], civilian.build.file
    filled = [each for each in columns if each]

    def row(name: Sayable, value_in: Callable[[Stats], Sayable]) -> Context:
        texts = [say(value_in(each)) if each else "" for each in columns]
        cells = [{"text": text, "is_changed": text not in ("", texts[0])} for text in texts]
        return {"name": say(name), "cells": cells}

    def trait_row(ref: str, name: Sayable) -> Context:
        return row(name, lambda stats: descriptions.roll_text(stats.traits[ref]) if ref in stats.traits else "—")

    def value_row(key: str, name: Sayable = "") -> Context:
        return row(name or civilian.build.target_name(key), lambda stats: stats.values[key].total)

    def totals(key: str) -> set[int]:
        return {each.values[key].total for each in filled}

    def load(stats: Stats) -> Sayable:
        return f"{say(Amount(to_minor(stats.load), ''))}/{say(stats.load_limit)}"

    derived = [value_row("parry", OWN_PARRY if file.kind == "shared" else "")]
    derived.append(row(Message("Toughness (armour)"), lambda stats: stats.toughness_text))
    if any(each.has_heavy_armor for each in filled):
        derived.append(row(Message("Heavy Armour"), lambda stats: Message("yes") if stats.has_heavy_armor else "—"))
    derived += [value_row("pace"), row(Message("Running die"), lambda stats: names.die_name(stats.running_die))]
    if file.house_rules.uses("charisma"):
        derived.append(value_row("charisma"))
    if any(totals("size")) or civilian.scale:
        derived.append(value_row("size"))
    if any(each.scale and each.scale.modifier for each in filled):
        derived.append(row(Message("Scale"), lambda stats: Signed(stats.scale.modifier if stats.scale else 0)))
    derived += [value_row(key) for key in ("bennies", "power-points") if len(totals(key)) > 1]
    if file.house_rules.switch("encumbrance") and any(each.load for each in filled):
        derived.append(row(Message("Load and limit (lb)"), load))
    named = {ref: stat.trait.name for each in filled for ref, stat in each.traits.items()}
    skills = [trait_row(ref, name) for ref, name in named.items() if ref not in ATTRIBUTES]
    skills.sort(key=lambda each: names.folded(each["name"]))
    core = sum(each.core for each in civilian.build.catalogue.offered("skill"))
    usual = Message("Civilian") if file.kind == "player" else Message("Usual form")
    heads = [
        say(usual if forms else ""),
        *(each.form.name if each and each.form else say(Message("Form")) for each in forms),
    ]
    return {
        "heads": [{"name": head, "width": f"{_width_for(head)}mm"} for head in heads],
        "attributes": [trait_row(ref, named[ref]) for ref in ATTRIBUTES],
        "derived": derived,
        "skills": skills + [row("", lambda stats: "")] * (_LEAST_ROWS["skills"] + core - len(skills)),
    }


def _width_for(head: str) -> int:
    longest = max(map(len, head.split()), default=0)
    return min(max(_NARROWEST, round(longest * _LETTER)), _WIDEST)


def _in_tables(forms: list[Stats]) -> list[list[Stats | None]]:
    tables: list[list[Stats | None]] = [[]]
    for stats in forms:
        if sum(_width_for(each.form.name) for each in (*tables[-1], stats) if each and each.form) > _ROOM_FOR_FORMS:
            tables.append([])
        tables[-1].append(stats)
    return tables


def _weapons(civilian: Stats, forms: list[Stats], page: Presenter) -> list[Context]:
    """A weapon has a row for each form in which its roll or its damage is new."""
    rows: dict[tuple[str, str, str], Context] = {}
    for stats in (civilian, *forms):
        for item, name, skill, damage, _ in weapons_of(stats):
            roll, hurt = page.say(descriptions.attack_text(stats, skill, item)), page.say(names.dice_text(damage))
            shots = with_value(Message("Shots"), _out_of(item.shots_left, item.shots))
            heavy = Message("Heavy Weapon") if item.heavy else ""
            notes = (heavy, *descriptions.too_heavy(stats, item), item.note, shots if item.shots > 0 else "")
            rows.setdefault(
                (item.id, roll, hurt),
                {
                    "name": page.say(with_detail(name, stats.form.name if stats.form else "")),
                    "skill": roll,
                    "damage": hurt,
                    "range": item.range,
                    "ap": page.say(item.ap or ""),
                    "note": page.say([note for note in notes if note]),
                    "shots": _boxes(item.shots_left, item.shots, _MOST_BOXES),
                },
            )
    return list(rows.values())
