"""The map's buttons are beside it, and so cover no ship or label however it is panned."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import PHONE, overflows
from tests.support.browser_hex import ship
from tests.support.forms import press
from tests.support.yard import design

SCREENS = [(360, 740), (390, 844), (844, 390)]


@pytest.fixture
def hexes(battle):
    fleets = [ship("Architrave", "Anvil", "0102", "D")], [ship("Balestra", "Bolt", "4129", "A")]
    game, red, _ = battle(*fleets)
    return game, red.client.token, ["Key", "Whole map", "Fit", "+", "\u2212"]


@pytest.fixture
def grave_yard(server, host):
    game = host.create_game("Salvage", scenario="grave-yard", refereed=True)
    for name, client in {"North": server.client(), "South": host}.items():
        client.join(game.invite(), name).muster(pb.Privateer(name=f"{name}er", design=design()))
    game.start()
    return game, host.token, ["Fit", "+", "\u2212"]


def overlap(one, other):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 0.5
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("kind", ["hexes", "grave_yard"])
def test_on_a_phone_no_button_is_over_the_map(visit, request, kind):
    game, token, labels = request.getfixturevalue(kind)
    page = visit(f"#/game/{game.id}/battle", PHONE, token)
    drawing = page.get_by_role("application").locator("> svg")
    buttons = page.locator(".battle > :first-child").locator("button, summary")
    expect(buttons).to_have_text(labels)
    expect(drawing).to_have_css("overflow", "hidden")
    try:
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            press(page, "Zoom in", "Fit")
            expect(page.get_by_role("button", name="Fit")).to_be_disabled()
            boxes = [each.bounding_box() for each in buttons.all()]
            assert min(min(box["width"], box["height"]) for box in boxes) >= 36
            others = [drawing.bounding_box(), page.locator(".battle-panel").bounding_box()]
            assert not any(overlap(*pair) for pair in combinations([*boxes, *others], 2))
            assert not overflows(page)
    finally:
        page.set_viewport_size(PHONE["viewport"])
