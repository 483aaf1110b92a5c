"""The Grave Yard under vector movement."""

import pytest

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.pilot import forecast
from tests.support.yard import Yard, alongside, boarded, design, hulk


def drifting(anvil=None, at=(0, -2), course=9, velocity=8, tug=None, sheet=None):
    """A derelict goes west from (0, 0) at 8. South's Anvil faces north."""
    yard = Yard(movement="vector").place("South", "Anvil", anvil, at, course, velocity, tug=tug)
    yard.place("North", "Brand", None, (-500, 0)).lay("AS", sheet, velocity=8).start()
    return yard, yard.derelict("AS")


def survey(yard, ship="Anvil"):
    request = pb.ForecastPlotRequest(seat="South", survey=ship)
    return forecast(yard.local.view(yard.grants["South"]), request)


def test_ships_enter_and_derelicts_drift_facing_along_their_courses():
    yard = Yard(movement="vector").place("South", "Anvil").place("North", "Brand").deal()
    assert [yard[name].track.facing for name in ("Anvil", "Brand", "Derelict 1")] == [12, 6, 9]
    yard.run_to(2)
    assert yard.where("Derelict 1") == (-23, 0, 9, 8)


@pytest.mark.parametrize(
    ("course", "velocity", "move", "is_matched"),
    [
        (10, 8, "-", True),  # Exactly 30 degrees.
        (9, 7, "MD4", True),  # 29.7, at velocity 8.
        (9, 6, "MD4", False),  # 33.7, at velocity 7, though 10 is its nearest clock course.
        (9, 8, "TS3", True),  # It flies backwards.
        (9, 8, "PP2", False),  # At velocity 10.
    ],
)
def test_a_vector_match_is_within_thirty_degrees_of_course_however_ships_face(
    course, velocity, move, is_matched
):
    yard, derelict = drifting(course=course, velocity=velocity)
    foreseen = {each.move: each.boards for each in survey(yard).moves}
    assert foreseen.get(move, [derelict]) == [derelict] * is_matched
    yard.plot("Anvil", move)
    assert (yard.question == pb.QUESTION_BOARDING) == is_matched


def test_only_where_a_vector_move_ends_counts_for_an_edge():
    yard, _ = drifting(at=(0, 21), course=12, velocity=6)
    yard.plot("Anvil", "TS6, MD3")
    assert yard.where("Anvil") == (0, 24, 12, 3)
    yard.plot("Anvil", "MD2")
    assert yard["Anvil"].is_gone


def test_a_tow_takes_its_tugs_exact_course_and_keeps_its_own_facing():
    tug = design(mass=10, hull=8, thrust=6)
    yard, derelict = drifting(tug, tug=True, sheet=design(mass=50))
    yard.next_turn()
    yard.plot("Anvil", tow=derelict)
    yard.run_to(3)
    yard.plot("Anvil", "TS6, MD1")  # Its thrust is 1 now, and it can still rotate.
    tow = yard[derelict].track
    assert (tow.at.x, tow.at.y, tow.facing) == (-24, -1, 9)
    assert tow.direction.y / tow.direction.x == pytest.approx(1 / 8)


def test_a_prize_has_thrusters_as_its_drive_wakes_and_is_flown_home():
    yard, prize = boarded(movement="vector")
    yard.run_to(4)
    with yard.refuses("thrusters", "has 1"):
        yard.plot(prize, "PP2")
    yard.plot(prize, "TP3, MD2")
    for _ in range(3):
        yard.plot(prize, "MD4")
    assert [each.ship for each in yard.events("retrieve")] == [prize]


@pytest.mark.parametrize("roll", [3, 4, 5])
def test_an_automaton_rotates_and_burns_to_hunt_or_to_escape(roll):
    robot = design("beam 2 F", "firecon")
    yard, name = alongside("8C", robot, hulk(), movement="vector")
    yard.board("Anvil", name, dice=[roll])
    yard.override(name, parties={"South": 0})
    yard.put("Anvil", (40, 10))
    yard.run_to(9)
    has_hunted = "Anvil" in {shot.target for shot in yard.events("shot")}
    assert (yard[name].is_gone, has_hunted) == (roll == 3, roll != 3)


@pytest.mark.parametrize(("at", "velocity"), [((-12, -24), 7), ((-30, -24), 12), ((5, -24), 2)])
def test_the_pilots_advice_leads_to_a_match(at, velocity):
    yard, derelict = drifting(design(thrust=6), at, 12, velocity)
    while yard.question == pb.QUESTION_PLOT and yard.now.turn < 8:
        yard.plot("Anvil", survey(yard).advice[0].move)
    yard.board("Anvil", derelict)
    assert yard[derelict].seat == "South"


@pytest.mark.parametrize(("thrust", "advice"), [(1, "Wait for a tow"), (2, "Head for home")])
def test_a_prize_that_will_never_rotate_is_not_told_to_head_for_home(thrust, advice):
    yard, prize = boarded(sheet=design(thrust=thrust), movement="vector")
    yard.run_to(4)
    assert survey(yard, prize).advice[0].text == advice
