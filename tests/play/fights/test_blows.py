import pytest

from tests.cast import stored
from tests.play.fights.arena import Arena, general, latest, state
from tests.play.moves import act_on, on_sheet, seen
from tests.tokusatsu.team import add, build


def test_attack_damage_soak_and_apply_are_a_tap_each(savage, arena, ranger, boss, faces):
    faces += [10, 1, 2, 6, 6, 1, 4, 4, 1]
    attack = arena.attack(savage.player, ranger, boss)
    assert (attack.data["best"], attack.data["target"]) == (11, 6)
    assert "Roll damage" in seen(savage, savage.player)
    assert arena.damage(savage.player, ranger, attack).status_code == 200
    assert latest("roll").data["dice"] == {"sum": "d6!+d6!"}
    assert "Shaken, 2 wounds Damage 17 against 9" in arena.seen_by(savage.gm)
    assert "Roll damage" not in seen(savage, savage.player)
    assert arena.roll(savage.gm, boss, "soak", follows=arena.hit_on(boss)).status_code == 200
    assert state(boss) == (0, False)
    assert arena.apply(savage.player, boss).status_code == 403
    assert arena.apply(savage.gm, boss).status_code == 200
    assert (state(boss), boss.sheet["bennies"]) == ((1, True), 1)


def test_damage_follows_only_a_hit_and_only_once(savage, arena, ranger, boss, faces):
    faces += [2, 1, 7, 1]
    miss, hit = (arena.attack(savage.player, ranger, boss) for _ in range(2))
    assert [arena.damage(savage.player, ranger, each).status_code for each in (miss, hit, hit)] == [409, 200, 409]


def test_a_benny_turns_a_miss_into_a_hit(savage, arena, ranger, boss, faces):
    faces += [2, 1, 7, 1]
    miss = arena.attack(savage.player, ranger, boss)
    act_on(savage.player, "reroll", miss)
    assert arena.damage(savage.player, ranger, miss).status_code == 200


@pytest.mark.parametrize(("ap", "target"), [("", 9), ("AP 1", 8), ("AP 4", 7)])
def test_ap_cancels_armour_once_and_never_base_toughness(arena, ranger, boss, ap, target):
    arena.hurt(ranger, boss, 12, ap=ap)
    assert arena.waiting(boss)[0].resistance == target


@pytest.mark.parametrize(
    ("margin", "was_shaken", "after"),
    [
        (1, False, (0, True)),
        (3, True, (1, True)),
        (4, False, (1, True)),
        (7, True, (1, True)),
        (8, True, (2, True)),
        (40, False, (4, True)),
    ],
)
def test_the_damage_table(savage, arena, ranger, boss, margin, was_shaken, after):
    savage.gm.set(ranger, "shaken", was_shaken)
    arena.hurt(boss, ranger, 5 + margin)
    arena.apply(savage.player, ranger)
    assert state(ranger) == after


def test_damage_equal_to_toughness_follows_its_switch(savage, arena, ranger, boss):
    arena.hurt(boss, ranger, 5)
    assert arena.waiting(ranger) == []
    savage.gm.set_house_rule(savage.campaign, "damage_on_equal", "on")
    arena.hurt(boss, ranger, 5)
    arena.apply(savage.player, ranger)
    assert state(ranger) == (0, True)


def test_a_second_waiting_hit_wounds_once_the_first_has_shaken(savage, arena, ranger, boss):
    for _ in range(2):
        arena.hurt(boss, ranger, 6)
    for _ in range(2):
        arena.apply(savage.player, ranger)
    assert state(ranger) == (1, True)


def test_only_older_wounds_count_against_a_soak(savage, arena, ranger, boss, faces):
    savage.gm.set(ranger, "wounds", 1)
    arena.hurt(boss, ranger, 13)
    hit = arena.hit_on(ranger)
    faces += [2, 1, 6, 3, 1]
    arena.roll(savage.player, ranger, "soak", follows=hit)
    assert [amount for _, amount in latest("roll").data["lines"]] == [-1]
    assert arena.roll(savage.player, ranger, "soak", follows=hit).status_code == 409
    act_on(savage.player, "reroll", latest("roll"))
    arena.apply(savage.player, ranger)
    assert (state(ranger), ranger.sheet["bennies"]) == ((1, False), 1)


def test_a_mistaken_result_is_undone_and_waits_again(savage, arena, ranger, boss):
    arena.hurt(boss, ranger, 13)
    arena.apply(savage.player, ranger)
    assert savage.player.undo(latest("harm")).status_code == 200
    assert state(ranger) == (0, False)
    assert arena.change(savage.player, ranger, f"dismiss {arena.hit_on(ranger)}").status_code == 403
    arena.change(savage.gm, ranger, f"dismiss {arena.hit_on(ranger)}")
    assert (state(ranger), arena.waiting(ranger)) == ((0, False), [])


def test_undo_is_offered_only_while_its_fight_lasts(savage, arena, ranger, boss):
    def is_offered():
        return f'value="{latest("harm").public_id}"' in savage.gm.read("desk:table", savage.campaign.id)

    arena.hurt(boss, ranger, 13)
    arena.apply(savage.player, ranger)
    assert is_offered()
    savage.gm.do("fights:end", savage.campaign.id, fight=savage.campaign.fight.id)
    assert not is_offered()
    savage.gm.do("fights:start", savage.campaign.id)
    assert not is_offered()


def test_one_damage_roll_fells_several_extras_at_once_and_is_undone_as_one(savage, arena, ranger, boss, mooks, faces):
    group = arena.row(mooks).id
    arena.change(savage.gm, mooks, "shaken 0")
    faces += [3, 3]
    targets = [f"{group}.0", f"{group}.1", arena.row(boss).id]
    assert arena.roll(savage.player, ranger, "damage", target=targets, dice="2d6").status_code == 200
    assert (arena.row(mooks).figures, arena.waiting(boss)) == (["down", "shaken", "up"], [])
    assert savage.player.undo(latest("harm")).status_code == 200
    assert arena.row(mooks).figures == ["shaken", "up", "up"]


def test_one_tap_rolls_a_groups_attacks_and_damage(savage, arena, ranger, mooks, faces):
    faces += [3, 6, 1, 4, 5, 6, 5, 1, 1, 2]
    arena.attack(savage.gm, mooks, ranger)
    assert [hit.damage for hit in arena.waiting(ranger)] == [9]
    log = seen(savage, savage.player)
    assert "3 3 against 7 Miss 6 1 7 against 7 4 5 Damage 9 against 5 Shaken, 1 wound" in log
    assert "11 against 7 1 1 2 Damage 4 against 5 No effect" in log
    assert state(ranger) == (0, False)


def test_shaken_extras_recover_together_and_do_not_attack(savage, arena, ranger, mooks, faces):
    for place in range(2):
        arena.change(savage.gm, mooks, f"shaken {place}")
    assert arena.roll(savage.gm, mooks, "attack", target=arena.row(ranger).id, attackers=2).status_code == 422
    faces += [2, 4, 1]
    arena.roll(savage.gm, mooks, "recover")
    assert arena.row(mooks).figures == ["shaken", "up", "up"]


@pytest.mark.parametrize(
    ("switch", "face", "text", "is_shaken"),
    [("on", 3, "Still Shaken", True), ("on", 4, "can act", False), ("", 4, "free actions only", False)],
)
def test_recovery_under_both_shaken_rules(savage, arena, ranger, boss, faces, switch, face, text, is_shaken):
    savage.gm.set_house_rule(savage.campaign, "quick_recovery", switch or "false")
    savage.gm.set(ranger, "shaken", True)
    assert arena.roll(savage.player, ranger, "attack", target=arena.row(boss).id).status_code == 409
    faces += [face, 2]
    arena.roll(savage.player, ranger, "recover")
    assert text in seen(savage, savage.player)
    assert state(ranger) == (0, is_shaken)


def test_combat_reflexes_help_recovery_and_a_benny_ends_shaken(savage, arena, faces):
    veteran = general(savage, "Veteran", edges=[{"key": "combat-reflexes"}], shaken=True)
    arena.bring_in(veteran)
    arena.give_card(veteran, "2♣")
    faces += [1, 1]
    arena.roll(savage.gm, veteran, "recover")
    assert (latest("roll").data["total"], state(veteran)) == (3, (0, True))
    arena.change(savage.gm, veteran, "shrug-off")
    assert (state(veteran), veteran.sheet["bennies"]) == ((0, False), 1)


@pytest.mark.parametrize(
    ("thrown", "fate"),
    [([4, 1], "dead"), ([5, 1], "bleeding"), ([6, 1, 1], "injured"), ([6, 5, 1], "bruised")],
)
def test_the_incapacitation_roll(savage, arena, ranger, faces, thrown, fate):
    savage.gm.set(ranger, "wounds", 4)
    faces += thrown
    arena.roll(savage.player, ranger, "incapacitation")
    assert stored(ranger, "fate") == fate
    assert arena.roll(savage.player, ranger, "incapacitation").status_code == 409
    assert (arena.roll(savage.player, ranger, "bleeding").status_code == 200) == (fate == "bleeding")


def test_tactics_carry_over_from_the_attack_to_its_damage(savage, arena, ranger, boss, faces):
    faces += [4, 1, 2]
    attack = arena.attack(savage.player, ranger, boss, shown="tactics", **{"choice-tactics": "wild"})
    arena.damage(savage.player, ranger, attack)
    assert (attack.data["total"], latest("roll").data["total"]) == (6, 4)


def test_a_wild_attack_lowers_parry_until_the_next_turn(savage, arena, ranger, boss):
    def parry():
        return arena.attack(savage.gm, boss, ranger).data["target"]

    panel = savage.player.read("fights:roll_panel", arena.id, arena.row(ranger).id, "attack")
    assert 'name="choice-tactics" value="wild"' in panel
    arena.attack(savage.player, ranger, boss, shown="tactics", **{"choice-tactics": "wild"})
    assert "Wild attack: Parry −2" in arena.seen_by(savage.other_player)
    arena.next_turn()
    assert parry() == 5
    with arena.arranged() as fight:
        fight.round, fight.fighter(arena.row(ranger).id).has_acted = 2, False
    assert parry() == 5
    arena.change(savage.gm, ranger, "act-now")
    assert parry() == 7


def fighter_with(savage, arena, *edges):
    fighter = general(savage, "Veteran", edges=[{"key": edge} for edge in edges])
    arena.bring_in(fighter)
    arena.give_card(fighter, "2♣")
    return fighter


@pytest.mark.parametrize(("size", "dice"), [(2, "2d6!"), (3, "2d6!+d6!")])
def test_giant_killer_adds_a_die_from_three_sizes_up(savage, arena, size, dice):
    killer, giant = fighter_with(savage, arena, "giant-killer"), general(savage, "Giant", size=size)
    arena.bring_in(giant)
    arena.roll(
        savage.gm, killer, "damage", target=arena.row(giant).id, dice="2d6", shown="whose", **{"choice-whose": "own"}
    )
    assert latest("roll").data["dice"] == {"sum": dice}


@pytest.mark.parametrize(
    ("edge", "card", "total"), [("mighty-blow", "Joker", 18), ("mighty-blow", "2♣", 7), ("dead-shot", "Joker", 9)]
)
def test_only_mighty_blow_doubles_a_blow_and_only_on_a_joker(savage, arena, ranger, faces, edge, card, total):
    veteran = fighter_with(savage, arena, edge)
    arena.give_card(veteran, card)
    faces += [7, 1, 4, 3]
    arena.damage(savage.gm, veteran, arena.attack(savage.gm, veteran, ranger, weapon=veteran.items.get().id))
    assert f"Damage {total} against 5" in arena.seen_by(savage.gm)


def test_a_bruisers_bare_hands_have_a_raise_die_of_d8(savage, arena, ranger):
    bruiser, rolled = fighter_with(savage, arena, "bruiser"), []
    for weapon in ("unarmed", ""):
        arena.damage(savage.gm, bruiser, arena.attack(savage.gm, bruiser, ranger, weapon=weapon, faces=["15", "1"]))
        rolled.append(latest("roll").data["dice"]["sum"])
    assert rolled == ["d8!+d8!", "d8!+d6!+d6!"]


def test_a_sheet_leaves_to_the_table_only_what_fights_do_not_apply(savage):
    sheet = on_sheet(savage.gm, general(savage, edges=[{"key": "dodge"}, {"key": "first-strike"}]))
    assert "Dodge Ranged attacks against them −1" in sheet
    assert "First Strike Apply by hand" in sheet


def test_elan_counts_once_in_a_soak(savage, arena, ranger, faces):
    veteran = fighter_with(savage, arena, "elan")
    arena.hurt(ranger, veteran, 20)
    faces += [2, 1, 3, 1]
    arena.roll(
        savage.gm, veteran, "soak", follows=arena.hit_on(veteran), shown="situations", **{"choice-situations": 0}
    )
    assert latest("roll").data["total"] == 4
    act_on(savage.gm, "reroll", latest("roll"))
    assert latest("roll").data["total"] == 5


def test_no_mercy_rolls_damage_again_until_it_is_applied(savage, arena, ranger, faces):
    veteran = fighter_with(savage, arena, "no-mercy")
    faces += [1, 1, 5, 4]
    arena.roll(savage.gm, veteran, "damage", target=arena.row(ranger).id)
    act_on(savage.gm, "reroll", latest("roll"))
    arena.apply(savage.player, ranger)
    assert act_on(savage.gm, "reroll", latest("roll")).status_code == 409
    assert (state(ranger), state(veteran), veteran.sheet["bennies"]) == ((1, True), (0, False), 1)


def test_a_benny_is_not_spent_on_a_roll_whose_moment_has_passed(savage, arena, ranger, boss, faces):
    arena.hurt(boss, ranger, 13)
    faces += [2, 1, 2, 1]
    arena.roll(savage.player, ranger, "soak", follows=arena.hit_on(ranger))
    arena.apply(savage.player, ranger)
    assert act_on(savage.player, "reroll", latest("roll")).status_code == 409
    arena.roll(savage.player, ranger, "recover")
    arena.next_round()
    assert act_on(savage.player, "reroll", latest("roll")).status_code == 409
    assert (state(ranger), ranger.sheet["bennies"]) == ((2, True), 2)


def test_a_ranged_attack_is_against_four_less_the_targets_dodge(savage, ranger, faces):
    savage.gm.add_item(ranger, "Blaster", damage="2d6", range="12/24/48")
    arena, nimble = Arena(savage), general(savage, edges=[{"key": "dodge"}])
    arena.bring_in(nimble)
    arena.begin(ranger, nimble)
    data = arena.attack(savage.player, ranger, nimble).data
    assert (data["target"], data["hides_target"], data["lines"][-1][1]) == (4, False, -1)


def test_the_finale(savage, ranger, faces):
    robot = savage.gm.start_character(savage.campaign, "shared")
    savage.gm.set(robot, "attributes.strength", "d12+8")
    sword = savage.gm.add_item(robot, "Sword", damage="Str+d12", ap=10, heavy="on")
    savage.gm.do("characters:crew", robot.id, join=ranger.id)
    savage.approve(build(savage, savage.other_player, "Yumi"))
    monster = general(savage, "Kaiju")
    giant = add(savage.gm, monster, "forms", name="Giant")
    savage.gm.set(monster, f"{giant}.heavy_armor", True)
    add(savage.gm, monster, f"{giant}.effects", target="size", bonus=9)
    savage.gm.set(monster, f"{giant}.status", "approved")
    arena = Arena(savage)
    arena.bring_in(monster)
    arena.bring_in(robot)
    arena.begin(robot, ranger, monster)
    savage.gm.set(monster, f"{giant}.active", True)
    assert "Kaiju Giant" in arena.seen_by(savage.player)

    arena.hurt(ranger, monster, 50)
    assert "Heavy Armour stops it" in seen(savage, savage.player)
    assert arena.roll(savage.other_player, robot, "attack", target=arena.row(monster).id).status_code == 403
    faces += [7, 1, 6, 6]
    attack = arena.attack(savage.player, robot, monster, weapon=f"{sword.id} {ranger.id}")
    assert (attack.subject, attack.data["dice"]) == (ranger.id, {"sides": 10, "wild": True})
    arena.damage(savage.player, robot, attack)
    arena.apply(savage.gm, monster)
    assert state(monster) == (1, True)
    savage.gm.set(robot, "wounds", 2)
    # Its wounds, and a Huge target for a robot that was given no Size.
    assert [amount for _, amount in arena.attack(savage.player, robot, monster).data["lines"]] == [-2, 4]


def test_a_quick_monster_grows_heavy_armour_and_a_heavy_weapon(savage, arena, ranger):
    savage.gm.do("characters:create_npc", arena.id, kind="monster")
    monster = savage.campaign.characters.get(id=latest("npc_added").subject)
    arena.bring_in(monster)
    savage.gm.set(monster, f"forms.{monster.sheet['forms'][0]['id']}.active", True)
    arena.hurt(ranger, monster, 60)
    arena.hurt(ranger, monster, 60, ap="HW")
    assert len(arena.waiting(monster)) == 1
    assert "Tower-toppling blow" in repr(arena.attack(savage.gm, monster, ranger).data["label"])


def test_real_dice_and_bad_ones(savage, arena, ranger, boss):
    aim = arena.row(boss).id
    assert arena.attack(savage.player, ranger, boss, faces=["13", "2"]).data["is_typed"]
    assert arena.roll(savage.player, ranger, "attack", target=aim, faces=["10", "2"]).json()["field"] == "faces"
    assert arena.roll(savage.player, ranger, "damage", target=aim, dice="lots").json()["field"] == "dice"
    assert arena.roll(savage.player, ranger, "attack").status_code == 422


def test_a_benny_on_a_robots_attack_does_not_buy_its_damage_twice(savage, arena, ranger, boss, faces):
    robot = savage.gm.start_character(savage.campaign, "shared")
    savage.gm.do("characters:crew", robot.id, join=ranger.id)
    arena.bring_in(robot)
    faces += [7, 1]
    attack = arena.attack(savage.player, robot, boss)
    assert arena.damage(savage.player, robot, attack).status_code == 200
    assert act_on(savage.player, "reroll", attack).status_code == 409
    assert arena.damage(savage.player, robot, attack).status_code == 409


def test_revealing_an_attack_does_not_offer_its_damage_again(savage, arena, ranger, boss, faces):
    arena.change(savage.gm, boss, "hide")
    faces += [7, 1]
    attack = arena.attack(savage.gm, boss, ranger)
    assert arena.damage(savage.gm, boss, attack).status_code == 200
    assert act_on(savage.gm, "reveal", attack).status_code == 200
    assert "Roll damage" not in seen(savage, savage.gm)
    assert arena.damage(savage.gm, boss, attack).status_code == 409


def test_a_player_who_has_become_a_spectator_cannot_undo_their_blow(savage, arena, ranger, mooks, faces):
    faces += [5, 5]
    arena.roll(savage.player, ranger, "damage", target=arena.row(mooks).id, dice="2d6")
    savage.campaign.members.filter(user=savage.player.user).update(role="spectator")
    assert savage.player.undo(latest("harm")).status_code == 403
    assert arena.row(mooks).figures == ["down", "up", "up"]


def test_dodge_helps_only_the_target_who_has_it(savage, arena, ranger, boss):
    blaster = savage.gm.add_item(ranger, "Blaster", damage="2d6", range="12/24/48")
    data = arena.attack(savage.player, ranger, boss, fighter_with(savage, arena, "dodge"), weapon=blaster.id).data
    bonus = sum(amount for _, amount in data["lines"])
    alone = sum(amount for _, amount in arena.attack(savage.player, ranger, boss, weapon=blaster.id).data["lines"])
    assert [needed - bonus + alone for _, needed in arena.row(ranger).strikes[0].needs] == [4, 5]
