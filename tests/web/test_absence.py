"""Coming back to a Grave Yard that went on without you, on a phone far from the server."""

import re
from datetime import UTC, timedelta

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import overflows
from tests.support.clock import DAY, Clock
from tests.support.forms import press
from tests.support.servers import eventually
from tests.support.yard import hulk
from tests.web.test_local_times import IN_KOLKATA
from tests.web.test_thrust import Salvage


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def game(server, visit, clock):
    """South has missed the deadline for its first written orders, and so is away."""
    brand = pb.Privateer(name="Brand", design=hulk("firecon", "beam 1 F"))
    anvil = pb.Privateer(name="Anvil", design=hulk())
    game = Salvage(server, visit, brand, anvil, deadline_seconds=DAY, patience=1)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -15, course=6, velocity=0)
    game.default_until(pb.QUESTION_PLOT, "South")
    game.order("North")
    clock.run(DAY + 1)
    eventually(lambda: game.referee.board().seats[1].away)
    game.default_until(pb.QUESTION_PLOT, "North")
    return game


def due(game):
    """In Kolkata. Before ten, some screens put a 0 in front."""
    time = game.referee.state().game.wait.deadline.ToDatetime(UTC) + timedelta(hours=5.5)
    return f"{time.hour}:{time:%M}"


def test_an_away_player_is_told_what_counts_and_orders_bring_them_back(game):
    page = game.page("South", IN_KOLKATA)
    card = game.orders(page, "Write your orders")
    state = card.locator(".delivery")
    expect(state).to_have_text("Answered for you. You are away, so the default counts.")
    expect(card.locator(".main-action > button")).to_have_text("Fly straight on")
    expect(page.get_by_role("button", name="I am back")).to_be_in_viewport()
    card.get_by_label("Written order").fill("+1")
    expect(state).to_contain_text("Not sent. You are away, so the default counts unless")
    game.go_on(card)
    expect(state).to_contain_text("Your order is in.")
    expect(page.get_by_role("button", name="I am back")).to_have_count(0)
    game.order("North")
    assert [each.move for each in game.deeds("flew") if each.ship == "Anvil"][-1] == "+1"


def test_an_away_player_who_says_that_they_are_back_is_waited_for_again(game):
    page = game.page("South", IN_KOLKATA)
    press(page, "I am back")
    expect(page.get_by_role("button", name="I am back")).to_have_count(0)
    expect(page.locator(".delivery")).to_be_empty()
    assert "South" in game.referee.state().game.waiting_for


def test_a_substitute_is_asked_afresh_and_has_a_whole_wait(game, visit, clock):
    clock.run(DAY // 2)
    page = visit(f"#/join/{game.referee.invite(seat='South')}", IN_KOLKATA)
    press(page, "Join the game")
    card = game.orders(page, "Write your orders")
    expect(page.get_by_role("region", name="Whose move")).to_contain_text("Your move")
    expect(card.locator(".delivery")).to_be_empty()
    expect(page.get_by_role("region", name="Log")).to_contain_text(
        re.compile(rf"The substitute gets a whole wait\. The deadline is [^.]*, 0?{due(game)}\.")
    )


def test_the_report_is_in_sight_and_drops_deadlines_and_talk_before_the_players_own_fights(game):
    game.default_until(pb.QUESTION_BROADSIDE, "North")
    volley = pb.Volley(weapons=["beam-1"], target="Anvil")
    game.order("North", broadside={"ship": "Brand", "volleys": [volley]})
    for _ in range(100):
        game.referee.submit(pb.Command(set_deadline=pb.SetDeadline(extend=3600)))
    for _ in range(20):
        game.north.talk("And another thing. " * 20)
    page = game.page("South", IN_KOLKATA)
    press(page, "I am back")
    opener = page.get_by_text("Since you last looked")
    expect(opener).to_be_in_viewport()
    opener.click()
    report = page.get_by_role("region", name="Since you last looked")
    expect(report).to_contain_text("Brand fires beam-1 at Anvil")
    expect(report).to_contain_text("Anvil ended where it began, at (0, -20).")
    expect(report).to_contain_text("And another thing.")
    expect(report).to_contain_text("lines left out")
    press(report, "Show what was left out")
    expect(report.get_by_text("Pat extends the deadline")).to_have_count(100)
    expect(report).not_to_contain_text("UTC")
    assert not overflows(page)


def test_the_deadline_is_local_in_the_battle_at_the_table_and_in_the_inbox(game):
    page = game.page("North", IN_KOLKATA)
    expect(page.get_by_role("region", name="Whose move")).to_contain_text(due(game))
    page.get_by_role("link", name="Table").click()
    expect(page.get_by_role("region", name="Pace")).to_contain_text(due(game))
    page.get_by_role("link", name="Starledger home").click()
    expect(page.get_by_role("region", name="Waiting for you")).to_contain_text(due(game))
