import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import PHONE


@pytest.fixture
def duel(server, host):
    """Two cruisers close at speed 8, and Red has the first question. Returns both players."""
    game = host.create_game("Duel", scenario="fleet-battle")
    red, blue = host.join(game.invite(), "Red"), server.client().join(game.invite(), "Blue")
    red.muster("Architrave")
    blue.muster("Balestra")
    game.start()
    for player in (red, blue):
        order = next(player.prompts())[1].default_order
        order.energy.forms[0].speed = 8
        player.order(order)
    return red, blue


def test_a_pass_takes_one_tap_and_can_be_stopped_or_spelled_out(visit, host, duel):
    red, blue = duel
    page = visit(f"#/game/{red.id}/battle", PHONE, host.token, lifelike=True)
    status = page.get_by_role("region", name="Whose move")
    expect(status).to_contain_text("Also waiting for Blue")
    status.get_by_role("button", name="Pass to range 15").tap()
    expect(status).to_contain_text("Waiting for Blue")
    passing = red.board().passes["Red"]
    assert (passing.range, passing.launch, passing.damage) == (15, True, True)

    status.get_by_role("button", name="Stop passing").tap()
    status.get_by_role("button", name="Pass until").tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("An enemy ship: range").fill("90")
    expect(dialog.get_by_role("alert")).to_contain_text("would end at once")
    dialog.get_by_label("An enemy ship is within").uncheck()
    dialog.get_by_label("Turn", exact=True).fill("1")
    dialog.get_by_label("Impulse").fill("20")
    dialog.get_by_role("button", name="Pass").tap()
    expect(status).to_contain_text("Passing until turn 1, impulse 20")

    blue.pass_until(pb.Pass())
    expect(status).to_contain_text("Your move")
    assert red.board().game.clock.impulse == 20
