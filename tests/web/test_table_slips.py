"""What goes wrong at a real table: slips of the finger, shared phones and half-filled forms."""

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE, overflows
from tests.support.forms import begin, choose, confirm, press, type_in


@pytest.fixture
def game(host):
    """Three heavy cruisers, so every size factor is 1."""
    game = host.create_game("Club night")
    for player, ship in (("Red", "Anvil"), ("Blue", "Bishop"), ("Green", "Cinder")):
        game.report(facts.launch(player, ship, 140))
    return game


def totals(game):
    return {player.name: player.total for player in game.standings().players}


def open_tab(page, name):
    page.get_by_role("navigation", name="Game").get_by_role("link", name=name).click()


def test_a_host_who_plays_is_the_attacker_unless_their_own_ship_is_hit(visit, host, game):
    host.join(game.invite(), "Red")
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    form = page.get_by_role("region", name="Volley")
    type_in(form, {"Shields": 4})
    choose(form, "Target", "Anvil")
    expect(form).to_contain_text("Say who fired.")
    choose(form, "Who fired", "Nobody")
    expect(form).to_contain_text("No points change.")
    form.get_by_text("Earlier time").click()
    press(form, "Clear the form")

    for warning in ("Red +4", '"1.1 Red hits Bishop for 4 shield boxes", which Host has reported'):
        expect(form.get_by_label("Shields")).to_have_value("0")
        choose(form, "Target", "Bishop")
        type_in(form, {"Shields": 4})
        expect(form).to_contain_text(warning)
        press(form, "Record")
    expect(form.get_by_label("Shields")).to_have_value("0")

    adjust = begin(page, "Adjust points")
    choose(adjust, "Player", "Red")
    type_in(adjust, {"Points": "1,000", "Why": "Late"})
    expect(adjust.get_by_role("alert")).to_contain_text("thousands or a fraction")
    type_in(adjust, {"Points": "\u22122,5"})
    confirm(adjust)
    assert totals(game)["Red"] == "5.5"


def test_a_host_with_no_seat_is_the_attacker_once_they_launch_under_their_own_name(
    visit, host, game
):
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    launch = begin(page, "Launch a ship")
    type_in(launch, {"Player": "Host", "Ship's name": "Dagger", "BPV": 140})
    confirm(launch)
    form = page.get_by_role("region", name="Volley")
    choose(form, "Target", "Dagger")
    type_in(form, {"Shields": 4})
    expect(form).to_contain_text("Say who fired.")
    choose(form, "Target", "Anvil")
    press(form, "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Host 4")


def test_half_filled_forms_outlast_a_reload_and_go_under_the_chosen_name(visit, server, game):
    shared = server.client()
    for name in ("Red", "Blue"):
        shared.join(game.invite(), name)
    page = visit(f"#/game/{game.id}", PHONE, shared.token)
    form = page.get_by_role("region", name="Volley")
    choose(form, "Target", "Cinder")
    type_in(form, {"Shields": 7})
    launch = begin(page, "Launch a ship")
    type_in(launch, {"Ship's name": "Dagger", "BPV": 90})
    choose(launch, "Report as", "Red")
    press(launch, "Close")
    talk = begin(page, "Talk")
    type_in(talk, {"Your words": "Whose turn?"})
    press(talk, "Close")
    open_tab(page, "Standings")
    page.reload()
    open_tab(page, "Score")

    press(form, "Record")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Red 7")
    launch = begin(page, "Launch a ship")
    expect(launch.get_by_label("BPV")).to_have_value("90")
    expect(launch.get_by_role("group", name="At the table").get_by_label("Red")).to_be_checked()
    press(launch, "Close")
    press(begin(page, "Talk"), "Say")
    expect(talk.get_by_role("log")).to_have_text("Red Whose turn?")
    expect(talk.get_by_label("Your words")).to_have_value("")
    page.reload()
    expect(form.get_by_label("Shields")).to_have_value("0")


# It looks in the same task as the tap, so no time can pass.
TAP_AND_SEE_WHAT_ANOTHER_COULD_HIT = """async (button) => {
  button.click();
  await Promise.resolve();
  const isHit = (each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const open = document.querySelectorAll("dialog[open]").length;
  return [open, [...document.querySelectorAll("button, a")].filter(isHit).length];
}"""


def test_a_double_tap_takes_no_seat_and_a_player_who_loses_one_is_told(visit, server, host, game):
    red = server.client()
    red.join(game.invite(), "Red")
    reds = visit(f"#/game/{game.id}", PHONE, red.token)
    page = visit(f"#/game/{game.id}/table", PHONE, host.token)
    manage = page.get_by_role("button", name="Manage Red's seat")
    assert manage.evaluate(TAP_AND_SEE_WHAT_ANOTHER_COULD_HIT) == [1, 0]
    close = page.get_by_role("button", name="Close")
    close.click(trial=True)
    assert close.evaluate(TAP_AND_SEE_WHAT_ANOTHER_COULD_HIT) == [0, 0]

    press(begin(page, "Manage Red's seat"), "Reissue it, for a new device or player")
    expect(reds.get_by_text("You no longer hold Red's seat")).to_be_visible()
    game.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
    reds.reload()
    expect(reds.locator(".alert", has_text="as it was")).to_contain_text("no longer hold Red's")


def test_players_take_sides_in_the_grave_yard_and_sides_are_what_is_shown(visit, host):
    game = host.create_game("Salvage", scenario="grave-yard")
    game.report(facts.join("Ann", side="North"))
    game.report(facts.launch("Ann", "Anvil", 150))
    code = game.invite()

    bea = visit("", PHONE)
    type_in(bea, {"Invitation code": f"http://club.test/#/join/{code}/"})
    press(bea, "Join")
    type_in(bea, {"Your name": "Bea", "Side": "South"})
    press(bea, "Join the game")
    expect(bea.get_by_role("list", name="Totals")).to_contain_text("South 0")

    page = visit(f"#/join/{code.replace('l', '1').replace('o', '0')}/).", PHONE)
    expect(page.get_by_role("group", name="Sides so far")).to_contain_text("NorthSouth")
    type_in(page, {"Your name": "Cy"})
    press(page, "Join the game")
    open_tab(page, "Standings")
    expect(page.get_by_role("rowgroup").last).to_contain_text("On no sideCy")
    open_tab(page, "Score")
    side = begin(page, "Choose a side for Cy")
    choose(side, "Sides so far", "North")
    confirm(side)
    expect(page.get_by_role("region", name="On no side yet")).to_have_count(0)

    game.report(facts.adjust("Ann", 20))
    game.report(facts.deal("QC", "Moya", points=300))
    game.report(facts.board("Cy", "Moya"))
    retrieve = begin(page.get_by_role("article", name="Moya"), "Retrieve")
    expect(retrieve).to_contain_text("North +300")
    confirm(retrieve)
    open_tab(page, "Standings")
    page.get_by_role("link", name="Score over time").press("ArrowLeft")
    expect(page.get_by_text("North 320 · South 0")).to_be_visible()
    assert not overflows(page)

    fine = pb.Amendment(adjust=pb.Adjustment(player="Cy", points="-30", reason="Late"))
    game.dispute(None, "Cy was late", fine)
    open_tab(page, "Disputes")
    page.get_by_text("Cy was late").first.click()
    sides = page.get_by_role("table", name="The sides' totals").first
    expect(sides).to_contain_text("North320290\u221230South00none")


def test_a_player_with_no_side_may_join_another_but_is_not_offered_themselves(visit, host):
    game = host.create_game("Salvage", scenario="grave-yard")
    game.report(facts.launch("Ann", "Anvil", 150))
    game.report(facts.launch("Bea", "Bishop", 150))
    side = begin(visit(f"#/game/{game.id}", PHONE, host.token), "Choose a side for Bea")
    expect(side.get_by_role("group", name="Sides so far")).to_have_text("Sides so farAnn")


def test_a_code_is_read_as_a_phone_might_type_it(visit, host, game):
    codes = iter(game.invite, None)
    code = next(each for each in codes if "l" in each and "o" in each)
    page = visit("", PHONE)
    type_in(page, {"Invitation code": "nonsense"})
    press(page, "Join")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_label("Invitation code")).to_have_value("nonsense")
    typed = code.translate(str.maketrans("lo-", "10 ")).upper()
    type_in(page, {"Invitation code": f" {typed}. "})
    press(page, "Join")
    expect(page.get_by_text("You are invited to")).to_be_visible()


def test_a_new_games_deadline_may_be_a_day_and_a_half(visit, host):
    page = visit("#/new", PHONE, host.token)
    type_in(page, {"Your name": "Ann"})
    page.get_by_role("radio", name="Grave Yard").check()
    page.get_by_label("Set a deadline").check()
    type_in(page, {"Time to answer": "1,5"})
    press(page, "Create the game")
    expect(page.get_by_role("region", name="Pace")).to_contain_text("1 day 12 hours")


def test_a_deadline_may_be_a_day_and_a_half(visit, host):
    game = host.create_game("By post", scenario="fleet-battle", deadline_seconds=24 * 3600)
    page = visit(f"#/game/{game.id}/table.", PHONE, host.token)
    type_in(page, {"Allow each wait": "1,000"})
    expect(page.get_by_role("button", name="Set", exact=True)).to_be_disabled()
    type_in(page, {"Allow each wait": "1.5"})
    press(page, "Set")
    expect(page.get_by_text("1 day 12 hours")).to_be_visible()
    assert game.state().game.wait.seconds == 36 * 3600
