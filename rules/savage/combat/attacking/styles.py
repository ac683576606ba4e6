"""The ways to attack with a weapon besides the plain one: Frenzy, Sweep, two weapons, and firing several shots."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules import limits
from rules.core.evaluation import Line
from rules.core.messages import Counted, Message, Sayable
from rules.features.rolls import Choice, Chosen, choose, choose_one
from rules.savage.combat.actions import BOTH_HANDS, EACH_HAND, TWO_WEAPONS
from rules.savage.combat.attacking import ammunition, tactics, weapons
from rules.savage.combat.fighter import Fighter
from rules.savage.editions.fights import DOUBLE_TAP, OFF_HAND, RUNNING, THREE_ROUND, Flurry
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.weapons import Weapon

FRENZY, SWEEP, AUTOFIRE, RAPID_FIRE = "frenzy", "sweep", "autofire", "rapid-fire"
MAIN_HAND, OTHER_HAND = BOTH_HANDS, "other-hand"
# Those that an edition may allow only so often in a turn.
COUNTED = (FRENZY, SWEEP, RAPID_FIRE)
_MOVING = "moving"


class Style(NamedTuple):
    # As `Move.about` has it. The plain attack has none.
    key: str = ""
    name: Sayable = ""
    icon: str = ""
    lines: tuple[Line, ...] = ()
    dice: int = 1
    shots: int = 1
    choices: tuple[Choice, ...] = ()

    @property
    def action(self) -> str:
        if self.key not in (MAIN_HAND, OTHER_HAND):
            return ""
        return EACH_HAND if TWO_WEAPONS in self.lines else BOTH_HANDS


PLAIN = Style()


def styles_of(fighter: Fighter, wielder: Hero, weapon: Weapon, chosen: Chosen) -> Iterator[Style]:
    """All that the weapon and its wielder's Edges allow, whatever shots are left."""
    if not weapon.is_melee:
        yield from _ways_of_firing(fighter, wielder, weapon, chosen)
    elif not (fighter.rules.limits_flurries and {FRENZY, SWEEP} & {*fighter.state.used}):
        yield from _flurry(wielder, weapon, Style(FRENZY, Message("Frenzy"), "icon-swords"), fighter.rules.frenzies)
        yield from _flurry(wielder, weapon, Style(SWEEP, Message("Sweep"), "icon-tornado"), fighter.rules.sweeps)
    yield from _two_weapons(fighter, wielder, weapon)


def _flurry(wielder: Hero, weapon: Weapon, style: Style, by_edges: Mapping[str, Flurry]) -> Iterator[Style]:
    if best := next((each for key, each in by_edges.items() if wielder.has_edge(key)), None):
        penalty = 0 if best.suits_two_hands and weapon.item.two_handed else best.penalty
        yield style._replace(lines=(Line(style.name, penalty),) if penalty else (), dice=best.dice)


def _ways_of_firing(fighter: Fighter, wielder: Hero, weapon: Weapon, chosen: Chosen) -> Iterator[Style]:
    item, firing = weapon.item, fighter.rules.firing
    if item.rof > 1:
        yield _autofire(fighter, wielder, weapon, chosen, Style(AUTOFIRE, Message("Autofire")), item.rof)
    rapid = 2 if wielder.has_edge("improved-rapid-fire") else 1 if wielder.has_edge(RAPID_FIRE) else 0
    # A weapon that is loaded for each shot cannot be hurried.
    if fighter.state.used.count(RAPID_FIRE) < rapid and item.shots != 1:
        style = Style(RAPID_FIRE, Message("Rapid Fire"))
        yield _autofire(fighter, wielder, weapon, chosen, style, max(item.rof, 1) + 1)
    has_double_tap = bool(item.burst)
    if firing.double_tap_edge:
        has_double_tap = wielder.has_edge(firing.double_tap_edge) and (has_double_tap or item.rof <= 1 < item.shots)
    for key, shots, is_allowed in ((DOUBLE_TAP, 2, has_double_tap), (THREE_ROUND, 3, item.burst == THREE_ROUND)):
        if is_allowed:
            burst = firing.bursts[key]
            yield Style(key, burst.name, "icon-crosshair", (Line(burst.name, burst.attack),), shots=shots)


def _autofire(fighter: Fighter, wielder: Hero, weapon: Weapon, chosen: Chosen, style: Style, rate: int) -> Style:
    """By default it fires as many dice as it has the shots for."""
    firing, rate = fighter.rules.firing, min(rate, limits.RATE_OF_FIRE)
    costs = {dice: firing.shots(dice, rate) for dice in range(rate, 1, -1)}
    paid_for = [dice for dice, shots in costs.items() if ammunition.has_shots(fighter, weapon, shots)] or [2]
    choices = [choose_one(chosen, "rate", Message("Rate of Fire"), {str(dice): dice_text(dice) for dice in paid_for})]
    is_steady = wielder.has_edge("rock-and-roll") and RUNNING not in chosen.get("tactics", ())
    if is_steady:
        choices.append(choose(chosen, _MOVING, Message("Autofire"), {_MOVING: Message("Firing on the move")}))
        is_steady = not choices[-1].picked
    dice, lines = int(choices[0].one), () if is_steady else (firing.recoil,)
    return style._replace(icon="icon-crosshair", lines=lines, dice=dice, shots=costs[dice], choices=tuple(choices))


def dice_text(count: int) -> Message:
    return Counted("%(count)s die", "%(count)s dice", count)


def _two_weapons(fighter: Fighter, wielder: Hero, weapon: Weapon) -> Iterator[Style]:
    """The off hand follows as a roll of its own. Bare hands come in pairs, and so do two of one item."""
    if weapons.is_one_armed(wielder) or fighter.hero.file.kind == "shared" or weapon.item.two_handed:
        return
    edge = fighter.rules.two_weapon_edges["melee" if weapon.is_melee else "ranged"]
    lines = () if wielder.has_edge(edge) else (TWO_WEAPONS,)
    if not (first := fighter.state.main_hand):
        yield Style(MAIN_HAND, TWO_WEAPONS.label, "icon-swords", lines)
    elif weapon.key != first or not weapon.item.id or weapon.item.quantity > 1:
        off_hand = tactics.line_of(wielder, OFF_HAND)
        yield Style(OTHER_HAND, off_hand.label, "icon-swords", (*lines, off_hand) if off_hand.amount else lines)
