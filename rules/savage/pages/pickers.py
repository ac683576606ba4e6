"""Lists to pick from. They are fetched when opened, so no page carries the catalogue."""

from collections.abc import Iterable

from rules.core.messages import Amount, Message, Sayable
from rules.core.numbers import to_minor
from rules.core.presenter import Context, Presenter
from rules.folding import fold_for_search
from rules.savage.building import budgets, buying_off, choices, requirements
from rules.savage.building.character_build import Build, Feature
from rules.savage.catalogue import names
from rules.savage.catalogue.entries import Entry
from rules.savage.pages import descriptions
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.powers import facts_of
from rules.savage.sheet.schema import Edge


def option(entry: Entry, page: Presenter, *, key: str = "", name: Sayable = "", **texts: Sayable) -> Context:
    shown = page.say(name or entry.label)
    return {
        "key": key or entry.key,
        "name": shown,
        "search": fold_for_search(" ".join((shown, entry.name, entry.pl, entry.pt, *entry.aliases))),
        "note": page.say(descriptions.note_of(entry)),
        "effects": "",
        "missing": "",
        "tag": "",
    } | {part: page.say(text) for part, text in texts.items()}


def in_order(listed: Iterable[Context]) -> list[Context]:
    """Sorts options by name, with those that the hero qualifies for first."""
    return sorted(listed, key=lambda each: (bool(each["missing"]), names.folded(each["name"])))


def _choices_for(build: Build, entry: Entry) -> list[str]:
    if entry.choice == "arcana":
        return [arcana.key for arcana in build.catalogue.offered("arcana")]
    if entry.choice == "trait":
        return entry.options or [ref for ref in build.traits if build.own_step(ref) >= build.limit_of(ref).step] or [""]
    # An Edge that improves one taken with a typed choice is offered for each of those.
    bases = [each for key in entry.replaces for each in build.having("edge", key) if entry.choice == "text"]
    return [each.option.replace("-", " ") for each in bases] or [""]


def edge_options(build: Build, rank: int, page: Presenter, *, is_advance: bool = False) -> list[Context]:
    listed = []
    for entry in build.catalogue.offered("edge"):
        for choice in _choices_for(build, entry):
            edge = choices.edge_feature(build, entry, Edge(key=entry.key, choice=choice), "new", rank)
            if choices.may_take(build, edge):
                missing = requirements.missing_for(build, edge, rank) if build.file.kind == "player" else []
                arcana = build.catalogue.get("arcana", choice) if entry.choice == "arcana" else None
                effects = descriptions.entry_text(build, entry, [*edge.effects, *(arcana.effects if arcana else ())])
                key = f"{entry.key}:{choice}" if choice else entry.key
                made = option(entry, page, key=key, name=edge.name, effects=effects, missing=missing)
                question = Message("Which one?") if entry.choice == "text" and not choice else ""
                if entry.free_languages and is_advance:
                    question = Message("Languages, with commas between")
                listed.append(made | {"asks_for_text": "" if missing else page.say(question)})
    return in_order(listed)


def hindrance_options(build: Build, page: Presenter) -> list[Context]:
    listed = []
    for entry in build.catalogue.offered("hindrance"):
        if build.having("hindrance", entry.key):
            continue
        for severity in [entry.severity] if entry.severity else names.SEVERITIES:
            missing = requirements.missing_for(build, Feature("hindrance", "new", "", entry, []), 0)
            if build.file.has_budgets and not budgets.has_room_for(build, severity):
                missing.append(Message("a free place for a Hindrance of this size"))
            effects = descriptions.entry_text(build, entry, entry.effects_for(severity))
            key, tag = f"{entry.key}:{severity}", names.SEVERITIES[severity]
            listed.append(option(entry, page, key=key, tag=tag, effects=effects, missing=missing))
    return in_order(listed)


def power_options(hero: Hero, source: str, page: Presenter) -> list[Context]:
    known = {power.key for power in hero.powers.known_with(source)}
    return in_order(
        option(
            entry,
            page,
            effects=facts_of(hero.build, entry),
            missing=[each.text for each in requirements.unmet_rank(entry, hero.rank)],
        )
        for entry in hero.build.catalogue.offered("power")
        if entry.key not in known
    )


def gear_options(build: Build, page: Presenter) -> list[Context]:
    return in_order(
        option(
            entry,
            page,
            effects=descriptions.gear_text(build, entry),
            tag=Amount(to_minor(entry.cost), build.file.house_rules.currency) if entry.cost else "",
            offer=f"{entry.cost:.2f} {entry.key}",
        )
        for entry in build.catalogue.offered("gear")
    )


def skill_options(build: Build, page: Presenter, *, with_taken: bool = False) -> Context:
    """The skills to pick from. `with_taken` keeps those taken, so nothing moves in a panel that stays open."""
    arcane = {each.entry.skill for each in build.having("arcana") if each.entry}
    skills: list[Context] = []
    with_subject: list[Context] = []
    for entry in build.catalogue.offered("skill"):
        is_taken = entry.key in build.traits
        is_usable = entry.group != "arcane" or entry.key in arcane or not build.file.has_budgets
        if is_usable and (with_taken or not is_taken):
            made = option(entry, page, tag=build.terms.attribute_names.get(entry.attribute, ""))
            (with_subject if entry.has_subject else skills).append(made | {"is_taken": is_taken})
    return {
        "skills": in_order(skills),
        "with_subject": in_order(with_subject),
        "added": page.say([trait.name for trait in build.skills()]),
        "attributes": page.options(build.terms.attribute_names),
        "attribute_label": page.say(build.terms.attribute),
        "language": build.file.house_rules.edition.language_skill,
        "awaits_background": build.file.has_budgets and not arcane and bool(build.catalogue.offered("arcana")),
        "may_lack_attribute": bool(build.having("arcana", "super-powers")),
    }


def advance_options(hero: Hero, page: Presenter) -> Context:
    """Only the legal choices can be picked."""
    build, career = hero.build, hero.career

    def steps(kind: str) -> list[Context]:
        return [
            {
                "key": ref,
                "name": page.say(trait.name),
                "now": page.say(names.die_name(die)),
                "die": page.say(names.die_name(die.moved(1))),
            }
            for ref, trait in build.traits.items()
            if (die := build.own_die(ref)) and not career.why_not_raised(trait, kind)
        ]

    pairs = steps("two-skills")
    may_buy_off = "hindrance" not in build.file.house_rules.edition.lacks
    return skill_options(build, page) | {
        "number": page.say(career.number),
        "rank": page.say(names.rank_name(career.rank)),
        "raises": {
            "attribute": steps("attribute"),
            "skill": steps("skill"),
            "pairs": pairs if len(pairs) > 1 or career.pairs_new_skills else [],
        },
        "raise_attribute": page.say(hero.edition.terms.raise_attribute),
        "pairs_new_skills": career.pairs_new_skills,
        "hindrances": [
            {
                "field": "key" if each.key else "name",
                "value": each.key or page.say(each.name),
                "text": page.say(buying_off.outcome(build, each)),
            }
            for each in buying_off.removable(build)
            if may_buy_off
        ],
        "options": edge_options(build, career.rank, page, is_advance=True),
    }
