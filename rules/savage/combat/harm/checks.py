"""The rolls that a fighter's condition calls for: recovery from Shaken, Incapacitation and Bleeding Out."""

from collections.abc import Iterator
from functools import partial

from rules.core.evaluation import Line
from rules.core.messages import Message, with_detail
from rules.features.combat.moves import Move, MoveKind, Offer, Reroll, Roll
from rules.features.combat.results import Blow, Blows
from rules.savage.catalogue import names
from rules.savage.combat import rolling
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.harm import hits, injuries
from rules.savage.combat.move_rule import MoveRule, Reopening
from rules.savage.combat.state import SHAKEN, UP, OpenRoll, UndoRecord
from rules.savage.rolls.traits import INCAPACITATION, trait_test

RECOVER, BLEEDING, SHRUG_OFF = "recover", "bleeding", "shrug-off"
TITLES = {
    RECOVER: Message("Recover from Shaken"),
    INCAPACITATION: Message("Incapacitation roll"),
    BLEEDING: Message("Bleeding Out roll"),
}


def _offers(kind: str, fighter: Fighter) -> Iterator[Offer]:
    if _called_for(fighter) == kind:
        yield Offer(Move(fighter.id, kind), TITLES[kind], "prompt", has_form=not fighter.is_extra, icon="icon-dices")


def _shrug_off_offers(fighter: Fighter) -> Iterator[Offer]:
    if _called_for(fighter) == RECOVER and fighter.can_spend_benny:
        label = Message("Spend a Benny") if fighter.bennies else Message("Spend a GM's Benny")
        yield Offer(Move(fighter.id, SHRUG_OFF), label, "prompt")


def _called_for(fighter: Fighter) -> str:
    if fighter.is_extra:
        return RECOVER if fighter.figures_that_are(SHAKEN) else ""
    if not fighter.is_out:
        # A hit that waits has the last word on Shaken, so recovering before it would waste the roll or the Benny.
        is_hit = any(hit.raises is not None for hit in hits.waiting_hits(fighter.state))
        return RECOVER if fighter.sheet.shaken and not is_hit else ""
    if fighter.sheet.wounds < fighter.hero.most_wounds or fighter.hero.file.kind == "shared":
        return ""
    if fighter.sheet.fate == "bleeding" and fighter.rules.harm.deals_to_fallen:
        return BLEEDING if fighter.state.has_begun and BLEEDING not in fighter.state.used else ""
    return {None: INCAPACITATION, "bleeding": BLEEDING}.get(fighter.sheet.fate, "")


def plan(fighter: Fighter, move: Move) -> Roll:
    hero, stats = fighter.hero, fighter.hero.stats
    if move.kind == RECOVER:
        test = trait_test(hero, stats.stat_of(hero.build.traits["spirit"], "recovery"), move.chosen)
    else:
        test = trait_test(hero, stats.traits["vigor"], move.chosen)
        ignoring = [each for each in stats.situational("ignored-wounds") if each.effect.when == INCAPACITATION]
        relief = [Line(each.source, min(each.effect.add, stats.wound_penalty)) for each in ignoring[:1]]
        test = test._replace(lines=(*test.lines, *(line for line in relief if line.amount)))
    test = test._replace(label=with_detail(TITLES[move.kind], test.label))
    return rolling.plan_with_joker(fighter, move, test)


def resolve(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    roll = plan(fighter, move)
    if fighter.is_extra:
        _recover_together(result, fighter, move, roll)
        return
    if move.kind != RECOVER and fighter.state.has_begun:
        fighter.note_use(BLEEDING)
    fighter.state.open_roll = made = OpenRoll(kind=move.kind, id=result.dice.new_id())
    score = rolling.throw_alone(result, move, roll, made.id)
    _apply(result, fighter, made, Reroll(move.kind, made.id, score.total, score.throw.is_botch))


def _still_matters(fighter: Fighter, roll: OpenRoll) -> bool:
    """Whether a check that has been made could change anything if it were made again."""
    return not fighter.is_out if roll.kind == RECOVER else fighter.hero.fate is not None


def _apply(result: Result, fighter: Fighter, roll: OpenRoll, made: Reroll) -> None:
    kind, total, is_botch = roll.kind, made.total, made.is_botch
    # A second raise adds nothing to these rolls.
    successes = min(rolling.successes(total, is_botch=is_botch), 2)
    if kind == RECOVER:
        if is_botch and fighter.hero.edition.rolls.has_harsh_botches:
            fighter.change_sheet(result, shaken=True)
        text = _recovery(successes, may_act=recover(result, fighter, 0, successes))
    else:
        deadly = fighter.rules.harm.deadly_total
        failure = "dead" if is_botch or (deadly is not None and total <= deadly) else "bleeding"
        fate = (("dead", "bleeding", "stable") if kind == BLEEDING else (failure, "injured", "bruised"))[successes]
        text = names.FATES[fate]
        fighter.change_sheet(result, fate=fate)
    fighter.report(result, fighter.line(text))
    if kind == INCAPACITATION:
        injuries.apply(result, fighter, roll, fate)


def recover(result: Result, fighter: Fighter, figure: int, successes: int) -> bool:
    """Ends Shaken on a success. Returns whether the figure can act in this turn."""
    if not successes:
        return False
    if fighter.is_extra:
        fighter.state.figures[figure] = UP
    else:
        fighter.change_sheet(result, shaken=False)
    return successes > 1 or fighter.hero.file.house_rules.switch("quick_recovery")


def _recovery(successes: int, *, may_act: bool) -> Message:
    if not successes:
        return Message("Still Shaken")
    return Message("Recovers, and can act") if may_act else Message("Recovers, with free actions only")


def _recover_together(result: Result, group: Fighter, move: Move, roll: Roll) -> None:
    rows = []
    with hits.reporting_extras(result):
        for figure in group.figures_that_are(SHAKEN):
            score = rolling.throw(result, plan(Fighter(result.fight, group.id, figure), move).test)
            successes = rolling.successes(score.total, is_botch=score.throw.is_botch)
            text = _recovery(successes, may_act=recover(result, group, figure, successes))
            rows.append(Blow(group.name_of(figure), text, roll=score))
        result.happenings.append(Blows(rows, roll.is_secret, roll))


def _shrug_off(result: Result, visible: Fighter, move: Move) -> None:
    """A Benny ends Shaken at any time. Of a group, it helps one."""
    fighter = visible.within(result)
    figure = fighter.figures_that_are(SHAKEN)[0] if fighter.is_extra else 0
    fighter.spend_benny(result)
    recover(result, fighter, figure, 1)
    text = Message("%(name)s spent a Benny to end Shaken", name=fighter.name_of(figure))
    undo = UndoRecord(fighter=fighter.id, figures=[(figure, SHAKEN, UP)] if fighter.is_extra else [])
    fighter.report(result, text, undo)


REROLLS = dict.fromkeys(TITLES, Reopening(_still_matters, _apply))
MOVES = {
    **{kind: MoveRule(MoveKind(title), partial(_offers, kind), resolve, plan) for kind, title in TITLES.items()},
    SHRUG_OFF: MoveRule(MoveKind(), _shrug_off_offers, _shrug_off),
}
