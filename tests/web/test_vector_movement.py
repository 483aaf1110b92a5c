"""Vector orders, composed on a phone."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import PHONE, overflows
from tests.support.forms import press
from tests.support.yard import design
from tests.web.test_thrust import Salvage


def test_a_vector_order_is_composed_by_taps_and_the_map_shows_facing_and_course(server, visit):
    ships = (pb.Privateer(name=name, design=design()) for name in ("Brand", "Anvil"))
    game = Salvage(server, visit, *ships, rulings={"movement": "vector"})
    game.default_until(pb.QUESTION_PLOT, "South")
    game.put("Anvil", -20, -15, course=12, velocity=5)
    game.put("Brand", 200, 0, course=3, velocity=0)
    game.order("North")
    page = game.page("South", PHONE)
    card = game.orders(page, "Write your orders")
    expect(card).to_contain_text("facing 12. Thrust 4, and 2 thruster points.")
    written = card.get_by_label("Written order")
    expect(written).not_to_have_value("")  # The form opens with a suggestion.

    written.fill("P2+4")
    expect(card.locator(".ft-written").get_by_role("alert")).to_contain_text("such as TS2, MD4")
    written.fill("")
    for button, order in (
        ("Rotate starboard", "TS1"),
        *(("Burn", f"TS1, MD{n}") for n in range(1, 5)),
        ("Rotate starboard", "TS2, MD4"),
        ("Push port", "TS2, MD4, PP1"),
        ("One less", "TS2, MD4"),
    ):
        press(card, button)
        expect(written).to_have_value(order)
    expect(card).to_contain_text("It ends on course 12.9 at velocity 8, facing 2.")
    assert not overflows(page)
    game.go_on(card)

    game.default_until(pb.QUESTION_PLOT, "South")
    expect(game.orders(page, "Write your orders")).to_contain_text("Course 12.9, velocity 8")
    expect(page.locator('[data-unit="Anvil"] > g[transform$="rotate(60)"]')).to_have_count(1)
    expect(page.locator('.ft-vector > g[transform*="rotate(26.3"]')).to_have_count(1)
