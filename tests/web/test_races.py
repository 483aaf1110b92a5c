"""What comes at the worst moment: a reload, another's command, or a second tap."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.formats.test_thrust_file import CODE
from tests.support.browser import DESKTOP, is_for_real
from tests.support.browser_hex import energy, ship
from tests.support.forms import begin, choose, press

FLEETS = [ship("Architrave", "Anvil", "2108", "D")], [ship("Balestra", "Bolt", "2120", "A")]

HERON = Path(__file__).parents[2] / "examples" / "heron.toml"

SUBMIT, READ = "**/SubmitCommand", "**/GetGame"

NEVER_END_A_DOUBLE_TAP = """() => {
  const wait = setTimeout;
  window.setTimeout = (then, ms) => ms === 350 || wait(then, ms);
}"""


@pytest.fixture(params=["before the answer", "before the next read"])
def press_and_reload(request):
    """The page's calls are held up from that moment on, and it is left before they are let go."""

    def run(page, button):
        is_answered = request.param == "before the next read"

        def hold(route):
            if is_answered or not is_for_real(route):
                route.continue_()

        page.route(SUBMIT, hold)
        page.route(READ, lambda route: None)
        press(page, button)
        in_outbox = "Object.keys(localStorage).some((key) => key.includes('outbox'))"
        page.wait_for_function(f"() => {'!' * is_answered}{in_outbox}")
        address = page.url
        page.goto("about:blank")
        page.unroute_all()
        page.goto(address)

    return run


def test_a_plan_that_was_sent_is_no_draft_after_a_reload(battle, visit, press_and_reload):
    _, red, blue = battle(*FLEETS, pacing=pb.PACING_WINDOWS)
    energy(red)
    energy(blue)
    red.sit(visit, DESKTOP)
    red.page.get_by_role("textbox", name="Steps").fill("flee")
    press_and_reload(red.page, "Send the plan")
    expect(red.page.get_by_text("Your plan is in.")).to_be_visible()


def test_a_plan_stays_in_sight_until_the_game_is_read_again(battle, visit):
    _, red, _ = battle(*FLEETS)
    red.sit(visit, DESKTOP)
    press(red.page, "Your plan")
    steps = red.page.get_by_role("textbox", name="Steps")
    steps.fill("flee")
    red.page.route(READ, lambda route: None)
    press(red.page, "Send the plan")
    red.page.wait_for_function("() => !Object.keys(localStorage).some((x) => /plan/.test(x))")
    expect(steps).to_have_value("flee")


def test_an_invitations_code_outlasts_a_reload(visit, host, press_and_reload):
    game = host.create_game("Friday")
    page = visit(f"#/game/{game.id}/table", token=host.token)
    press_and_reload(page, "Invite a player")
    code = page.locator(".hosting-code").inner_text()
    assert host.join(code, "Red").id == game.id


def test_a_ship_that_was_drawn_is_out_of_the_pile_after_a_reload(visit, host, press_and_reload):
    game = host.create_game("Friday")
    game.submit(pb.Command(fetch_dice=pb.FetchDice()))
    page = visit(f"#/game/{game.id}", token=host.token)
    choose(begin(page, "Dice and draws"), "What to draw", "Ship")
    page.get_by_label("The pile").fill("Anvil\nBrand")
    press_and_reload(page, "Draw a ship")
    choose(begin(page, "Dice and draws"), "What to draw", "Ship")
    expect(page.get_by_label("The pile")).to_have_value(re.compile("^(Anvil|Brand)$"))
    (lots,) = (each.event.lots_drawn for each in game.history(kinds=["lots-drawn"]))
    assert page.get_by_label("The pile").input_value() not in lots.drawn


def test_a_player_who_joins_while_the_game_is_being_read_is_seen(visit, server, host):
    game = host.create_game("Duel", scenario="fleet-battle")
    code = game.invite()
    page = visit(token=host.token)

    def let_red_in_first(route):
        server.client().join(code, "Red")
        route.continue_()

    page.route("**/GetBoard", let_red_in_first, times=1)
    page.goto(f"{page.url}#/game/{game.id}")
    expect(page.get_by_role("region", name="Red")).to_be_visible()


def test_the_second_of_a_double_tap_does_not_answer_the_next_prompt(battle, visit):
    _, red, blue = battle(*FLEETS)
    energy(blue)
    red.sit(visit, DESKTOP)
    red.page.evaluate(NEVER_END_A_DOUBLE_TAP)
    red.send("Send")
    expect(red.card.get_by_role("heading", level=2)).not_to_contain_text("energy")
    expect(red.card.locator("button.primary")).to_be_disabled()


def test_forgetting_a_design_keeps_those_that_another_tab_has_read(visit):
    page = visit("#/import")
    other = page.context.new_page()
    page.get_by_label("Choose a ship file").set_input_files(HERON)
    expect(page.get_by_role("button", name="Forget Heron")).to_be_visible()
    other.goto(page.url)
    other.get_by_label("Or a Full Thrust share code").fill(CODE)
    press(other, "Read")
    expect(other.get_by_role("button", name="Forget")).to_have_count(2)
    expect(page.get_by_role("button", name="Forget")).to_have_count(2)
    press(page, "Forget Heron")
    page.reload()
    expect(page.get_by_role("button", name="Forget")).to_have_count(1)
