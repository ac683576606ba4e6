"""What a fighter strikes with, and what it strikes at."""

import functools
from collections.abc import Sequence

from rules.core.messages import BadValue, Message, Multilingual, Sayable, with_detail, with_value
from rules.core.schema import validate
from rules.features.combat.moves import IllegalMove, StaleMove
from rules.features.rolls import Partner
from rules.savage import crews
from rules.savage.catalogue import names
from rules.savage.combat.fighter import Fighter, SavageFight
from rules.savage.combat.state import MadeUpWeapon, Strike, Target
from rules.savage.damage import Damage, Dice, Sum, read_damage
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.schema import Item
from rules.savage.sheet.weapons import PLAIN_DICE, Weapon, as_no_weapon, as_weapon
from rules.savage.weapon_text import typed_numbers


class NoSuchWeapon(IllegalMove):
    def __init__(self) -> None:
        super().__init__(Message("This character has nothing of that name to roll."))


def hands(fighter: Fighter) -> dict[str, Partner]:
    """Those of a shared sheet's crew who can take its controls, by their characters' ids."""
    return {key: each for key, each in fighter.participant.crew.items() if not each.evaluation.is_incapacitated}


def held(fighter: Fighter) -> list[tuple[str, Partner | None, Weapon]]:
    """Each weapon with its key. A shared sheet's key ends in a space and the id of the crew member who wields it."""
    arms = fighter.hero.arms.items()
    if fighter.participant.crew:
        return [(f"{key} {hand_id}", hand, weapon) for hand_id, hand in hands(fighter).items() for key, weapon in arms]
    return [(key, None, weapon) for key, weapon in arms]


def in_best_hands(fighter: Fighter) -> list[tuple[str, Partner | None, Weapon]]:
    """Like `held`, with each weapon only once."""
    best: dict[str, tuple[str, Partner | None, Weapon]] = {}
    for key, hand, weapon in held(fighter):
        rival = best[weapon.key][1] if weapon.key in best else None
        if not (hand and rival) or _skill(hand, weapon) > _skill(rival, weapon):
            best[weapon.key] = key, hand, weapon
    return list(best.values())


def _skill(hand: Partner, weapon: Weapon) -> int:
    return crews.half_of(hand.evaluation, weapon.skill)


def choices(fighter: Fighter) -> dict[str, Sayable]:
    found = {}
    for key, hand, weapon in held(fighter):
        name = with_detail(weapon.name, names.dice_text(weapon.damage))
        found[key] = Message("%(name)s: %(state)s", name=hand.name, state=name) if hand else name
    return found


def icon_of(weapon: Weapon) -> str:
    if not weapon.item.id:
        return "icon-hand-fist"
    return "icon-swords" if weapon.is_melee else "icon-crosshair"


def dice_of(wielder: Hero, weapon: Weapon) -> Sayable:
    """A weapon's skill and damage, for a tile."""
    stat = wielder.stats.stat_for(weapon.skill)
    lacking = Message("the crew's own") if wielder.file.kind == "shared" else Message("Unskilled")
    skill = with_value(stat.trait.name, names.die_name(stat.die)) if stat and stat.die else lacking
    return beside(skill, names.dice_text(weapon.damage))


def beside(*parts: Sayable) -> Sayable:
    return functools.reduce(lambda first, second: Message("%(first)s · %(second)s", first=first, second=second), parts)


def is_one_armed(hero: Hero) -> bool:
    return bool(hero.build.having("hindrance", "one-arm")) or any(
        each.key == "injured-arm" for each in hero.file.sheet.conditions
    )


def named(fighter: Fighter, choice: str) -> Weapon:
    """The weapon with this key, or the likeliest one if the key is empty."""
    arms = fighter.hero.arms
    if (weapon := arms.get(choice.partition(" ")[0] or next(iter(arms), ""))) is None:
        raise NoSuchWeapon
    return weapon


def kept_by_value(fighter: Fighter, weapon: Weapon) -> MadeUpWeapon | None:
    """What the fight must remember of a weapon until its damage is rolled. None for one that the sheet has."""
    if weapon.key in fighter.hero.arms:
        return None
    name, item, way = weapon.name, weapon.item, weapon.damage.ways[0]
    in_each_language = name if isinstance(name, Multilingual) else Multilingual(item.name)
    return MadeUpWeapon(
        names=name.text if isinstance(name, Message) else in_each_language,
        dice=[*way.dice],
        bonus=way.bonus,
        ap=item.ap,
        is_heavy=item.heavy,
        is_melee=weapon.is_melee,
    )


def of_strike(fighter: Fighter, strike: Strike) -> Weapon:
    if (kept := strike.made_up) is None:
        return named(fighter, strike.weapon)
    name = Message(kept.names) if isinstance(kept.names, str) else Multilingual(*kept.names)
    item = Item().model_copy(update={"id": strike.weapon, "ap": kept.ap, "heavy": kept.is_heavy})
    damage = Damage((Sum("", tuple(Dice(*each) for each in kept.dice), kept.bonus),))
    return Weapon(item, name, "", damage, kept.is_melee)


def wielder(fighter: Fighter, choice: str) -> str:
    """The id of the crew member who attacks for a shared sheet, or "" if the fighter does so itself."""
    crew = hands(fighter)
    hand = choice.partition(" ")[2] if choice else next(iter(crew), "")
    if hand not in (crew if fighter.participant.crew else [""]):
        raise NoSuchWeapon
    return hand


def typed(owner: Hero, dice: str) -> Weapon:
    """Typed damage, such as `3d6`, or `2d8 AP 2 HW` for a Heavy Weapon. With Strength it is a melee weapon's."""
    item = validate(Item, {"id": "typed", **typed_numbers(dice[:100])})
    damage = read_damage(item.damage)
    if not damage.adds_strength:
        item.id = PLAIN_DICE
        return Weapon(item, names.dice_text(item.damage), "", as_no_weapon(owner.stats, damage), is_melee=False)
    item.name, item.skill = item.damage, "fighting"
    return as_weapon(owner.stats, item, damage)._replace(name=names.dice_text(item.damage))


def as_nobodys(weapon: Weapon) -> Weapon | None:
    """Typed damage as it was written. None if it adds an attribute, which has to be someone's."""
    damage = read_damage(weapon.item.damage)
    return None if any(way.attribute for way in damage.ways) else weapon._replace(damage=damage)


def plain(name: Sayable, dice: str) -> Weapon:
    """Dice as they are written, without the bonuses that a wielder's weapons get."""
    return Weapon(Item(id=PLAIN_DICE), name, "", read_damage(dice), is_melee=False)


def foes_of(fighter: Fighter) -> list[str]:
    """The ids of those on the other side who are still in the fight. Giants go for giants, and others for others."""
    fight, is_npc = fighter.fight, fighter.participant.is_npc
    others = (each for each in fight.fighter_ids if fight.roster[each].is_npc != is_npc)
    standing = (each for each in others if Fighter(fight, each).has_turns)
    return sorted(standing, key=lambda each: fight.roster[each].evaluation.is_giant != fighter.hero.is_giant)


def target_names(fighter: Fighter, also: Sequence[Target] = ()) -> dict[str, str]:
    """Everyone else who can be attacked, by the keys that `Move.targets` takes."""
    fight = fighter.fight
    others = [target for each in Fighter.all_in(fight) if each.id != fighter.id for target in sorted(each.targets)]
    return {each.key: Fighter(fight, each.fighter).name_of(each.figure) for each in (*others, *also)}


def targets_named(fight: SavageFight, keys: Sequence[str], *, whole_groups: bool = False) -> list[Target]:
    """A group's id names one of it, or the whole. One who is hidden, out or never was there is refused alike."""
    if not keys:
        raise BadValue(Message("choose a target"))
    found = []
    for key in keys:
        fighter_id, dot, _ = key.partition(".")
        standing = Fighter(fight, fighter_id).targets if fighter_id in fight.fighter_ids else []
        if not (fitting := [each for each in standing if not dot or each.key == key]):
            raise StaleMove
        found += fitting if whole_groups else fitting[:1]
    return list(dict.fromkeys(found))


def still_standing(fight: SavageFight, aimed_at: Sequence[Target]) -> list[Target]:
    """A blow at an Extra that has fallen since goes to the next of its group."""
    found: list[Target] = []
    for target in aimed_at:
        if target.fighter not in fight.fighter_ids:
            continue
        fighter = Fighter(fight, target.fighter)
        if not fighter.is_extra:
            found.append(Target(fighter.id))
        elif target in fighter.targets:
            found.append(target)
        else:
            found += [each for each in fighter.targets if each not in (*aimed_at, *found)][:1]
    return list(dict.fromkeys(found))
