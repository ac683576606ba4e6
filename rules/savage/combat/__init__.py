"""A Savage Worlds fight. Each module here lists its own moves, plans their rolls and resolves them."""

from collections.abc import Callable, Collection, Mapping

from rules.core.messages import Message, Sayable
from rules.core.presenter import Context
from rules.core.wording import Wording
from rules.features.combat.moves import (
    ATTACK,
    IllegalMove,
    Move,
    Offer,
    Reroll,
    Roll,
    RollForm,
    StaleMove,
    Undo,
    require_offered,
)
from rules.features.combat.rounds import RoundBased
from rules.features.combat.status import Status, Summary
from rules.features.rolls import Chosen
from rules.savage.combat import (
    actions,
    bennies,
    challenges,
    conditions,
    growth,
    initiative,
    rerolls,
    resisting,
    rolling,
    view,
)
from rules.savage.combat.attacking import ammunition, attacks, damage
from rules.savage.combat.creatures import regeneration, weakness
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.harm import apply_all, checks, extras_soak, first_aid, hits, soak, stun
from rules.savage.combat.manoeuvres import fear, grappling, holds, skill_tests, stances, support, tricks, wrestling
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.powers import aftermath, auras, casting, entanglement, points, upkeep
from rules.savage.combat.state import State, UndoRecord
from rules.savage.combat.team import boarding, team_attack
from rules.savage.sheet.evaluate import Hero

# In the order of their buttons. These first ones are only ever tiles, or in a fighter's panel.
_ACTIONS = {
    **attacks.MOVES,
    **casting.MOVES,
    **auras.MOVES,
    **points.MOVES,
    **ammunition.MOVES,
    **stances.MOVES,
    **tricks.MOVES,
    **skill_tests.MOVES,
    **support.MOVES,
    **first_aid.MOVES,
    **grappling.MOVES,
    **wrestling.MOVES,
    **holds.MOVES,
    **bennies.TILES,
    **fear.MOVES,
    **team_attack.TILES,
}
_OTHERS = {
    **upkeep.MOVES,
    **team_attack.MOVES,
    **resisting.MOVES,
    **soak.MOVES,
    **extras_soak.MOVES,
    **weakness.MOVES,
    **hits.MOVES,
    **apply_all.MOVES,
    **conditions.MOVES,
    **damage.MOVES,
    **checks.MOVES,
    **bennies.MOVES,
    **initiative.MOVES,
    **boarding.MOVES,
    **growth.MOVES,
}
_MOVES = _ACTIONS | _OTHERS
# What happens by itself, in this order. A round starts with every fighter in the roster, since only a GM deals it.
_AT_ROUND_START: list[Callable[[Result], None]] = [
    boarding.start_round,
    team_attack.start_round,
    conditions.count_down,
    regeneration.start_round,
    upkeep.start_round,
]
_AT_TURN_START: list[Callable[[Result, Fighter], None]] = [
    aftermath.start_turn,
    actions.start_turn,
    bennies.start_turn,
    conditions.start_turn,
    holds.end_unkept,
    stun.start_turn,
    entanglement.start_turn,
]
_AT_TURN_END: list[Callable[[Result, Fighter], None]] = [conditions.end_turn, entanglement.end_turn, aftermath.end_turn]


class SavageCombat(RoundBased[State]):
    state_schema = State
    undo_schema = UndoRecord
    move_kinds = {kind: rule.kind for kind, rule in _MOVES.items()}
    condition_paths = (
        *("wounds", "fatigue", "shaken", "fate", "conditions", "bennies", "power_points", "conviction"),
        *("forms.*.active", "equipment.*.ammo", "equipment.*.equipped"),
    )

    order = staticmethod(initiative.order)
    join = staticmethod(initiative.join)
    hide_secrets = staticmethod(view.hide_secrets)

    def moves(self, fight: SavageFight, actor: str) -> list[Offer]:
        return _offers(Fighter(fight, actor), _MOVES)

    def card_moves(self, fight: SavageFight, actor: str) -> list[Offer]:
        return _offers(Fighter(fight, actor), _OTHERS)

    def status(self, fight: SavageFight, fighter: str) -> Status:
        return view.status(Fighter(fight, fighter))

    def details(self, fight: SavageFight, fighter: str, words: Wording) -> Context:
        return view.details(Fighter(fight, fighter), words)

    def panel(self, fight: SavageFight, fighter: str, words: Wording) -> Context:
        return conditions.panel(Fighter(fight, fighter), words)

    def summary(self, state: State, fighter: str) -> Summary:
        return view.summary(state.fighter(fighter))

    def is_group(self, evaluation: Hero) -> bool:
        return evaluation.file.is_extra

    def roll_form(self, fight: SavageFight, move: Move) -> RollForm:
        fighter, rule, blank = _mover(fight, move), _MOVES[move.kind], move._replace(typed={})
        if rule.form:
            return rule.form(fighter, blank)
        if rule.plan is None:
            raise StaleMove
        return RollForm(rule.plan(fighter, blank).test, [rolling.MODIFIER])

    def roll_for(self, fight: SavageFight, move: Move) -> Roll | None:
        fighter, plan = _mover(fight, move), _MOVES[move.kind].plan
        return plan(fighter, move) if plan else None

    def is_move(self, what: str) -> bool:
        return what.startswith("powers.")

    def move_for(self, fight: SavageFight, actor: str, what: str, chosen: Chosen, partner: str) -> Move:
        return casting.move_for_roll(Fighter(fight, actor), what, chosen, partner)

    def can_reroll(self, state: State, kind: str, roll: str, load: Callable[[], SavageFight]) -> bool:
        return rerolls.find(state, kind, roll, load) is not None

    def check_can_leave(self, fight: SavageFight, fighters: Collection[str]) -> None:
        names: list[Sayable] = []
        for each in Fighter.all_in(fight):
            hit = {target.fighter for targets in damage.owed(each).values() for target in targets}
            has_own = each.id in fighters and (hit or hits.waiting_hits(each.state))
            if has_own or hit.intersection(fighters):
                names.append(each.name)
        if names:
            raise hits.still_waiting(names)

    def leave(self, result: Result, fighters: Collection[str]) -> None:
        conditions.leave(result, fighters)
        challenges.leave(result, fighters)
        regeneration.leave(result, fighters)

    def play(self, result: Result, command: Move | Reroll | Undo) -> None:
        keepers = upkeep.keepers(result.fight)
        match command:
            case Move():
                self._make(result, command)
                upkeep.disrupt(result, keepers)
            case Undo(record):
                hits.undo(result, record)
                ammunition.undo(result, record)
                team_attack.undo(result, record)
                boarding.undo(result, record)
                challenges.undo(result, record)
                actions.forget(result.fight.state.fighter(record.fighter), record.action)
            case Reroll():
                rerolls.resolve(result, command)
                casting.follow_reroll(result, command)
                upkeep.disrupt(result, keepers)
        if not isinstance(command, Undo):
            wrestling.end_lost_holds(result)

    def _make(self, result: Result, move: Move) -> None:
        visible = _mover(self.view(result.fight, move.by), move)
        _MOVES[move.kind].resolve(result, visible, move)
        if move.kind == initiative.HOLD:
            self.pass_turn(result, move.actor)
        if move.kind in (boarding.BOARD, boarding.ALL_ABOARD):
            for each in Fighter.all_in(result.fight):
                if each.carrier and each.id in (result.fight.state.turn, result.fight.state.shown_turn):
                    self.pass_turn(result, each.id)

    def start_round(self, result: Result) -> None:
        rerolls.close_round(result.fight)
        if result.fight.state.round > 1:
            for step in _AT_ROUND_START:
                step(result)
        initiative.deal(result)
        points.surge(result, Fighter.all_in(result.fight))

    def start_turn(self, result: Result, fighter: str) -> None:
        own = Fighter(result.fight, fighter)
        for step in _AT_TURN_START:
            step(result, own)

    def end_turn(self, result: Result, fighter: str) -> None:
        own = Fighter(result.fight, fighter)
        for step in _AT_TURN_END:
            step(result, own)

    def is_out(self, fight: SavageFight, fighter: str) -> bool:
        return not initiative.has_turn(Fighter(fight, fighter))

    def yet_to_act(self, fight: SavageFight) -> list[str]:
        return [each for each in super().yet_to_act(fight) if not fight.state.fighter(each).is_holding]


def _offers(fighter: Fighter, rules: Mapping[str, MoveRule]) -> list[Offer]:
    if fighter.is_out_of_reach:
        return []
    lacks = fighter.rules.lacks
    return [offer for kind, rule in rules.items() if kind not in lacks for offer in rule.offers(fighter)]


def _mover(fight: SavageFight, move: Move) -> Fighter:
    """The fighter who makes a move. Raises IllegalMove unless the move is on offer."""
    if move.actor not in fight.roster or move.kind not in _MOVES:
        raise StaleMove
    fighter = Fighter(fight, move.actor)
    if move.kind in fighter.rules.lacks:
        raise IllegalMove(Message("This game's fights have no such move."))
    if fighter.is_out_of_reach:
        raise IllegalMove(Message("An Incapacitated hero cannot take the controls."))
    if move.kind == ATTACK and fighter.carrier:
        shared = fight.roster[fighter.carrier].name
        raise IllegalMove(
            Message("%(name)s is aboard %(shared)s, and acts through it.", name=fighter.name, shared=shared)
        )
    if reason := _MOVES[move.kind].why_not(fighter, move):
        raise IllegalMove(reason)
    if move.kind == ATTACK and not fighter.is_able:
        raise IllegalMove(Message("%(name)s cannot attack while Shaken or out of the fight.", name=fighter.name))
    require_offered(move, _MOVES[move.kind].offers(fighter))
    return fighter
