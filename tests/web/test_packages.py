"""A scenario from a package, which the client has never heard of, and its games without it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, overflows
from tests.support.browser_rules import created, record, region, row, totals
from tests.support.browser_verifier import PAGE, answer_to, verdict
from tests.support.forms import begin, choose, confirm, press, type_in
from tests.support.packages import RUSH, RUSH_TOTALS, installed
from tests.support.table import Table

NEEDS = "the package claim-jumpers 1.0, which is not installed"


@pytest.mark.usefixtures("claim_jumpers")
def test_it_is_hosted_with_a_changed_value_and_scored_at_a_table(visit, host):
    page = visit("#/new", PHONE, host.token)
    choose(page, "Scenario", "Claim Jumpers")
    choose(page, "How will you play?", "At a table, on paper")
    editor = begin(page, "Change the rules")
    expect(region(editor, "The sample game")).to_contain_text("+10 (claim)")
    type_in(editor, {"Points for staking a cloud": 7})
    expect(region(editor, "The sample game")).to_contain_text("+7 (claim)")
    confirm(editor, "Use these rules")
    game = created(page, host)
    expect(region(page, "This game")).to_contain_text("the package claim-jumpers 1.0")

    for launch in RUSH[:2]:
        game.report(launch)
    page.get_by_role("link", name="Score", exact=True).click()
    record(page, "Stake", {"Player": "Red", "Ship": "Anvil", "Cloud": "north"}, {})
    for group, name in {"Player": "Red", "Ship": "Anvil", "Cloud": "north"}.items():
        choose(page, group, name)
    expect(region(page, "Stake")).to_contain_text("Red holds the north cloud already.")
    record(page, "Stake", {"Player": "Blue", "Ship": "Bishop"}, {})
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Blue 7")
    assert totals(game) == {"Red": 7 - 4, "Blue": 7}
    assert not overflows(page)

    page.get_by_role("link", name="Disputes").click()
    page.get_by_text("The rulings and numbers in force").click()
    page.get_by_role("link", name="Dispute: Points lost with a cloud").click()
    page.get_by_role("textbox", name="Points lost with a cloud").fill("1")
    expect(row(page, "Red")).to_have_text(["Red", "3", "6", "+3"])


@pytest.mark.usefixtures("claim_jumpers")
def test_it_is_played_against_its_bot(visit, host):
    page = visit(device=PHONE, token=host.token)
    type_in(page, {"Your name": "Sam"})
    press(region(page, "Claim Jumpers"), "Play against bots")
    press(region(page, "Orders"), "Send both forms")
    # Speeds are announced once the bot has sent its forms too.
    expect(region(page, "Log")).to_contain_text(" is at speed ")
    expect(region(page, "House rules")).to_have_count(0)


@pytest.fixture
def exported(example_site):
    with installed(example_site):
        table = Table(scenario="claim-jumpers")
        table.report(*RUSH)
        return table.export()


def test_without_the_package_a_table_game_says_so_and_offers_only_reading(exported, visit, host):
    game = host.import_game(exported)
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    expect(page).to_have_url(re.compile("/standings$"))
    for tab, shown in (
        ("Score", f"Red {RUSH_TOTALS['Red']}"),
        ("Table", "Claim Jumpers, played at a table"),
        ("Disputes", "No dispute is open."),
    ):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.get_by_role("main")).to_contain_text(shown)
        expect(region(page, "For your attention")).to_contain_text(NEEDS)
        expect(page.get_by_role("main")).not_to_contain_text(
            re.compile("Who fired|Undo|Invite a player|a sheet|Fork|Raise a|other rules")
        )
    press(page, "Ask the server")
    expect(region(page, "Audit")).to_contain_text("scoring was NOT checked")

    answer = answer_to(visit(PAGE, PHONE), exported)
    assert verdict(answer) == "sound"
    expect(answer).to_contain_text("It needs the package claim-jumpers 1.0.")


@pytest.fixture
def stranded(serve, sqlite_url, example_site):
    """The id of a battle that awaits its first orders, and Red's token."""
    with installed(example_site):
        server = serve(sqlite_url)
        game = server.client().create_game("Rush", scenario="claim-jumpers", refereed=True)
        red = server.client()
        red.join(game.invite(), "Red").muster("Corbel")
        server.client().join(game.invite(), "Blue").muster("Sandfly")
        game.start()
        server.stop()
    return game.id, red.token


def test_without_the_package_a_battle_shows_its_map_and_asks_for_no_orders(stranded, visit):
    game_id, token = stranded
    page = visit(f"#/game/{game_id}", PHONE, token)
    expect(page.get_by_role("application")).to_contain_text("Corbel")
    expect(region(page, "For your attention")).to_contain_text(NEEDS)
    expect(region(page, "Orders")).to_have_count(0)
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("Waiting for|Your plan"))
    expect(page).to_have_title("Rush · Starledger")
    assert not overflows(page)
