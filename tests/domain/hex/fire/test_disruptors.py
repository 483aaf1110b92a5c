from starledger import v1 as pb
from tests.support.battle import armed, design, face_off
from tests.support.charts import columns, damage_by_roll, hit_or_miss
from tests.support.refereed import illegal

OVERLOAD = pb.LOAD_OVERLOAD
CHART = columns("""
    Range     0   1   2  3-4  5-8  9-15  16-22  23-30  31-40
    Hits      6   5   5  4    4    4     3      2      2
    Standard  -   5   4  4    3    3     2      2      1
    Overload  10  10  8  8    6    -     -      -      -
    """)


def cruiser(distance, **how):
    """Its disruptor reaches 15 hexes, and is armed."""
    battle = face_off(design(pb.Mount(kind="disruptor", range=15), "phaser-1"), distance=distance)
    battle.allocate(Anvil=armed("disruptor1", **how))
    return battle


def test_the_disruptor_chart():
    for distance, (hits, standard, overload) in CHART.items():
        assert damage_by_roll("disruptor", distance, longest=40) == hit_or_miss(hits, standard)
        assert damage_by_roll("disruptor", distance, OVERLOAD) == hit_or_miss(hits, overload)


def test_a_disruptor_is_armed_for_two_and_fired_in_the_same_turn():
    battle = cruiser(15)
    battle.fire("Anvil", "disruptor1", "Brand", dice=[4])
    assert (battle.spent("Anvil")["disruptor1 (standard)"], battle.scored) == ("2", [3])


def test_a_disruptor_cannot_be_held():
    battle = cruiser(5)
    battle.allocate(Anvil=armed("disruptor1"))
    assert battle.spent("Anvil")["disruptor1 (standard)"] == "2"
    battle.allocate()
    with illegal("arming", "disruptor1 is not armed"):
        battle.fire("Anvil", "disruptor1", "Brand")


def test_each_disruptor_has_its_longest_range():
    with illegal("disruptor", "fires as standard at ranges 1 to 15"):
        cruiser(16).fire("Anvil", "disruptor1", "Brand")


def test_an_overloaded_disruptor_costs_four_and_feeds_back_two_at_range_zero():
    battle = cruiser(0, load=OVERLOAD)
    assert battle.spent("Anvil")["disruptor1 (overload)"] == "4"
    battle.fire("Anvil", "disruptor1", "Brand", dice=[6])
    assert (sum(battle.marked("Brand")), sum(battle.marked("Anvil"))) == (10, 2)


def test_any_reserve_power_overloads_a_disruptor():
    battle = cruiser(1)
    battle.fire("Anvil", "disruptor1", "Brand", dice=[5], load=OVERLOAD)
    assert (battle.scored, battle["Anvil"].stores.battery) == ([10], "2")
    assert sum(battle.marked("Anvil")) == 0
