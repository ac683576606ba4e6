"""The damage roll: the one that a hit is owed, or any other, as of a power or a fall."""

import re
from collections.abc import Iterator, Sequence

from rules.core.evaluation import Line, total_of
from rules.core.messages import Message, Sayable, in_field
from rules.features.combat.moves import Field, Move, MoveKind, Offer, Roll, RollForm
from rules.features.combat.results import News
from rules.features.rolls import Chosen, choose_one
from rules.savage.catalogue import names
from rules.savage.combat import rolling
from rules.savage.combat.attacking import landing, tactics, weapons
from rules.savage.combat.attacking.landing import Damage
from rules.savage.combat.fighter import Fighter, Result, SavageFight
from rules.savage.combat.harm import hits
from rules.savage.combat.move_rule import MoveRule
from rules.savage.combat.state import OpenRoll, Strike, Struck, Target, UndoRecord
from rules.savage.editions.fights import DROP, VITALS, WEAKNESS
from rules.savage.rolls.damage import damage_test, plain_damage_test
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.weapons import AREA_POWER, Weapon

DAMAGE, DISMISS = "damage", "dismiss"
TITLE = Message("Damage")
OTHER_DICE = Field("dice", Message("Other dice, as of a power"), Message("3d6 AP 2"), is_long=True)
_GIANT, _DOUBLED = 3, "doubled"
_NOBODYS = "nobody"
_WHOSE: dict[str, Sayable] = {_NOBODYS: Message("Nobody's attack, as a fall"), "own": Message("This fighter's attack")}


def owed(fighter: Fighter) -> dict[str, list[Target]]:
    """Those whom its attacks have hit and whose damage it has yet to roll, by the attacks' ids."""
    found = {
        each.id: [target for _, targets in _rolls_due(fighter.fight, each) for target in targets]
        for each in fighter.state.strikes
    }
    return {strike_id: targets for strike_id, targets in found.items() if targets}


def _rolls_due(fight: SavageFight, strike: Strike) -> list[tuple[list[Struck], list[Target]]]:
    """For each damage roll that an attack is owed: the hits that it settles, and whom it falls on by now."""
    shares = [strike.hits] if strike.has_one_damage_roll else [[each] for each in strike.hits]
    due = ((share, weapons.still_standing(fight, [each.target for each in share])) for share in shares)
    return [(share, targets) for share, targets in due if targets]


def offers(fighter: Fighter) -> Iterator[Offer]:
    for strike_id in owed(fighter):
        move = Move(fighter.id, DAMAGE, strike_id)
        offer = Offer(move, Message("Roll damage"), "waiting", has_form=True, icon="icon-flame", emphasis="primary")
        yield offer._replace(detail=_dice_due(fighter, move))
    yield Offer(Move(fighter.id, DAMAGE), TITLE, "panel", has_form=True, icon="icon-flame")


def _dice_due(fighter: Fighter, move: Move) -> Sayable:
    """The dice of the next roll with all that is added to them, or nothing if the weapon has gone."""
    try:
        test = for_move(fighter, move, _next_due(fighter, move)[1]).test
    except weapons.NoSuchWeapon:
        return ""
    bonus = total_of(test.lines)
    # The weapon's own number is among the lines already.
    dice = re.sub(r"!|[+-]\d+(?![\dd])", "", test.dice["sum"])
    return names.dice_text(f"{dice}{bonus:+}" if bonus else dice)


def _dismissals(fighter: Fighter) -> Iterator[Offer]:
    """The GM can dismiss the hits that wait on a fighter, and those whose damage it has yet to roll."""
    if fighter.fight.viewer.is_gm:
        for about in (*(hit.id for hit in hits.waiting_hits(fighter.state)), *owed(fighter)):
            move = Move(fighter.id, DISMISS, about)
            yield Offer(move, Message("The hit does not count"), "waiting", icon="icon-x", emphasis="quiet")


def form(fighter: Fighter, move: Move) -> RollForm:
    hit = _next_due(fighter, move)[1]
    arms, aimed_at = {} if hit else weapons.choices(fighter), move.targets or [each.key for each in hit]
    test = for_move(fighter, move, ()).test
    return RollForm(test, [rolling.MODIFIER, OTHER_DICE], arms, weapons.target_names(fighter, hit), aimed_at)


def strike_of(fighter: Fighter, strike_id: str) -> Strike | None:
    return next((each for each in fighter.state.strikes if each.id == strike_id), None)


def _next_due(fighter: Fighter, move: Move) -> tuple[list[Struck], list[Target]]:
    strike = strike_of(fighter, move.about)
    return next(iter(_rolls_due(fighter.fight, strike) if strike else ()), ([], []))


def carried_over(weapon: Weapon, tactics_used: Sequence[str], *, has_raise: bool) -> Chosen:
    """The choices of the damage roll that follows a hit. Damage such as `3d6/2d6/1d6` goes by the range."""
    chosen = {"tactics": tactics_used, "situations": ["raise"] if has_raise else []}
    if len(weapon.damage.ways) == 1 + len(tactics.RANGES) and not weapon.is_melee:
        further = zip(tactics.RANGES, list(weapon.damage.choices())[1:], strict=False)
        used = [tactics.RANGES[-1] if each == "extreme" else each for each in tactics_used]
        chosen["dice"] = [way for band, way in further if band in used]
    return chosen


def for_move(fighter: Fighter, move: Move, targets: Sequence[Target]) -> Damage:
    """A hit's damage has the attacker, the weapon, the tactics and the Joker of its attack."""
    strike, chosen, has_joker = strike_of(fighter, move.about), move.chosen, fighter.has_joker
    fighter = fighter.one(strike.figure) if strike else fighter
    whose = choose_one(chosen, "whose", Message("Other dice are"), _WHOSE)
    with in_field(OTHER_DICE.name):
        if dice := move.typed.get(OTHER_DICE.name, "").strip():
            weapon = weapons.typed(fighter.hero, dice)
        else:
            weapon = weapons.of_strike(fighter, strike) if strike else weapons.named(fighter, move.weapon)
        if strike:
            has_raise, has_joker = all(each.has_raise for each in _next_due(fighter, move)[0]), strike.has_joker
            chosen = {**carried_over(weapon, strike.tactics, has_raise=has_raise), **move.chosen}
        if dice and not strike and whose.one == _NOBODYS and (unowned := weapons.as_nobodys(weapon)):
            dealt = _of_nobody(fighter, unowned, targets, chosen)
        else:
            dealt = of_weapon(fighter, weapon, targets, chosen, has_joker=has_joker)
    if not strike:
        return dealt._replace(test=dealt.test._replace(choices=[*dealt.test.choices, whose]))
    if not strike.teamwork:
        return dealt
    lines = (*dealt.test.lines, Line(Message("Team attack"), strike.teamwork))
    return dealt._replace(test=dealt.test._replace(lines=lines))


def _of_nobody(roller: Fighter, weapon: Weapon, targets: Sequence[Target], chosen: Chosen) -> Damage:
    """Only what is picked adds to it, whoever throws the dice."""
    if (test := plain_damage_test(weapon, chosen)) is None:
        raise weapons.NoSuchWeapon
    choice, lines = tactics.for_damage(roller.rules, chosen, is_melee=False)
    test = test._replace(lines=(*test.lines, *lines.values()), choices=[*test.choices, choice])
    return Damage(test, weapon, targets, 1, lines[VITALS].amount if VITALS in lines else 0, WEAKNESS in lines)


def of_weapon(
    fighter: Fighter, weapon: Weapon, targets: Sequence[Target], chosen: Chosen, *, has_joker: bool
) -> Damage:
    owner, foes = fighter.hero, [Fighter(fighter.fight, *each).hero for each in targets]
    are_vulnerable = bool(foes) and all("vulnerable" in each.stats.states for each in foes)
    holding = ["vulnerable-foe"] if are_vulnerable or DROP in chosen.get("tactics", ()) else []
    if (test := damage_test(owner, weapon, chosen, holding)) is None:
        raise weapons.NoSuchWeapon
    is_melee, written = weapon.is_melee, test.dice["sum"]
    choice, lines = tactics.for_damage(fighter.rules, chosen, is_melee=is_melee)
    sizes = [each.values["size"].total for each in foes]
    if owner.has_edge("giant-killer") and sizes and min(sizes) >= owner.values["size"].total + _GIANT:
        written += "+d6!"
    is_doubled = has_joker and weapon.is_wielded and owner.has_edge("mighty-blow" if is_melee else "dead-shot")
    is_doubled = is_doubled and not (fighter.rules.doubles_once and _DOUBLED in fighter.state.used)
    situations = _situations(owner, weapon)
    test = test._replace(
        label=Message("%(what)s, doubled", what=test.label) if is_doubled else test.label,
        dice={"sum": written},
        lines=(*test.lines, *lines.values()),
        choices=[*test.choices, choice],
    )
    called_shot = lines[VITALS].amount if VITALS in lines else 0
    test = rolling.with_joker(test, has_joker=has_joker)
    return Damage(test, weapon, targets, 1 + is_doubled, called_shot, WEAKNESS in lines, situations, has_joker)


def _prepare(fighter: Fighter, move: Move) -> tuple[Roll, Damage]:
    is_aimed_anew = move.targets or not move.about
    targets = weapons.targets_named(fighter.fight, move.targets) if is_aimed_anew else _next_due(fighter, move)[1]
    damage = for_move(fighter, move, targets)
    return rolling.plan(fighter, move, damage.test, targets), damage


def plan(fighter: Fighter, move: Move) -> Roll:
    return _prepare(fighter, move)[0]


def resolve(result: Result, visible: Fighter, move: Move) -> None:
    """One tap rolls the damage of all an attack's hits, unless each is set up by hand or could be rolled again."""
    fighter = visible.within(result)
    goes_on = not (_roll(result, visible, move) or move.real_dice or move.chosen or move.targets)
    while goes_on and _next_due(fighter, move)[1]:
        goes_on = not _roll(result, fighter, move)


def _roll(result: Result, visible: Fighter, move: Move) -> bool:
    """`visible` is the fighter as its mover sees it. Returns whether the roll can be made again."""
    (roll, damage), fighter = _prepare(visible, move), visible.within(result)
    if strike := strike_of(fighter, move.about):
        # Damage to a target that has hidden since is left for the GM to roll.
        left = list(strike.hits)
        for each in _next_due(visible, move)[0]:
            if each.fighter in visible.fight.roster:
                left.remove(each)
        strike.hits, strike.needs = left, []
    return throw_and_land(result, fighter, move, roll, damage)


def throw_and_land(result: Result, fighter: Fighter, move: Move, roll: Roll, damage: Damage) -> bool:
    """Returns whether the roll can be made again."""
    roll_id = result.dice.new_id()
    score = rolling.throw_alone(result, move, roll, roll_id)
    if damage.factor > 1 and rolling.may_show(fighter, roll):
        fighter.note_use(_DOUBLED)
    blows = [landing.hit_on(result, damage, target, score.total) for target in damage.targets]
    for _, hit in blows:
        hit.roll, hit.is_secret = roll_id, roll.is_secret
    may_change = rolling.may_reroll(fighter, move, roll, score)
    lands_at_once = fighter.hero.edition.rolls.rerolls_damage
    with hits.reporting_extras(result):
        landed = landing.land_all(result, blows, waits=may_change and not lands_at_once)
    if may_change := may_change and bool(landed or landing.waiting_from(result.fight, roll_id)):
        fighter.state.open_roll = OpenRoll(kind=DAMAGE, id=roll_id, factor=damage.factor, landed=landed)
    return may_change


def _situations(owner: Hero, weapon: Weapon) -> list[str]:
    holding = {
        "against-powers": weapon.is_power,
        "against-areas": weapon.key == AREA_POWER,
        "supernatural-foe": "undead" in owner.stats.abilities,
    }
    return [key for key, holds in holding.items() if holds]


def _dismiss(result: Result, visible: Fighter, move: Move) -> None:
    fighter = visible.within(result)
    if (strike := strike_of(fighter, move.about)) is None:
        hits.settle(result, fighter, hits.waiting_hit(fighter, move.about), applies=False)
        return
    targets = owed(fighter)[strike.id]
    fighter.state.strikes.remove(strike)
    who = Message("%(what)s → %(whom)s", what=fighter.name, whom=rolling.names_of(result.fight, targets))
    text = Message("%(name)s: %(state)s", name=who, state=Message("The hit does not count"))
    is_secret = strike.is_secret or fighter.is_secret or any(result.fight.is_secret(each.fighter) for each in targets)
    strike.needs = []
    result.happenings.append(News(fighter.id, text, is_secret, UndoRecord(fighter=fighter.id, strike=strike)))


MOVES = {
    DAMAGE: MoveRule(MoveKind(TITLE), offers, resolve, plan, form),
    DISMISS: MoveRule(MoveKind(is_gm_only=True), _dismissals, _dismiss),
}
