import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, design
from tests.support.refereed import illegal


def squadron(sensor, drone="I", at="2001"):
    """Anvil has launched drone-1, and has three racks more. Bolt has no seeking weapons."""
    racks = [pb.Mount(kind="rack-a", drones=[drone])] * 4
    battle = Skirmish().place("Blue", "Anvil", design(*racks, sensor=[sensor, 0]), "2020")
    battle.place("Blue", "Bolt", design(sensor=[3, 0]), "2120").place("Red", "Brand", design(), at)
    battle.start().set_dice(1, 1)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    return battle


def test_a_ship_guides_as_many_drones_as_its_sensor_rating():
    battle = squadron(sensor=2)
    battle.launch("Anvil", "rack2", "Brand")
    with illegal("control", "Anvil can guide 2 drones. Release or hand over one."):
        battle.launch("Anvil", "rack3", "Brand")


def test_a_released_drone_goes_inert_and_frees_its_channel():
    battle = squadron(sensor=1)
    battle.hand_over("drone-1")
    battle.launch("Anvil", "rack2", "Brand")
    assert [each.name for each in battle.battle_view.seekers] == ["drone-2"]


def test_a_ship_with_no_seeking_weapons_takes_over_half_as_many_rounded_up():
    battle = squadron(sensor=6)
    battle.launch("Anvil", "rack2", "Brand")
    battle.launch("Anvil", "rack3", "Brand")
    battle.hand_over("drone-1", "Bolt")
    battle.hand_over("drone-2", "Bolt")
    with illegal("control", "Bolt needs a lock-on, a free channel"):
        battle.hand_over("drone-3", "Bolt")
    battle.override("Anvil", remove=pb.REMOVAL_DISENGAGED)
    assert [each.name for each in battle.battle_view.seekers] == ["drone-1", "drone-2"]


@pytest.mark.parametrize(("drone", "flies_on"), [("I", False), ("III", True)])
def test_drones_go_inert_without_fire_control_unless_they_guide_themselves(drone, flies_on):
    battle = squadron(sensor=6, drone=drone)
    battle.allocate(Anvil={"fire_control_off": True})
    assert ("drone-1" in battle) == flies_on


def test_a_ship_that_loses_channels_keeps_its_oldest_drones():
    racks = [pb.Mount(kind="rack-a")] * 2
    battle = Skirmish().place("Blue", "Anvil", design(*racks, sensor=[6, 1]), "2020")
    battle.place("Red", "Brand", design(), "2001").allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.launch("Anvil", "rack2", "Brand")
    battle.override("Anvil", boxes={"sensor": 1})
    assert [each.name for each in battle.battle_view.seekers] == ["drone-1"]


def test_the_target_must_be_within_35_hexes_of_the_guide():
    battle = squadron(sensor=6, at="3615")
    battle.override("Anvil", hex="0115")
    assert "drone-1" in battle
    battle.override("Brand", hex="3715")
    assert "drone-1" not in battle
    battle.override("Anvil", speed=1)
    with illegal("launch", "more than 35 hexes from Anvil"):
        battle.launch("Anvil", "rack2", "Brand")
