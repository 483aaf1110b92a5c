import pytest

from tests.support.battle import design, face_off
from tests.support.charts import columns, damage_by_roll, faces, rows, span
from tests.support.refereed import illegal

PHASER_1 = columns("""
    d6  0  1  2  3  4  5  6-8  9-15  16-25  26-50  51-75
    1   9  8  7  6  5  5  4    3     2      1      1
    2   8  7  6  5  5  4  3    2     1      1      0
    3   7  5  5  4  4  4  3    1     0      0      0
    4   6  4  4  4  4  3  2    0     0      0      0
    5   5  4  4  4  3  3  1    0     0      0      0
    6   4  4  3  3  2  2  0    0     0      0      0
    """)
PHASER_2 = """
    0      6 6 6 5 5 5
    1      5 5 4 4 4 3
    2      5 4 4 4 3 3
    3      4 4 4 3 3 3
    4-8    3 2 1 1 0 0
    9-15   2 1 1 0 0 0
    16-30  1 1 0 0 0 0
    31-50  1 0 0 0 0 0
    51     -
    """
PHASER_3 = """
    0     4 4 4 4 4 3
    1     4 4 4 4 3 3
    2     4 4 4 3 2 1
    3     3 2 1 0 0 0
    4-8   1 1 0 0 0 0
    9-15  1 0 0 0 0 0
    16    -
    """
PHASER_4 = """
    0-3     20 20 20 20 15 15
    4-5     20 20 15 15 12 10
    6       20 15 12 11 10 9
    7       15 12 11 10 9 8
    8       12 11 10 9 8 7
    9       10 9 8 8 7 6
    10      8 8 7 6 5 5
    11-13   6 6 5 4 3 3
    14-17   5 4 4 3 2 1
    18-25   4 3 2 1 0 0
    26-40   3 2 1 0 0 0
    41-70   2 1 0 0 0 0
    71-100  1 0 0 0 0 0
    101     -
    """
CHARTS = {"phaser-2": PHASER_2, "phaser-3": PHASER_3, "phaser-g": PHASER_3, "phaser-4": PHASER_4}


def test_the_phaser_1_chart():
    for distance, cells in PHASER_1.items():
        assert damage_by_roll("phaser-1", distance) == [int(each) for each in cells], distance
    assert not damage_by_roll("phaser-1", 76)


@pytest.mark.parametrize("kind", CHARTS)
def test_the_other_phaser_charts(kind):
    for ranges, cell in rows(CHARTS[kind]):
        for distance in span(ranges):
            assert damage_by_roll(kind, distance) == faces(cell), distance


@pytest.mark.parametrize(
    ("kind", "damage", "left"),
    [
        ("phaser-1", 5, "1"),
        ("phaser-2", 4, "1"),
        ("phaser-3", 2, "0.5"),
        ("phaser-4", 20, "2"),
        ("phaser-g", 2, "1.75"),
    ],
)
def test_a_phaser_draws_on_the_capacitor_and_rolls_on_its_chart(kind, damage, left):
    battle = face_off(design(kind, kind), distance=3)
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[2])
    assert (battle.marked("Brand")[0], battle["Anvil"].stores.capacitor) == (damage, left)


def test_a_bigger_phaser_can_fire_as_a_phaser_3():
    battle = face_off(design("phaser-1", "phaser-3"), distance=3, fractions="exact")
    battle.allocate()
    with illegal("phasers", "cannot fire as a phaser-3. Give it a shot of its own."):
        battle.fire("Anvil", "ph1 ph2", "Brand", low_power=True)
    battle.fire("Anvil", "ph1", "Brand", dice=[1], low_power=True)
    assert (battle.scored, battle["Anvil"].stores.capacitor) == ([3], "1")


def test_a_phaser_cannot_fire_beyond_its_chart():
    battle = face_off(design("phaser-3", "phaser-1"), distance=16)
    battle.allocate()
    with illegal("phasers", "Brand is at range 16, and Anvil's ph1 fires at ranges 0 to 15."):
        battle.fire("Anvil", "ph1", "Brand")


def test_a_phaser_g_fires_four_times_a_turn_on_one_impulse_or_several():
    battle = face_off(design("phaser-g", "phaser-3"), distance=2)
    battle.allocate()
    battle.fire("Anvil", "ph1 ph1 ph1", "Brand", dice=[1, 4, 6])
    assert battle.scored == [4, 3, 1]
    battle.run_to(1, 20)
    with illegal("recycle", "can fire only once on this impulse"):
        battle.fire("Anvil", "ph1 ph1", "Brand")
    battle.fire("Anvil", "ph1", "Brand")
    with illegal("recycle", "can fire again at 2.1"):
        battle.fire("Anvil", "ph1", "Brand")


def test_a_phaser_g_fires_no_more_than_four_times_in_eight_impulses():
    battle = face_off(design("phaser-g"), distance=15)
    battle.allocate()
    battle.run_to(1, 30)
    battle.fire("Anvil", "ph1 ph1 ph1", "Brand")
    battle.allocate(Anvil={"phasers": "0.75"})
    with illegal("recycle", "only once"):
        battle.fire("Anvil", "ph1 ph1", "Brand")
    battle.run_to(2, 6)
    battle.fire("Anvil", "ph1 ph1 ph1 ph1", "Brand", dice=[1, 1, 1, 2])
    assert battle.scored == [1, 1, 1, 0]
