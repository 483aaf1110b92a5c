"""A prompt that the browser answers unasked must look like one that its player declined."""

import re

import pytest

from starledger import v1 as pb
from tests.app.reading.test_yard_secrets import Salvage
from tests.support.browser import CLUB, PHONE
from tests.support.duel import Duel, token_of
from tests.support.servers import eventually
from tests.support.twins import fix_ids_and_dice, seen_by
from tests.support.yard import design

RANDOM_ID = re.compile(r"(?<='request_id': ')[0-9a-f]{32}|'keys?': \[?('[\w+/]{43}='(, )?)+")
"""A request's, or a device's key."""


def reds_prompt(game):
    return next((each for each in game.red.board().prompts if each.prompt.seat == "Red"), None)


def until_red_is_asked(game, question):
    while not (asked := reds_prompt(game)) or asked.prompt.question != question:
        game.go()
    return game


def closed_sheet(server, is_armed):
    """In turn 2, a beam would reach Bolt."""
    game = Salvage(server, design("firecon", *["beam 3 F"] * is_armed), sheets="closed")
    return until_red_is_asked(game.next_turn(), pb.QUESTION_BROADSIDE)


def hold_fire(page):
    page.get_by_role("button", name="Bolt", pressed=True).click()
    page.get_by_role("button", name="Hold fire for this turn").click()


def secret_energy(server, can_pivot):
    """Anvil stands still, so its only move could be a high energy turn."""
    game = Duel(server).start()
    game.allocate(game.red, "Anvil", hets=int(can_pivot))
    game.allocate(game.blue, "Bolt")
    game.blue.pass_until()
    return until_red_is_asked(game, pb.QUESTION_MOVE)


def stay(page):
    page.locator(".main-action > button").click()


@pytest.mark.parametrize(("begin", "decline"), [(closed_sheet, hold_fire), (secret_energy, stay)])
def test_the_opponent_cannot_tell_whether_there_was_a_choice(
    serve, visit, tmp_path, monkeypatch, begin, decline
):
    def seen_by_blue(has_a_choice):
        fix_ids_and_dice(monkeypatch)
        server = serve(f"sqlite:///{tmp_path}/{has_a_choice}.sqlite")
        game = begin(server, has_a_choice)
        asked = reds_prompt(game)
        assert asked.no_choice != has_a_choice
        url = f"http://{CLUB}:{server.http_port}/#/game/{game.host.id}/battle"
        page = visit(url, PHONE, token_of("Red"))
        if has_a_choice:
            decline(page)
        eventually(lambda: game.prompt.id > asked.prompt.id)
        page.goto("about:blank")
        return {route: RANDOM_ID.sub("", str(seen)) for route, seen in seen_by(game.blue).items()}

    assert seen_by_blue(False) == seen_by_blue(True)


def test_the_answer_takes_as_long_as_a_player_might(server, visit):
    """Until it has seen the player choose, it takes from 2 to 7.2 seconds."""
    game = closed_sheet(server, is_armed=False)
    asked = game.prompt.id
    # A device of its own, since a profile keeps a clock that was stopped.
    page = visit("", {**PHONE, "locale": "en-IE"}, token_of("Red"), lifelike=True)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate("(id) => { location.hash = `#/game/${id}/battle` }", game.host.id)
    going_on = page.get_by_text("Going on in a moment")
    eventually(lambda: page.clock.run_for(1) or going_on.is_visible())
    page.clock.run_for(1500)
    page.wait_for_timeout(300)
    assert game.prompt.id == asked
    page.clock.run_for(6000)
    eventually(lambda: game.prompt.id > asked)
