"""The ESG and the PPD, on their forms and on the map."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import PHONE
from tests.support.browser_hex import end_turn, energy, run_to, ship

BOLTS_FIELD = pb.SphereOrder(ship="Bolt", weapon="esg1", radius=1)


def test_a_field_is_announced_drawn_and_recharged_and_a_ppd_overloaded(battle, visit):
    _, red, blue = battle(
        [ship("Great Bourdon", "Anvil", "2112", "D")], [ship("Handbell", "Bolt", "2118", "A")]
    )
    red.sit(visit, PHONE)
    red.field("Speed").fill("0")
    red.choose("ppd1", "Overload")
    red.choose("Pulses of ppd1", "Five")
    [form] = red.send("Send").energy.forms
    assert pb.Arming(weapon="ppd1", load=pb.LOAD_OVERLOAD, overload="2") in form.arming
    energy(blue)

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    red.tick("Announce esg1")
    red.choose("Radius of esg1", "2: strength 17")
    assert red.send("Announce esg1").activity.spheres[0].radius == 2
    blue.seat.order(pb.Order(prompt=blue.asked.prompt.id, activity={"spheres": [BOLTS_FIELD]}))
    chart = red.page.get_by_role("application")
    expect(chart.locator(".hex-ring.announced")).to_have_count(2)

    end_turn(red, blue)
    expect(chart.locator(".hex-ring:not(.announced)")).to_have_count(2)
    expect(red.page.get_by_role("region", name="Ships")).to_contain_text("radius 2, strength 17")
    red.field("Energy for esg1").fill("3")
    assert pb.Arming(weapon="esg1", energy=3) in red.send("Send").energy.forms[0].arming
