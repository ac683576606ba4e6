"""What the Savage Worlds templates show on a sheet."""

from rules.evaluation import Line, Value
from rules.messages import Amount, Counted, Message, Sayable, Signed
from rules.numbers import to_minor
from rules.paths import Verb, fingerprint
from rules.presenter import Context, Presenter
from rules.savage import advances, display, names
from rules.savage.counters import remaining
from rules.savage.dice import at_step
from rules.savage.entries import NUMBER_TARGETS, RANKS, as_key
from rules.savage.evaluate import Hero, toughness_text
from rules.savage.schema import MOST_FATIGUE, MOST_WOUNDS, File
from rules.savage.stats import Applied, Stats, TraitStat, roll_targets, usable_forms, working_features
from rules.savage.weapons import weapons_of

_LADDER = names.dice_text(" ".join(str(at_step(step)) for step in range(1, 18)))


def sheet_sections(file: File, hero: Hero, page: Presenter) -> dict[str, Context]:
    shown = _HeroSections(file, hero, page)
    return {
        "henshin": shown.henshin(),
        "derived": shown.derived(),
        "state": shown.state(),
        # The description leads a sheet that is being built, and steps aside in play.
        "hero": shown.description() if page.is_building else {},
        "about": {} if page.is_building else shown.description(),
        "attributes": shown.attributes(),
        "skills": shown.skills(),
        "hindrances": shown.hindrances(),
        "edges": shown.edges(),
        "powers": shown.powers(),
        "weapons": shown.weapons(),
        "forms": shown.forms(),
        "advances": shown.advances(),
        "adjustments": shown.adjustments(),
        "history": {"history": page.field("history")},
    }


class _HeroSections:
    def __init__(self, file: File, hero: Hero, page: Presenter) -> None:
        self.file, self.sheet, self.hero, self.page, self.say = file, file.sheet, hero, page, page.say
        self.build, self.stats = hero.build, hero.stats
        # What a form changed is whatever differs from this.
        self.civilian = Stats(hero.build, None) if hero.stats.form else hero.stats
        self.is_player = file.kind == "player"

    def _part(self, head: str) -> Context:
        """What the sections with a list and a budget have in common."""
        return {
            "points": self.page.points_left(self.hero.budgets.get(head)),
            "errors": self.page.errors_under(self.hero, head),
            "may_add": self.page.may(f"{head}.new", Verb.ADD),
        }

    def _situations(self, applied: list[Applied]) -> list[str]:
        return [self.say(names.effect_text(each.effect, each.source)) for each in applied]

    def henshin(self) -> Context:
        if not (forms := usable_forms(self.build)):
            return {}
        active = self.stats.form
        rows = [
            self.page.field(f"forms.{each.id}.active") | {"name": each.name, "is_active": each is active}
            for each in forms
        ]
        return {
            "forms": rows,
            "active": next((row for row in rows if row["is_active"]), None),
            "colour": self.hero.colour if active else "",
            "call": active.call if active else "",
            "changes": self.say(display.effects_text(self.build, active.effects)) if active else "",
        }

    def derived(self) -> Context:
        stats, say = self.stats, self.say

        def tile(key: str, total: Sayable | None = None, aside: Sayable = "") -> Context:
            value = stats.values[key]
            also = ["armor"] * (key == "toughness")
            situations = [each for each in stats.situational(key, *also) if each.effect.when != "unencumbered"]
            explained = self.page.explained(value) | {"notes": self._situations(situations)}
            return {
                "key": key,
                "name": say(NUMBER_TARGETS[key]),
                "value": explained if total is None else explained | {"total": say(total)},
                "aside": say(aside),
                "is_changed": value.total != self.civilian.values[key].total,
            }

        pace = Message(
            "%(metres)s m, running +%(die)s",
            metres=stats.values["pace"].total * 2,
            die=names.die_name(stats.running_die),
        )
        size = stats.values["size"].total
        heavy = Message("Heavy Armour") if self.sheet.heavy_armor and not self.is_player else ""
        load = Message("Load: %(load)s of %(limit)s lb", load=Amount(to_minor(stats.load), ""), limit=stats.load_limit)
        return {
            "tiles": [
                tile("parry"),
                tile("toughness", toughness_text(stats), heavy),
                tile("pace", aside=pace),
                tile("size") if size and not self.is_player else tile("charisma"),
            ],
            "load": say(load) if stats.load and self.file.house_rules.switch("encumbrance") else "",
            "is_overloaded": bool(stats.overload),
        }

    def state(self) -> Context:
        page, stats, sheet = self.page, self.stats, self.sheet
        if page.is_building and not sheet.established and not (sheet.wounds or sheet.fatigue or sheet.shaken):
            return {}

        def counter(path: str, label: Message, value: int, most: int, note: Sayable = "") -> Context:
            scale = " ".join(map(str, range(most + 1))) if most <= 100 else ""
            return page.field(path, value) | {"label": self.say(label), "scale": scale, "note": self.say(note)}

        def penalty(amount: int, is_out: bool) -> Sayable:
            return (
                Message("Incapacitated")
                if is_out
                else Message("%(penalty)s to rolls", penalty=-amount)
                if amount
                else ""
            )

        is_down = sheet.wounds >= (MOST_WOUNDS if self.file.is_wild_card else 1)
        counters = [
            counter("wounds", Message("Wounds"), sheet.wounds, MOST_WOUNDS, penalty(stats.wound_penalty, is_down))
        ]
        if self.file.kind != "shared":
            tired = penalty(sheet.fatigue, sheet.fatigue == MOST_FATIGUE)
            counters.append(counter("fatigue", Message("Fatigue"), sheet.fatigue, MOST_FATIGUE, tired))
        if full := stats.values["power-points"].total:
            left = remaining(stats, "power-points")
            counters.append(
                counter("power_points", Message("Power Points"), left, full, Message("of %(all)s", all=full))
            )
        bennies = None
        if self.file.is_wild_card and self.file.kind != "shared":
            count = remaining(stats, "bennies")
            full_count = stats.values["bennies"]
            in_play = (Line(Message("Spent or gained"), count - full_count.total),) * (count != full_count.total)
            explained = page.explained(Value(full_count.lines + in_play))
            bennies = page.field("bennies") | {"has_any": count > 0, "explained": explained}
        return {"counters": counters, "shaken": page.field("shaken"), "bennies": bennies}

    def description(self) -> Context:
        page, build = self.page, self.build
        shown: Context = {
            "concept": page.field("concept"),
            "errors": page.errors_under(self.hero, "race", "race_choice"),
        }
        colour = display.select("colour", Message("Colour"), names.COLOURS, page)
        if not self.is_player:
            return shown | {
                "selects": [colour],
                "frame": {key: page.field(key) for key in ("size", "armor", "heavy_armor")},
            }
        race = build.having("race")[0]
        races: dict[str, Sayable] = {entry.key: names.name_of(entry) for entry in build.catalogue.offered("race")}
        races.setdefault(self.sheet.race, race.name)
        selects = [
            display.select("chosen_by", Message("Who chose them"), names.CHOSEN_BY, page),
            display.select("side", Message("Side"), names.SIDES, page),
            colour,
            display.select("race", Message("Race"), races, page, blank=None),
        ]
        if race.entry and race.entry.options:
            gifts: dict[str, Sayable] = {}
            for option in race.entry.options:
                named = Message("A free Edge") if option == "edge" else build.target_name(option)
                gifts |= display.skill_names(build) if option == "skill" else {option: named}
            selects.append(display.select("race_choice", Message("The race's gift"), gifts, page))
        secret_side = display.select("secret_side", Message("Secret side"), names.SIDES, page)
        return shown | {
            "hero_type": page.field("hero_type"),
            "hero_types": [self.say(name) for name in names.HERO_TYPES],
            "selects": selects,
            "secret_side": secret_side if page.knows_secrets else None,
            "race": display.feature_text(build, race, page)
            if race.entry and as_key(self.sheet.race) != "human"
            else None,
            "veteran": {key: page.field(key) for key in ("established", "paper_xp", "cash")}
            if page.is_building
            else None,
        }

    def _trait(self, stat: TraitStat, die_path: str) -> Context:
        trait, say = stat.trait, self.say
        lines = [{"label": say(Message("As bought")), "amount": say(names.die_name(trait.bought))}]
        lines += [
            {"label": say(each.label), "amount": say(Message("die %(steps)s", steps=Signed(each.amount)))}
            for each in stat.steps
        ]
        lines += [{"label": say(each.label), "amount": say(Signed(each.amount))} for each in stat.modifier.lines]
        before = self.civilian.traits.get(trait.ref)
        field = None
        if trait.bought and self.page.may(die_path, Verb.SET):
            field = self.page.field(die_path, names.die_name(trait.bought)) | {"scale": say(_LADDER)}
        notes = self._situations(self.stats.situational(*roll_targets(trait)))
        return {
            "path": trait.path,
            "name": say(trait.name),
            "field": field,
            "value": {"total": say(display.roll_text(stat)), "lines": lines, "notes": notes},
            "differs": len(lines) > 1 or bool(notes),
            "is_changed": before is None or (before.die, before.modifier.total) != (stat.die, stat.modifier.total),
        }

    def attributes(self) -> Context:
        tiles = [self._trait(stat, stat.trait.path) for stat in self.stats.traits.values() if stat.trait.is_attribute]
        return self._part("attributes") | {"tiles": tiles}

    def skills(self) -> Context:
        shown = self._part("skills")
        if self.file.kind == "shared" and not self.sheet.skills:
            return {}
        rows = [
            self._trait(stat, f"{stat.trait.path}.die")
            | {"attribute": self.say(names.ATTRIBUTE_NAMES.get(stat.trait.attribute, ""))}
            for stat in self.stats.traits.values()
            if not stat.trait.is_attribute
        ]
        rows.sort(key=lambda row: names.folded(row["name"]))
        return shown | {"rows": rows, "strays": self._strays("skills", {row["path"] for row in rows})}

    def _strays(self, head: str, listed: set[str]) -> list[Context]:
        """Repeated and unknown rows count for nothing, but must be seen to be removed."""
        return [
            {"path": path, "name": row.name or row.key, "may_remove": self.page.may(path, Verb.REMOVE)}
            for row in getattr(self.sheet, head)
            if (path := f"{head}.{row.id}") not in listed
        ]

    def _features(self, kind: str, head: str) -> Context:
        working = working_features(self.build)
        details = {f"hindrances.{row.id}": row.detail for row in self.sheet.hindrances}
        rows = [
            display.feature_text(self.build, feature, self.page)
            | {
                "path": feature.path,
                "tag": self.say(names.SEVERITIES[feature.option]) if kind == "hindrance" else "",
                "detail": details.get(feature.path, ""),
                "is_replaced": feature not in working,
                "may_edit": feature.path.startswith(head)
                and self.page.may(f"{feature.path}.{'detail' if kind == 'hindrance' else 'name'}", Verb.SET),
            }
            for feature in self.build.having(kind)
        ]
        shown = self._part(head) | {"rows": rows, "strays": self._strays(head, {row["path"] for row in rows})}
        return shown if rows or shown["strays"] or (shown["may_add"] and self.is_player) else {}

    def hindrances(self) -> Context:
        shown, budget = self._features("hindrance", "hindrances"), self.hero.budgets.get("hindrances")
        if shown and budget and self.page.is_building:
            each = self.say(Amount(to_minor(self.file.house_rules.starting_funds), self.file.house_rules.currency))
            shown |= {
                "paid_for": self.page.explained(budget.spent)["lines"],
                "extra_funds": self.page.field("extra_funds") | {"each": each},
                "funds": self.page.explained(self.hero.funds, self.file.house_rules.currency),
            }
        return shown

    def edges(self) -> Context:
        shown = self._features("edge", "edges")
        return shown and shown | {"has_budget": self.file.has_budgets}

    def powers(self) -> Context:
        spare = self.stats.values["powers"].total - len(self.sheet.powers)
        if not spare and not self.sheet.powers:
            return {}
        rows = [
            {
                "path": f"powers.{power.id}",
                "name": self.say(power.name or (names.name_of(entry) if entry else power.key)),
                "effects": self.say(Message("%(points)s PP", points=entry.points)) if entry and entry.points else "",
                "note": self.say(names.note_of(entry)) if entry else "",
                "detail": power.detail,
                "may_edit": self.page.may(f"powers.{power.id}.detail", Verb.SET),
            }
            for power in self.sheet.powers
            for entry in [self.build.catalogue.get("power", power.key)]
        ]
        shown = self._part("powers")
        return shown | {"rows": rows, "may_add": shown["may_add"] and (spare > 0 or not self.file.has_budgets)}

    def weapons(self) -> Context:
        may_count = self.page.may("wounds", Verb.SET)
        rows = []
        for item, name, skill, damage in weapons_of(self.stats):
            stat = self.stats.traits.get(self.build.resolve(skill) or "")
            roll = (
                display.roll_text(stat)
                if stat
                else Message("unskilled")
                if self.is_player
                else Message("the crew's own")
            )
            facts: list[Sayable] = [names.with_detail(self.build.target_name(skill), roll)]
            facts += display.gear_text(self.build, item.model_copy(update={"damage": "", "effects": []}))
            left = str(item.shots if item.ammo is None else item.ammo)
            ammo = {
                "path": f"equipment.{item.id}.ammo",
                "value": left,
                "shots": str(item.shots),
                "editable": may_count,
                "seen": fingerprint(item.ammo),
                "scale": "",
            }
            rows.append(
                {
                    "id": item.id,
                    "name": self.say(name),
                    "damage": self.say(names.dice_text(damage)),
                    "facts": self.say(facts),
                    "ammo": ammo if item.shots > 0 else None,
                    "is_changed": bool(item.form),
                }
            )
        return {"rows": rows} if rows else {}

    def forms(self) -> Context:
        shown = self._part("forms")
        if not self.file.house_rules.switch("forms") or not (self.sheet.forms or shown["may_add"]):
            return {}
        rows = [
            {
                "path": f"forms.{form.id}",
                "name": form.name,
                "colour": form.colour or self.sheet.colour,
                "effects": self.say(
                    display.effects_text(self.build, form.effects)
                    + [item.name for item in self.file.equipment if item.form == form.id]
                ),
                "status": self.page.field(f"forms.{form.id}.status"),
            }
            for form in self.sheet.forms
        ]
        return shown | {"rows": rows}

    def advances(self) -> Context:
        career, xp = self.hero.career, self.hero.values["xp"]
        if not self.is_player or (self.page.is_building and not xp.total and not career.summaries):
            return {}
        shown = self._part("advances")
        rows = [
            {
                "path": f"advances.{advance.id}",
                "number": self.say(number),
                "text": self.say(gained),
                "rank": self.say(names.RANK_NAMES[RANKS[advances.rank_at(advances.xp_for(number))]]),
            }
            for advance, number, gained in career.summaries
        ]
        waiting = Counted(
            "%(count)s Advance is waiting to be picked.", "%(count)s Advances are waiting to be picked.", career.unspent
        )
        coming = Message("The next Advance comes at %(xp)s XP.", xp=advances.xp_for(career.number))
        return shown | {
            "rows": rows,
            "rank": self.say(names.RANK_NAMES[RANKS[advances.rank_at(xp.total)]]),
            "xp": self.page.explained(xp),
            "awarded": self.page.field("xp"),
            "has_unspent": career.unspent > 0,
            "next": self.say(waiting if career.unspent > 0 else coming),
        }

    def adjustments(self) -> Context:
        shown = self._part("adjustments")
        rows = [
            {
                "path": f"adjustments.{each.id}",
                "name": each.name,
                "effects": self.say(display.effects_text(self.build, each.effects)),
                "may_edit": shown["may_add"],
            }
            for each in self.sheet.adjustments
        ]
        return shown | {"rows": rows} if rows or shown["may_add"] else {}
