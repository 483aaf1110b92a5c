import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, design, face_off, prepared, rack
from tests.support.refereed import illegal


def incoming(distance=4, drone="IV"):
    """The slow drone is still in Brand's hex on impulses 2 and 3."""
    battle = face_off(brand=design(rack(drone)), distance=distance)
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil")
    return battle


def learned(battle):
    return [each.detail for each in battle.events("identified")]


def test_a_lab_that_rolls_more_than_the_range_learns_a_drones_type_and_target():
    battle = incoming()
    battle.identify("Anvil", "drone-1", labs=1, dice=[4])
    assert learned(battle) == []
    battle.identify("Anvil", "drone-1", labs=2, dice=[1, 5])
    assert learned(battle) == ["is type IV, and chases Anvil"]


def test_each_lab_has_one_try_a_turn_within_five_hexes():
    battle = incoming()
    battle.identify("Anvil", "drone-1", labs=3)
    with illegal("labs", "has 1 lab that has not tried this turn"):
        battle.identify("Anvil", "drone-1", labs=2)
    with illegal("labs", "drone-1 is at 6"):
        incoming(6).identify("Anvil", "drone-1", labs=1)


@pytest.mark.parametrize(
    ("mission", "finding"),
    [
        (None, "is not a seeking weapon"),
        (pb.MISSION_SUICIDE, "chases Anvil"),
        (pb.MISSION_SCATTER_PACK, "chases Anvil"),
    ],
)
def test_a_lab_tells_whether_a_shuttle_is_seeking_but_not_its_load(mission, finding):
    battle = face_off(brand=design(rack("I")), distance=4)
    battle.allocate(Brand=prepared(mission) if mission else {})
    battle.launch_craft("Brand", target="Anvil" if mission else "")
    battle.identify("Anvil", "shuttle-1", labs=1, dice=[6])
    assert learned(battle) == [finding]


def test_a_lab_cannot_tell_a_decoy_from_a_torpedo():
    seen = []
    for pseudo in (False, True):
        battle = face_off(brand=design("plasma-f"), distance=4)
        battle.allocate()
        battle.launch("Brand", "plasma1", "Anvil", pseudo=pseudo)
        battle.identify("Anvil", "plasma-1", labs=1, dice=[6])
        seen.append((learned(battle), battle.seen_by("Blue")))
    assert seen[0] == seen[1]


def test_what_a_lab_learns_is_kept_from_a_third_side():
    blue, green = [], []
    for drone in ("I", "IV"):
        battle = Skirmish().place("Blue", "Anvil", design(), "2020")
        battle.place("Red", "Brand", design(rack("I", "IV")), "2016")
        battle.place("Green", "Crow", design(), "2018").allocate()
        battle.launch("Brand", "rack1", "Anvil", drone=drone)
        battle.identify("Anvil", "drone-1", labs=1, dice=[6])
        blue.append(battle.seen_by("Blue"))
        green.append(battle.seen_by("Green"))
    assert (blue[0] == blue[1], green[0] == green[1]) == (False, True)


def test_a_probe_is_armed_for_two_turns_and_identifies_within_six_hexes():
    battle = face_off(brand=design(rack("IV")), distance=7, impulses=16)
    with illegal("probes", "can arm 1 probe."):
        battle.allocate(Anvil={"probes": 2})
    battle.allocate(Anvil={"probes": 1})
    battle.run_to(1, 15)
    battle.launch("Brand", "rack1", "Anvil")
    with illegal("probes", "no probe ready"):
        battle.identify("Anvil", "drone-1")
    battle.allocate(Anvil={"probes": 1})
    battle.override("drone-1", hex="2013")
    with illegal("probes", "A probe reaches 6 hexes"):
        battle.identify("Anvil", "drone-1")
    battle.run_to(2, 4)
    battle.identify("Anvil", "drone-1")
    assert (learned(battle), battle["Anvil"].stores.probes) == (["is type IV, and chases Anvil"], 4)
