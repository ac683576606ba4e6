"""Hits that have landed. An Extra takes one at once, and anyone else when their player or the GM applies it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product, zip_longest

from rules import limits
from rules.core.messages import Counted, Message, Sayable, with_detail
from rules.features.combat.moves import IllegalMove, Move, MoveKind, Offer, StaleMove, StaleUndo
from rules.features.combat.results import Blow, News, Weight
from rules.savage.combat.creatures import resilience
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.harm.outcomes import Outcome, applied_wounds, hits_before, outcomes_of, wounds_before
from rules.savage.combat.harm.wrecks import tell_of_wreck
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.state import DOWN, SHAKEN, UP, ExtraState, Fall, Hit, SavageFighter, UndoRecord
from rules.savage.rolls.traits import RAISE

APPLY, SET_WOUNDS = "apply", "set-wounds"
_WOUND_CAP = 4
EXTRA_STATES: dict[ExtraState, Message] = {
    UP: Message("Standing"),
    SHAKEN: Message("Shaken"),
    DOWN: Message("Out of the fight"),
}


def waiting_hits(fighter: SavageFighter) -> list[Hit]:
    return [hit for hit in fighter.hits if hit.status == "waiting"]


def waiting_hit(fighter: Fighter, hit_id: str) -> Hit:
    return next(hit for hit in waiting_hits(fighter.state) if hit.id == hit_id)


def fells(fighter: Fighter, hit: Hit, outcome: Outcome) -> bool:
    """Whether a hit that is among an Extra's puts it out."""
    if not (fighter.is_extra and outcome.wounds):
        return False
    return not (held := fighter.wounds_held) or wounds_before(fighter.state.hits, hit) + outcome.wounds > held


def text_of(fighter: Fighter, hit: Hit, outcome: Outcome) -> Message:
    return EXTRA_STATES[DOWN] if fells(fighter, hit, outcome) else outcome.text


def _applications(fighter: Fighter) -> Iterator[Offer]:
    for hit in waiting_hits(fighter.state):
        yield Offer(Move(fighter.id, APPLY, hit.id), Message("Apply"), "waiting", emphasis="primary")


def _extra_offers(state: ExtraState, fighter: Fighter) -> Iterator[Offer]:
    if fighter.is_extra and fighter.fight.viewer.is_gm:
        for place in range(len(fighter.state.figures)):
            yield Offer(Move(fighter.id, state, str(place)), EXTRA_STATES[state], "custom")


def still_waiting(names: Sayable) -> IllegalMove:
    return IllegalMove(Message("Apply or dismiss the hits that wait first: %(names)s", names=names))


def require_room(fighter: Fighter, waiting: int) -> None:
    if waiting >= limits.WAITING_HITS:
        raise still_waiting(fighter.name)


def set_damage(target: Fighter, hit: Hit, damage: int) -> None:
    hit.damage, hit.raises = damage, None
    resilience.adjust(target, hit)
    least = 0 if target.hero.file.house_rules.switch("damage_on_equal") else 1
    if hit.resistance is not None and hit.damage - hit.resistance >= least:
        hit.raises = (hit.damage - hit.resistance) // RAISE
        if target.hero.file.is_wild_card and target.hero.file.house_rules.switch("wound_cap"):
            hit.raises = min(hit.raises, _WOUND_CAP)


def land(target: Fighter, hit: Hit, *, may_change: bool = False) -> Blow:
    """Damage that may yet be rolled again waits even on an Extra, and so does any that comes after it."""
    hits = target.state.hits
    require_room(target, len(waiting_hits(target.state)))
    while len(hits) > 2 * limits.WAITING_HITS:
        hits.remove(next(each for each in hits if each.status != "waiting"))
    earlier = [each for each in waiting_hits(target.state) if each.figure == hit.figure and not each.is_unnoticed]
    set_damage(target, hit, hit.rolled)
    hit.was_shaken, hit.after = target.is_shaken(hit.figure), earlier[0].id if earlier else ""
    hits.append(hit)
    outcomes = outcomes_of(hits)
    on_sheet = sum(outcomes[each.id].wounds for each in hits_before(hits, hit) if each.status == "applied")
    hit.old_wounds, outcome = max(target.wounds_of(hit.figure) - on_sheet, 0), outcomes[hit.id]
    text = text_of(target, hit, outcome)
    if not (may_change or (outcome.counts and (earlier or not target.is_extra))):
        hits.pop()
        if outcome.counts:
            set_extra_wounds(target, hit.figure, target.wounds_of(hit.figure) + outcome.wounds, SHAKEN)
        if outcome.wounds:
            shrugged = max((hit.raises or 0) - outcome.wounds, 0)
            lasting = min(target.state.lasting_wounds(hit.figure), hit.old_wounds) + outcome.wounds * hit.is_weakness
            fall = Fall(hit.figure, target.fight.state.round, outcome.wounds, hit.is_weakness, shrugged, lasting)
            target.state.falls = [*(each for each in target.state.falls if each.figure != hit.figure), fall]
    return Blow(
        target.name_of(hit.figure),
        with_detail(text, resilience.shift_text(hit)),
        is_felt=outcome.counts,
        damage=hit.damage,
        resistance=hit.resistance,
        hides_resistance=not target.participant.has_open_defences,
    )


@contextmanager
def reporting_extras(result: Result) -> Iterator[None]:
    """Afterwards, tells of each group whose Extras have changed, in a way that can be undone."""
    before = [(each, list(each.figures), each.wounds) for each in result.fight.state.fighters]
    yield
    for own, figures, wounds in before:
        if (own.figures, own.wounds) != (figures, wounds):
            group, record = Fighter(result.fight, own.id), _record_of_extras(own, figures, wounds)
            places = sorted({each[0] for each in (*record.figures, *record.figure_wounds)})
            states: list[Sayable] = [group.line(_state_text(group, place), place) for place in places]
            group.report(result, states, record, "detail")


def _state_text(group: Fighter, figure: int) -> Sayable:
    state, wounds = group.state.figures[figure], group.wounds_of(figure)
    return [EXTRA_STATES[state], wounds_text(wounds)] if wounds and state != DOWN else EXTRA_STATES[state]


def wounds_text(count: int) -> Message:
    return Counted("%(count)s wound", "%(count)s wounds", count)


def _record_of_extras(own: SavageFighter, figures: list[ExtraState], wounds: list[int]) -> UndoRecord:
    """What undoes a change to a group, given its Extras' earlier states and wounds."""
    states, counts = zip(figures, own.figures, strict=True), zip_longest(wounds, own.wounds, fillvalue=0)
    return UndoRecord(
        fighter=own.id,
        figures=[(place, old, new) for place, (old, new) in enumerate(states) if old != new],
        figure_wounds=[(place, old, new) for place, (old, new) in enumerate(counts) if old != new],
    )


def _set_extra(state: ExtraState, result: Result, visible: Fighter, move: Move) -> None:
    with reporting_extras(result):
        visible.within(result).state.figures[int(move.about)] = state


def _wounding_offers(group: Fighter) -> Iterator[Offer]:
    if group.is_extra and group.fight.viewer.is_gm and (held := group.wounds_held):
        for place, count in product(range(len(group.state.figures)), range(held + 1)):
            yield Offer(Move(group.id, SET_WOUNDS, f"{place}.{count}"), wounds_text(count), "custom")


def _set_wounds(result: Result, visible: Fighter, move: Move) -> None:
    group, (figure, count) = visible.within(result), map(int, move.about.split("."))
    with reporting_extras(result):
        set_extra_wounds(group, figure, count, SHAKEN if group.is_shaken(figure) else UP)


def _apply(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    settle(result, fighter, waiting_hit(fighter, move.about), applies=True)


def settle(result: Result, target: Fighter, hit: Hit, *, applies: bool) -> None:
    own, waited = target.state, hit.model_copy()
    figures, borne, excess, was_holding = list(own.figures), own.wounds, own.excess_wounds, own.is_holding
    was_shaken, was_out = target.sheet.shaken, target.is_out
    counted = applied_wounds(own.hits, hit.figure)
    hit.status = "applied" if applies else "dismissed"
    outcomes = outcomes_of(own.hits)
    wounds = applied_wounds(own.hits, hit.figure) - counted
    add_wounds(result, target, hit.figure, wounds)
    if outcomes[hit.id].counts:
        # A later blow that was applied first has the last word on Shaken.
        applied = [each for each in own.hits if each.status == "applied" and each.figure == hit.figure]
        last = [outcomes[each.id] for each in applied if outcomes[each.id].counts][-1]
        set_shaken(result, target, hit.figure, is_shaken=last.is_shaken)
    text = [target.line(text_of(target, hit, outcomes[hit.id]), hit.figure), *([] if applies else _correction(wounds))]
    extras = _record_of_extras(own, figures, borne)
    record = UndoRecord(
        fighter=target.id,
        hit=waited,
        wounds=wounds,
        excess_wounds=(excess, own.excess_wounds),
        applied=None if target.sheet.shaken == was_shaken else _count_applied(own),
        figures=extras.figures,
        figure_wounds=extras.figure_wounds,
        ended_hold=was_holding and not own.is_holding,
    )
    # The blow has been told, so this is news only if it came out otherwise or ended someone's fight.
    weight: Weight = "story" if hit.soaked or not applies or target.is_out else "detail"
    is_fall = target.is_out and not was_out
    result.happenings.append(News(target.id, text, target.is_secret or hit.is_unnoticed, record, weight, is_fall))
    if target.hero.file.kind == "shared" and is_fall:
        tell_of_wreck(result, target)


def _count_applied(fighter: SavageFighter) -> int:
    return sum(hit.status == "applied" and hit.raises is not None for hit in fighter.hits)


@contextmanager
def amending(result: Result, target: Fighter, hit: Hit) -> Iterator[None]:
    """Wraps a change to a waiting hit, and then corrects the wounds of later hits that are applied already."""
    counted = applied_wounds(target.state.hits, hit.figure)
    yield
    if wounds := applied_wounds(target.state.hits, hit.figure) - counted:
        add_wounds(result, target, hit.figure, wounds)
        target.report(result, target.line(_correction(wounds), hit.figure))


def _correction(wounds: int) -> list[Sayable]:
    if wounds < 0:
        return [Message("the next hit only Shakes, so its wound is taken back")]
    return [Message("the next hit finds them Shaken, and wounds")] if wounds else []


def add_wounds(result: Result, target: Fighter, figure: int, wounds: int) -> None:
    """A negative number takes wounds away. An Extra that is left standing is Shaken."""
    if not wounds:
        return
    if target.is_extra:
        _wound_extra(target, figure, wounds)
        return
    total, on_sheet = max(target.wounds_of(figure) + wounds, 0), target.sheet.wounds
    most = max(target.hero.most_wounds, on_sheet)
    target.state.excess_wounds = max(total - most, 0)
    # A new wound calls for a new Incapacitation roll, though not from the dead.
    is_fate_kept = total >= most == on_sheet and (wounds < 0 or target.sheet.fate == "dead")
    target.change_sheet(result, wounds=min(total, most), fate=target.sheet.fate if is_fate_kept else None)


def _wound_extra(group: Fighter, figure: int, wounds: int) -> None:
    if group.wounds_held:
        set_extra_wounds(group, figure, max(group.wounds_of(figure) + wounds, 0), SHAKEN)
    else:
        group.state.figures[figure] = DOWN if wounds > 0 or applied_wounds(group.state.hits, figure) else SHAKEN


def set_extra_wounds(group: Fighter, figure: int, wounds: int, otherwise: ExtraState) -> None:
    """The Extra goes down if the wounds are more than it can bear."""
    group.state.figures[figure] = DOWN if wounds > group.wounds_held else otherwise
    group.state.store_wounds(figure, wounds if group.wounds_held else 0)


def set_shaken(result: Result, target: Fighter, figure: int, *, is_shaken: bool) -> None:
    if not target.is_extra:
        target.change_sheet(result, shaken=is_shaken)
        target.state.is_holding &= not is_shaken
    elif target.state.figures[figure] != DOWN:
        target.state.figures[figure] = SHAKEN if is_shaken else UP


def shake(result: Result, fighter: Fighter) -> None:
    """Shakes a fighter without a blow, so one who is Shaken already takes no wound."""
    set_shaken(result, fighter, fighter.figure or 0, is_shaken=True)


def undo(result: Result, record: UndoRecord) -> None:
    """The hit waits again. It is refused if anything has been built on it since."""
    if record.fighter not in result.fight.fighter_ids:
        raise StaleMove
    own = result.fight.state.fighter(record.fighter)
    is_unchanged = all(own.figures[place : place + 1] == [new] for place, _, new in record.figures)
    is_unchanged &= all(own.stored_wounds(place) == new for place, _, new in record.figure_wounds)
    is_unchanged &= record.applied in (None, _count_applied(own))
    if record.hit:
        if record.hit.id not in (each.id for each in own.hits):
            own.hits.insert(0, record.hit)
        place = [each.id for each in own.hits].index(record.hit.id)
        counted = applied_wounds(own.hits, own.hits[place].figure)
        hit = own.hits[place] = own.hits[place].model_copy(update={"status": "waiting"})
        is_unchanged &= counted - applied_wounds(own.hits, hit.figure) == record.wounds
        is_unchanged &= hit.figure < len(own.figures)
        if record.wounds:
            is_unchanged &= own.excess_wounds == record.excess_wounds[1]
            own.excess_wounds = record.excess_wounds[0]
    if record.condition:
        before, after = record.condition
        is_unchanged &= after in own.conditions if after else len(own.conditions) < limits.CONDITIONS
        own.conditions = [*(each for each in own.conditions if each != after), *filter(None, [before])]
    if not is_unchanged:
        raise StaleUndo
    for place, old, _ in record.figures:
        own.figures[place] = old
    for place, count, later in record.figure_wounds:
        own.store_wounds(place, count)
        own.take_back(place, 0 if record.hit else max(later - count, 0))
    own.is_holding |= record.ended_hold
    own.strikes += [record.strike.model_copy()] if record.strike else []


MOVES = {
    APPLY: MoveRule(MoveKind(), _applications, _apply),
    SET_WOUNDS: MoveRule(MoveKind(is_gm_only=True), _wounding_offers, _set_wounds),
} | {
    state: MoveRule(MoveKind(is_gm_only=True), partial(_extra_offers, state), partial(_set_extra, state))
    for state in EXTRA_STATES
}
