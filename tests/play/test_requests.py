from tests.play.moves import act_on, ask, newest, seen


def test_each_player_is_prompted_and_the_results_gather(table, hero, friend, faces):
    faces += [7]
    request = ask(table, friend, hero, target=12, modifier="+2")
    assert "Żaneta Łęcka 40% Roll" in seen(table, table.player)
    assert "The GM asks you to roll" in table.player.read("characters:sheet", hero.id)
    assert act_on(table.player, "answer", request).status_code == 200
    assert "Ignacy Wrona 40% Not rolled yet Żaneta Łęcka 40% 12 Success" in seen(table, table.spectator)
    assert "The GM asks you to roll" not in table.player.read("characters:sheet", hero.id)


def test_a_request_is_answered_once(table, hero):
    request = ask(table, hero)
    assert [act_on(each, "answer", request).status_code for each in (table.gm, table.player)] == [200, 409]


def test_a_private_request_has_a_private_answer(table, hero):
    request = ask(table, hero, audience="with-gm")
    assert act_on(table.other_player, "answer", request).status_code == 404
    act_on(table.player, "answer", request)
    assert "against 9" in seen(table, table.player)
    assert "against 9" not in seen(table, table.other_player)


def test_a_request_needs_someone_and_something_that_all_can_roll(table, hero):
    assert table.gm.post("play:ask", table.campaign.id, what="attributes.si").status_code == 422
    assert table.gm.post("play:ask", table.campaign.id, what="attributes.sc", who=hero.id).status_code == 409


def test_the_card_keeps_a_bennys_total_when_the_first_roll_is_revealed(savage, ranger, faces):
    faces += [2, 2, 5, 2]
    act_on(savage.player, "answer", ask(savage, ranger, what="agility", audience="with-gm"))
    first = newest()
    act_on(savage.player, "reroll", first)
    act_on(savage.gm, "reveal", first)
    assert "Akira Tanaka 75% 5 Success" in seen(savage, savage.player)
