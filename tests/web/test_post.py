"""Play by post, in the browser."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import DESKTOP, PHONE, overflows
from tests.support.browser_hex import seat_referee
from tests.support.forms import press
from tests.support.servers import eventually

DAY = 24 * 3600
THREE_DAYS = "(3 days|2 days 23 hours) left"


class Player:
    def __init__(self, client, game, name):
        self.client, self.name = client, name
        self.seat = client.join(game.invite(), name)

    def sit(self, visit, device, tab="battle"):
        self.page = visit(f"#/game/{self.seat.id}/{tab}", device, self.client.token)
        self.status = self.page.get_by_role("region", name="Whose move")
        self.card = self.page.get_by_role("region", name="Plan", exact=True)
        self.text = self.card.get_by_role("textbox", name="Steps")
        self.map = self.page.get_by_role("application")

    def press(self, *names):
        press(self.card, *names)

    def tap_hex(self, column, row):
        """Its number is not drawn at this scale. Hexes have a radius of 20."""
        spot = [30 * column, 20 * 3**0.5 * (row + (column + 1) % 2 / 2)]
        place = "(svg, at) => new DOMPoint(...at).matrixTransform(svg.getScreenCTM()).toJSON()"
        point = self.map.locator("> svg").evaluate(place, spot)
        self.page.touchscreen.tap(point["x"], point["y"])

    def power_up(self):
        """At speed 8, a ship moves on every fourth impulse."""
        order = next(self.seat.prompts())[1].default_order
        order.energy.forms[0].speed = 8
        self.seat.order(order)

    @property
    def plan(self):
        lines = (x for each in self.seat.board().plans for x in each.plan.text.splitlines()[1:])
        return [line.strip() for line in lines]


@pytest.fixture
def duel(server, host):
    """Red, who hosts, has Anvil in 2108 facing D. Blue has Bolt in 2120 facing A."""

    def start(pacing, **setup):
        game = host.create_game("Winter war", scenario="fleet-battle", pacing=pacing, **setup)
        red, blue = Player(host, game, "Red"), Player(server.client(), game, "Blue")
        red.seat.muster(pb.Commission(catalogue="Architrave", name="Anvil", hex="2108", facing="D"))
        blue.seat.muster(pb.Commission(catalogue="Balestra", name="Bolt", hex="2120", facing="A"))
        game.start()
        red.power_up()
        blue.power_up()
        return game, red, blue

    return start


def helm(game, ship):
    return next(each.helm for each in game.board().board.pieces if each.name == ship)


def test_a_turn_is_played_by_windows_with_one_plan_typed_and_one_tapped(duel, visit):
    game, red, blue = duel(pb.PACING_WINDOWS, window=8)
    red.sit(visit, DESKTOP)
    blue.sit(visit, PHONE)
    expect(red.status).to_contain_text("the window that ends with impulse 8")
    expect(red.status).to_contain_text(re.compile("(2 days|1 day 23 hours) left"))

    red.text.fill("4: slip left\nfier photons within 4\n8: slip left")
    remarks = red.card.get_by_role("list", name="Remarks")
    expect(remarks).to_have_text(re.compile('^Line 2: Expected .*"fier"'))
    expect(red.card.locator(".plan-text .fault")).to_have_text("fier photons within 4")
    expect(red.card.get_by_role("button", name="Send the plan")).to_be_disabled()

    blue.press("Head for")
    expect(blue.map.locator(".plan-bead text").filter(has_text="32")).to_be_attached()
    blue.tap_hex(19, 17)
    blue.press("Add", "Fire")
    blue.card.get_by_label("Weapons").select_option(label="Phasers")
    blue.card.get_by_label("Target").select_option(label="Anvil, range 12")
    blue.card.get_by_label("Range", exact=True).fill("2")
    blue.press("Add", "Defend", "Add")
    tapped = ["head for 1917", "fire phasers at Anvil within 2", "defend within 1"]
    expect(blue.text).to_have_value("\n".join(tapped))
    assert not overflows(blue.page)
    blue.press("Send the plan")
    expect(blue.status).to_contain_text("Waiting for Red to write a plan")
    assert blue.plan == tapped

    expect(red.status).not_to_contain_text("Also waiting")
    expect(red.text).to_have_value(re.compile("fier"))
    red.page.reload()
    expect(red.text).to_have_value(re.compile("fier"))
    assert red.plan == []
    red.text.fill("4: slip left\nfire photons within 4\n8: slip left")
    expect(remarks).to_contain_text('Line 3: Anvil would drop "8: slip left"')
    expect(red.map.locator(".plan-bead text").filter(has_text="32")).to_be_attached()
    red.press("Send the plan")

    fates = red.card.get_by_role("list", name="So far in this turn").get_by_role("listitem")
    expect(fates).to_have_text(["Done on 4 4: slip left", re.compile("Dropped on 8.*sideslip")])
    assert helm(game, "Anvil").hex == "2209"
    red.page.get_by_text("Since you last looked").click()
    report = red.page.get_by_role("region", name="Since you last looked")
    expect(report).to_contain_text("Anvil went from 2108")
    red.page.reload()
    red.page.get_by_text("Since you last looked").click()
    expect(report).to_contain_text("Nothing is new")

    red.press("Do not ask me again in this turn")
    for impulse in (9, 17, 25):
        expect(blue.status).to_contain_text(f"Play stopped at 1.{impulse} ")
        blue.press("Let the plan stand")
    expect(blue.status).to_contain_text("Your move: allocate energy")
    assert game.state().game.clock.turn == 2

    blue.page.get_by_role("button", name="Your plan").click()
    blue.text.fill("flee")
    blue.press("Send the plan")
    eventually(lambda: blue.plan == ["flee"])
    assert "Blue" in game.state().game.waiting_for


def test_a_break_stops_play_for_one_player_and_the_host_pauses_and_extends(duel, visit):
    game, red, blue = duel(pb.PACING_BREAKS)
    red.sit(visit, DESKTOP)
    blue.sit(visit, PHONE)
    blue.press("Break", "Add", "Send the plan")
    red.press("Go on with no plan")
    expect(blue.status).to_contain_text(re.compile("Play stopped at 1.8 for your break: .*Anvil"))
    expect(red.status).to_contain_text("Waiting for Blue to write a plan")
    expect(red.status).not_to_contain_text("break")
    assert game.state().game.waiting_for == ["Blue"]
    expect(blue.page.get_by_role("button", name="Change the deadline")).to_have_count(0)

    press(red.page, "Change the deadline", "Pause")
    expect(blue.status).to_contain_text("Deadlines are paused")
    press(red.page, "Extend")
    eventually(lambda: game.state().game.wait.seconds_left > 2 * DAY)
    press(red.page, "Resume")
    expect(blue.status).to_contain_text(re.compile(THREE_DAYS))
    due = game.state().game.wait.deadline.ToDatetime(UTC)
    assert abs(due - datetime.now(UTC) - timedelta(days=3)) < timedelta(minutes=10)

    for player in (red, blue):
        player.page.goto(player.page.url.partition("#")[0] + "#/")
    inbox = blue.page.get_by_role("region", name="Waiting for you")
    expect(inbox).to_contain_text(re.compile(f"Winter war.*as Blue.*{THREE_DAYS}"))
    expect(red.page.get_by_role("region", name="Your games")).to_contain_text("Winter war")
    expect(red.page.get_by_role("region", name="Waiting for you")).to_have_count(0)


def test_the_controls_name_the_ship_in_a_fleet_and_quote_odd_names(visit, host, server):
    game = host.create_game("Live", scenario="fleet-battle")
    red, blue = Player(host, game, "Red"), Player(server.client(), game, "Blue")
    red.seat.muster(*(pb.Commission(catalogue="Balestra", name=x) for x in ("Now", "Mk: 2; #b")))
    blue.seat.muster(pb.Commission(catalogue="Architrave", name="<b>At</b>"))
    game.start()
    red.sit(visit, PHONE)
    red.press("Your plan", "Pursue")
    red.card.get_by_label("Target").select_option(index=1)
    red.press("Add", "Launch")
    red.card.get_by_role("radio", name="Mk: 2").check()
    red.press("Add", "Send the plan")
    [filed] = eventually(lambda: red.seat.board().plans)
    steps = [(each.ship, each.WhichOneof("action"), each.target) for each in filed.plan.steps]
    assert steps == [("Now", "course", "<b>At</b>"), ("Mk: 2; #b", "launch", "")]


def test_a_new_game_is_given_its_pace(visit, host):
    page = visit("#/new", PHONE, host.token)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("radio", name="Grave Yard").check()
    expect(page.get_by_role("radio", name="By post")).to_have_count(0)
    page.get_by_role("radio", name="Spring Cleaning").check()
    page.get_by_role("radio", name="By post, in windows").check()
    page.get_by_label("Impulses in a window").fill("8")
    page.get_by_label("Time to answer", exact=True).fill("36")
    page.get_by_label("Time to answer: unit").select_option(label="Hours")
    page.get_by_label("Patience").fill("2")
    assert not overflows(page)
    press(page, "Create the game")
    expect(page.get_by_role("region", name="Pace")).to_contain_text("1 day 12 hours")
    setup = next(host.games()).setup
    assert (setup.pacing, setup.window) == (pb.PACING_WINDOWS, 8)
    assert (setup.deadline_seconds, setup.patience) == (36 * 3600, 2)


def test_a_player_lends_a_seat_to_an_agent_and_a_referee_replaces_another(duel, visit, server):
    game, red, blue = duel(pb.PACING_WINDOWS)
    blue.sit(visit, PHONE, "table")
    agents, relay = blue.page.get_by_role("region", name="Agents"), server.client()
    press(agents, "Let an agent into my seat")
    relay.join(agents.get_by_label("The agent's code").input_value(), "Relay")
    relay.join(game.submit(pb.Command(invite=pb.Invite(agent=True))).invitation_code, "Relay")
    expect(agents).to_contain_text("Plays for Blue (shared) and Red (shared)")
    expect(agents).to_contain_text("who are opponents")

    page = visit(f"#/game/{game.id}/battle", DESKTOP, relay.token)
    page.get_by_label("Play for").select_option(label="Blue (to act)")
    page.get_by_role("textbox", name="Steps").fill("flee")
    press(page, "Send the plan")
    expect(page.get_by_role("button", name="Red's plan")).to_be_visible()
    assert (red.plan, blue.plan) == ([], ["flee"])

    expect(agents.get_by_role("button", name="Take back")).to_have_count(1)
    press(agents, "Take back Blue's seat from Relay")
    expect(agents).to_contain_text("Plays for Red (shared)")
    assert [each.name for each in relay.game(game.id).state().my_grants] == ["Red"]

    referee = server.client()
    seat_referee(referee, game, red, blue)
    page = visit(f"#/game/{game.id}/table", DESKTOP, referee.token)
    press(page, "Manage Blue's seat", "Hand it to a bot")
    (request,) = eventually(lambda: game.state().game.requests)
    blue.seat.submit(pb.Command(consent=pb.Consent(request=request.id)))
    eventually(lambda: any(each.bot for each in game.state().grants))
    press(page, "Manage Blue's seat", "Reissue it, for a new device or player")
    substitute = server.client().join(page.locator(".hosting-code").inner_text())
    assert [each.name for each in substitute.state().my_grants] == ["Blue"]
