from math import cos, radians, sin

import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, design, hulk

ARCS = ("F", "FS", "AS", "A", "AP", "FP")
ONE_IN_EACH = [f"beam 2 {arc}" for arc in ARCS]


def bearing(degrees, sheet=None, course=12, **rulings):
    """Brand is 10 MU from Anvil, so many degrees clockwise from north."""
    at = 10 * sin(radians(degrees)), 10 * cos(radians(degrees))
    yard = Yard(**rulings).place("South", "Anvil", sheet or battery(), (0, 0), course)
    return yard.place("North", "Brand", hulk(), at).start()


def battery(**changes):
    """A beam in each arc, clockwise from beam-1 at the bow."""
    return design(*ONE_IN_EACH, "firecon", **changes)


def arcs_that_bear(yard, move="", dice=()):
    yard.plot("Anvil", move, dice=[6, 1, *dice])
    if yard.question != pb.QUESTION_BROADSIDE:
        return []
    (broadside,) = yard.asked("South").thrust.broadsides
    return [ARCS[int(each.weapon[-1]) - 1] for each in broadside.bearings]


@pytest.mark.parametrize(
    ("arc", "bearings"),
    [("F", (331, 29)), ("FS", (31, 89)), ("AS", (91, 149)), ("AP", (211, 269)), ("FP", (271, 329))],
)
def test_each_arc_spans_sixty_degrees(arc, bearings):
    assert [arcs_that_bear(bearing(degrees)) for degrees in bearings] == [[arc], [arc]]


def test_arcs_turn_with_the_ship():
    assert arcs_that_bear(bearing(60, course=4)) == ["FP"]


def test_a_shot_outside_its_arc_is_refused():
    yard = bearing(60)
    with yard.refuses("arcs", "Brand is in arc FS, and beam-1 fires through F"):
        yard.fire("Anvil", "beam-1", "Brand")


def test_nothing_fires_through_the_aft_arc():
    for degrees in (151, 180, 209):
        assert arcs_that_bear(bearing(degrees, design("beam 1", *ONE_IN_EACH, "firecon"))) == []


def test_a_host_can_let_a_coasting_ship_fire_aft():
    coasting = {"aft-fire": "coasting"}
    assert arcs_that_bear(bearing(180, **coasting)) == ["A"]
    assert arcs_that_bear(bearing(180, **coasting), "+1") == []


@pytest.mark.parametrize(
    ("degrees", "odd", "even"), [(30, ["FS"], ["F"]), (330, ["F"], ["FP"]), (150, [], ["AS"])]
)
def test_on_a_boundary_an_odd_die_picks_the_clockwise_arc(degrees, odd, even):
    assert arcs_that_bear(bearing(degrees), dice=[3]) == odd
    assert arcs_that_bear(bearing(degrees), dice=[4]) == even


def test_the_boundary_die_is_rolled_afresh_in_each_turn_and_only_if_it_matters():
    yard = bearing(30)
    for face in (1, 2):
        yard.plot("Anvil", dice=[6, 1, face])
    assert [each.cause for each in yard.events("arc_rolled")] == ["FS", "F"]
    yard = bearing(30, design("beam 2 F FS", "firecon"))
    yard.next_turn()
    assert yard.events("arc_rolled") == []


def test_the_boundary_die_lapses_if_a_referee_moves_the_target():
    yard = bearing(30)
    yard.plot("Anvil", dice=[6, 1, 1])
    yard.put("Brand", (0, 10))
    with yard.refuses("arcs", "Brand is in arc F,"):
        yard.fire("Anvil", "beam-2", "Brand")


def test_a_host_can_put_a_boundary_in_both_arcs():
    assert arcs_that_bear(bearing(30, **{"arc-boundary": "both"})) == ["F", "FS"]


def test_a_rolled_ship_has_port_and_starboard_swapped_until_it_rolls_back():
    yard = bearing(60, manoeuvres="extra")
    assert [arcs_that_bear(yard, move) for move in ("Roll", "-", "Roll")] == [
        ["FP"],
        ["FP"],
        ["FS"],
    ]


def test_a_design_can_have_its_arcs_turned_a_point_clockwise():
    assert arcs_that_bear(bearing(50, battery(turned_arcs=True))) == ["F"]
    assert arcs_that_bear(bearing(350, battery(turned_arcs=True))) == ["FP"]


def test_a_target_at_the_very_same_point_is_ahead():
    yard = bearing(0)
    yard.put("Brand", (0, 0))
    assert arcs_that_bear(yard) == ["F"]
