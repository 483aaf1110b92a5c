"""A plasma shotgun and a type G rack's anti-drones, from a phone."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.battle import design
from tests.support.browser import PHONE
from tests.support.browser_hex import commission, energy, run_to, ship


def test_a_shotgun_is_ticked_for_each_target_and_a_rack_fires_an_anti_drone(battle, visit):
    _, red, blue = battle(
        [commission("Anvil", design("plasma-r FP", "rack-g", "plasma-d LAP"), "2112", "D")],
        [ship("Sandfly", "Bolt", "2115", "A"), ship("Sandfly", "Dart", "2315", "A")],
    )
    red.sit(visit, PHONE)
    red.field("Speed").fill("0")
    red.choose("plasma1", "Shotgun")
    assert red.send("Send").energy.forms[0].arming[0].load == pb.LOAD_SHOTGUN
    energy(blue)

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    expect(red.card).to_contain_text("up to 5 targets")
    red.tick("Launch plasma1")
    red.card.get_by_role("radio", name="Dart").check()
    red.tick("Launch plasma1")
    launches = red.send("Send 2 orders").activity.launches
    assert [(x.weapon, x.target) for x in launches] == [("plasma1", "Bolt"), ("plasma1", "Dart")]
    drone = pb.SeekerLaunch(ship="Bolt", weapon="rack1", target="Anvil")
    blue.seat.order(pb.Order(prompt=blue.asked.prompt.id, activity={"launches": [drone]}))

    run_to(pb.QUESTION_FIRE, red, blue)
    red.card.get_by_role("radio", name="drone-").check()
    expect(red.card).to_contain_text("as an anti-drone")
