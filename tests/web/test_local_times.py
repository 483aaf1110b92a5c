from datetime import UTC, timedelta

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE

IN_KOLKATA = {**PHONE, "timezone_id": "Asia/Kolkata", "locale": "en-GB"}


def test_the_servers_times_are_local_and_a_players_words_are_not_touched(visit, host):
    game = host.create_game("Friday", arbiter=pb.ARBITER_VOTE)
    game.report(facts.launch("Red", "Anvil", 100))
    page = visit(f"#/game/{game.id}/disputes", IN_KOLKATA, host.token)
    game.dispute(pb.Subject(fact=next(game.list_facts()).fact.id), "Say 2027-01-02\u00a014:29 UTC")
    closes = next(game.disputes()).dispute.closes.ToDatetime(UTC) + timedelta(hours=5.5)

    page.get_by_role("link", name="Say 2027").click()
    argument = page.get_by_role("region", name="The argument")
    expect(argument).to_contain_text('"Say 2027-01-02 14:29 UTC" Red can vote until')
    expect(argument).to_contain_text(f"{closes:%Y, %H:%M}.")
