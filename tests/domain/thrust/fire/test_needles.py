import pytest

from starledger import v1 as pb
from tests.support.yard import alongside, design, duel, hulk

NEEDLER = design("needle", "beam 2", "firecon")


@pytest.mark.parametrize(("roll", "hull", "lost"), [(4, 0, []), (5, 1, []), (6, 1, ["screen-2"])])
def test_a_needle_pierces_on_five_and_takes_its_system_on_six(roll, hull, lost):
    yard = duel(NEEDLER, hulk("screen", "screen", armour=5), distance=12)
    yard.fire("Anvil", "needle-1", "Brand", [roll, 6], "screen-2")
    assert (yard.marked("Brand"), yard.lost("Brand")) == ((0, hull), lost)


def test_a_needle_reaches_twelve():
    yard = duel(NEEDLER, distance=12.01)
    with yard.refuses("range", "reaches 12"):
        yard.fire("Anvil", "needle-1", "Brand", system="drive")


def test_a_needle_must_name_a_working_system_outside_the_core():
    yard = duel(NEEDLER, hulk("pds", "screen", damaged=["screen-1"]))
    for system in ("bridge", "life-support", "power-core", "screen-1", ""):
        with yard.refuses("needles", "Name drive or pds-1"):
            yard.fire("Anvil", "needle-1", "Brand", system=system)


def test_what_a_needle_takes_cannot_be_repaired():
    yard = duel(NEEDLER, hulk("pds", damaged=["pds-1"]))
    yard.fire("Anvil", "needle-1", "Brand", [6], "drive")
    assert yard["Brand"].thrust() == 2
    with yard.refuses("repairs", "Brand can repair pds-1."):
        yard.repair("Brand", {"drive": 1})


def test_a_needle_can_name_nothing_on_a_sheet_that_is_secret():
    yard, derelict = alongside(sheet=hulk("pds"), anvil=NEEDLER)
    yard.put("Anvil", (0, -10), 12)
    with yard.refuses("needles", "Name none"):
        yard.fire("Anvil", "needle-1", derelict, system="pds-1")
    yard.fire("Anvil", "needle-1", derelict, [6])
    assert (yard.marked(derelict), yard.lost(derelict)) == ((0, 1), [])
    bearings = yard.offered("South", pb.QUESTION_BROADSIDE).broadsides[0].bearings
    assert bearings[0].systems == ["drive", "pds-1"]
