"""What one viewer knows of a fight, and how a fighter's row reads."""

from collections.abc import Iterator

from rules.core.messages import Counted, Message, Sayable, with_value
from rules.core.presenter import Context
from rules.core.schema import as_document
from rules.core.wording import Wording
from rules.features.combat.status import Chip, Status, Summary, Waiting
from rules.savage.combat import actions, conditions, resisting, rolling
from rules.savage.combat.attacking import damage
from rules.savage.combat.creatures import reminders
from rules.savage.combat.deck import JOKERS, card_name, is_red
from rules.savage.combat.fighter import Fighter, SavageFight
from rules.savage.combat.harm import hits
from rules.savage.combat.harm.outcomes import Outcome, outcomes_of
from rules.savage.combat.state import DOWN, Hit, SavageFighter, Tie
from rules.savage.combat.team import boarding, team_attack

_EXPOSED = Message("Wild attack: Parry −2")


def hide_secrets(visible: SavageFight) -> None:
    visible.state.deck = []
    for fighter in visible.state.fighters:
        fighter.open_roll, fighter.castings, fighter.falls = None, [], []
        is_own = visible.viewer.controls(fighter.id)
        fighter.spent = fighter.spent if is_own else []
        fighter.challenges = [each for each in fighter.challenges if not each.by or each.by.fighter in visible.roster]
        fighter.ties = [_tie_as_seen(visible, each) for each in fighter.ties]
        fighter.hits = _hits_as_seen(fighter, knows_defences=visible.knows_defences(fighter.id))
        for strike in fighter.strikes:
            strike.hits, strike.needs = [each for each in strike.hits if each.fighter in visible.roster], []
        fighter.strikes = [each for each in fighter.strikes if is_own and each.hits and not each.is_secret]


def _tie_as_seen(visible: SavageFight, tie: Tie) -> Tie:
    if tie.keeper not in visible.roster:
        unkept = {"keeper": "", "keeper_figure": None, "upkeep": 0, "renewal": 0, "casting": "", "is_kept": False}
        tie = tie.model_copy(update=unkept)
    return tie if tie.foe in visible.roster else tie.model_copy(update={"foe": "", "foe_figure": None})


def _hits_as_seen(fighter: SavageFighter, *, knows_defences: bool) -> list[Hit]:
    """Settled hits are left out unless another waits, whose outcome may depend on them."""
    if not _has_waiting_hit(fighter):
        return []
    unknown = {"roll": "", "is_secret": False, "has_joker": False, **({} if knows_defences else {"resistance": None})}
    noticed = [hit for hit in fighter.hits if not hit.is_unnoticed]
    outcomes = outcomes_of(noticed)
    return [hit.model_copy(update=unknown | _abilities_shown_by(hit, outcomes[hit.id])) for hit in noticed]


def _abilities_shown_by(hit: Hit, outcome: Outcome) -> dict[str, bool]:
    """A hit tells of its target's ability only if that has changed what it came to."""
    return {key: getattr(hit, key) and outcome.is_resisted for key in ("is_hardy", "cannot_wound", "is_blunted")}


def _has_waiting_hit(fighter: SavageFighter) -> bool:
    return any(not hit.is_unnoticed for hit in hits.waiting_hits(fighter))


def summary(own: SavageFighter) -> Summary:
    on_one = {each.condition for each in own.ties if each.figure is not None}
    return Summary(
        group_size=len(own.figures),
        roll_lines=(rolling.JOKER,) if own.card in JOKERS else (),
        sheet_rows={f"conditions.{each.id}": as_document(each) for each in own.conditions if each.id not in on_one},
        card=own.card,
        has_waiting_hit=_has_waiting_hit(own),
        has_waiting_roll=any(not (each.has_rival_failed or each.is_secret) for each in own.challenges),
        unfinished_rolls=[
            *(each.id for each in own.strikes if each.hits),
            *(each.id for each in hits.waiting_hits(own) if each.soaked is not None),
        ],
        has_open_roll=own.open_roll is not None,
    )


def status(fighter: Fighter) -> Status:
    return Status(
        fighter.is_out,
        list(_notes(fighter)),
        [*_chips(fighter), *([] if fighter.is_out else reminders.chips(fighter))],
        list(_waiting(fighter)),
        aboard=[each.id for each in fighter.passengers] if fighter.hero.file.kind == "shared" else (),
        carrier=fighter.carrier,
        joint=team_attack.joint(fighter),
        is_out_of_reach=fighter.is_out_of_reach,
    )


def details(fighter: Fighter, words: Wording) -> Context:
    own, say, knows_defences = fighter.state, words.say, fighter.fight.knows_defences(fighter.id)
    shown: Context = {
        "parry": say(fighter.parry) if knows_defences else "?",
        "toughness": say(fighter.hero.stats.toughness_text) if knows_defences else "?",
    }
    if own.card is not None:
        shown["card"] = {"name": say(card_name(own.card)), "is_red": is_red(own.card), "is_joker": own.card in JOKERS}
    if fighter.is_extra:
        labels = {state: say(label) for state, label in hits.EXTRA_STATES.items()}
        held, borne = fighter.wounds_held, [fighter.wounds_of(place) for place in range(len(own.figures))]
        return shown | {
            "extras": own.figures,
            "states": labels,
            "count": say([labels[each] for each in own.figures]),
            "figures": list(zip(own.figures, borne, strict=True)),
            "wound_counts": [*range(held + 1)] if held else [],
            "wounds": [] if own.figures[1:] else [place < borne[0] for place in range(held)],
            "wound_count": str(borne[0]),
        }
    wounds, boxes = fighter.sheet.wounds, fighter.wounds_held
    return shown | {"wounds": [place < wounds for place in range(boxes)], "wound_count": str(wounds)}


def _notes(fighter: Fighter) -> Iterator[Sayable]:
    figures, participant = fighter.state.figures, fighter.participant
    if fighter.is_extra:
        left = len(figures) - figures.count(DOWN)
        yield Message("%(left)s of %(all)s standing", left=left, all=len(figures)) if figures[1:] else Message("Extra")
    elif participant.is_npc:
        yield Message("Wild Card")
    is_known = fighter.fight.viewer.controls(fighter.id) or (participant.has_open_defences and not participant.is_npc)
    if is_known and fighter.hero.file.has_bennies:
        yield Counted("%(count)s Benny", "%(count)s Bennies", fighter.bennies)


def _chips(fighter: Fighter) -> Iterator[Chip]:
    """An Incapacitation roll's result is a condition of the sheet, which the row shows anyway."""
    if fighter.is_out:
        if not fighter.hero.fate:
            yield Chip(Message("Wrecked") if fighter.hero.file.kind == "shared" else hits.EXTRA_STATES[DOWN], "bad")
        return
    if fighter.is_on_hold:
        yield Chip(Message("On Hold"), "calm")
    if not fighter.is_extra and fighter.sheet.shaken:
        yield Chip(Message("Shaken"), "warning")
    if fighter.is_exposed:
        yield Chip(_EXPOSED, "warning")
    elif fighter.state.exposures:
        exposed = (each.figure for each in sorted(fighter.targets) if fighter.one(each.figure).is_exposed)
        yield from (Chip(with_value(f"#{figure + 1}", _EXPOSED), "warning") for figure in exposed)
    for each in sorted(fighter.targets) if fighter.state.wounds and fighter.state.figures[1:] else ():
        if wounds := fighter.wounds_of(each.figure):
            yield Chip(with_value(f"#{each.figure + 1}:", hits.wounds_text(wounds)), "warning")
    yield from actions.chips(fighter)
    yield from team_attack.chips(fighter)
    yield from boarding.chips(fighter)
    for condition in fighter.conditions:
        if fighter.tie_of(condition).figure not in fighter.figures_that_are(DOWN):
            yield conditions.chip(fighter, condition)


def _waiting(fighter: Fighter) -> Iterator[Waiting]:
    yield from resisting.waiting(fighter)
    waiting = hits.waiting_hits(fighter.state)
    outcomes = outcomes_of(fighter.state.hits) if waiting else {}
    for hit in waiting:
        amount: Sayable = hit.damage
        if hit.resistance is not None:
            amount = Message("%(what)s against %(target)s", what=hit.damage, target=hit.resistance)
        text = hits.text_of(fighter, hit, outcomes[hit.id])
        text = text if fighter.name_of(hit.figure) == fighter.name else fighter.line(text, hit.figure)
        yield Waiting(hit.id, text, with_value(damage.TITLE, amount))
    for strike_id, targets in damage.owed(fighter).items():
        text = Message("%(what)s → %(whom)s", what=Message("Hit"), whom=rolling.names_of(fighter.fight, targets))
        yield Waiting(strike_id, text, is_harm=False)
