"""An attack with one of the fighter's own weapons: the plain one, or one in any of its styles."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core.evaluation import total_of
from rules.core.messages import Message, Sayable, Signed, with_detail
from rules.features.combat.moves import ATTACK, IllegalMove, Move, MoveKind, Offer, Roll, RollForm
from rules.features.rolls import Partner
from rules.savage.combat import rolling
from rules.savage.combat.attacking import ammunition, strikes, styles, weapons
from rules.savage.combat.attacking.strikes import Attack
from rules.savage.combat.attacking.styles import PLAIN, Style
from rules.savage.combat.fighter import Fighter, Result
from rules.savage.combat.move_rule import MANOEUVRES, MoveRule
from rules.savage.combat.state import Target
from rules.savage.editions.fights import OFF_HAND
from rules.savage.rolls.traits import attack_test
from rules.savage.sheet.evaluate import Hero
from rules.savage.sheet.weapons import Weapon

TITLE = Message("Attack")


def offers(fighter: Fighter) -> Iterator[Offer]:
    """A tile for each weapon, and for each style. The one in the panel can be aimed at anyone."""
    if not fighter.is_able or fighter.is_bound:
        return
    yield Offer(Move(fighter.id, ATTACK), TITLE, "panel", has_form=True, icon="icon-swords")
    foes = weapons.foes_of(fighter)
    held = weapons.in_best_hands(fighter) if foes else []
    for key, hand, weapon in held:
        wielder = hand.evaluation if hand else fighter.hero
        for style in (PLAIN, *styles.styles_of(fighter, wielder, weapon, {})):
            is_idle = style.key == styles.MAIN_HAND and not _leads_a_pair(wielder, weapon, [each[2] for each in held])
            if ammunition.has_shots(fighter, weapon, style.shots) and not is_idle:
                tile = _tile(fighter, hand, weapon, style)
                yield tile._replace(move=Move(fighter.id, ATTACK, style.key, key), targets=foes)


def _leads_a_pair(wielder: Hero, weapon: Weapon, held: Sequence[Weapon]) -> bool:
    """Whoever has a weapon leads with it. A bare hand makes up the pair only for those who are trained to use it."""
    count = sum(each.item.quantity for each in held if each.item.id and not each.item.two_handed)
    is_trained = any(map(wielder.has_edge, ("ambidextrous", *wielder.edition.fights.two_weapon_edges.values())))
    return bool(weapon.item.id or not count) and (count > 1 or is_trained)


def _tile(fighter: Fighter, hand: Partner | None, weapon: Weapon, style: Style) -> Offer:
    parts: list[Sayable] = [weapons.dice_of(hand.evaluation if hand else fighter.hero, weapon)]
    if style is not PLAIN:
        parts = [weapon.name, styles.dice_text(style.dice)] if style.dice > 1 else [weapon.name]
        if bonus := total_of(style.lines):
            parts.append(Signed(bonus))
    if (left := ammunition.shots_left(fighter, weapon)) is not None:
        parts.append(ammunition.gauge(left, weapon))
    if hand and len(fighter.participant.crew) > 1:
        parts.append(hand.name)
    group: Sayable = "" if style.key in ("", styles.OTHER_HAND) else MANOEUVRES
    return Offer(
        Move(fighter.id, ATTACK),
        style.name or weapon.name,
        "action",
        has_form=True,
        icon=style.icon or weapons.icon_of(weapon),
        detail=weapons.beside(*parts),
        group=group,
    )


def form(fighter: Fighter, move: Move) -> RollForm:
    """A style stays with the weapon of its tile."""
    test, arms = _prepare(fighter, move, ())[0].roll.test, weapons.choices(fighter)
    if move.about:
        arms = {key: name for key, name in arms.items() if key == move.weapon}
    aimed_at = move.targets
    if move.about == styles.SWEEP and aimed_at:
        aimed_at = [each.key for each in _targets(fighter, move)]
    return RollForm(test, [rolling.MODIFIER, *strikes.fields(fighter)], arms, weapons.target_names(fighter), aimed_at)


def _targets(fighter: Fighter, move: Move) -> list[Target]:
    return weapons.targets_named(fighter.fight, move.targets, whole_groups=move.about == styles.SWEEP)


def _prepare(fighter: Fighter, move: Move, targets: Sequence[Target]) -> tuple[Attack, Style]:
    weapon, hand = weapons.named(fighter, move.weapon), weapons.wielder(fighter, move.weapon)
    skilled, style = fighter.participant.crew[hand].evaluation if hand else fighter.hero, PLAIN
    if move.about:
        allowed = {each.key: each for each in styles.styles_of(fighter, skilled, weapon, move.chosen)}
        if (style := allowed.get(move.about, PLAIN)) is PLAIN:
            raise IllegalMove(Message("That cannot be done with this weapon: %(weapon)s", weapon=weapon.name))
    if (test := attack_test(fighter.hero, skilled, weapon, move.chosen)) is None:
        raise weapons.NoSuchWeapon
    if targets and (shortage := ammunition.shortage(fighter, weapon, style.shots)):
        raise IllegalMove(shortage)
    if style.key == styles.OTHER_HAND:
        picked = [each for each in move.chosen.get("tactics", ()) if each != OFF_HAND]
        move = move._replace(chosen={**move.chosen, "tactics": picked})
    test = test._replace(
        label=with_detail(test.label, [weapon.name, style.name] if style.name else weapon.name),
        lines=(*test.lines, *style.lines),
        choices=[*style.choices, *test.choices],
    )
    attack = strikes.aim(fighter, move, test, weapon, targets, dice=style.dice, action=style.action or weapon.skill)
    attack = attack._replace(
        roll=attack.roll._replace(crew_member=hand),
        tactics=[*attack.tactics, style.key] if style.key in fighter.rules.firing.bursts else attack.tactics,
        has_one_damage_roll=style is PLAIN,
        is_at_all=style.key == styles.SWEEP,
    )
    return attack, style


def _roller(fighter: Fighter, move: Move) -> Fighter:
    return strikes.roller(fighter, move, lambda one: ammunition.has_shots(one, weapons.named(one, move.weapon)))


def plan(fighter: Fighter, move: Move) -> Roll:
    return _prepare(_roller(fighter, move), move, _targets(fighter, move))[0].roll


def resolve(result: Result, visible: Fighter, move: Move) -> None:
    visible, targets = _roller(visible, move), _targets(visible, move)
    (attack, style), fighter = _prepare(visible, move, targets), visible.within(result)
    is_loaded = partial(ammunition.has_shots, weapon=attack.weapon, needed=style.shots)
    attack = strikes.shared_out(visible, move, attack, lambda one: _prepare(one, move, targets)[0], is_loaded)
    if rolling.may_show(fighter, attack.roll):
        for each in [fighter.one(figure) for figure, _ in attack.by_figure] or [fighter]:
            ammunition.spend(result, each, attack.weapon, style.shots)
        if style.key in styles.COUNTED and strikes.is_the_last(fighter, attack):
            fighter.note_use(style.key)
        fighter.state.main_hand = attack.weapon.key if style.key == styles.MAIN_HAND else ""
    strikes.launch(result, visible, move, attack)


def why_not(fighter: Fighter, move: Move) -> Message | None:
    """A style that lacks only the shots has no tile."""
    if fighter.is_bound:
        return Message("%(name)s can only struggle while Bound.", name=fighter.name)
    if fighter.rules.limits_flurries and move.about in {styles.FRENZY, styles.SWEEP} & {*fighter.state.used}:
        return Message("That can be done only once a turn.")
    if move.about and fighter.is_able:
        weapon = weapons.named(fighter, move.weapon)
        for style in styles.styles_of(fighter, fighter.hero, weapon, move.chosen):
            if style.key == move.about:
                return ammunition.shortage(fighter, weapon, style.shots)
    return None


_HEADLINES = (Message("Miss"), Message("Hit!"), Message("Hit, with a raise!"))
MOVES = {ATTACK: MoveRule(MoveKind(TITLE, headlines=_HEADLINES), offers, resolve, plan, form, why_not)}
