"""A weapon's damage roll."""

from collections.abc import Collection

from rules.core.evaluation import Line
from rules.core.messages import Message
from rules.features.rolls import Chosen, Test, choose, choose_one
from rules.savage.catalogue import names
from rules.savage.damage import Dice
from rules.savage.rolls.traits import ON_A_REROLL, situation_options
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.weapons import Weapon


def damage_test(hero: Hero, weapon: Weapon, chosen: Chosen, holding: Collection[str] = ()) -> Test | None:
    """The weapon's damage roll: its dice are summed and ace, with no Wild Die. None for fixed damage.

    `holding` has the situations that are known to apply.
    """
    ways = weapon.damage.choices()
    way = choose_one(chosen, "dice", Message("Damage"), {key: names.dice_text(key) for key in ways})
    is_unarmed = not weapon.item.id
    listed = hero.stats.situational("damage", "melee-damage" if weapon.is_melee else "ranged-damage")
    if is_unarmed:
        listed += hero.stats.situational("unarmed-damage")
    situations = [each for each in listed if each.effect.when not in (*ON_A_REROLL, *holding)]
    offered = {"raise": Message("The attack had a raise"), **situation_options(hero.stats, situations)}
    extras = choose(chosen, "situations", Message("It applies now"), offered)
    rolled = ways[way.one]
    if "raise" in extras.picked:
        raise_die = hero.stats.raise_die(is_melee=weapon.is_melee, is_unarmed=is_unarmed)
        rolled = rolled._replace(dice=(*rolled.dice, Dice(1, raise_die.sides)))
    if not rolled.dice:
        return None
    written = rolled.acing
    if hero.stats.added_die:
        written += f"+d{hero.stats.added_die}!"
    applying = [situations[int(place)] for place in extras.picked if place != "raise"]
    applying += [each for each in listed if each.effect.when in holding]
    can_pay = hero.file.has_bennies or hero.file.kind == "npc"
    may_reroll = can_pay if hero.edition.rolls.rerolls_damage else hero.file.has_bennies and hero.has_edge("no-mercy")
    lines = (Line(weapon.name, rolled.bonus), *(each.line for each in applying))
    return Test(
        Message("%(weapon)s: damage", weapon=weapon.name),
        {"sum": written},
        tuple(line for line in lines if line.amount),
        choices=[way, extras] if len(ways) > 1 else [extras],
        reroll_lines=tuple(each.line for each in listed if each.effect.when in ON_A_REROLL),
        reroll_costs="bennies" if may_reroll else "",
    )


def plain_damage_test(weapon: Weapon, chosen: Chosen) -> Test | None:
    """Damage that nobody deals, so no sheet adds to it and no Benny rolls it again."""
    ways = weapon.damage.choices()
    way = choose_one(chosen, "dice", Message("Damage"), {key: names.dice_text(key) for key in ways})
    if not (rolled := ways[way.one]).dice:
        return None
    lines = (Line(weapon.name, rolled.bonus),) if rolled.bonus else ()
    label = Message("%(weapon)s: damage", weapon=weapon.name)
    return Test(label, {"sum": rolled.acing}, lines, choices=[way] if len(ways) > 1 else [])
