import re

TASKS = ("a sheet to approve", "items to rule on", "bad karma to write")


def waiting(table, person):
    page = person.read("desk:table", table.campaign.id)
    return [task for task in TASKS if task in page]


def test_what_waits_for_the_gm(table, draft):
    item = table.player.add_item(draft, "Nagant")
    table.player.move(draft, "submit")
    assert (waiting(table, table.gm), waiting(table, table.player)) == (list(TASKS[:2]), [])
    table.gm.do("characters:rule", draft.id, strike=item.id)
    table.approve(draft)
    table.player.do("characters:insist", draft.id, item=item.id)
    assert waiting(table, table.gm) == ["bad karma to write"]
    table.gm.set_item(item, "bad_karma", "Its owner wants it back")
    assert waiting(table, table.gm) == []


def test_private_sheets_leave_the_party_and_the_log(table, hero, friend):
    assert friend.name in table.player.read("desk:table", table.campaign.id)
    table.gm.switch_on(table.campaign, "private_sheets")
    for route in ("desk:table", "characters:roster"):
        page = table.player.read(route, table.campaign.id)
        assert (hero.name in page, friend.name in page, friend.id in page) == (True, False, False)


def test_the_log_is_paged_with_nothing_lost_or_repeated(table, draft):
    for number in range(45):
        table.player.do("characters:comment", draft.id, comment=f"Idea {number}")
    ideas, cursors = [], [""]
    while cursors:
        page = table.player.read("desk:table", table.campaign.id, before=cursors[0])
        ideas += re.findall(r"Idea (\d+)", page)
        cursors = re.findall(r"\?before=(\w+)", page)
    assert ideas == [str(number) for number in reversed(range(45))]
