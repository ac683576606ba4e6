"""Deluxe's rolls and fights."""

from rules.core.evaluation import Line
from rules.core.messages import Message
from rules.features.rolls import Helping
from rules.savage.catalogue.names import BURSTS
from rules.savage.editions.deluxe import tables
from rules.savage.editions.fights import (
    DOUBLE_TAP,
    THREE_ROUND,
    FearRules,
    FightRules,
    Firing,
    Flurry,
    HarmRules,
    RollRules,
    Tactic,
    halved,
    usual_tactics,
)

ROLLS = RollRules(Helping(most=4, most_each=4), patient_hinders=True, heals_incapacitation_first=True)
FIGHTS = FightRules(
    lacks={"test", "support", "wrestle", "wriggle", "squeeze", "first-aid", "redraw"},
    most_actions=4,
    tactics={
        **usual_tactics(cover=(-1, -2, -4, -6), light=(-1, -2, -4), darksight=halved),
        "small": Tactic(Message("A small target"), -4, among="called-shot"),
        "tiny": Tactic(Message("A tiny target"), -6, among="called-shot"),
    },
    frenzies={"improved-frenzy": Flurry(0, dice=2), "frenzy": Flurry(-2, dice=2)},
    sweeps={"improved-sweep": Flurry(0), "sweep": Flurry(-2)},
    two_weapon_edges={"melee": "two-fisted", "ranged": "two-fisted"},
    firing=Firing(
        recoil=Line(Message("Autofire"), -2),
        shots=lambda dice, rate: dice * rate,
        bursts={
            DOUBLE_TAP: Tactic(BURSTS[DOUBLE_TAP], 1, 1, "ranged"),
            THREE_ROUND: Tactic(BURSTS[THREE_ROUND], 2, 2, "ranged"),
        },
    ),
    holds=("held",),
    fear=FearRules(tables.FEAR),
    harm=HarmRules(tables.INJURIES, {"injured-eye": ("one-eye", "blinded")}, deadly_total=1),
)
