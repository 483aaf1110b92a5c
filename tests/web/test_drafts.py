"""What the page says has become of an order or a plan, and what it keeps until then."""

import re

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import DESKTOP, PHONE, catch_up
from tests.support.browser_hex import energy, run_to, seat_referee, ship
from tests.support.clock import DAY, Clock
from tests.support.consenting import reissued
from tests.support.forms import press
from tests.support.servers import eventually
from tests.support.yard import design, hulk
from tests.web.test_thrust import Salvage

FLEETS = [ship("Architrave", "Anvil", "2112", "D")], [ship("Balestra", "Bolt", "2114", "A")]

CHANGED = "Changed, and not sent. The order that you sent before still counts."


def note(page):
    return page.locator(".main-action").get_by_role("status")


def main_button(page):
    return page.locator(".main-action > button")


def look_away_and_reload(page):
    page.get_by_role("link", name="Standings").click()
    page.get_by_role("link", name="Battle").click()
    page.reload()


def sealed(player):
    return next(x.sealed for x in player.seat.board().prompts if x.prompt.seat == player.name)


def test_an_energy_form_is_a_draft_then_on_its_way_then_in(battle, server, visit):
    game, red, blue = battle(*FLEETS)
    referee = seat_referee(server.client(), game, red, blue)
    red.sit(visit, PHONE)
    page, speed = red.page, red.field("Speed")

    def override(place):
        referee.override(pb.HexOverride(unit="Bolt", hex=place), "It was misplaced")
        catch_up(page, game)

    speed.fill("7")
    look_away_and_reload(page)
    override("2115")
    expect(speed).to_have_value("7")
    expect(note(page)).to_have_text("Not sent yet.")

    page.route("**/SubmitCommand", lambda route: route.abort())
    red.press("Send")
    page.reload()
    expect(note(page)).to_have_text("Your order is on its way.")
    expect(main_button(page)).to_be_disabled()
    page.unroute_all()
    expect(note(page)).to_contain_text("Your order is in.")

    speed.fill("4")
    expect(note(page)).to_have_text(CHANGED)
    assert sealed(red).energy.forms[0].speed == 7
    red.press("Discard")
    expect(speed).to_have_value("7")
    expect(note(page)).to_contain_text("Your order is in.")

    override("2114")
    expect(note(page)).to_have_text("Not sent yet.")
    expect(speed).to_have_value("7")
    speed.fill("5")
    expect(main_button(page)).to_be_enabled()
    speed.press("Enter")
    expect(note(page)).to_contain_text("Your order is in.")
    assert sealed(red).energy.forms[0].speed == 5


def test_shots_that_a_pass_drops_are_not_in_and_the_button_stays_put(battle, visit):
    game, red, blue = battle(*FLEETS)
    red.sit(visit, PHONE)
    page, place = red.page, main_button(red.page).bounding_box()
    energy(red)
    energy(blue)
    run_to(pb.QUESTION_FIRE, red, blue)
    red.press("Everything that bears")
    look_away_and_reload(page)
    expect(main_button(page)).to_contain_text("Fire")
    assert main_button(page).bounding_box() == place

    red.seat.pass_until()
    expect(note(page)).to_contain_text("Not sent. You are passing, so nothing fires")
    assert main_button(page).bounding_box() == place
    red.press("Discard")
    expect(note(page)).to_have_text("Answered for you. You are passing, so nothing fires.")
    assert game.state().game.waiting_for == ["Blue"]


def test_written_orders_outlast_an_override_and_a_change_is_not_in(server, visit):
    anvil = pb.Privateer(name="Anvil", design=design())
    game = Salvage(server, visit, anvil, pb.Privateer(name="Mule", design=hulk(thrust=6)))
    game.default_until(pb.QUESTION_PLOT, "North")
    game.put("Anvil", -15, 6, course=9, velocity=6)
    page = game.page("North", PHONE)
    written = page.get_by_label("Written order")
    written.fill("+2")
    look_away_and_reload(page)
    game.put("Mule", -27, -2, course=9, velocity=4)
    catch_up(page, game.referee)
    expect(written).to_have_value("+2")
    expect(main_button(page)).to_be_enabled()
    written.press("Enter")
    expect(note(page)).to_contain_text("Your order is in.")
    written.fill("+1")
    expect(note(page)).to_have_text(CHANGED)


def test_a_player_who_is_away_is_told_so_and_comes_back(battle, visit, monkeypatch):
    clock = Clock(monkeypatch)
    game, red, blue = battle(*FLEETS, pacing=pb.PACING_WINDOWS, patience=1)
    energy(blue)
    clock.run(3 * DAY)
    eventually(lambda: game.board().seats[0].away)
    red.sit(visit, PHONE)
    page = red.page
    expect(note(page)).to_have_text("Answered for you. You are away, so your ships have no plan.")

    press(page, "I am back")
    expect(page.get_by_role("button", name="I am back")).to_have_count(0)
    eventually(lambda: game.board().seats[0].missed == 0 and not game.board().seats[0].passing)
    expect(note(page)).not_to_contain_text("is in")
    steps = page.get_by_role("textbox", name="Steps")
    steps.fill("flee")
    expect(main_button(page)).to_be_enabled()
    steps.press("Enter")
    expect(steps).to_have_value("flee\n")
    steps.press("Control+Enter")
    expect(note(page)).to_contain_text("Your plan is in.")
    blue.seat.order(pb.Order(prompt=blue.asked.prompt.id))
    assert "Red" in game.state().game.waiting_for


def test_a_substitute_is_not_told_of_a_plan_that_nobody_sent(battle, server, visit):
    game, red, blue = battle(*FLEETS, pacing=pb.PACING_WINDOWS)
    energy(red)
    energy(blue)
    red.seat.pass_until()
    substitute = server.client()
    substitute.join(reissued(game, "Red", red.seat))
    page = visit(f"#/game/{game.id}/battle", PHONE, substitute.token)
    expect(note(page)).to_have_text("Answered: your ships have no plan. You can still change it.")
    expect(page.get_by_role("button", name="Your plan")).to_have_text("Your planAnswered")


def test_a_held_enter_answers_one_prompt(battle, visit):
    _, red, blue = battle(*FLEETS, pacing=pb.PACING_WINDOWS)
    energy(blue)
    red.sit(visit, DESKTOP)
    expect(main_button(red.page)).to_be_enabled()
    red.page.keyboard.down("Enter")
    expect(main_button(red.page)).to_have_text("Go on with no plan")
    expect(main_button(red.page)).to_be_enabled()
    red.page.keyboard.down("Enter")
    red.page.keyboard.up("Enter")
    red.page.get_by_role("textbox", name="Steps").fill("flee")
    expect(note(red.page)).to_have_text("Not sent yet.")
    assert red.asked.prompt.question == pb.QUESTION_PLAN


def test_a_plan_drafted_in_the_first_release_is_kept_and_a_neglected_draft_is_not(battle, visit):
    game, red, _ = battle(*FLEETS)
    red.sit(visit, DESKTOP)
    stored = {
        f"starledger.plan.{game.id}.Red": "1 flee\ndefend within 1",
        "starledger.kept.old": '{"at": 0, "written": "1"}',
    }
    red.page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    for _ in range(2):
        red.page.reload()
        expect(red.page.get_by_label(re.compile("^Steps"))).to_have_value("flee\ndefend within 1")
    assert not stored.keys() & set(red.page.evaluate("Object.keys(localStorage)"))
