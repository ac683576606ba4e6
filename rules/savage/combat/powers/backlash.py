"""What a bad casting roll does to the caster: a 1 on the skill's die, or else a critical failure."""

from collections.abc import Sequence

from rules.core.dice import Throw
from rules.core.messages import Message
from rules.features.combat.moves import Reroll
from rules.features.combat.results import Score
from rules.savage.combat import rolling
from rules.savage.combat.attacking import landing
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.harm import checks, hits
from rules.savage.combat.powers import aftermath, upkeep, workings
from rules.savage.combat.state import Casting
from rules.savage.rolls.casts import rules_of
from rules.savage.rolls.powers import BACKLASH, EXHAUSTING_BACKLASH, has_backlash


def after_casting(result: Result, caster: Fighter, casting: Casting, scores: Sequence[Score]) -> None:
    """An Extra who casts with its group throws each die by itself, and so may have several scores."""
    if rules_of(caster.hero).botch_is_backlash:
        if any(_is_critical(casting, each) for each in scores):
            _exhaust(result, caster, casting, caster.as_target.figure)
    elif casting.arcana and any(_shows_one(casting, each.throw) for each in scores):
        _strike(result, caster, casting, caster.as_target.figure)


def follow_reroll(result: Result, caster: Fighter, casting: Casting, reroll: Reroll) -> None:
    """The latest dice decide, so a Benny can bring a backlash on, and lift one that is no critical failure."""
    if rules_of(caster.hero).botch_is_backlash and reroll.is_botch:
        _exhaust(result, caster, casting, caster.as_target.figure)
    elif casting.arcana and reroll.throw:
        if not _shows_one(casting, reroll.throw):
            _lift(result, caster, casting)
        elif casting.backlash is None:
            _strike(result, caster, casting, caster.as_target.figure)


def _is_critical(casting: Casting, score: Score) -> bool:
    return score.throw.is_botch or (casting.is_shorted and not rolling.successes(score.total, is_botch=False))


def _exhaust(result: Result, caster: Fighter, casting: Casting, figure: int) -> None:
    caster.report(result, caster.line(EXHAUSTING_BACKLASH, figure))
    workings.call_off(result.fight, casting)
    upkeep.end_all(result, caster)
    with hits.reporting_extras(result):
        aftermath.tire(result, Fighter(result.fight, caster.id, figure))


def _shows_one(casting: Casting, throw: Throw) -> bool:
    return has_backlash({"count": casting.way.dice}, throw)


def _strike(result: Result, caster: Fighter, casting: Casting, figure: int) -> None:
    if (arcana := caster.hero.build.catalogue.get("arcana", casting.arcana)) is None:
        return
    text = BACKLASH if arcana.damage else Message("%(name)s: %(state)s", name=BACKLASH, state=Message("Shaken"))
    caster.report(result, caster.line(text, figure))
    if arcana.note:
        caster.report(result, Message("Apply by hand: %(note)s", note=arcana.remark))
    with hits.reporting_extras(result):
        victim = Fighter(result.fight, caster.id, figure)
        if arcana.damage:
            aftermath.deal(result, victim, BACKLASH, arcana.damage, casting.id)
        else:
            hits.shake(result, victim)
    workings.update(caster, casting, backlash=len(caster.state.hits))


def _lift(result: Result, caster: Fighter, casting: Casting) -> None:
    """Shaken stays if a blow has landed since, and damage if it has been applied."""
    if casting.backlash is None:
        return
    for _, hit in landing.waiting_from(result.fight, casting.id):
        hits.settle(result, caster, hit, applies=False)
    arcana = caster.hero.build.catalogue.get("arcana", casting.arcana)
    if arcana and not arcana.damage and casting.backlash == len(caster.state.hits):
        checks.recover(result, caster, caster.as_target.figure, 1)
        caster.report(result, caster.line(Message("The backlash passes"), caster.as_target.figure))
    workings.update(caster, casting, backlash=None)
