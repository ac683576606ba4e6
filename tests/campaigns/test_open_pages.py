"""Open pages keep and share what they read. Each must still show just what a reload would, and notice lost rights."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from campaigns.events import log
from campaigns.events.access import events_for
from campaigns.events.newest import newest_page
from campaigns.live.reuse import SharedReads
from campaigns.live.topics import LOG
from campaigns.models import Audience, Event
from tests.live_pages import OpenPage

pytestmark = pytest.mark.both_databases


def remove(table, member):
    table.gm.do("campaigns:remove_member", table.campaign.id, member.id)


def demote(table, member):
    table.gm.do("campaigns:change_role", table.campaign.id, member.id, role="spectator")


def make_sheets_private(table, member):
    table.gm.switch_on(table.campaign, "private_sheets")


def bin_the_campaign(table, member):
    table.gm.do("campaigns:delete", table.campaign.id)


def change_password(table, member):
    member.user.set_password("another password")
    member.user.save()


def sign_out(table, member):
    table.player.client.session.delete()


def let_the_sign_in_run_out(table, member):
    Session.objects.update(expire_date=timezone.now() - timedelta(minutes=1))


@pytest.mark.parametrize(
    "change",
    [remove, demote, make_sheets_private, bin_the_campaign, change_password, sign_out, let_the_sign_in_run_out],
)
def test_a_push_after_an_unheard_change_of_rights_is_refused(table, change):
    page = OpenPage(table.player, table.campaign)
    table.gm.do("play:say", table.campaign.id, text="Before")
    assert "Before" in page.pushed([LOG])["log"]
    change(table, table.player.member_in(table.campaign))
    with pytest.raises(Http404):
        page.pushed([LOG])


def test_a_campaigns_stream_serves_no_page_of_another(table):
    other = table.second_campaign("savage")
    stream = reverse("campaigns:stream", args=[other.id])
    statuses = [
        table.gm.client.get(stream, headers={"Page-Address": each.get_absolute_url()}).status_code
        for each in (other, table.campaign)
    ]
    assert statuses == [200, 404]


@pytest.mark.parametrize("has_private_sheets", [False, True])
def test_pages_that_read_the_log_together_each_get_their_own(table, hero, has_private_sheets):
    if has_private_sheets:
        table.gm.switch_on(table.campaign, "private_sheets")
    gm, player, *_ = members = [
        each.member_in(table.campaign) for each in (table.gm, table.player, table.other_player, table.spectator)
    ]
    secret = {"audience": Audience.GMS}
    lines = [{}, {"subject": hero.id}, secret | {"recipients": player.id}, {}, *[secret] * 6, *[{"act": "long"}] * 5]
    kept = {member: {} for member in members}
    for number, fields in enumerate(lines):
        Event.objects.create(campaign=table.campaign, actor=gm, kind="chat", **{"act": str(number)} | fields)
        shared = SharedReads()
        for member in members:
            with shared.taking_turn(kept[member]):
                picked = newest_page(member, 3)
            assert picked == log.page_of(log.news(events_for(member)), "", 3), (number, member)


def test_a_heros_lines_leave_the_others_logs_as_sheets_become_private(table, hero):
    page = OpenPage(table.other_player, table.campaign)
    table.player.do("play:roll", hero.id, what="attributes.si")
    assert hero.name in page.pushed([LOG])["log"]
    table.gm.switch_on(table.campaign, "private_sheets")
    assert hero.name not in page.pushed()["log"]


def test_one_change_reads_the_log_once_and_sends_each_page_its_own_words(table, hero, django_assert_num_queries):
    people = (table.gm, table.player, table.other_player)
    pages = [OpenPage(each, table.campaign) for each in people]
    table.gm.do("play:say", table.campaign.id, text="Before")
    for page in pages:
        page.pushed([LOG])
    table.player.do("play:say", table.campaign.id, text="After")
    shared = SharedReads()
    first = pages[0].pushed([LOG], shared)
    # Each checks its admission, and that is all.
    with django_assert_num_queries(2):
        logs = [each["log"] for each in (first, *(page.pushed([LOG], shared) for page in pages[1:]))]
    for person, pushed in zip(people, logs, strict=True):
        assert "After" in pushed
        assert pushed in person.get("desk:table", table.campaign.id).text


def test_pages_of_one_user_are_rendered_apart_if_their_address_or_language_differs(table, hero):
    address = table.campaign.get_absolute_url()
    visits = [(address, "en"), (address, "pl"), (f"{address}?kind=roll", "en")]
    pages = [OpenPage(table.player, each, {"Accept-Language": language}) for each, language in visits]
    table.player.do("play:roll", hero.id, what="attributes.si")
    shared = SharedReads()
    assert len({page.pushed([LOG], shared)["log"] for page in pages}) == len(visits)
    assert [page.pushed() for page in pages] == [{}] * len(visits)


def test_an_answer_and_a_push_share_reads_only_within_one_act():
    held = SharedReads.after("first")
    assert SharedReads.after("first") is held
    assert SharedReads.after("second") is not held
    assert SharedReads.after("") is not SharedReads.after("")
