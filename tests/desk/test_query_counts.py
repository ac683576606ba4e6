from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.operations import invitations, lifecycle
from tests.cast import Person


def counts(table, hero):
    pages = [("desk:home",), ("desk:bin",)]
    pages += [(route, table.campaign.id) for route in ("desk:table", "characters:roster", "campaigns:settings")]
    pages += [(f"characters:{name}", hero.id) for name in ("sheet", "history", "purse", "options", "pdf")]
    found = {}
    for person in (table.gm, table.player):
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert person.get(*page).status_code == 200
            found[person.user.username, page[0]] = len(queries)
    return found


def grow(table, hero, name):
    newcomer = Person(name)
    invitations.join(newcomer.user, table.campaign.id, table.invitation.token)
    table.approve(newcomer.start_character(table.campaign))
    table.player.do("characters:delete", table.player.start_character(table.campaign).id)
    table.player.add_item(hero, name, cost=1)
    table.player.edit(hero, add="wounds", description=name)
    table.gm.do("campaigns:invite", table.campaign.id, role="player", days=1)
    lifecycle.create_campaign(table.gm.user, name, "dacza")
    table.gm.do("campaigns:delete", lifecycle.create_campaign(table.gm.user, name, "dacza").campaign_id)


def test_a_pages_queries_do_not_grow_with_its_rows(table, hero):
    grow(table, hero, "First")
    before = counts(table, hero)
    for number in range(4):
        grow(table, hero, f"Player {number}")
    assert counts(table, hero) == before
