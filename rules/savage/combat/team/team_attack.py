"""One hero proposes an attack, the others join it with cooperative rolls, and the leader fires it."""

from collections.abc import Iterator, Sequence

from rules.core.evaluation import Line, total_of
from rules.core.messages import Message, Sayable, Signed, with_detail, with_value
from rules.features.combat.moves import IllegalMove, Move, MoveKind, Offer, Reroll, Roll, RollForm, StaleUndo
from rules.features.combat.status import Chip, Joint
from rules.savage.catalogue import names
from rules.savage.combat import actions, rolling
from rules.savage.combat.attacking import ammunition, strikes, weapons
from rules.savage.combat.attacking.strikes import Attack
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.move_rule import MoveRule, Reopening
from rules.savage.combat.state import Help, OpenRoll, Target, TeamAttack, UndoRecord
from rules.savage.rolls.traits import attack_test, trait_test
from rules.savage.sheet.weapons import Weapon, as_weapon

PROPOSE, JOIN, FIRE, CALL_OFF = "propose-team-attack", actions.JOIN_TEAM, actions.FIRE_TEAM, "call-off-team-attack"
TITLE = Message("Team attack")
_ICON = "icon-users"


def _is_on_foot(fight: SavageFight, fighter_id: str) -> bool:
    """Whether it is a hero who can have a part in one."""
    return any(each.id == fighter_id for each in _team(fight))


def _team(fight: SavageFight) -> list[Fighter]:
    heroes = (Fighter(fight, each) for each in fight.fighter_ids if fight.roster[each].evaluation.file.kind == "player")
    return [each for each in heroes if each.has_turns]


def standing(fight: SavageFight) -> TeamAttack | None:
    """It is off while its leader is down. It stays stored until the round ends, in case the blow is undone."""
    attack = fight.state.team_attack
    return attack if attack and _is_on_foot(fight, attack.leader) else None


def _helpers(fight: SavageFight, attack: TeamAttack) -> list[Help]:
    return [each for each in attack.helpers if _is_on_foot(fight, each.fighter)]


def _lines(fight: SavageFight, attack: TeamAttack) -> list[Line]:
    helping = Fighter(fight, attack.leader).hero.edition.rolls.helping
    return [*helping.lines((fight.roster[fighter].name, worth) for fighter, worth in _helpers(fight, attack))]


def _bonus(fight: SavageFight, attack: TeamAttack) -> int:
    return total_of(_lines(fight, attack))


def _arms(leader: Fighter) -> dict[str, Weapon]:
    """The team weapons of all who stand, and then the leader's own that are loaded."""
    joint = [
        as_weapon(leader.hero.stats, item, damage, is_natural=True)
        for hero in _team(leader.fight)
        for item in hero.hero.stats.carried
        if item.team and (damage := item.parsed_damage)
    ]
    own = [each for each in leader.hero.arms.values() if ammunition.has_shots(leader, each, 1)]
    return {each.key: each for each in (*joint, *own) if each.damage.is_rolled}


def _title(leader: Fighter) -> Sayable:
    return next((each.name for each in _arms(leader).values() if each.item.team), TITLE)


def joint(fighter: Fighter) -> Joint | None:
    fight = fighter.fight
    if (attack := standing(fight)) is None or attack.leader != fighter.id:
        return None
    helpers = [each.fighter for each in _helpers(fight, attack)]
    text: Sayable = Message("%(name)s leads", name=fighter.name)
    if helpers:
        text = weapons.beside(text, Message("joined: %(names)s", names=[fight.roster[each].name for each in helpers]))
    return Joint(_title(fighter), _bonus(fight, attack), text, helpers, len(_team(fight)) - len(helpers) - 1)


def chips(fighter: Fighter) -> Iterator[Chip]:
    if attack := standing(fighter.fight):
        if attack.leader == fighter.id:
            yield Chip(Message("Leads the team attack"), "calm", _ICON)
        elif any(each.fighter == fighter.id for each in _helpers(fighter.fight, attack)):
            yield Chip(Message("In the team attack"), "calm", _ICON)


def _proposals(fighter: Fighter) -> Iterator[Offer]:
    fight = fighter.fight
    if not (fighter.hero.file.is_of_a_team and fight.state.round):
        return
    if fighter.is_able and not standing(fight) and _team(fight)[1:] and weapons.foes_of(fighter):
        weapon = next(iter(_arms(fighter).values()))
        detail = weapons.beside(weapon.name, names.dice_text(weapon.damage))
        yield Offer(Move(fighter.id, PROPOSE), TITLE, "action", icon=_ICON, emphasis="primary", detail=detail)


def _propose(result: Result, visible: Fighter, move: Move) -> None:
    state = result.fight.state
    state.team_attack = TeamAttack(id=result.dice.new_id(), leader=visible.id, round=state.round)
    visible.report(result, Message("%(name)s calls for a team attack", name=visible.name))


def _has_part(fighter: Fighter, attack: TeamAttack) -> bool:
    return fighter.id in (attack.leader, *(each.fighter for each in attack.helpers))


def _joinings(fighter: Fighter) -> Iterator[Offer]:
    attack = standing(fighter.fight)
    if attack and _is_on_foot(fighter.fight, fighter.id) and fighter.is_able and not _has_part(fighter, attack):
        move, label = Move(fighter.id, JOIN, attack.id), Message("Join the team attack")
        yield Offer(move, label, "joint", has_form=True, icon=_ICON, emphasis="primary")


def _plan_help(fighter: Fighter, move: Move) -> Roll:
    """Each helps in their own way, with the best of their attack skills."""
    hero = fighter.hero
    skills = {each.skill: hero.stats.stat_for(each.skill, "attacks") for each in fighter.hero.arms.values()}
    stats = [each for each in skills.values() if each] or [hero.stats.traits["agility"]]
    best = max(stats, key=lambda each: (each.die.half if each.die else 0) + each.modifier.total)
    test = actions.with_penalty(fighter, move, trait_test(hero, best, move.chosen))
    test = test._replace(label=with_detail(Message("Joins the team attack"), test.label))
    return rolling.plan_with_joker(fighter, move, test)


def _join(result: Result, visible: Fighter, move: Move) -> None:
    roll, fighter = _plan_help(visible, move), visible.within(result)
    actions.note(result, fighter, move)
    fighter.state.open_roll = made = OpenRoll(kind=JOIN, id=result.dice.new_id())
    score = rolling.throw_alone(result, move, roll, made.id)
    _help(result, fighter, made, Reroll(JOIN, made.id, score.total, score.throw.is_botch))


def _is_helping(helper: Fighter, roll: OpenRoll) -> bool:
    attack = standing(helper.fight)
    return attack is not None and any(each.fighter == helper.id for each in attack.helpers)


def _help(result: Result, helper: Fighter, roll: OpenRoll, made: Reroll) -> None:
    fight, successes = result.fight, rolling.successes(made.total, is_botch=made.is_botch)
    assert fight.state.team_attack
    worth = helper.hero.edition.rolls.helping.worth(successes, is_botch=made.is_botch)
    helps = dict(fight.state.team_attack.helpers) | {helper.id: worth}
    attack = fight.state.team_attack.model_copy(update={"helpers": [Help(*each) for each in helps.items()]})
    fight.state.team_attack = attack
    helper.report(result, with_value(TITLE, Signed(_bonus(fight, attack))), weight="detail")


def _firings(fighter: Fighter) -> Iterator[Offer]:
    if (attack := standing(fighter.fight)) is None or attack.leader != fighter.id:
        return
    foes = [each for each in weapons.foes_of(fighter) if not fighter.fight.is_secret(each)]
    if fighter.is_able and _helpers(fighter.fight, attack) and foes:
        move, label = Move(fighter.id, FIRE, attack.id), Message("Fire the team attack")
        yield Offer(move, label, "joint", has_form=True, icon="icon-zap", emphasis="primary", targets=foes)


def _aim(leader: Fighter, move: Move, targets: Sequence[Target]) -> Attack:
    attack, arms = standing(leader.fight), _arms(leader)
    assert attack
    weapon = arms.get(move.weapon or next(iter(arms), ""))
    if weapon is None or (test := attack_test(leader.hero, leader.hero, weapon, move.chosen)) is None:
        raise weapons.NoSuchWeapon
    if targets[1:]:
        raise IllegalMove(Message("A team attack strikes one foe."))
    test = test._replace(label=with_detail(TITLE, weapon.name), lines=(*test.lines, *_lines(leader.fight, attack)))
    return strikes.aim(leader, move, test, weapon, targets)._replace(teamwork=max(_bonus(leader.fight, attack), 0))


def _plan_firing(leader: Fighter, move: Move) -> Roll:
    return _aim(leader, move, weapons.targets_named(leader.fight, move.targets)).roll


def _firing_form(leader: Fighter, move: Move) -> RollForm:
    arms = {key: with_detail(each.name, names.dice_text(each.damage)) for key, each in _arms(leader).items()}
    test = _aim(leader, move, ()).roll.test
    return RollForm(test, [rolling.MODIFIER], arms, weapons.target_names(leader), move.targets)


def _fire(result: Result, visible: Fighter, move: Move) -> None:
    attack = _aim(visible, move, weapons.targets_named(visible.fight, move.targets))
    if attack.roll.is_secret:
        raise IllegalMove(Message("Everyone sees a team attack, so reveal its target first."))
    leader, weapon = visible.within(result), attack.weapon
    result.fight.state.team_attack = None
    leader.report(result, Message("%(name)s!", name=weapon.name if weapon.item.team else TITLE), weight="banner")
    if not weapon.item.team:
        ammunition.spend(result, leader, weapon, 1)
    strikes.launch(result, visible, move, attack)


def _callings_off(fighter: Fighter) -> Iterator[Offer]:
    if (attack := standing(fighter.fight)) and attack.leader == fighter.id:
        move = Move(fighter.id, CALL_OFF, attack.id)
        yield Offer(move, Message("Call it off"), "joint", icon="icon-x", emphasis="quiet")


def _call_off(result: Result, visible: Fighter, move: Move) -> None:
    undo = UndoRecord(fighter=visible.id, team_attack=result.fight.state.team_attack)
    result.fight.state.team_attack = None
    visible.report(result, Message("%(name)s calls off the team attack", name=visible.name), undo)


def undo(result: Result, record: UndoRecord) -> None:
    if attack := record.team_attack:
        if standing(result.fight) or _has_lapsed(result.fight, attack):
            raise StaleUndo
        result.fight.state.team_attack = attack


def _has_lapsed(fight: SavageFight, attack: TeamAttack) -> bool:
    """It waits through the next round, so that every helper has had a turn before the leader's."""
    return fight.state.round > attack.round + 1 or not _is_on_foot(fight, attack.leader)


def start_round(result: Result) -> None:
    fight = result.fight
    if (attack := fight.state.team_attack) and _has_lapsed(fight, attack):
        fight.state.team_attack = None
        if attack.leader in fight.fighter_ids:
            Fighter(fight, attack.leader).report(result, Message("the team attack lapses"))


def why_not(fighter: Fighter, move: Move) -> Message | None:
    attack = standing(fighter.fight)
    if move.kind == PROPOSE:
        leader = fighter.fight.roster[attack.leader].name if attack else ""
        return Message("%(name)s leads a team attack already.", name=leader) if attack else None
    if attack is None or attack.id != move.about:
        return Message("That team attack is over.")
    if move.kind == JOIN and _has_part(fighter, attack):
        return Message("%(name)s is in the team attack already.", name=fighter.name)
    if move.kind == FIRE and not _helpers(fighter.fight, attack):
        return Message("Nobody has joined the team attack yet.")
    return None


REROLLS = {JOIN: Reopening(_is_helping, _help)}
TILES = {PROPOSE: MoveRule(MoveKind(), _proposals, _propose, why_not=why_not)}
MOVES = {
    JOIN: MoveRule(MoveKind(TITLE), _joinings, _join, _plan_help, why_not=why_not),
    FIRE: MoveRule(MoveKind(TITLE), _firings, _fire, _plan_firing, _firing_form, why_not=why_not),
    CALL_OFF: MoveRule(MoveKind(), _callings_off, _call_off, why_not=why_not),
}
