"""A design's own weapons, and a UIM, in the browser."""

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.formats.catalogue import find_design
from tests.support.browser import PHONE
from tests.support.browser_hex import commission, energy, run_to, ship

NAME = "plasma <b>Whisk</b>"


def test_a_weapon_of_its_own_is_on_the_sheet_and_fires_beside_a_uim(battle, visit):
    design = find_design("Stop Hit")
    design.own_weapons.append(find_design("Just Desserts").own_weapons[0])
    design.own_weapons[0].name = NAME
    design.weapons.add(kind=NAME, arc="FA")
    _, red, blue = battle(
        [commission("Anvil", design, "2112", "D")], [ship("Architrave", "Bolt", "2116", "A")]
    )
    arming = [pb.Arming(weapon="whisk1"), pb.Arming(weapon="disruptor1", load=pb.LOAD_OVERLOAD)]
    form = pb.EnergyForm(ship="Anvil", arming=arming)
    red.seat.order(pb.Order(prompt=red.asked.prompt.id, energy={"forms": [form]}))
    energy(blue)
    red.sit(visit, PHONE)

    run_to(pb.QUESTION_FIRE, red, blue)
    whisk = red.card.get_by_role("group", name=NAME).first
    expect(whisk).not_to_contain_text("as a bolt")
    whisk.get_by_label("whisk1").check()
    red.unfold("Other ways")
    red.card.get_by_role("group", name="with UIM").get_by_label("disruptor1").check()
    shots = red.send("Fire 2 shots").fire.shots
    assert [(each.weapons[0], each.uim) for each in shots] == [
        ("whisk1", False),
        ("disruptor1", True),
    ]

    red.page.get_by_role("region", name="Ships").get_by_role("button", name="Anvil").click()
    sheet = red.page.get_by_role("dialog")
    expect(sheet.get_by_role("heading", name=NAME)).to_be_visible()
    expect(sheet.get_by_role("row", name="Damage").first).to_have_text("Damage121086")
