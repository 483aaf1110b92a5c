import pytest

from tests.support.yard import Yard, design


def flying(velocity, course=12, sheet=None, **rulings):
    """Anvil is at (0, 0), with thrust 6 unless it has another sheet."""
    yard = Yard(**rulings).place(
        "South", "Anvil", sheet or design(thrust=6), (0, 0), course, velocity
    )
    return yard.place("North", "Brand", at=(-500, 0)).start()


@pytest.mark.parametrize(
    ("course", "x", "y"),
    [(12, 0, 10), (1, 5, 8.66), (2, 8.66, 5), (3, 10, 0), (6, 0, -10), (7, -5, -8.66), (9, -10, 0)],
)
def test_a_ship_with_no_order_flies_straight_along_its_clock_course(course, x, y):
    yard = flying(10, course)
    yard.next_turn()
    assert yard.where("Anvil") == (x, y, course, 10)


@pytest.mark.parametrize(
    ("velocity", "move", "end"),
    [
        (8, "+3", (0, 11, 12, 11)),
        (8, "S1", (2, 7.464, 1, 8)),  # 4 on course 12, then 4 on course 1.
        (8, "P2+4", (-8.196, 8.196, 10, 12)),  # 6 on 11, then 6 on 10.
        (7, "S3", (5.5, 2.598, 3, 7)),  # 3 on 1, then 4 on 3.
        (9, "P3-2", (-5.5, 2.598, 9, 7)),
        (0, "P3", (0, 0, 9, 0)),
        (4, "-4", (0, 0, 12, 0)),
    ],
)
def test_half_of_a_turn_comes_at_the_start_and_the_rest_at_the_midpoint(velocity, move, end):
    yard = flying(velocity)
    yard.plot("Anvil", move)
    assert yard.where("Anvil") == end


def test_an_odd_velocity_can_be_flown_in_exact_halves():
    yard = flying(7, **{"odd-velocity": "halves"})
    yard.plot("Anvil", "S3")
    assert yard.where("Anvil") == (5.25, 3.031, 3, 7)


def test_turning_and_changing_speed_share_the_thrust():
    yard = flying(8)
    for move in ("P2+5", "S1-6"):
        with yard.refuses("thrust", "takes 7 thrust, and Anvil has 6"):
            yard.plot("Anvil", move)


def test_half_the_thrust_rounded_down_may_go_on_turning():
    yard = flying(0, sheet=design(thrust=5))
    with yard.refuses("turning", "turns 2 points at most"):
        yard.plot("Anvil", "S3")
    yard.plot("Anvil", "S2+3")
    assert yard.where("Anvil")[2:] == (2, 3)


def test_an_advanced_drive_turns_with_all_its_thrust():
    yard = flying(0, sheet=design(thrust=4, advanced_drive=True))
    yard.plot("Anvil", "S4")
    assert yard.where("Anvil")[2] == 4


def test_thrust_one_turns_a_point_but_not_twice_running():
    yard = flying(2, sheet=design(thrust=1))
    with yard.refuses("thrust"):
        yard.plot("Anvil", "P1+1")
    yard.plot("Anvil", "P1")
    with yard.refuses("turning", "cannot turn twice running"):
        yard.plot("Anvil", "S1")
    yard.plot("Anvil", "+1")
    yard.plot("Anvil", "P1")
    assert yard.where("Anvil")[2:] == (10, 3)


def test_a_ship_with_no_thrust_keeps_its_course_and_speed():
    yard = flying(3, sheet=design(thrust=0))
    with yard.refuses("thrust", "Anvil has 0"):
        yard.plot("Anvil", "P1")
    yard.next_turn()
    assert yard.where("Anvil") == (0, 3, 12, 3)


def test_velocity_has_a_floor_of_nothing_and_no_ceiling():
    yard = flying(2, course=3)
    with yard.refuses("velocity", "cannot fly backwards"):
        yard.plot("Anvil", "-3")
    yard.override("Anvil", velocity=200)
    yard.plot("Anvil", "+6")
    assert yard.where("Anvil") == (206, 0, 3, 206)


def test_rolls_and_double_turns_are_off_unless_the_host_allows_them():
    yard = flying(8)
    for move in ("Roll", "P1 S1"):
        with yard.refuses("manoeuvres", "manoeuvres=extra"):
            yard.plot("Anvil", move)


def test_a_double_turn_pays_for_both_parts():
    yard = flying(8, manoeuvres="extra")
    for move in ("P2 S2", "P3 Roll"):
        with yard.refuses("turning", "3 points at most"):
            yard.plot("Anvil", move)
    yard.plot("Anvil", "P1 S1")
    assert yard.where("Anvil") == (-2, 7.464, 12, 8)


def test_ships_never_collide():
    yard = flying(5)
    yard.put("Brand", (0, 10), 6, 5)
    yard.next_turn()
    assert yard.where("Anvil")[:2] == yard.where("Brand")[:2] == (0, 5)
    assert yard.events("harmed") == []
