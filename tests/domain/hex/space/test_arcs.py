import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off
from tests.support.charts import rows
from tests.support.refereed import illegal

# Each hex is at range 2 from 2020, and the top row is its bearing from a ship that faces A.
BEARINGS, HEXES, *ARCS = rows("""
    .     0     30    60    90    120   150   180   210   240   270   300   330
    .     2018  2119  2219  2220  2221  2122  2022  1922  1821  1820  1819  1919
    RF    x     x     x     .     .     .     .     .     .     .     .     .
    R     .     .     x     x     x     .     .     .     .     .     .     .
    RR    .     .     .     .     x     x     x     .     .     .     .     .
    LR    .     .     .     .     .     .     x     x     x     .     .     .
    L     .     .     .     .     .     .     .     .     x     x     x     .
    LF    x     .     .     .     .     .     .     .     .     .     x     x
    FA    x     x     x     .     .     .     .     .     .     .     x     x
    RA    .     .     .     .     x     x     x     x     x     .     .     .
    FX    x     x     x     x     x     .     .     .     x     x     x     x
    RX    .     .     x     x     x     x     x     x     x     x     x     .
    LS    x     .     .     .     .     .     x     x     x     x     x     x
    RS    x     x     x     x     x     x     x     .     .     .     .     .
    FH    x     x     x     x     .     .     .     .     .     x     x     x
    RH    .     .     .     x     x     x     x     x     x     x     .     .
    FP    x     x     x     x     .     .     .     .     .     x     x     x
    LP    x     x     .     .     .     .     .     x     x     x     x     x
    RP    x     x     x     x     x     x     .     .     .     .     .     x
    AP    .     .     .     x     x     x     x     x     x     x     .     .
    LAP   .     .     .     .     .     x     x     x     x     x     x     x
    RAP   .     x     x     x     x     x     x     x     .     .     .     .
    """)


@pytest.mark.parametrize("column", range(1, 13), ids=BEARINGS[1:])
def test_each_arc_covers_its_bearings_and_both_its_edges(column):
    phasers = [pb.Mount(name=arc.lower(), kind="phaser-3", arc=arc) for arc, *_ in ARCS]
    battle = face_off(design(*phasers), at=HEXES[column])
    battle.allocate()
    battle.wait_for(pb.QUESTION_FIRE)
    bearing = {name for each in battle.asked("Blue").hex.shots for name in each.shot.weapons}
    assert bearing == {row[0].lower() for row in ARCS if row[column] == "x"}


def test_arcs_turn_with_the_ship():
    battle = face_off(brand=design("phaser-1 FA", "phaser-1 RA"), distance=3, facing="A")
    battle.allocate()
    battle.fire("Brand", "ph2", "Anvil", dice=[1])
    assert battle.marked("Anvil") == [6, 0, 0, 0, 0, 0]


def test_a_shot_outside_its_arc_is_refused_with_the_weapons_that_bear():
    battle = face_off(design("phaser-1 FA", "phaser-1 RS", "phaser-3"), at="2419")
    battle.allocate()
    with illegal("arcs", "outside the FA arc of Anvil's ph1. It is in the arc of ph2 and ph3."):
        battle.fire("Anvil", "ph1", "Brand")
