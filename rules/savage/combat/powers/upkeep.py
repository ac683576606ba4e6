"""Keeping a power up past its duration: paying for more, dropping it, and being disrupted."""

import operator
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core.messages import Message, Sayable
from rules.features.combat.moves import Move, MoveKind, Offer
from rules.features.combat.results import News
from rules.savage.catalogue.powers import points_text, span_text
from rules.savage.combat import challenges
from rules.savage.combat.condition_changes import change_condition, remove_condition
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.harm.outcomes import outcomes_of
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.powers import points
from rules.savage.combat.state import DOWN, UP, Target, Tie, UndoRecord
from rules.savage.rolls.casts import counts_points, rules_of
from rules.savage.rolls.powers import skill_for
from rules.savage.sheet.conditions import title_of
from rules.savage.sheet.schema import Condition

KEEP, DROP, DISRUPTION = "keep-up", "drop-power", "disruption"


class Borne(NamedTuple):
    """What a casting has left on one of its targets."""

    bearer: Fighter
    condition: Condition
    tie: Tie

    @property
    def title(self) -> Sayable:
        return title_of(self.bearer.hero.build, self.condition)

    @property
    def is_overdue(self) -> bool:
        return self.condition.ends == "rounds" and not self.condition.rounds

    @property
    def is_at_risk(self) -> bool:
        return self.is_overdue or rules_of(self.bearer.hero).is_fragile


def _running(keeper: Fighter) -> dict[str, list[Borne]]:
    """By their castings. For one in plain sight, what it has left on a hidden fighter does not count."""
    found: dict[str, list[Borne]] = {}
    for borne in _all_running(keeper.fight):
        is_own = borne.tie.keeper == keeper.id and keeper.figure in (None, borne.tie.keeper_figure)
        if is_own and (keeper.is_secret or not borne.bearer.is_secret):
            found.setdefault(borne.tie.casting, []).append(borne)
    return found


def _keeper_of(fight: SavageFight, tie: Tie) -> Fighter:
    """Of a group, the one Extra who cast it."""
    whole = Fighter(fight, tie.keeper)
    return whole.one(tie.keeper_figure) if tie.keeper_figure in range(len(whole.state.figures)) else whole


def _is_out(keeper: Fighter) -> bool:
    return keeper.is_out or keeper.figure in keeper.figures_that_are(DOWN)


def _all_running(fight: SavageFight) -> Iterator[Borne]:
    for own in fight.state.fighters:
        if own.ties and own.id in fight.roster:
            bearer = Fighter(fight, own.id)
            yield from (Borne(bearer, each, tie) for each in bearer.conditions if (tie := bearer.tie_of(each)).casting)


def kept_up_by(keeper: Fighter) -> list[list[Borne]]:
    """The caster's powers that have outlasted their duration."""
    return [each for each in _running(keeper).values() if each[0].is_overdue]


def _end(result: Result, borne: list[Borne], *, is_final: bool = False) -> None:
    for each in borne:
        remove_condition(result, each.bearer, each.condition, is_final=is_final)


def end_all(result: Result, keeper: Fighter) -> None:
    _end(result, [each for borne in _running(keeper).values() for each in borne])


def dispel(result: Result, keeper: Fighter) -> Sayable:
    """Ends the power with the most time left, which is as a rule the latest."""
    if not (running := _running(keeper)):
        return Message("Apply by hand: %(note)s", note=Message("a power of theirs ends"))
    _end(result, max(running.values(), key=lambda borne: borne[0].condition.rounds))
    return Message("a power of theirs ends")


def _cost(borne: list[Borne]) -> int:
    """A renewal is for each target. One more round is for all together."""
    targets = {(each.bearer.id, each.tie.figure) for each in borne}
    return borne[0].tie.upkeep * (len(targets) if borne[0].tie.renewal else 1)


def _keep_offers(fighter: Fighter) -> Iterator[Offer]:
    """The caster is asked in a power's last round. With no answer, the power ends by itself."""
    for casting, borne in _running(fighter).items():
        first, cost, keeper = borne[0], _cost(borne), _keeper_of(fighter.fight, borne[0].tie)
        if cost and not (first.tie.is_kept or _is_out(keeper)) and points.can_pay(keeper, cost):
            label = Message("Keep up %(power)s: %(cost)s a round", power=first.title, cost=points_text(cost))
            if first.tie.renewal:
                time = span_text(first.tie.renewal, "rounds")
                label = Message("Keep up %(power)s: %(cost)s for %(time)s", time=time, **label.params)
            move, is_due = Move(fighter.id, KEEP, casting), first.condition.rounds <= 1
            yield Offer(move, label, "prompt" if is_due else "panel", icon="icon-repeat")


def _keep(result: Result, visible: Fighter, move: Move) -> None:
    keeper = visible.within(result)
    borne = _running(keeper)[move.about]
    for each in borne:
        _set_kept(each, is_kept=True)
    text = Message("%(name)s kept up: %(power)s", name=keeper.name, power=borne[0].title)
    keeper.report(result, text, weight="detail")


def _set_kept(borne: Borne, *, is_kept: bool) -> None:
    own, changed = borne.bearer.state, borne.tie.model_copy(update={"is_kept": is_kept})
    own.ties = [changed if each == borne.tie else each for each in own.ties]


def _drop_offers(fighter: Fighter) -> Iterator[Offer]:
    for casting, (first, *_) in _running(fighter).items():
        move, label = Move(fighter.id, DROP, casting), Message("Drop %(power)s", power=first.title)
        yield Offer(move, label, "prompt" if first.is_overdue else "panel", icon="icon-x")


def _drop(result: Result, visible: Fighter, move: Move) -> None:
    _end(result, _running(visible.within(result))[move.about])


def start_round(result: Result) -> None:
    """Each casting that has run out is paid for, or else it ends. One that is renewed asks again."""
    castings: dict[str, list[Borne]] = {}
    for each in _all_running(result.fight):
        if each.is_overdue:
            castings.setdefault(each.tie.casting, []).append(each)
    for borne in castings.values():
        keeper = _keeper_of(result.fight, borne[0].tie)
        wanted = [each for each in _running(keeper).get(borne[0].tie.casting, ()) if each.tie.is_kept]
        staying = [each for each in wanted if not (_is_out(keeper) or each.bearer.is_out)]
        cost = _cost(staying) if staying else 0
        if staying and not points.can_pay(keeper, cost):
            staying = []
            text = Message("%(name)s: too few Power Points to keep up %(power)s")
            keeper.report(result, text.with_params(name=keeper.name, power=borne[0].title))
        elif staying and counts_points(keeper.hero):
            points.pay(result, keeper, cost)
            text = Message("%(name)s paid %(cost)s to keep up: %(power)s")
            paid = text.with_params(name=keeper.name, cost=points_text(cost), power=borne[0].title)
            keeper.report(result, paid, weight="detail")
        for each in (each for each in staying if each.tie.renewal):
            change_condition(result, each.bearer, each.condition, rounds=each.tie.renewal)
            _set_kept(each, is_kept=False)
        kept = {each.condition.id for each in staying}
        _end(result, [each for each in borne if each.condition.id not in kept], is_final=True)


class Health(NamedTuple):
    is_shaken: bool
    is_stunned: bool
    wounds: int
    fatigue: int

    @classmethod
    def of(cls, fighter: Fighter) -> "Health":
        is_shaken = fighter.state.figures[fighter.figure or 0] != UP if fighter.is_extra else fighter.sheet.shaken
        return cls(is_shaken, bool(fighter.has_condition("stunned")), fighter.sheet.wounds, fighter.sheet.fatigue)


def keepers(fight: SavageFight) -> dict[Target, Health]:
    """Those who have a power that can be disrupted."""
    ties = (each.tie for each in _all_running(fight) if each.is_at_risk and each.tie.keeper in fight.fighter_ids)
    return {each.as_target: Health.of(each) for each in (_keeper_of(fight, tie) for tie in ties)}


def _at_risk(keeper: Fighter) -> list[Borne]:
    return [each for borne in _running(keeper).values() for each in borne if each.is_at_risk]


def disrupt(result: Result, before: Mapping[Target, Health]) -> None:
    """After a move, a keeper whom it harmed rolls to hold the powers."""
    for target, was in before.items():
        keeper = Fighter(result.fight, *target)
        if not (kept := _at_risk(keeper)):
            continue
        if _is_out(keeper):
            _end(result, kept)
            continue
        blows, now = _blows_taken(result, keeper), Health.of(keeper)
        record, damage = max(blows, key=lambda each: each[1], default=(UndoRecord(fighter=keeper.id), None))
        rollers = [each for each in keeper.targets if each == target]
        with challenges.noting_follow_ups(result, record):
            if rules_of(keeper.hero).is_fragile:
                if any(map(operator.gt, now, was)):
                    challenges.call_for(result, rollers, DISRUPTION, ["smarts"])
            elif blows:
                skill = skill_for(keeper.hero, next(iter(keeper.hero.powers.working), None)).trait.ref or "smarts"
                challenges.call_for(result, rollers, DISRUPTION, [skill], total=damage)
            elif now.is_shaken and not was.is_shaken:
                challenges.call_for(result, rollers, DISRUPTION, ["smarts"])


def _blows_taken(result: Result, keeper: Fighter) -> list[tuple[UndoRecord, int]]:
    """The damage of each hit that this move applied, unless it was soaked, with what would undo it."""
    outcomes = outcomes_of(keeper.state.hits)
    own = (each for each in keeper.state.hits if keeper.figure in (None, each.figure))
    harmful = {each.id for each in own if outcomes[each.id].counts and outcomes[each.id].is_shaken}
    records = (each.undo for each in result.happenings if isinstance(each, News) and isinstance(each.undo, UndoRecord))
    return [(each, each.hit.damage) for each in records if each.hit and each.hit.id in harmful]


def _after_disruption(result: Result, verdict: challenges.Verdict) -> Sayable:
    if not verdict.losses:
        return Message("Keeps the powers up")
    _end(result, _at_risk(verdict.target.within(result)))
    return Message("Loses the powers that were kept up")


RESISTANCES = {DISRUPTION: challenges.Resistance(lambda fighter, challenge: Message("Disruption"), _after_disruption)}
MOVES = {KEEP: MoveRule(MoveKind(), _keep_offers, _keep), DROP: MoveRule(MoveKind(), _drop_offers, _drop)}
