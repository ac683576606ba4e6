"""An edition's rules for rolls and fights. The defaults are the simplest rules."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.evaluation import Line
from rules.core.messages import Message
from rules.features.rolls import Helping
from rules.savage.editions.tables import Fright, Injury


class RollRules(NamedTuple):
    helping: Helping
    # The traits that take any amount of help.
    freely_helped: Collection[str] = ()
    # Whether a critical failure is final, takes only most of several dice, and can befall one who has no Wild Die.
    has_harsh_botches: bool = False
    # The total that the actor of an opposed roll needs before anyone has to answer it.
    least_to_oppose: int | None = None
    # Whether any Benny rolls damage again. The blow then lands at once, and a better roll takes its place.
    rerolls_damage: bool = False
    # What else a Benny buys, by the keys of `sheet/purchases.py`.
    purchases: Collection[str] = ()
    # Healing: whether the patient's wounds count, what the lack of a kit adds, and the wounds of a critical failure.
    patient_hinders: bool = False
    without_kit: int = 0
    botched_healing: int = 0
    # Whether being Incapacitated takes a step of healing to itself. Otherwise it ends with the first wound healed.
    heals_incapacitation_first: bool = False


class Tactic(NamedTuple):
    """A circumstance of an attack that the table picks."""

    name: Message
    attack: int
    damage: int = 0
    # "melee" or "ranged", if it is for only one of them.
    reach: str = ""
    # The key of the set of which only one can be picked, if it is in one.
    among: str = ""
    # What the attack gets instead with each of these Edges, special abilities or conditions.
    eased_by: Mapping[str, int] = {}

    def amount_with(self, easing: Collection[str]) -> int:
        return max([self.attack, *(amount for key, amount in self.eased_by.items() if key in easing)])


class Flurry(NamedTuple):
    """The Frenzy or the Sweep that an Edge allows."""

    penalty: int
    dice: int = 1
    # Whether a weapon in both hands is spared the penalty.
    suits_two_hands: bool = False


class Firing(NamedTuple):
    # What two or more dice cost, and the shots that so many spend, given the weapon's Rate of Fire.
    recoil: Line
    shots: Callable[[int, int], int]
    bursts: Mapping[str, Tactic]
    # The Edge that gives a double tap to any gun that fires singly. Without one, it comes with the weapon.
    double_tap_edge: str = ""
    # How much of a shot's penalties aiming can cancel, in place of its bonus.
    aim_cancels: int = 0


class FearRules(NamedTuple):
    table: Mapping[int, Fright]
    # Whether nausea brings Fatigue at once, and the table after a critical failure. Otherwise Vigor resists it.
    nausea_tires: bool = False
    # To the table, after a critical failure against terror.
    botch_adds: int = 0
    # The condition of one who lives through a heart attack. Without it they are Shaken and breathless.
    heart_attack_leaves: str = ""


class HarmRules(NamedTuple):
    injuries: Mapping[int, Injury]
    # For an injury: the Hindrance that is as bad, and the injury that one who has either gets instead.
    worse_injuries: Mapping[str, tuple[str, str]]
    # An Incapacitation roll of this total or less kills, as a critical failure always does.
    deadly_total: int | None = None
    # Whether the Incapacitated get Action Cards, and so bleed on their own turns.
    deals_to_fallen: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class FightRules:
    # The kinds of move that only other editions have.
    lacks: Collection[str]
    most_actions: int
    # Whether the same action again is a further one, and whether Frenzy and Sweep share one use a turn.
    repeats_count: bool = False
    limits_flurries: bool = False
    # Whether a Joker gives its side Bennies, and whether the Edges that double its damage do so only once.
    jokers_are_wild: bool = False
    doubles_once: bool = False

    tactics: Mapping[str, Tactic]
    # The condition that a wild attack leaves. Without it, Parry is lowered.
    wild_attack_leaves: str = ""
    # By the Edges that allow them, the best first.
    frenzies: Mapping[str, Flurry]
    sweeps: Mapping[str, Flurry]
    # The Edge that spares two weapons their penalty, for "melee" and for "ranged".
    two_weapon_edges: Mapping[str, str]
    firing: Firing
    # The conditions of one who is grappled, the loosest first.
    holds: tuple[str, ...]
    fear: FearRules
    harm: HarmRules


WILD, VITALS, OFF_HAND, RUNNING, AIM, DROP = "wild", "vitals", "off-hand", "running", "aim", "drop"
# It adds nothing to the rolls. What it does to a hit depends on the target.
WEAKNESS = "weakness"
DOUBLE_TAP, THREE_ROUND = "double-tap", "three-round"


def halved(penalty: int) -> int:
    return -(-penalty // 2)


def usual_tactics(
    *, cover: tuple[int, int, int, int], light: tuple[int, int, int], darksight: Callable[[int], int]
) -> dict[str, Tactic]:
    """Those that every edition has, with its penalties for cover and for light, the least first.

    `darksight` gives what that power leaves of a penalty for light.
    """

    def lighting(name: Message, penalty: int, *, is_low_light: bool) -> Tactic:
        eased = {"infravision": halved(penalty), "darksight": darksight(penalty), "great-darksight": 0}
        return Tactic(name, penalty, among="light", eased_by=eased | ({"low-light-vision": 0} if is_low_light else {}))

    covers = {
        "light-cover": Message("Light cover"),
        "medium-cover": Message("Medium cover"),
        "heavy-cover": Message("Heavy cover"),
        "near-total-cover": Message("Near total cover"),
    }
    return {
        WILD: Tactic(Message("Wild attack"), 2, 2, "melee"),
        "unarmed-foe": Tactic(Message("Unarmed defender"), 2, reach="melee"),
        AIM: Tactic(Message("Aim"), 2, reach="ranged"),
        DROP: Tactic(Message("The drop"), 4, 4),
        WEAKNESS: Tactic(Message("Its Weakness"), 0),
        OFF_HAND: Tactic(Message("Off hand"), -2, eased_by={"ambidextrous": 0}),
        RUNNING: Tactic(Message("Running"), -2, eased_by={"steady-hands": -1}),
        "unstable": Tactic(Message("Unstable footing"), -2, reach="ranged", eased_by={"steady-hands": 0}),
        **{f"gang-{more}": Tactic(Message("Gang-up"), more, reach="melee", among="gang-up") for more in range(1, 5)},
        "medium": Tactic(Message("Medium range"), -2, reach="ranged", among="range", eased_by={"farsight": -1}),
        "long": Tactic(Message("Long range"), -4, reach="ranged", among="range", eased_by={"farsight": -2}),
        **{key: Tactic(name, each, among="cover") for (key, name), each in zip(covers.items(), cover, strict=True)},
        "dim": lighting(Message("Dim light"), light[0], is_low_light=True),
        "dark": lighting(Message("Darkness"), light[1], is_low_light=True),
        "pitch-dark": lighting(Message("Pitch darkness"), light[2], is_low_light=False),
        "limb": Tactic(Message("A limb"), -2, among="called-shot"),
        VITALS: Tactic(Message("Head or vitals"), -4, 4, among="called-shot"),
    }
