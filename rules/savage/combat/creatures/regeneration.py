"""Fast Regeneration: a natural healing roll as each round starts, also for one who is down."""

from collections.abc import Collection

from rules import limits
from rules.core.messages import Counted, Message, with_detail
from rules.features.combat.moves import Roll
from rules.features.combat.results import Blow, Blows, Score
from rules.savage.combat import rolling
from rules.savage.combat.condition_changes import add_condition, remove_condition
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.harm import hits
from rules.savage.combat.harm.outcomes import outcomes_of
from rules.savage.combat.state import SHAKEN, UP, UndoRecord
from rules.savage.rolls.traits import trait_test
from rules.savage.sheet.abilities import REGENERATION
from rules.savage.sheet.schema import Condition

_MOST_HEALED = 2
# The condition that stands for one wound which its Weakness dealt in an earlier fight.
WEAKNESS_WOUND = "weakness-wound"


def start_round(result: Result) -> None:
    for fighter_id in result.fight.fighter_ids:
        if REGENERATION in result.fight.roster[fighter_id].evaluation.stats.abilities:
            fighter = Fighter(result.fight, fighter_id)
            (_raise_the_fallen if fighter.is_extra else _close_wounds)(result, fighter)


def leave(result: Result, leaving: Collection[str]) -> None:
    """The hits go with the fight, so a Wild Card's sheet takes note of the wounds that do not regenerate."""
    for fighter in Fighter.all_in(result.fight):
        if fighter.id in leaving and not fighter.is_extra and REGENERATION in fighter.hero.stats.abilities:
            lasting, noted = min(_lasting_wounds(fighter, 0), fighter.sheet.wounds), _noted(fighter)
            for each in noted[lasting:]:
                remove_condition(result, fighter, each, is_final=True)
            for _ in range(min(lasting - len(noted), limits.CONDITIONS - len(fighter.conditions))):
                add_condition(result, fighter, WEAKNESS_WOUND)


def _noted(fighter: Fighter) -> list[Condition]:
    return [each for each in fighter.conditions if each.key == WEAKNESS_WOUND]


def _lasting_wounds(fighter: Fighter, figure: int) -> int:
    """Wounds that its Weakness dealt do not regenerate."""
    own = fighter.state
    outcomes = outcomes_of(own.hits)
    taken = [hit for hit in own.hits if hit.status == "applied" and hit.figure == figure]
    # A blow that found it unhurt comes after a healing or a growth, which took the earlier wounds away.
    afresh = max((place for place, hit in enumerate(taken) if not (hit.old_wounds or hit.after)), default=0)
    applied = (hit for hit in taken[afresh:] if hit.is_weakness)
    earlier = 0 if fighter.is_extra else len(_noted(fighter))
    return earlier + own.lasting_wounds(figure) + sum(outcomes[hit.id].wounds for hit in applied)


def _roll_of(fighter: Fighter) -> Roll:
    hero = fighter.hero
    test = trait_test(hero, hero.stats.traits["vigor"], {})
    test = test._replace(label=with_detail(hero.stats.abilities[REGENERATION].label, test.label))
    return Roll(fighter.id, test, test.target, fighter.is_secret)


def _healed_by(score: Score) -> int:
    return min(rolling.successes(score.total, is_botch=score.throw.is_botch), _MOST_HEALED)


def _verdict(healed: int) -> Message:
    return Counted("Heals %(count)s wound", "Heals %(count)s wounds", healed) if healed else Message("No effect")


def _close_wounds(result: Result, fighter: Fighter) -> None:
    lasting = _lasting_wounds(fighter, 0)
    if (curable := fighter.sheet.wounds - lasting) <= 0 or fighter.hero.fate == "dead":
        return
    roll = _roll_of(fighter)
    score = rolling.throw(result, roll.test)
    healed = min(_healed_by(score), curable)
    result.happenings.append(Blows([Blow(fighter.name, _verdict(healed), roll=score)], roll.is_secret, roll))
    if healed:
        fighter.change_sheet(result, wounds=max(fighter.hero.stats.wounds_after_healing(healed), lasting), fate=None)
        fighter.report(result, fighter.line(_verdict(healed)), UndoRecord(fighter=fighter.id), "detail")


def _raise_the_fallen(result: Result, group: Fighter) -> None:
    """An Extra that can bear wounds heals them too."""
    borne = {place: min(group.wounds_of(place), group.wounds_held + 1) for place in range(len(group.state.figures))}
    if not (hurt := [place for place, wounds in borne.items() if wounds > _lasting_wounds(group, place)]):
        return
    roll, rows = _roll_of(group), []
    most = group.wounds_held + group.hero.edition.rolls.heals_incapacitation_first
    with hits.reporting_extras(result):
        for figure in hurt:
            score = rolling.throw(result, _roll_of(group.one(figure)).test)
            if healed := min(_healed_by(score), borne[figure] - _lasting_wounds(group, figure)):
                left = max(min(borne[figure], most) - healed, _lasting_wounds(group, figure))
                hits.set_extra_wounds(group, figure, left, SHAKEN if group.is_shaken(figure) else UP)
            rows.append(Blow(group.name_of(figure), _verdict(healed), roll=score))
        result.happenings.append(Blows(rows, roll.is_secret, roll))
