import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off, two_dice
from tests.support.charts import columns, damage_by_roll, hit_or_miss
from tests.support.refereed import illegal

OVERLOAD = pb.LOAD_OVERLOAD
CHART = columns("""
    Range     0   1   2   3-4  5-8  9-15  16-22  23-40  41
    Hits      11  11  10  9    8    7     6      5      -
    Standard  -   20  17  15   13   10    8      4      -
    Overload  30  30  25  22   19   -     -      -      -
    """)
ONE_WEAK = [30, 24, 20, 10, 20, 24]


def cruiser(distance, shields, **target_form):
    """Anvil has two hellbores and a disruptor, all armed. Brand has no batteries."""
    brand = design("phaser-1", shields=shields, boxes={"battery": 0})
    battle = face_off(design("hellbore", "hellbore", "disruptor"), brand, distance)
    battle.allocate(Anvil=armed("hellbore1", "hellbore2", "disruptor1"), Brand=target_form)
    return battle


def test_the_hellbore_chart():
    for distance, (hits, standard, overload) in CHART.items():
        assert damage_by_roll("hellbore", distance) == hit_or_miss(hits, standard, dice=2)
        assert damage_by_roll("hellbore", distance, OVERLOAD) == hit_or_miss(hits, overload, dice=2)


@pytest.mark.parametrize(
    ("load", "line", "damage"),
    [(0, ("hellbore1 (standard)", "3"), 13), (OVERLOAD, ("hellbore1 (overload)", "6"), 19)],
)
def test_a_hellbore_takes_three_and_then_three_or_six(load, line, damage):
    battle = face_off(design("hellbore", "phaser-1"), distance=8)
    battle.allocate()
    battle.allocate(Anvil=armed("hellbore1"))
    assert battle.spent("Anvil")["hellbore1 (standard)"] == "3"
    with illegal("arming", "It needs 1 more turn"):
        battle.fire("Anvil", "hellbore1", "Brand")
    battle.allocate(Anvil=armed("hellbore1", load=load))
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(8))
    assert line in battle.spent("Anvil").items()
    assert battle.scored == [damage]


def test_a_hellbore_that_is_not_fired_counts_as_its_own_first_turn():
    battle = cruiser(9, ONE_WEAK)
    battle.allocate(Anvil=armed("hellbore1"))
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(7))
    assert (battle.spent("Anvil")["hellbore1 (standard)"], battle.scored) == ("3", [10])


def test_only_an_overloaded_hellbore_fires_at_range_zero():
    battle = cruiser(0, ONE_WEAK)
    with illegal("hellbore", "fires as standard at ranges 1 to 40"):
        battle.fire("Anvil", "hellbore1", "Brand")
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(11), load=OVERLOAD, direct=True)
    assert (battle.scored, battle["Anvil"].stores.battery) == ([15], "1")


@pytest.mark.parametrize(
    ("distance", "shields", "marked"),
    [
        (3, ONE_WEAK, [1, 1, 2, 8, 2, 1]),
        (1, [30, 24, 20, 20, 20, 24], [1, 2, 5, 5, 5, 2]),
        (5, [20] * 6, [3, 2, 2, 2, 2, 2]),
        (16, [30, 9, 9, 9, 9, 9], [3, 1, 1, 1, 1, 1]),
    ],
)
def test_a_hellbore_falls_hardest_on_the_weakest_shields(distance, shields, marked):
    battle = cruiser(distance, shields)
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(2))
    assert battle.marked("Brand") == marked


def test_the_owner_breaks_ties_for_a_hellbores_odd_points():
    battle = cruiser(5, [20] * 6)
    battle.prefer("Red", shield_ties=[4])
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(2))
    assert battle.marked("Brand") == [2, 2, 2, 3, 2, 2]


def test_hellbores_are_added_up_and_general_reinforcement_comes_off_first():
    battle = cruiser(9, ONE_WEAK, general_reinforcement=8)
    battle.fire("Anvil", "hellbore1 hellbore2", "Brand", dice=two_dice(7, 7))
    assert battle.marked("Brand") == [1, 2, 2, 8, 2, 1]


def test_specific_reinforcement_counts_in_finding_the_weakest_shield():
    battle = cruiser(3, ONE_WEAK, specific_reinforcement=[0, 0, 0, 11, 0, 0])
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(2))
    assert battle.marked("Brand") == [1, 1, 5, 0, 5, 1]


def test_all_that_a_hellbore_gets_through_is_one_volley():
    battle = cruiser(16, [9, 0, 9, 0, 9, 9])
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(2, 2, 2, 7, 7, 7, 7))
    assert battle.lost == ["bridge", "sensor"] + ["forward-hull"] * 4


def test_in_direct_mode_a_hellbore_does_half_to_the_facing_shield():
    battle = cruiser(2, ONE_WEAK)
    battle.fire("Anvil", "hellbore1", "Brand", dice=two_dice(10), direct=True)
    assert battle.marked("Brand") == [8, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("second", "marked"), [(False, [3 + 4, 3, 3, 2, 2, 2]), (True, [4 + 8, 2, 2, 1, 1, 1])]
)
def test_a_hellbore_can_wait_for_the_other_weapons_to_weaken_a_shield(second, marked):
    battle = cruiser(3, [20] * 6)
    battle.fire("Anvil", "disruptor1", "Brand", go=False)
    battle.fire("Anvil", "hellbore1", "Brand", dice=[1, 1, 1], second_option=second)
    assert battle.marked("Brand") == marked
