"""Plays one fight again and again. It chooses what each fighter does, and leaves the outcome to the fight's rules."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from random import Random
from typing import Literal

from rules.features.combat.moves import Move
from rules.features.combat.results import Dice, Resolution
from rules.features.combat.state import Fight, Participant
from rules.features.forecast import Ending, Entrant
from rules.features.rolls import Test
from rules.savage.combat import resisting, rolling
from rules.savage.combat.attacking import ammunition
from rules.savage.combat.fighter import Fighter
from rules.savage.combat.harm import checks
from rules.savage.combat.powers.entanglement import BREAK_FREE
from rules.savage.combat.state import DOWN, State
from rules.savage.forecast.harm import Harm
from rules.savage.forecast.options import Option, Options
from rules.savage.forecast.trial import COMBAT
from rules.savage.rolls.traits import USUAL_TARGET
from rules.savage.sheet.evaluate import evaluate
from rules.savage.sheet.schema import File

MOST_ROUNDS = 200
# A figure of a group, or a fighter who is alone.
_Figure = tuple[Fighter, int]


def ready(file: File) -> File:
    """A player's hero takes their first form, unless they are in one."""
    forms = file.usable_forms
    if file.kind == "player" and forms and not any(each.active for each in forms):
        rows = [each.model_copy(update={"active": each.id == forms[0].id}) for each in file.sheet.forms]
        return file.with_sheet(forms=rows)
    return file


class Simulation(Iterator[Ending]):
    def __init__(self, party: Sequence[Entrant], foes: Sequence[Entrant], generator: Random) -> None:
        random, numbers = generator.random, count()
        dice = Dice(lambda sides: int(random() * sides) + 1, lambda: f"{next(numbers):012}")
        self._result = Resolution(Fight(State(), {}), dice)
        for is_foe, side in ((False, party), (True, foes)):
            for file, size in side:
                fighter_id = dice.new_id()
                self._result.fight.roster[fighter_id] = Participant(file.name, evaluate(ready(file)), is_npc=is_foe)
                COMBAT.join(self._result, fighter_id, size)
        self._start, self._party_size = self._result.fight, len(party)
        self._options, self._harm = Options(dice), Harm(dice)
        self._recoveries: dict[tuple[int, bool], Test] = {}
        self._fighters: dict[str, Fighter] = {}
        # The party's figures that are still in the fight, and the foes'.
        self._standing: tuple[list[_Figure], list[_Figure]] = [], []

    def __next__(self) -> Ending:
        fight = Fight(self._start.state.clone(), dict(self._start.roster))
        self._result = Resolution(fight, self._result.dice)
        self._fighters = {each.id: each for each in Fighter.all_in(fight)}
        self._count_heads()
        while all(self._standing) and fight.state.round < MOST_ROUNDS and self._can_end():
            self._play_round()
        party, foes = self._standing
        down = [place for place, each in enumerate(list(self._fighters.values())[: self._party_size]) if each.is_out]
        result: Literal["won", "lost", "drawn"] = "drawn" if bool(party) == bool(foes) else "won" if party else "lost"
        return Ending(result, fight.state.round, down)

    def _count_heads(self) -> None:
        self._standing = [], []
        for fighter in self._fighters.values():
            self._standing[fighter.participant.is_npc].extend((fighter, each.figure) for each in fighter.targets)

    def _can_end(self) -> bool:
        against, pairs = self._options.against, product(*self._standing)
        return any(_can_wound(against(hero, foe)) or _can_wound(against(foe, hero)) for (hero, _), (foe, _) in pairs)

    def _play_round(self) -> None:
        result = self._result
        result.fight.state.round += 1
        COMBAT.start_round(result)
        if result.happenings:
            # One who regenerates may be up again.
            self._count_heads()
        for fighter in (self._fighters[each] for each in COMBAT.order(result.fight)):
            if not fighter.is_out and all(self._standing):
                COMBAT.start_turn(result, fighter.id)
                if fighter.state.challenges:
                    self._answer(fighter)
                for figure, state in enumerate(fighter.state.figures):
                    one = fighter.one(figure) if fighter.state.wounds or fighter.state.spent else fighter
                    if state != DOWN and self._is_ready(one, figure):
                        self._attack(one, figure)
                COMBAT.end_turn(result, fighter.id)
        result.happenings.clear()

    def _answer(self, fighter: Fighter) -> None:
        """Rolls to come round from a stun, or to shake a power off, and takes what comes."""
        for kind in (resisting.RESIST, resisting.ACCEPT):
            for offer in list(resisting.MOVES[kind].offers(fighter)):
                if any(each.id == offer.move.about and each.kind != BREAK_FREE for each in fighter.state.challenges):
                    COMBAT.play(self._result, offer.move)

    def _is_ready(self, fighter: Fighter, figure: int) -> bool:
        """One who is Shaken rolls to recover first."""
        if fighter.is_shaken(figure):
            if (test := self._recoveries.get(key := (id(fighter.hero), fighter.has_joker))) is None:
                test = self._recoveries[key] = checks.plan(fighter, Move(fighter.id, checks.RECOVER)).test
            score = rolling.throw(self._result, test)
            successes = rolling.successes(score.total, is_botch=score.throw.is_botch)
            if not checks.recover(self._result, fighter, figure, successes):
                return False
        return not (fighter.conditions and (fighter.is_stopped or fighter.is_bound))

    def _attack(self, attacker: Fighter, own_figure: int) -> None:
        result, against, foes = self._result, self._options.against, self._standing[not attacker.participant.is_npc]
        if not foes:
            return
        target, figure = self._one_of(foes)
        if not _can_wound(options := against(attacker, target)):
            target, figure = self._one_of([each for each in foes if _can_wound(against(attacker, each[0]))] or foes)
            options = against(attacker, target)
        if (option := self._loaded(attacker, options)) is None:
            return
        if option.weapon.counts_shots:
            ammunition.spend(result, attacker.one(own_figure), option.weapon, 1)
        score = rolling.throw(result, option.test)
        if successes := rolling.successes(score.total - option.needed + USUAL_TARGET, is_botch=score.throw.is_botch):
            self._harm.deal(result, option.damages[successes > 1], target, figure)
            if target.is_out or target.state.figures[figure] == DOWN:
                foes.remove((target, figure))

    def _one_of(self, figures: Sequence[_Figure]) -> _Figure:
        return figures[self._result.dice.faces(len(figures)) - 1 if len(figures) > 1 else 0]

    def _loaded(self, attacker: Fighter, options: Sequence[Option]) -> Option | None:
        """Reloading takes the turn, so it pays only if no other weapon is half as good."""
        for each in options:
            if ammunition.has_shots(attacker, each.weapon):
                if 2 * each.worth >= options[0].worth and each.can_wound == options[0].can_wound:
                    return each
                break
        if options and attacker.is_extra:
            # The move would reload the rest of its group too, each of whom has a turn of its own here.
            ammunition.set_shots(self._result, attacker, options[0].weapon, None)
        elif options:
            COMBAT.play(self._result, Move(attacker.id, ammunition.RELOAD, options[0].weapon.key))
        return None


def _can_wound(best_first: Sequence[Option]) -> bool:
    return bool(best_first) and best_first[0].can_wound
