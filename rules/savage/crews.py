"""What a shared sheet takes from its crew: its Piloting, and through that its Parry."""

from collections.abc import Sequence

from rules.core.evaluation import Line
from rules.core.messages import Message, Sayable, Signed, with_value
from rules.savage.catalogue import names
from rules.savage.catalogue.targets import NUMBER_TARGETS
from rules.savage.sheet.evaluate import Hero

PILOTING = "piloting"
OWN_PARRY = Message("Parry without its crew")
_MOST_COPILOTS = 2
# What a pilot without the skill gives.
_UNTRAINED = 1


def half_of(hero: Hero, skill: str) -> int:
    return stat.die.half if (stat := hero.stats.traits.get(skill)) and stat.die else 0


def parry_lines(shared: Hero, pilot_name: str, pilot: Hero, copilots: Sequence[str]) -> list[Line]:
    """Piloting stands in for Fighting, unless the shared sheet has a better Fighting of its own."""
    gained = max(half_of(pilot, PILOTING), _UNTRAINED) - half_of(shared, "fighting")
    steering = [Line(Message("Pilot: %(name)s", name=pilot_name), gained)] if gained > 0 else []
    return steering + [Line(Message("Copilot: %(name)s", name=name), 1) for name in copilots[:_MOST_COPILOTS]]


def crew_note(shared: Hero, hero: Hero, /) -> Sayable:
    """What this hero brings as the pilot."""
    if not half_of(hero, PILOTING):
        return ""
    piloting = with_value(hero.build.target_name(PILOTING), names.die_name(hero.stats.die(PILOTING)))
    gains = (with_value(NUMBER_TARGETS["parry"], Signed(line.amount)) for line in parry_lines(shared, "", hero, ()))
    return [piloting, *gains]
