import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off, two_dice
from tests.support.charts import damage_by_roll, faces, rows, span
from tests.support.refereed import illegal

LOADS = STANDARD, OVERLOAD, SUICIDE = pb.LOAD_UNSPECIFIED, pb.LOAD_OVERLOAD, pb.LOAD_SUICIDE
CHART = rows("""
    0      13 11 10 9 8 8  19 16 15 13 12 12  26 22 20 18 16 16
    1      8 8 7 6 5 4     12 12 10 9 7 6     16 16 14 12 10 8
    2      6 5 4 3 3 2     9 7 6 4 4 3        12 10 8 6 6 4
    3-8    4 3 2 1 1 0     6 4 3 1 1 0        8 6 4 2 2 0
    9-10   4 3 2 1 1 0     -                  -
    11-15  3 2 1 1 0 0     -                  -
    16-24  2 1 0 0 0 0     -                  -
    25     -               -                  -
    """)


def cruiser(load=STANDARD):
    """On turn 2, at range 1, with the beam armed from empty."""
    battle = face_off(design("fusion", "phaser-1"), distance=1)
    battle.allocate()
    battle.allocate(Anvil=armed("fusion1", load=load))
    return battle


def test_the_fusion_chart():
    for ranges, *cells in CHART:
        for distance in span(ranges):
            read = [damage_by_roll("fusion", distance, load) for load in LOADS]
            assert read == [faces(cell) for cell in cells], distance


@pytest.mark.parametrize(
    ("load", "line", "damage"),
    [
        (STANDARD, ("fusion1 (standard)", "2"), 7),
        (OVERLOAD, ("fusion1 (overload)", "4"), 10),
        (SUICIDE, ("fusion1 (suicide)", "7"), 14),
    ],
)
def test_a_fusion_beam_is_armed_in_one_turn_for_two_four_or_seven(load, line, damage):
    battle = cruiser(load)
    battle.fire("Anvil", "fusion1", "Brand", dice=[3])
    assert line in battle.spent("Anvil").items()
    assert battle.scored == [damage]


def test_a_fusion_beam_cools_for_a_whole_turn_after_it_fires():
    battle = cruiser()
    battle.fire("Anvil", "fusion1", "Brand")
    with illegal("fusion", "must cool for this one"):
        battle.allocate(Anvil=armed("fusion1"))
    battle.allocate()
    battle.allocate(Anvil=armed("fusion1"))
    battle.fire("Anvil", "fusion1", "Brand", dice=[6])
    assert (battle.now.turn, battle.scored) == (4, [4])


@pytest.mark.parametrize(("load", "cost"), [(STANDARD, "1"), (OVERLOAD, "2")])
def test_a_standard_charge_is_held_for_one_and_an_overload_is_lost(load, cost):
    battle = cruiser(load)
    battle.allocate(Anvil=armed("fusion1"))
    assert battle.spent("Anvil")["fusion1 (standard)"] == cost


def test_a_suicide_overload_destroys_the_beam_and_does_an_internal():
    battle = cruiser(OVERLOAD)
    battle.fire("Anvil", "fusion1", "Brand", dice=[1, *two_dice(7)], load=SUICIDE)
    anvil = battle["Anvil"]
    assert (battle.scored, anvil.stores.battery) == ([16], "1")
    assert (list(anvil.damage.weapons), dict(anvil.damage.boxes)) == (
        ["fusion1"],
        {"forward-hull": 1},
    )


def test_a_suicide_overload_cannot_be_fired_as_less():
    with illegal("fusion", "armed beyond that already"):
        cruiser(SUICIDE).fire("Anvil", "fusion1", "Brand", load=OVERLOAD)
