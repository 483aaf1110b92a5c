import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off, under_way
from tests.support.refereed import illegal

PHASERS = ("phaser-1", "phaser-1", "phaser-3", "phaser-3", "phaser-3")


@pytest.mark.parametrize(
    ("rulings", "holds"),
    [({}, "4"), ({"fractions": "exact"}, "3.5"), ({"energy-form": "cadet"}, "3.5")],
)
def test_the_capacitor_is_rounded_up_unless_fractions_are_kept(rulings, holds):
    assert face_off(design(*PHASERS), **rulings)["Anvil"].stores.capacitor == holds


def test_each_line_of_the_form_is_rounded_up():
    frigate = design("photon", size_class=4, move_cost="1/3")
    lines = armed("photon1", load=pb.LOAD_OVERLOAD, overload="2.5")
    battle = under_way(frigate, speed=10, hets=1, shields=pb.SHIELD_LEVEL_MINIMUM, **lines)
    # From 0.5, 0.5, 1, 4.5 less the 2 that are free, 10/3 and 5/3.
    assert [*battle.spent("Anvil").values()] == ["1", "1", "1", "3", "4", "2"]


def test_a_fraction_that_is_written_buys_the_whole_point():
    battle = under_way(transporters="0.2")
    assert battle.spent("Anvil")["transporters"] == battle["Anvil"].stores.transporters == "1"


def test_topping_up_half_a_point_costs_one_and_the_rest_is_lost():
    battle = face_off(design("phaser-1", "phaser-3"), distance=15)
    battle.allocate()
    battle.fire("Anvil", "ph2", "Brand")
    assert battle.offered("Blue", pb.QUESTION_ENERGY).energy[0].capacitor_room == "1"
    with illegal("capacitor", "has room for 1"):
        battle.allocate(Anvil={"phasers": "1.5"})
    battle.allocate(Anvil={"phasers": "1", "battery": "0.5", "recharge": "0.5"})
    stores = battle["Anvil"].stores
    assert (stores.capacitor, stores.battery, battle.spent("Anvil")["recharging"]) == (
        "2",
        "4",
        "1",
    )


def test_the_default_form_keeps_the_speed_that_whole_points_pay_for():
    """Of 9 power, life support, shields and fire control take 3, and 6 buy 9 hexes."""
    boxes = {"left-warp": 4, "right-warp": 5, "impulse": 0, "apr": 0}
    asked = face_off(design(size_class=4, move_cost="2/3", boxes=boxes)).asked("Blue")
    assert asked.default_order.energy.forms[0].speed == 9
    assert (asked.hex.energy[0].whole_numbers, asked.hex.energy[0].life_support) == (True, "1")
