import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off
from tests.support.charts import columns, damage_by_roll, hit_or_miss
from tests.support.refereed import illegal

OVERLOAD, PROXIMITY = pb.LOAD_OVERLOAD, pb.LOAD_PROXIMITY
CHART = columns("""
    Range      0-1  2  3-4  5-8  9-12  13-30  31
    Standard   -    5  4    3    2     1      -
    Proximity  -    -  -    -    4     3      -
    Overload   6    5  4    3    -     -      -
    """)


def cruiser(distance=4, tubes=1):
    """Its phaser keeps it being asked to fire."""
    return face_off(
        design(*["photon FA"] * tubes, "phaser-1"), distance=distance, fractions="exact"
    )


def emptied(distance=4):
    """At the start of turn 2, with an empty tube."""
    battle = cruiser(distance)
    battle.allocate()
    return battle


def test_the_photon_chart():
    for distance, (standard, proximity, overload) in CHART.items():
        assert damage_by_roll("photon", distance) == hit_or_miss(standard, 8)
        assert damage_by_roll("photon", distance, PROXIMITY) == hit_or_miss(proximity, 4)
        assert damage_by_roll("photon", distance, OVERLOAD, warhead=13) == hit_or_miss(overload, 13)


def test_a_photon_takes_two_warp_on_each_of_two_turns():
    battle = emptied()
    battle.allocate(Anvil=armed("photon1"))
    assert battle.spent("Anvil")["photon1 (standard)"] == "2"
    with illegal("arming", "It needs 1 more turn on the energy form."):
        battle.fire("Anvil", "photon1", "Brand")
    battle.allocate(Anvil=armed("photon1"))
    assert battle.spent("Anvil")["photon1 (standard)"] == "2"
    battle.fire("Anvil", "photon1", "Brand", dice=[4])
    assert battle.marked("Brand")[0] == 8


def test_holding_a_photon_costs_one_and_an_unpaid_tube_is_emptied():
    battle = cruiser(tubes=2)
    battle.allocate(Anvil=armed("photon1"))
    assert battle.spent("Anvil")["photon1 (standard)"] == "1"
    assert battle.events("energy_allocated")[0].emptied == ["photon2"]
    with illegal("arming", "It needs 2 more turns"):
        battle.fire("Anvil", "photon2", "Brand")


def test_a_proximity_fuse_is_free_and_works_from_range_nine():
    battle = cruiser(distance=8)
    battle.allocate(Anvil=armed("photon1", load=PROXIMITY))
    assert battle.spent("Anvil")["photon1 (proximity)"] == "1"
    with illegal("photon", "fires as proximity at ranges 9 to 30"):
        battle.fire("Anvil", "photon1", "Brand")
    with illegal("photon", "has a proximity fuse, so no overload"):
        battle.fire("Anvil", "photon1", "Brand", load=OVERLOAD)
    battle.override("Brand", hex="2011")
    battle.fire("Anvil", "photon1", "Brand", dice=[4])
    assert battle.scored == [4]


def test_an_overload_does_twice_its_total_energy():
    battle = emptied()
    battle.allocate(Anvil=armed("photon1", load=OVERLOAD, overload="1.5"))
    assert battle.spent("Anvil")["photon1 (overload)"] == "3.5"
    battle.allocate(Anvil=armed("photon1", load=OVERLOAD, overload="1"))
    battle.fire("Anvil", "photon1", "Brand", dice=[4])
    assert battle.scored == [2 * (4 + 2.5)]


@pytest.mark.parametrize("energy", ["0", "0.25", "4.5"])
def test_an_overload_is_half_a_point_to_four_in_halves(energy):
    with illegal("photon", "can take 0.5 to 4 more, in halves"):
        cruiser().allocate(Anvil=armed("photon1", load=OVERLOAD, overload=energy))


@pytest.mark.parametrize("load", [pb.LOAD_UNSPECIFIED, OVERLOAD])
def test_an_overload_is_held_for_two_and_cannot_be_undone(load):
    battle = cruiser(distance=9)
    battle.allocate(Anvil=armed("photon1", load=OVERLOAD))
    battle.allocate(Anvil=armed("photon1", load=load))
    assert battle.spent("Anvil")["photon1 (overload)"] == "2"
    with illegal("photon", "fires as overload at ranges 0 to 8"):
        battle.fire("Anvil", "photon1", "Brand")
    battle.override("Brand", hex="2012")
    battle.fire("Anvil", "photon1", "Brand", dice=[3], load=load)
    assert battle.scored == [16]


def test_each_tube_starts_with_two_free_points_of_overload_to_share():
    battle = cruiser(tubes=2)
    battle.allocate(
        Anvil={"arming": [{"weapon": "photon1", "load": OVERLOAD}, {"weapon": "photon2"}]}
    )
    spent = battle.spent("Anvil")
    assert (spent["photon1 (overload)"], spent["photon2 (standard)"]) == ("2", "1")
    battle.fire("Anvil", "photon1 photon2", "Brand", dice=[1, 1])
    assert battle.scored == [16, 8]


def test_reserve_warp_overloads_a_photon_as_it_fires():
    battle = cruiser()
    battle.allocate(Anvil={**armed("photon1"), "battery": "2", "reserve_warp": "2"})
    with illegal("reserve-power", "needs 3 more energy for overloads, and has 2 reserve warp"):
        battle.fire("Anvil", "photon1", "Brand", load=OVERLOAD, overload="3")
    battle.fire("Anvil", "photon1", "Brand", dice=[1], load=OVERLOAD, overload="2")
    assert (battle.scored, battle["Anvil"].stores.battery) == ([12], "2")


@pytest.mark.parametrize(("warp", "offered"), [("0", []), ("1.75", ["1.5"]), ("4", [""])])
def test_as_much_of_an_overload_is_offered_as_the_reserve_warp_can_pay_for(warp, offered):
    battle = cruiser()
    battle.allocate(Anvil={**armed("photon1"), "battery": warp, "reserve_warp": warp})
    shots = [each.shot for each in battle.offered("Blue", pb.QUESTION_FIRE).shots]
    assert [each.overload for each in shots if each.load == OVERLOAD] == offered


@pytest.mark.parametrize(
    ("energy", "warhead", "feedback"),
    [("0.5", 9, 1), ("1", 10, 1), ("1.5", 11, 2), ("3", 14, 3), ("3.5", 15, 4), ("4", 16, 4)],
)
def test_an_overloaded_photon_feeds_back_at_range_one(energy, warhead, feedback):
    battle = cruiser(distance=1)
    battle.allocate(Anvil=armed("photon1", load=OVERLOAD, overload=energy))
    battle.fire("Anvil", "photon1", "Brand", dice=[6])
    assert (battle.marked("Brand")[0], battle.marked("Anvil")[0]) == (warhead, feedback)
    assert any(f"Anvil takes {feedback} itself, as feedback" in line for line in battle.lines())
    assert any(f"Feedback hits Anvil for {feedback} shield box" in line for line in battle.lines())
    assert not any("Feedback hits Brand" in line for line in battle.lines())


@pytest.mark.parametrize(("distance", "scanner", "damage"), [(2, 0, 16), (1, 3, 0)])
def test_there_is_no_feedback_from_further_off_or_from_a_miss(distance, scanner, damage):
    battle = cruiser(distance)
    battle.override("Anvil", boxes={"scanner": scanner})
    battle.allocate(Anvil=armed("photon1", load=OVERLOAD))
    battle.fire("Anvil", "photon1", "Brand", dice=[5])
    assert (battle.scored, battle.marked("Anvil")[0]) == ([damage], 0)
