"""Electronic warfare and engine doubling, on their forms."""

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.battle import design, rack
from tests.support.browser import PHONE
from tests.support.browser_hex import commission, energy, run_to


def test_a_raider_doubles_buys_ecm_and_answers_its_enemys(battle, visit):
    raider = design("phaser-1", rack("I"), engine_doubling=True, ecm=2)
    _, red, blue = battle(
        [commission("Anvil", raider, "2112", "D")], [commission("Bolt", design(), "2114", "A")]
    )
    red.sit(visit, PHONE)
    red.field("Speed").fill("0")
    red.unfold("Electronic warfare")
    red.field("ECM").fill("2")
    red.unfold("Engine doubling")
    red.tick("Left warp")
    expect(red.card.get_by_role("status", name="Energy")).to_contain_text("of 51 used")
    [form] = red.send("Send").energy.forms
    assert (form.ecm, form.doubled) == (2, ["left-warp"])
    energy(blue, ecm=4)

    run_to(pb.QUESTION_ACTIVITY, red, blue)
    expect(red.card).to_contain_text("ECM: works on a roll of 4 or less")
    expect(red.card).to_contain_text("ECM lets 83% through")
    expect(red.card).to_contain_text("Bolt has 4 ECM")
    red.tick("Change ECM and ECCM")
    red.field("ECCM").fill("1")
    [retuning] = red.send("Change ECM").activity.retunings
    assert retuning == pb.Retuning(ship="Anvil", ecm=2, eccm=1)

    run_to(pb.QUESTION_FIRE, red, blue)
    expect(red.card).to_contain_text("range 2, ECM +1")
    expect(red.page.get_by_role("application").locator(".hex-jamming")).to_have_count(2)
