import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off, gunboat
from tests.support.refereed import illegal


def with_sensor_3(roll, *weapons, distance, **form):
    battle = face_off(design(*weapons), distance=distance)
    battle.override("Anvil", boxes={"sensor": 3})
    battle.set_dice(roll)
    battle.allocate(Anvil=form)
    return battle


@pytest.mark.parametrize(("roll", "effective", "damage"), [(3, 4, 5), (4, 8, 4)])
def test_a_roll_above_the_sensor_rating_doubles_the_range(roll, effective, damage):
    battle = with_sensor_3(roll, "phaser-1", distance=4)
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert (battle.events("fired")[0].effective_range, battle.scored) == (effective, [damage])


def test_the_lock_on_is_rolled_for_again_each_turn():
    battle = with_sensor_3(6, distance=4)
    battle.set_dice(1)
    battle.allocate()
    assert [each.locked for each in battle.events("lock_on")] == [False, True]


def test_the_scanner_is_added_after_the_range_is_doubled():
    battle = with_sensor_3(6, "phaser-1", distance=3)
    battle.override("Anvil", boxes={"scanner": 3})
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert (battle.events("fired")[0].effective_range, battle.scored) == (9, [3])


def test_effective_range_sets_the_roll_to_hit_and_true_range_the_damage():
    names = ("disruptor1", "disruptor2")
    battle = with_sensor_3(6, "disruptor", "disruptor", distance=8, **armed(*names))
    battle.fire("Anvil", " ".join(names), "Brand", dice=[3, 4])
    assert battle.scored == [3, 0]


@pytest.mark.parametrize(("kind", "damage"), [("photon", 16), ("fusion", 6)])
def test_the_overload_limit_goes_by_true_range(kind, damage):
    battle = with_sensor_3(6, kind, distance=5, **armed(f"{kind}1", load=pb.LOAD_OVERLOAD))
    battle.fire("Anvil", f"{kind}1", "Brand", dice=[1])
    assert (battle.events("fired")[0].effective_range, battle.scored) == (10, [damage])


def test_a_target_beyond_the_chart_at_effective_range_is_refused():
    battle = with_sensor_3(6, "phaser-3", "phaser-1", distance=8)
    with illegal("lock-on", "effective range 16, and the chart of Anvil's ph1 ends at 15."):
        battle.fire("Anvil", "ph1", "Brand")


def test_nothing_is_launched_without_a_lock_on():
    battle = with_sensor_3(6, "rack-a", distance=8, speed=1)
    with illegal("lock-on", "has no lock-on this turn"):
        battle.launch("Anvil", "rack1", "Brand")


def test_without_fire_control_a_ship_fires_to_range_five_at_double_range():
    battle = face_off(design("phaser-1"), design("rack-a"), distance=6)
    battle.allocate(Anvil={"fire_control_off": True})
    assert "fire control" not in battle.spent("Anvil")
    battle.launch("Brand", "rack1", "Anvil")
    with illegal("fire-control", "can fire only to range 5"):
        battle.fire("Anvil", "ph1", "Brand")
    battle.override("Brand", hex="2015")
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert battle.scored == [3]


@pytest.mark.parametrize(("at", "shift"), [("2006", 0), ("2005", 1), ("4201", 2)])
def test_a_nimble_ship_is_harder_to_hit_from_range_15_and_30(at, shift):
    battle = face_off(design("phaser-4"), gunboat(), at=at)
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert battle.events("fired")[0].shots[0].shift == shift
    assert battle.scored == [{0: 5, 1: 4, 2: 1}[shift]]


def test_a_phaser_roll_that_is_shifted_past_six_moves_a_column_outward():
    battle = face_off(design("phaser-4", "phaser-4"), design("rack-a"), distance=10)
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil")
    battle.fire("Anvil", "ph1 ph2", "drone-1", dice=[5, 6])
    assert battle.scored == [5, 3]
