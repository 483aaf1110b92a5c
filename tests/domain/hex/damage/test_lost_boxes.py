import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off
from tests.support.refereed import illegal

CONTROL = {"bridge": 2, "emergency-bridge": 1, "auxiliary-control": 1}
# 27 of the 72 boxes inside the test cruiser with one phaser.
FILLING = {
    "forward-hull": 10,
    "aft-hull": 6,
    "lab": 4,
    "transporter": 2,
    "tractor": 2,
    "shuttle": 2,
    "probe": 1,
}


def test_a_destroyed_weapon_is_neither_armed_nor_fired():
    battle = face_off(design("photon", "phaser-1"))
    battle.override("Anvil", boxes={"photon1": 1})
    with illegal("lost-boxes", "photon1 is destroyed"):
        battle.allocate(Anvil=armed("photon1"))
    battle.allocate()
    with illegal("lost-boxes", "photon1 is destroyed"):
        battle.fire("Anvil", "photon1", "Brand")


def test_a_weapon_that_is_repaired_has_lost_its_charge_or_its_drones():
    battle = face_off(design("photon", "rack-a", "phaser-1"))
    battle.allocate(Anvil={"speed": 1, **armed("photon1")})
    battle.override("Anvil", boxes={"photon1": 1, "rack1": 1})
    battle.override("Anvil", boxes={"photon1": -1, "rack1": -1})
    with illegal("racks", "rack1 holds no drones"):
        battle.launch("Anvil", "rack1", "Brand")
    with illegal("arming", "photon1 is not armed"):
        battle.fire("Anvil", "photon1", "Brand")


def test_a_ship_with_no_control_boxes_is_uncontrolled_from_the_next_turn():
    battle = face_off(at="0101")
    battle.allocate(Anvil={"speed": 4, "hets": 1})
    battle.override("Anvil", boxes=CONTROL)
    battle.set_dice(1)
    battle.move("Anvil", het="B")
    battle.run_to(1, 32)
    battle.move("Anvil", pb.STEER_RIGHT)
    battle.allocate(Anvil={"speed": 4, "hets": 1})
    with illegal("het", "needs warp engines and a control box"):
        battle.move("Anvil", het="A")
    with illegal("turn-mode", "turn mode is 2, and it has flown 1 straight"):
        battle.move("Anvil", pb.STEER_RIGHT)


@pytest.mark.parametrize(
    ("nearly", "last"),
    [
        ({"left-warp": 15, "right-warp": 11}, "right-warp"),
        (FILLING | {"left-warp": 8}, "left-warp"),
        ({"lab": 1}, "excess"),
        (CONTROL | {"bridge": 1}, "bridge"),
        ({"lab": 1}, "ph1"),
    ],
    ids=["a tenth of its warp", "half its boxes", "excess damage", "no control", "no weapons"],
)
def test_there_are_five_ways_to_be_crippled(nearly, last):
    battle = face_off(design("phaser-1"))
    battle.override("Anvil", boxes=nearly)
    assert not battle["Anvil"].damage.crippled
    battle.override("Anvil", boxes={last: 1})
    assert battle["Anvil"].damage.crippled


def test_every_tenth_internal_kills_crew_and_from_the_fiftieth_a_boarding_party():
    battle = face_off(design(boxes={"cargo": 100}))
    battle.internals("Anvil", *[7] * 49)
    assert (battle["Anvil"].damage.crew, battle["Anvil"].damage.boarding_parties) == (4, 0)
    battle.internals("Anvil", *[7] * 11)
    assert (battle["Anvil"].damage.crew, battle["Anvil"].damage.boarding_parties) == (6, 2)


def test_the_last_crew_unit_and_two_boarding_parties_survive():
    battle = face_off(design(crew=3, boarding_parties=3, boxes={"cargo": 100}))
    battle.internals("Anvil", *[7] * 70)
    assert (battle["Anvil"].damage.crew, battle["Anvil"].damage.boarding_parties) == (2, 1)
