"""Types of fighter, on a phone."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import PHONE, overflows
from tests.support.yard import hangar, hulk
from tests.web.test_thrust import Salvage


def test_interceptors_are_offered_the_enemys_fighters_and_not_its_ship(server, visit):
    anvil = pb.Privateer(name="Anvil", design=hulk(hangar("heavy interceptor")))
    brand = pb.Privateer(name="Brand", design=hulk(hangar("torpedo")))
    game = Salvage(server, visit, brand, anvil)
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -15, course=6, velocity=0)
    game.default_until(pb.QUESTION_PLOT, "South")
    game.order("North", plot=pb.Plot(ships=[pb.ShipOrder(ship="Brand", launch=["hangar-1"])]))
    page = game.page("South", PHONE)

    card = game.orders(page, "Write your orders")
    card.get_by_label("Hangar, heavy interceptor fighters (hangar-1)").check()
    assert not overflows(page)
    game.send(card, "Send orders")
    game.default_until(pb.QUESTION_SORTIES, "South")
    groups = {each.ship: each.target for each in game.deeds("group_launched")}

    card = game.orders(page, "Attack with fighters")
    expect(card.get_by_text("6 heavy interceptor fighters")).to_be_visible()
    targets = card.get_by_role("group", name="Targets").get_by_role("button", name="Attack")
    expect(targets).to_have_count(1)
    targets.click()
    game.send(card, "Send 1 group")
    game.order("North")
    attacks = [(each.ship, each.target) for each in game.deeds("attack_declared")]
    assert attacks == [(groups["Anvil"], groups["Brand"])]
