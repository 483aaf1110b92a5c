"""Pulsers, plasma bolts, shrouds and layered armour, in a phone's browser."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import PHONE, overflows
from tests.support.servers import eventually
from tests.support.yard import hulk
from tests.web.test_hosting import press
from tests.web.test_thrust import Salvage


def test_a_bolt_is_placed_and_shot_at_and_a_shroud_is_raised(server, visit):
    shell = hulk("firecon", "plasma-bolt 2", "shroud", "pulser", armour_layers=[8, 4])
    brand = pb.Privateer(name="Brand", design=hulk("scattergun", "scattergun", "k-gun 1"))
    game = Salvage(server, visit, brand, pb.Privateer(name="Anvil", design=shell))
    game.put("Anvil", 0, -20, course=12, velocity=0)
    game.put("Brand", 0, -8, course=6, velocity=0)
    game.change("Anvil", damage=5)
    game.default_until(pb.QUESTION_MISSILES, "South")

    card = game.orders(page := game.page("South", PHONE), "Launch missiles")
    card.get_by_role("button", name="Where Brand").click()
    game.send(card, "Launch 1 bolt")

    card = game.orders(north := game.page("North", PHONE), "Point defence")
    expect(north.locator('[data-unit="Bolt-1"] .ft-burst')).to_have_attribute("r", "6")
    expect(card.get_by_role("combobox")).to_have_count(2)
    card.get_by_label("scattergun-2").select_option(label="Bolt-1 (class 2)")
    assert not overflows(north)
    game.send(card, "Defend with 2 weapons")
    assert game.deeds("defended")[0].systems == ["scattergun-1", "scattergun-2"]

    game.default_until(pb.QUESTION_PLOT, "South")
    card = game.orders(page, "Write your orders")
    card.get_by_label("Raise the vapour shroud").check()
    game.send(card, "Send orders")
    game.default()
    assert [each.ship for each in game.deeds("shrouded")] == ["Anvil"]
    page.get_by_role("region", name="Ships").get_by_role("button", name="Anvil").click()
    expect(page.get_by_role("img", name="Layer 2: 0 of 4 left")).to_be_visible()
    expect(page.get_by_role("img", name="Layer 1: 7 of 8 left")).to_be_visible()


def test_a_pulser_is_set_at_the_muster(visit, host):
    game = host.create_game("Salvage", scenario="grave-yard", refereed=True)
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    press(page, "Take a seat")
    page.get_by_label("Your name").fill("Red")
    press(page, "Sit down", "Choose a fleet", "Add ships", "Add Sea Nettle", "Done")
    page.get_by_label("pulser-2").select_option(label="Long range")
    assert not overflows(page)
    press(page, "Muster")
    eventually(lambda: any(each.thrust.ships for each in game.board().musters))
    (ship,) = game.board().musters[0].thrust.ships
    assert [each.setting for each in ship.design.systems[:2]] == ["close", "long"]
