"""One fighter: its part of the fight's state, read together with its sheet."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from typing import Any

from rules import limits
from rules.core.evaluation import Line, total_of
from rules.core.messages import Message, Sayable
from rules.features.combat.results import News, PoolChange, Resolution, SheetChange, Weight
from rules.features.combat.state import Fight, Participant
from rules.savage import crews
from rules.savage.catalogue.conditions import THAT_FOE
from rules.savage.combat.deck import JOKERS
from rules.savage.combat.state import DOWN, SHAKEN, UP, ExtraState, State, Target, Tie, UndoRecord
from rules.savage.editions.fights import FightRules
from rules.savage.sheet.conditions import entry_of
from rules.savage.sheet.evaluate import Hero, evaluate
from rules.savage.sheet.schema import Condition, Sheet

SavageFight = Fight[State]
Result = Resolution[State]

_EXPOSURE = 2
# All that a fight changes on a sheet, besides its conditions.
_CHANGING = ("wounds", "fatigue", "shaken", "fate", "bennies", "power_points", "conviction")


class Fighter:
    """With a `figure`, it is that one Extra of a group, with the conditions that are on it alone."""

    def __init__(self, fight: SavageFight, fighter_id: str, figure: int | None = None) -> None:
        self.fight, self.id, self.state = fight, fighter_id, fight.state.fighter(fighter_id)
        participant = fight.roster[fighter_id]
        self.name, self.is_extra = participant.name, participant.evaluation.is_extra
        self.figure = figure if self.is_extra and len(self.state.figures) > 1 else None

    @classmethod
    def all_in(cls, fight: SavageFight) -> list["Fighter"]:
        return [cls(fight, each) for each in fight.fighter_ids]

    def within(self, result: Result) -> "Fighter":
        """The same fighter in the fight that is being changed, where nothing is hidden."""
        return Fighter(result.fight, self.id, self.figure)

    def one(self, figure: int | None) -> "Fighter":
        return Fighter(self.fight, self.id, figure)

    @property
    def able_figures(self) -> list[int]:
        """Those of a group who can act. They take turns, so whoever has waited longest comes first."""
        standing, actors = self.figures_that_are(UP), self.state.actors
        able = [each for each in standing if not self.one(each).is_stopped] if self.state.conditions else standing
        return [each for each in able if each not in actors] + [each for each in actors if each in able]

    @property
    def is_group(self) -> bool:
        """Whether it stands for several Extras."""
        return self.is_extra and self.figure is None and len(self.state.figures) > 1

    @property
    def members(self) -> list["Fighter"]:
        """Those of a group who can act, each by itself. Anyone else is their own only member."""
        return [self.one(each) for each in self.able_figures] if self.is_group else [self]

    @property
    def actor(self) -> "Fighter":
        """Who makes a single roll. Of a group it is the next who can, and one who is Bound only if all are."""
        if not self.is_extra or self.figure is not None:
            return self
        able = [self.one(each) for each in self.able_figures]
        return next((each for each in able if not each.is_bound), able[0] if able else self)

    def actor_who(self, can: Callable[["Fighter"], bool]) -> "Fighter":
        """Like `actor`, but it passes over those who lack the means."""
        return next((each for each in self.members if can(each) and not each.is_bound), self.actor)

    def spent(self, what: str) -> int:
        """What an Extra has used up. A whole group has as much left as its best supplied member."""
        if not self.state.spent:
            return 0
        figures = [each.as_target.figure for each in self.members] or range(len(self.state.figures))
        return min(self.state.spent_by(figure, what) for figure in figures)

    @property
    def as_target(self) -> Target:
        return Target(self.id, self.figure or 0)

    @property
    def rules(self) -> FightRules:
        hero: Hero = self.fight.roster[self.id].evaluation
        return hero.edition.fights

    @property
    def allies(self) -> list["Fighter"]:
        others = (each for each in Fighter.all_in(self.fight) if each.id != self.id)
        return [each for each in others if each.participant.is_npc == self.participant.is_npc]

    @property
    def participant(self) -> Participant:
        return self.fight.roster[self.id]

    @property
    def is_secret(self) -> bool:
        return self.fight.is_secret(self.id)

    @property
    def hero(self) -> Hero:
        hero: Hero = self.fight.roster[self.id].evaluation
        if self.is_extra and (self.state.conditions or self.state.wounds):
            is_one = self.figure is not None or len(self.state.figures) == 1
            wounds = (is_one and min(self.wounds_of(self.figure or 0), hero.stats.wounds_held)) or hero.sheet.wounds
            return self._changed(hero, conditions=[*hero.sheet.conditions, *self.borne], wounds=wounds)
        return hero

    @property
    def wounds_held(self) -> int:
        hero: Hero = self.participant.evaluation if self.is_extra else self.hero
        return hero.stats.wounds_held

    def wounds_of(self, figure: int) -> int:
        """An Extra's wounds are made to agree with its state, which the GM may have set by hand."""
        if not self.is_extra:
            on_sheet = self.sheet.wounds
            return on_sheet + (self.state.excess_wounds if on_sheet >= self.hero.most_wounds else 0)
        stored, held = self.state.stored_wounds(figure), self.wounds_held
        return max(stored, held + 1) if self.state.figures[figure] == DOWN else min(stored, held)

    def note_use(self, key: str) -> None:
        self.state.used = [*self.state.used[-limits.EFFECTS :], key]

    @property
    def numbers_key(self) -> Hashable:
        """Stands for its sheet and its conditions, whatever its wounds, Shaken and Bennies are."""
        return id(self.participant.memo), _key_of(self.sheet.conditions)

    @property
    def sheet(self) -> Sheet:
        return self.hero.sheet

    @property
    def bennies(self) -> int:
        return 0 if self.is_extra else self.hero.stats.bennies_left

    @property
    def can_spend_benny(self) -> bool:
        return bool(self.participant.gm_pool or self.bennies)

    def spend_benny(self, result: Result) -> None:
        """Spends one of its own Bennies, or else one from the GM's pool."""
        if self.bennies:
            self.change_sheet(result, bennies=self.bennies - 1)
        else:
            result.happenings.append(PoolChange(-1))

    @property
    def is_out(self) -> bool:
        if self.is_extra:
            return UP not in self.state.figures and SHAKEN not in self.state.figures
        hero: Hero = self.fight.roster[self.id].evaluation
        return hero.is_incapacitated

    @property
    def is_able(self) -> bool:
        """Whether it can attack."""
        is_up = bool(self.able_figures) if self.is_extra else not (self.is_out or self.sheet.shaken)
        return is_up and not (self.is_stopped or self.carrier)

    @property
    def carrier(self) -> str:
        """The id of the shared sheet that it is aboard."""
        shared = self.state.aboard
        return shared if shared and shared in self.fight.fighter_ids and not Fighter(self.fight, shared).is_out else ""

    @property
    def has_turns(self) -> bool:
        return not (self.is_out or self.carrier)

    @property
    def crew(self) -> list["Fighter"]:
        return [each for each in Fighter.all_in(self.fight) if each.id in self.participant.crew_fighters]

    @property
    def is_out_of_reach(self) -> bool:
        """A player runs a shared sheet only through a hero who is not Incapacitated."""
        hands = self.participant.crew.values()
        return bool(hands) and not self.fight.viewer.is_gm and all(each.evaluation.is_incapacitated for each in hands)

    @property
    def passengers(self) -> list["Fighter"]:
        return [each for each in Fighter.all_in(self.fight) if each.carrier == self.id]

    @property
    def crew_parry(self) -> list[Line]:
        """What its crew adds to its Parry. While nobody is aboard, they steer it from the ground."""
        standing = [each for each in self.crew if not each.is_out]
        aboard = [each for each in standing if each.carrier == self.id]
        if not (steering := aboard or [each for each in standing if not each.carrier]):
            return []
        pilot = max(steering, key=lambda each: crews.half_of(each.hero, crews.PILOTING))
        return crews.parry_lines(self.hero, pilot.name, pilot.hero, [each.name for each in aboard if each is not pilot])

    @property
    def is_stopped(self) -> bool:
        """Whether a condition keeps it from acting."""
        return any((entry := entry_of(self.hero.build, each)) and entry.stops_actions for each in self.borne)

    @property
    def is_bound(self) -> bool:
        return any(each.binds for each in self.hero.stats.states.values())

    @property
    def can_hold(self) -> bool:
        """Being Shaken or put out ends a Hold. A group holds for as long as any of it stands."""
        return not self.is_out if self.is_extra else self.is_able

    @property
    def is_on_hold(self) -> bool:
        return self.state.is_holding and self.can_hold

    @property
    def has_joker(self) -> bool:
        return self.state.card in JOKERS

    @property
    def is_exposed(self) -> bool:
        """Whether a wild attack lowers its Parry, which lasts until its turn in the next round."""
        own, state = self.state, self.fight.state
        has_had_turn = own.has_acted or self.id in (state.turn, state.shown_turn)
        rounds = [own.exposed_in, *(each.round for each in own.exposures if each.figure == self.figure)]
        return state.round in rounds or (state.round - 1 in rounds and not has_had_turn)

    @property
    def parry(self) -> int:
        steering = total_of(self.crew_parry) if self.participant.crew_fighters else 0
        usual = self.hero.values["parry"].total + steering - (_EXPOSURE if self.is_exposed else 0)
        return max([usual, *filter(None, (self.tie_of(each).least_parry for each in self.borne))])

    @property
    def targets(self) -> list[Target]:
        """What of it can be attacked. Shaken Extras come first, since one more blow finishes them."""
        if not self.is_extra:
            return [Target(self.id)] if self.has_turns else []
        return [Target(self.id, place) for place in self.figures_that_are(SHAKEN) + self.figures_that_are(UP)]

    def is_shaken(self, figure: int = 0) -> bool:
        return self.state.figures[figure] == SHAKEN if self.is_extra else self.sheet.shaken

    def figures_that_are(self, wanted: ExtraState) -> list[int]:
        return [place for place, state in enumerate(self.state.figures) if state == wanted]

    def name_of(self, figure: int) -> str:
        return f"{self.name} {figure + 1}" if self.is_extra and len(self.state.figures) > 1 else self.name

    def line(self, text: Sayable, figure: int = 0) -> Message:
        return Message("%(name)s: %(state)s", name=self.name_of(figure), state=text)

    def report(self, result: Result, text: Sayable, undo: UndoRecord | None = None, weight: Weight = "story") -> None:
        result.happenings.append(News(self.id, text, self.is_secret, undo, weight))

    def hero_with(self, **values: Any) -> Hero:
        """Its numbers as they would be with these values on its sheet."""
        hero = self.hero
        if all(getattr(hero.sheet, path) == value for path, value in values.items()):
            return hero
        return self._changed(hero, **values)

    def _changed(self, hero: Hero, **values: Any) -> Hero:
        numbers = [values.get(path, getattr(hero.sheet, path)) for path in _CHANGING]
        key = (*numbers, _key_of(values.get("conditions", hero.sheet.conditions)))
        if key not in (known := self.participant.memo):
            known[key] = evaluate(hero.file.with_sheet(**values))
        changed: Hero = known[key]
        return changed

    def change_sheet(self, result: Result, **values: Any) -> None:
        changed = {path: value for path, value in values.items() if getattr(self.sheet, path) != value}
        result.happenings += [SheetChange(self.id, path, value) for path, value in changed.items()]
        self.fight.roster[self.id] = replace(self.participant, evaluation=self.hero_with(**changed))

    @property
    def conditions(self) -> list[Condition]:
        """Its conditions. For a whole group, those on single Extras are among them."""
        if not self.is_extra:
            hero: Hero = self.fight.roster[self.id].evaluation
            return hero.sheet.conditions
        return self.state.conditions if self.figure is None else self.borne

    @property
    def borne(self) -> list[Condition]:
        """The conditions that bear on it. For a whole group, that leaves out those on single Extras."""
        if not self.is_extra:
            return self.sheet.conditions
        return [each for each in self.state.conditions if self.tie_of(each).figure in (None, self.figure)]

    def has_condition(self, key: str) -> Condition | None:
        return next((each for each in self.borne if each.key == key), None)

    def tie_of(self, condition: Condition) -> Tie:
        return next((each for each in self.state.ties if each.condition == condition.id), Tie(condition=condition.id))

    def lines_against(self, foes: Collection[str]) -> list[Line]:
        """What its conditions add to a trait roll against these fighters."""
        return [
            each.line
            for each in self.hero.stats.situational("traits")
            if each.effect.when == THAT_FOE and isinstance(each.giver, Condition)
            if self.tie_of(each.giver).foe in foes
        ]


def _key_of(conditions: Sequence[Condition]) -> tuple[str, ...]:
    return tuple([each.model_dump_json() for each in conditions]) if conditions else ()
