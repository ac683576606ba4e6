"""Rolls in play: a trait's die, with the Wild Die beside it for a Wild Card, and a weapon's damage."""

import re
from collections.abc import Sequence
from fractions import Fraction

from rules import dice as throwing
from rules.dice import Faces, Roll
from rules.evaluation import Line
from rules.expressions import read_expression
from rules.messages import Counted, Message, Sayable
from rules.paths import Document
from rules.rolls import Chosen, DiceRules, Outcome, Test, Throw, ThrownDie, choose, choose_one
from rules.savage import names, odds
from rules.savage.build import Trait
from rules.savage.dice import D4, D6, Die
from rules.savage.evaluate import Hero
from rules.savage.house_rules import Rules
from rules.savage.schema import File
from rules.savage.stats import Applied, Stats, TraitStat, roll_targets
from rules.savage.weapons import Weapon, weapons_of

USUAL_TARGET = 4
_RAISE, _UNSKILLED = 4, -2


def has_wild_die(file: File) -> bool:
    return file.is_wild_card and file.house_rules.switch("wild_die")


def weapon_key(weapon: Weapon) -> str:
    return weapon.item.id or "unarmed"


def _stat(stats: Stats, ref: str) -> TraitStat | None:
    """A skill that the hero lacks is rolled too, with every modifier that it would have."""
    if ref in stats.traits:
        return stats.traits[ref]
    entry = stats.build.catalogue.get("skill", ref)
    return stats.stat_of(Trait(ref, "", names.name_of(entry), None, ref, entry.attribute)) if entry else None


def _offers(applied: list[Applied]) -> dict[str, Sayable]:
    return {str(place): names.effect_text(each.effect, each.source) for place, each in enumerate(applied)}


class SavageDice(DiceRules):
    reroll_label = Message("Spend a Benny")

    def tests(self, file: File, hero: Hero, /) -> dict[str, Sayable]:
        found = {ref: stat.trait.name for ref, stat in hero.stats.traits.items()}
        for weapon in weapons_of(hero.stats):
            found[f"attack.{weapon_key(weapon)}"] = Message("%(weapon)s: attack", weapon=weapon.name)
            found[f"damage.{weapon_key(weapon)}"] = Message("%(weapon)s: damage", weapon=weapon.name)
        unskilled = self.common_tests(file.house_rules).items()
        return found | {
            key: names.with_detail(name, Message("unskilled")) for key, name in unskilled if key not in found
        }

    def common_tests(self, house_rules: Rules, /) -> dict[str, Sayable]:
        skills = [
            entry
            for entry in house_rules.catalogue().offered("skill")
            if entry.group != "arcane" and not entry.has_subject
        ]
        return {**names.ATTRIBUTE_NAMES, **{entry.key: names.name_of(entry) for entry in skills}}

    def test(self, file: File, hero: Hero, what: str, chosen: Chosen, /) -> Test | None:
        use, _, key = what.partition(".")
        weapon = next((each for each in weapons_of(hero.stats) if weapon_key(each) == key), None)
        if weapon and use == "damage":
            return _damage_test(hero.stats, weapon, chosen)
        is_attack = weapon is not None and use == "attack"
        if (
            stat := _stat(hero.stats, (hero.build.resolve(weapon.skill) or "") if weapon and is_attack else what)
        ) is None:
            return None
        situations = hero.stats.situational(*roll_targets(stat.trait))
        choice = choose(chosen, "situations", Message("It applies now"), _offers(situations))
        applying = [situations[int(place)] for place in choice.picked]
        die = (stat.die or D4).moved(sum(each.effect.steps for each in applying))
        lines = (
            Line(Message("Unskilled"), _UNSKILLED * (stat.die is None)),
            Line(names.die_name(die), die.bonus),
            *stat.modifier.lines,
            *(Line(each.source, each.effect.add) for each in applying),
        )
        return Test(
            names.with_detail(stat.trait.name, weapon.name if weapon and is_attack else ""),
            {"sides": die.sides, "wild": has_wild_die(file)},
            tuple(line for line in lines if line.amount),
            USUAL_TARGET,
            choices=[choice] * bool(situations),
            reroll_costs="bennies" * (file.is_wild_card and file.kind != "shared"),
        )

    def throw(self, dice: Document, source: Faces) -> Throw:
        return _better([throwing.roll(sides, source, aces=True) for sides in _sides(dice)])

    def names(self, dice: Document) -> list[Sayable]:
        return [names.die_name(Die(dice["sides"])), *[Message("Wild Die")] * dice["wild"]]

    def read_typed(self, dice: Document, texts: Sequence[str]) -> Throw:
        return _better(
            [throwing.read_typed(sides, text, aces=True) for sides, text in zip(_sides(dice), texts, strict=True)]
        )

    def chance(self, dice: Document, bonus: int, target: int) -> Fraction:
        return odds.chance(Die(dice["sides"], bonus), target, has_wild_die=dice["wild"])

    def outcome(self, margin: int, *, is_botch: bool, is_opposed: bool) -> Outcome:
        if is_botch:
            return Outcome(Message("Critical failure"), False)
        if is_opposed and not margin:
            return Outcome(Message("A tie"), None)
        if margin >= _RAISE:
            return Outcome(Counted("Success, %(count)s raise", "Success, %(count)s raises", margin // _RAISE), True)
        return Outcome(Message("Success"), True) if margin >= 0 else Outcome(Message("Failure"), False)


def _sides(dice: Document) -> list[int]:
    return [dice["sides"], *[D6.sides] * dice["wild"]]


def _better(rolls: list[Roll]) -> Throw:
    best = max(rolls, key=lambda roll: roll.result)
    is_botch = len(rolls) > 1 and all(roll.faces[0] == 1 for roll in rolls)
    return Throw([ThrownDie(roll.faces, roll.result, roll is best) for roll in rolls], best.result, is_botch)


def _damage_test(stats: Stats, weapon: Weapon, chosen: Chosen) -> Test | None:
    """Damage dice are summed and ace, with no Wild Die."""
    ways = weapon.damage.split("/")
    if span := re.fullmatch(r"(\d)-(\d+)(d.*)", weapon.damage):
        ways = [f"{count}{span[3]}" for count in range(int(span[1]), int(span[2]) + 1)] or [span[1] + span[3]]
    way = choose_one(chosen, "dice", Message("Damage"), {each: names.dice_text(each) for each in ways})
    kinds = (
        "melee-damage" if weapon.skill == "fighting" else "ranged-damage",
        *["unarmed-damage"] * (not weapon.item.id),
    )
    situations = stats.situational("damage", *kinds)
    offers = {"raise": Message("The attack had a raise"), **_offers(situations)}
    extras = choose(chosen, "situations", Message("It applies now"), offers)
    written = re.sub(r"(d\d+)", r"\1!", next(iter(way.picked)) + "+d6" * ("raise" in extras.picked))
    # A fixed number, which an invented weapon may have, leaves nothing to roll.
    if "d" not in written:
        return None
    applying = [situations[int(place)] for place in extras.picked if place != "raise"]
    lines = (
        Line(weapon.name, read_expression(written).bonus),
        *(Line(each.source, each.effect.add) for each in applying),
    )
    label = Message("%(weapon)s: damage", weapon=weapon.name)
    return Test(
        label,
        {"sum": written},
        tuple(line for line in lines if line.amount),
        choices=[*[way] * (len(ways) > 1), extras],
    )
