import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, armed, design, face_off, gunboat, rack
from tests.support.charts import rows
from tests.support.refereed import illegal

# Speed, turns of fuel, warhead, and the damage that kills it.
TYPES = rows("""
    I      8   3   12  4
    II     12  2   12  4
    III    12  25  12  4
    IV     8   3   24  6
    V      12  2   24  6
    VI     12  1   2   3
    I-M    20  3   12  4
    IV-F   32  3   24  6
    CADET  32  3   6   4
    """)


def launched(drone="I-F", brand=None, distance=3, **place):
    battle = face_off(design(rack(drone)), brand, distance, **place)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    return battle


@pytest.mark.parametrize("row", TYPES, ids=lambda row: row[0])
def test_each_type_of_drone_has_its_speed_fuel_warhead_and_toughness(row):
    speed, turns, warhead, toughness = map(int, row[1:])
    battle = launched(row[0], distance=1)
    assert (battle["drone-1"].helm.speed, battle["drone-1"].drone.turns) == (speed, turns)
    battle.override("drone-1", damage=toughness - 1)
    battle.run_to(1, 5)
    assert battle.marked("Brand")[0] == warhead
    battle = launched(row[0])
    battle.override("drone-1", damage=toughness)
    assert "drone-1" not in battle


def test_a_dogfight_drone_does_four_to_a_pf():
    battle = launched("VI", gunboat(), distance=1)
    battle.run_to(1, 4)
    assert battle.marked("Brand")[0] == 4


def test_a_drone_starts_in_its_ships_hex_and_moves_by_the_impulse_chart():
    battle = launched("I-M")
    assert battle.where("drone-1") == ("2020", "A")
    battle.run_to(1, 5)
    assert battle.where("drone-1") == ("2018", "A")
    battle.run_to(1, 6)
    assert ("drone-1" in battle, battle.marked("Brand")[0]) == (False, 12)


def test_a_drone_runs_out_of_fuel():
    battle = launched("VI", distance=13)
    battle.run_to(1, 32)
    assert "drone-1" in battle
    battle.run_to(2, 2)
    assert battle.events("seeker_lost")[0].detail == "runs out of fuel"
    assert not battle.events("hit")


def test_a_drone_is_launched_with_its_target_ahead_and_first_goes_straight():
    battle = face_off(design(rack("I-F")))
    battle.allocate()
    with illegal("launch", "it must face A, B or F"):
        battle.launch("Anvil", "rack1", "Brand", facing="C")
    battle.launch("Anvil", "rack1", "Brand", facing="B")
    battle.run_to(1, 3)
    assert battle.where("drone-1") == ("2120", "B")
    battle.run_to(1, 4)
    assert battle.where("drone-1") == ("2119", "A")


def test_of_two_equal_moves_a_seeking_weapon_takes_the_one_that_points_nearer():
    battle = launched(at="2012")
    battle.run_to(1, 3)
    battle.override("Brand", hex="2615")
    battle.run_to(1, 4)
    assert battle.where("drone-1") == ("2119", "B")


def test_a_seeking_weapon_closes_the_range_on_every_move_that_it_can():
    battle = launched(at="2714")
    ranges = []
    for impulse in range(2, 11):
        battle.run_to(1, impulse)
        ranges.append(battle["drone-1"].range_to(battle["Brand"]))
    assert ranges == [10, 9, 8, 7, 6, 5, 4, 3, 2]


def test_a_seeking_weapon_spends_a_move_on_a_het_once_in_32_impulses():
    battle = launched(distance=10)
    battle.run_to(1, 3)
    battle.override("Brand", hex="2028")
    battle.run_to(1, 4)
    assert battle.where("drone-1") == ("2019", "D")
    battle.run_to(1, 5)
    battle.override("Brand", hex="2005")
    battle.run_to(1, 6)
    assert battle.where("drone-1") in [("2121", "C"), ("1921", "E")]


def launched_to_pass(facing, **rulings):
    """Its first hex, straight ahead, leaves Brand 120 degrees off its bow. It turns only 60."""
    battle = face_off(design(rack("I-F")), distance=1, **rulings)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand", facing=facing)
    return battle


@pytest.mark.parametrize(
    ("facing", "turned", "shield"), [("B", ("2120", "F"), 6), ("F", ("1920", "B"), 2)]
)
def test_a_seeking_weapon_turns_about_rather_than_circle_its_target(facing, turned, shield):
    battle = launched_to_pass(facing)
    battle.run_to(1, 4)
    assert battle.where("drone-1") == turned
    battle.run_to(1, 5)
    assert battle.marked("Brand")[shield - 1] == 12


def test_with_simple_details_a_seeking_weapon_can_circle_a_stopped_ship():
    battle = launched_to_pass("B", details="simple")
    battle.run_to(1, 16)
    assert battle["drone-1"].range_to(battle["Brand"]) == 1


@pytest.mark.parametrize(("facing", "shield"), [("D", 1), ("C", 2), ("A", 4), ("E", 6)])
def test_a_drone_strikes_the_shield_facing_the_hex_that_it_came_from(facing, shield):
    battle = launched(facing=facing)
    battle.run_to(1, 5)
    assert battle.marked("Brand")[shield - 1] == 12


def test_a_ship_that_runs_into_its_pursuer_is_struck():
    battle = face_off(design(rack("I")), distance=1)
    battle.allocate(Brand={"speed": 16})
    battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 3)
    assert battle.marked("Brand") == [12, 0, 0, 0, 0, 0]


def test_a_drone_launched_at_range_zero_strikes_on_the_next_impulse():
    battle = face_off(design(rack("I")), distance=0)
    battle.allocate(Brand={"speed": 16})
    battle.launch("Anvil", "rack1", "Brand")
    assert not battle.events("hit")
    battle.run_to(1, 3)
    assert sum(battle.marked("Brand")) == 12


def test_drones_that_strike_one_shield_together_are_one_volley():
    battle = face_off(design(rack("I-F"), rack("I-F")), design("rack-a"), distance=2)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand", go=False)
    battle.launch("Anvil", "rack2", "Brand")
    battle.run_to(1, 4)
    assert [hit.shields for hit in battle.events("hit")] == [24]


def test_damage_to_a_drone_adds_up():
    battle = launched("I", design("phaser-3", "phaser-3"))
    battle.fire("Brand", "ph1", "drone-1", dice=[1])
    assert "drone-1" in battle
    battle.fire("Brand", "ph2", "drone-1", dice=[3])
    assert "drone-1" not in battle


@pytest.mark.parametrize(("roll", "survives"), [(2, False), (3, True)])
def test_a_heavy_weapon_adds_two_to_its_roll_against_a_drone(roll, survives):
    battle = face_off(design(rack("I")), design("photon"), distance=3)
    battle.allocate(Brand=armed("photon1"))
    battle.launch("Anvil", "rack1", "Brand")
    battle.fire("Brand", "photon1", "drone-1", dice=[roll])
    assert ("drone-1" in battle) == survives


def test_a_drone_kills_a_drone():
    battle = launched("IV", design(rack("VI")), distance=5)
    battle.launch("Brand", "rack1", "drone-1")
    battle.run_to(2)
    assert (battle.events("seeker_struck")[0].target, battle.battle_view.seekers) == ("drone-1", [])
    assert not battle.events("hit")


def test_a_seeking_weapon_whose_target_has_left_play_is_removed():
    battle = Skirmish().place("Blue", "Anvil", design("rack-a"), "2020")
    battle.place("Red", "Brand", design(), "2010").place("Red", "Cinder", design(), "2110")
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.override("Brand", remove=pb.REMOVAL_DISENGAGED)
    assert battle.events("seeker_lost")[0].detail == "has lost its target"


@pytest.mark.parametrize(
    ("kind", "impulse", "again"),
    [("rack-a", 1, "2.1"), ("rack-b", 30, "2.6"), ("rack-c", 1, "1.13")],
)
def test_a_rack_launches_once_a_turn_and_type_c_twice(kind, impulse, again):
    battle = face_off(design(kind, "rack-a"), distance=19)
    battle.allocate()
    battle.run_to(1, impulse)
    battle.launch("Anvil", "rack1", "Brand")
    with illegal("racks", f"can launch again at {again}."):
        battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(*map(int, again.split(".")))
    battle.launch("Anvil", "rack1", "Brand")
    with illegal("racks", f"can launch again at {battle.now.turn + 1}.1."):
        battle.launch("Anvil", "rack1", "Brand")


@pytest.mark.parametrize(("kind", "drones"), [("rack-a", 4), ("rack-b", 6), ("rack-c", 4)])
def test_a_rack_starts_full(kind, drones):
    assert face_off(design(kind))["Anvil"].stores.magazines["rack1"].drones == ["I-M"] * drones


def test_a_captain_chooses_among_the_drones_in_the_rack():
    battle = face_off(design(rack("I", "IV")))
    battle.allocate()
    with illegal("racks", "rack1 holds I and IV"):
        battle.launch("Anvil", "rack1", "Brand", drone="II")
    battle.launch("Anvil", "rack1", "Brand", drone="iv")
    assert battle["Anvil"].stores.magazines["rack1"].drones == ["I"]


def test_an_idle_rack_reloads_two_spaces_a_turn_from_one_spare_load():
    battle = face_off(design(rack("IV", "IV")), design(shields=[200] * 6), distance=1, impulses=16)
    held = []
    for launches in (True, True, False, False, True, False):
        battle.allocate()
        if launches:
            battle.launch("Anvil", "rack1", "Brand")
        battle.wait_for(pb.QUESTION_ENERGY)
        held.append(len(battle["Anvil"].stores.magazines["rack1"].drones))
    assert held == [1, 0, 1, 2, 1, 1]


def test_racks_are_launched_and_guns_are_fired():
    battle = face_off(design("rack-a", "phaser-1"))
    battle.allocate()
    with illegal("launch", "ph1 is fired, not launched"):
        battle.launch("Anvil", "ph1", "Brand")
    with illegal("launch", "Drones are launched before fire"):
        battle.fire("Anvil", "rack1", "Brand")


def test_a_seeking_weapon_that_flies_off_the_map_is_lost():
    battle = face_off(brand=design(rack("I-F")), at="0101")
    battle.override("Anvil", hex="0105")
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil", facing="E")
    battle.run_to(1, 3)
    assert battle.events("seeker_lost")[0].detail == "leaves the map"


def test_a_rack_cannot_be_named_twice_on_one_impulse():
    battle = face_off(design("rack-c"), design("rack-a"))
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand", go=False)
    with illegal("launch", "can launch only once on an impulse"):
        battle.launch("Anvil", "rack1", "Brand")
