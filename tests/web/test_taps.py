"""At fast play a turn is a few taps, and the player is stopped only when they are needed."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.app.jobs import bot_seats
from starledger.domain.game.record.dice import Dice
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.formats.catalogue import find_design
from tests.support.browser import PHONE, catch_up
from tests.support.browser_hex import Player, energy, run_to, seat_referee, ship
from tests.support.refereed import SEED
from tests.support.servers import eventually
from tests.support.yard import design
from tests.web.test_thrust import Salvage

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


@pytest.fixture
def set_luck(monkeypatch):
    """The dice, the pile and the bots are the same in every run. It goes before the server."""
    dice, bot_for = Dice(seed=SEED), bot_seats.bot_for
    for name in ("throw", "shuffle"):
        fixed = getattr(dice, name)
        monkeypatch.setattr(Dice, name, lambda _, *roll, fixed=fixed: fixed(*roll))
    monkeypatch.setattr(bot_seats, "bot_for", lambda setup, _: bot_for(setup, "luck"))


def taps_until_fire_is_exchanged(page, game, seat):
    """By turn, for a player who only ever taps the main button."""

    def asking():
        board = game.board()
        passing = board.passes.get(seat)
        for each in board.prompts:
            goes_on = passing and (each.no_choice or passing.stop.needless)
            if each.prompt.seat == seat and not each.prompt.answered and not goes_on:
                return board, each.prompt
        return None

    page.evaluate(COUNT_TAPS)
    taps, own = Counter(), set()
    while True:
        board, prompt = eventually(asking)
        turn = board.game.clock.turn
        if prompt.question == pb.QUESTION_ENERGY:
            own |= set(prompt.units)
            events = (x.event for x in game.history() if x.event.at.turn == turn - 1)
            volleys = [each.hex.fired for each in events if each.hex.HasField("fired")]
            if own & {x.ship for x in volleys} and own & {x.target for x in volleys}:
                return taps
        assert turn <= 4, "The ships never exchanged fire."
        catch_up(page, game)
        before = page.evaluate("taps")
        page.locator(".main-action .primary").tap()
        taps[turn] += page.evaluate("taps") - before
        eventually(lambda was=prompt: was not in [each.prompt for each in game.board().prompts])


def test_a_turn_of_the_one_tap_game_takes_15_taps_or_fewer(set_luck, visit, host):
    page = visit("", PHONE, host.token)
    page.get_by_label("Your name").fill("Pat")
    card = page.get_by_role("region", name="Spring Cleaning")
    card.get_by_role("button", name="Play against bots").tap()
    expect(page).to_have_url(re.compile("#/game/"))
    game = host.game(next(host.games()).game_id)
    taps = taps_until_fire_is_exchanged(page, game, "Pat")
    assert 2 <= min(taps.values()) <= max(taps.values()) <= 15, taps


def test_a_turn_with_two_ships_takes_25_taps_or_fewer(set_luck, visit, host):
    game = host.create_game("Pairs", scenario="fleet-battle", rulings=FAST_PLAY)
    host.join(game.invite(), "Pat").muster("Architrave", "Balestra")
    game.seat_bot("Bot")
    fleet = pb.HexFleet(ships=[pb.Commission(catalogue=x) for x in ("Architrave", "Balestra")])
    game.submit(pb.Command(muster=pb.Muster(player="Bot", hex=fleet)))
    game.start()
    page = visit(f"#/game/{game.id}/battle", PHONE, host.token)
    taps = taps_until_fire_is_exchanged(page, game, "Pat")
    assert 2 <= min(taps.values()) <= max(taps.values()) <= 25, taps


@pytest.fixture
def far_apart(battle, visit):
    """Red's Anvil is asked for its first move, at a hex an impulse. Blue is passing."""
    anvil, brand = ship("Architrave", "Anvil", "1020", "A"), ship("Balestra", "Brand", "4005", "D")
    game, red, blue = battle([anvil], [brand], rulings=FAST_PLAY)
    energy(red, speed=16)
    energy(blue)
    blue.seat.pass_until()
    red.sit(visit, PHONE, step_by_step=False)
    run_to(pb.QUESTION_MOVE, red, blue)
    return game, red, red.page.get_by_role("region", name="Whose move")


def tap_two_hexes_ahead(page):
    """A hex is 20 times the root of 3 high, and the path starts from the ship."""
    track = page.locator(".plan-track")
    expect(track).to_be_attached()
    x, y = track.evaluate("""path => {
      const { x, y } = path.getPointAtLength(0);
      const spot = new DOMPoint(x, y - 40 * Math.sqrt(3)).matrixTransform(path.getScreenCTM());
      return [spot.x, spot.y];
    }""")
    page.touchscreen.tap(x, y)


def test_a_course_is_drawn_beside_a_written_plan_and_then_the_ship_pursues(far_apart):
    game, red, status = far_apart
    red.seat.submit(pb.Command(file_plan=pb.Plan(text="defend")))
    catch_up(red.page, game)
    tap_two_hexes_ahead(red.page)
    main = red.page.locator(".main-action")
    main.get_by_role("button", name="Head for 1018, then pursue Brand").tap()
    eventually(lambda: game.board().game.clock.impulse > 8)
    catch_up(red.page, game)
    expect(status).to_have_text("Your move: steerStopped: time to check your course")
    assert [x.state for x in red.asked.plan.steps if x.target == "1018"] == [pb.STEP_STATE_DONE]

    red.tick("Launch or announce")
    main.get_by_role("button", name="Pursue Brand").tap()
    expect(status).to_contain_text("launch or announce")
    expect(status).to_contain_text("Stopped: you chose to be asked this")
    steps = [x for x in red.asked.plan.steps if not x.state]
    assert [x.WhichOneof("action") for x in steps] == ["defence", "course"]
    assert steps[1].course.avoid_asteroids

    red.page.locator(".main-action .primary").tap()
    expect(status).to_contain_text("Pass over: it is 2.1")

    red.card.get_by_label("Stop only when I am needed").uncheck()
    red.page.locator(".main-action .primary").tap()
    eventually(lambda: game.board().prompts[0].prompt.answered)
    assert not game.board().seats[0].passing
    game.end()
    assert game.verify(deep=True).ok


def test_the_map_leaves_a_written_course_alone(far_apart):
    game, red, status = far_apart
    red.seat.submit(pb.Command(file_plan=pb.Plan(text="flee Brand")))
    catch_up(red.page, game)
    tap_two_hexes_ahead(red.page)
    red.page.locator(".main-action").get_by_role("button", name="Follow your plan").tap()
    expect(status).to_contain_text("time to check your course")
    assert [x.course.heading for x in red.asked.plan.steps] == [pb.HEADING_FLEE]


def test_a_prompt_with_no_choice_is_answered_with_no_tap(battle, visit):
    """Anvil has no power for a high energy turn, which only Red knows."""
    game, red, blue = battle([ship("Architrave", "Anvil", "1020", "A")], ["Balestra"])
    energy(red)
    energy(blue)
    blue.seat.pass_until()
    while not (asked := red.asked).no_choice:
        red.seat.order(asked.default_order)
    red.sit(visit, PHONE)
    expect(red.page.get_by_role("region", name="Whose move")).to_contain_text("Nothing to decide")
    eventually(lambda: red.asked.prompt.id > asked.prompt.id)
    assert not game.board().seats[0].passing


def test_a_ship_that_stands_in_a_shop_is_not_told_that_it_moves_into_one(server, host, visit):
    game = host.create_game("Club night", refereed=True)
    red, blue = Player(server, game, "Red"), Player(server, game, "Blue")
    shops, designs = [f"{x:02}02" for x in range(4, 40, 6)], [find_design("Architrave")]
    game.start(pb.ArenaSetup(clear=True, shops=shops, designs=designs, without_catalogue=True))
    red.sit(visit, PHONE)
    run_to(pb.QUESTION_ENERGY, red, blue)
    (name,) = red.asked.prompt.units
    referee = seat_referee(server.client(), game, red, blue)
    referee.override(pb.HexOverride(unit=name, hex=shops[0]), "To save time")
    energy(red, impulse_tac=True)
    run_to(pb.QUESTION_TAC, red, blue)
    expect(red.card.get_by_role("radio", name="Stay as it is a Chop Shop")).to_be_checked()
    expect(red.card).not_to_contain_text("This move ends")


def test_a_pass_in_the_grave_yard_stops_to_fire(server, visit):
    anvil = pb.Privateer(name="Anvil", design=design("firecon", "beam 3 F"))
    game = Salvage(server, visit, pb.Privateer(name="Brand", design=design()), anvil)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -10, course=6, velocity=0)
    game.default_until(pb.QUESTION_PLOT, "South")
    page = game.page("South", PHONE)
    game.south.order(pb.Order(prompt=game.south.board().prompts[0].prompt.id))
    status = page.get_by_role("region", name="Whose move")
    game.send(status, "Pass the turn")
    game.default_until(pb.QUESTION_BROADSIDE, "South")
    expect(status).to_contain_text("Stopped: Anvil could fire")
    expect(status.get_by_role("button", name="Hold fire")).to_be_visible()
