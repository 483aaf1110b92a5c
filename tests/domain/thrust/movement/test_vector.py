import math

import pytest

from starledger import v1 as pb
from starledger.common.clock_face import points_off
from starledger.common.refusal import Refusal
from starledger.common.vector_moves import read_vector_move
from tests.support.yard import Yard, design, hulk


def coasting(velocity=5, sheet=None, course=12, brand=(-500, 0), **rulings):
    """Anvil is at (0, 0) and faces 12, with thrust 4 unless it has another sheet."""
    yard = Yard(**{"movement": "vector"} | rulings)
    yard.place("South", "Anvil", sheet, (0, 0), course, velocity)
    return yard.place("North", "Brand", hulk(), brand).start()


def state(yard, name="Anvil"):
    """As (x, y, facing, velocity)."""
    x, y, _, velocity = yard.where(name)
    return x, y, yard[name].track.facing, velocity


@pytest.mark.parametrize("degrees", [*range(-179, 181, 7), 0, 90, 180, -90])
def test_angles_are_measured_well_without_trigonometry(degrees):
    angle = math.radians(degrees)
    assert points_off(math.cos(angle), math.sin(angle)) == pytest.approx(degrees / 30, abs=1e-6)


@pytest.mark.parametrize("text", ["TS2, MD4", "ts2md4", " TS 2 MD 4 ", "TS2,PP0,,MD4"])
def test_every_spelling_of_a_vector_order(text):
    assert str(read_vector_move(text)) == "TS2, MD4"


@pytest.mark.parametrize("text", ["MD-2", "PF1", "MD", "TS2 4", "-MD1", "MD1" * 21])
def test_there_is_no_negative_burn_and_no_forward_push(text):
    yard = coasting()
    with yard.refuses("vector-notation", "such as TS2, MD4"):
        yard.plot("Anvil", text)


@pytest.mark.parametrize(
    ("movement", "text", "hint"),
    [
        ("vector", "P2+4", "this game's is vector. Write parts such as TS2, MD4"),
        ("cinematic", "PS1", "is cinematic. Write a turn and a change of speed, such as P2+4"),
    ],
)
def test_an_order_for_the_other_movement_is_told_the_right_notation(movement, text, hint):
    yard = coasting(movement=movement)
    with yard.refuses("notation", hint):
        yard.plot("Anvil", text)


@pytest.mark.parametrize(
    ("move", "end"),
    [
        ("-", (0, 5, 12, 5)),
        ("MD3", (0, 8, 12, 8)),
        ("TP4", (0, 5, 8, 5)),
        ("TS2, MD4", (3.464, 7, 2, 8)),  # 7.81 MU from the start.
        ("MD4, TS2", (0, 9, 2, 9)),
        ("MD1, TS3, MD3", (3, 6, 3, 7)),  # 6.71.
        ("PP2", (-2, 5, 12, 5)),  # 5.39.
        ("PS1", (1, 5, 12, 5)),
        ("PR2", (0, 3, 12, 3)),
        ("TS3, PS1, MD4", (4, 4, 3, 6)),  # Starboard is now south. 5.66.
    ],
)
def test_a_ship_coasts_and_then_each_part_shifts_it_by_its_facing(move, end):
    yard = coasting()
    yard.plot("Anvil", move)
    assert state(yard) == end


def test_the_new_course_is_the_line_from_start_to_end_and_the_velocity_its_rounded_length():
    yard = coasting(4)
    yard.plot("Anvil", "TS3, MD3")
    yard.plot("Anvil", "TP6")
    assert state(yard) == (6, 8, 9, 5)
    yard.plot("Anvil", "MD3")
    yard.plot("Anvil", "PS1, MD1")  # By (-1, 5), which is 5.099 MU.
    yard.plot("Anvil")
    assert state(yard) == (4.019, 21.903, 9, 5)


def test_a_ship_that_ends_where_it_began_keeps_its_course():
    yard = coasting(4, course=2)
    yard.plot("Anvil", "TP4, MD4")
    assert yard.where("Anvil") == (0, 0, 2, 0)


def test_the_main_drive_has_the_thrust_and_the_thrusters_half_as_much_again():
    yard = coasting(sheet=design(thrust=5))
    with yard.refuses("main-drive", "burns 6, and Anvil has thrust 5"):
        yard.plot("Anvil", "MD3, TS1, MD3")
    with yard.refuses("thrusters", "takes 3 thruster points, and Anvil has 2"):
        yard.plot("Anvil", "TS1, PP2")
    yard.plot("Anvil", "TS6, PP1, MD5")
    assert state(yard) == (1, 0, 6, 1)


@pytest.mark.parametrize(("move", "word"), [("TS1, TP1", "rotation"), ("PP1, PR1", "push")])
def test_a_ship_rotates_once_and_pushes_once(move, word):
    yard = coasting()
    with yard.refuses("thrusters", f"one {word} in a turn"):
        yard.plot("Anvil", move)


def test_drive_damage_cuts_both_and_thrust_one_cannot_rotate():
    yard = coasting(sheet=design(thrust=3))
    yard.override("Anvil", lose=["drive"])
    with yard.refuses("thrusters", "Anvil has 0"):
        yard.plot("Anvil", "TS1")
    with yard.refuses("main-drive", "thrust 1"):
        yard.plot("Anvil", "MD2")


def test_an_advanced_drive_has_a_thruster_point_for_each_of_thrust():
    yard = coasting(sheet=design(advanced_drive=True))
    yard.plot("Anvil", "PR4")
    assert state(yard) == (0, 1, 12, 1)


def test_a_roll_takes_a_thruster_point_and_swaps_the_arcs():
    yard = coasting(0, brand=(10, 5))
    with yard.refuses("manoeuvres"):
        yard.plot("Anvil", "Roll")
    yard = coasting(0, brand=(10, 5), manoeuvres="extra")
    with yard.refuses("thrusters", "takes 3"):
        yard.plot("Anvil", "Roll, PP2")
    yard.plot("Anvil", "Roll")
    assert yard["Anvil"].arcs_holding(yard["Brand"].at) == ["FP"]


def test_arcs_go_by_the_facing():
    yard = coasting(sheet=design("firecon", "beam 1 F"), brand=(0, -5))
    yard.plot("Anvil", "TS6")
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])
    assert yard.scored == [1]


def test_a_carrier_that_so_much_as_rotates_cannot_launch_and_its_fighters_face_as_it_does():
    yard = coasting(sheet=design("hangar 6"), course=3)
    with yard.refuses("carriers"):
        yard.plot("Anvil", "TS1", launch=["hangar-1"])
    yard.plot("Anvil", launch=["hangar-1"])
    assert yard["Group-1"].facing == 12


@pytest.mark.parametrize(("miss", "strikes"), [(3, True), (3.1, False)])
def test_under_vector_movement_a_salvo_seeks_within_three(miss, strikes):
    yard = coasting(0, design("firecon", "rack F"), brand=(0, 15))
    yard.aim("Anvil", "rack-1", (miss, 15))
    yard.next_turn()
    assert (yard.marked("Brand") != (0, 0)) == strikes


def test_a_cloaked_ship_keeps_its_facing_and_course_secret_until_it_reappears():
    yard = coasting(4, design("cloak"))
    yard.plot("Anvil", "TS3, MD3", cloak=2)
    assert state(yard) == (0, 0, 12, 4)
    views = [yard.local.view(yard.grants[seat]) for seat in ("South", "North")]
    assert ["facing: 3" in f"{each.board} {each.lockers}" for each in views] == [True, False]
    yard.plot("Anvil")
    assert state(yard) == (6, 8, 3, 5)


def test_a_prompt_lists_burns_rotations_and_pushes_with_where_they_end():
    (options,) = coasting(sheet=design(thrust=2)).offered("South", pb.QUESTION_PLOT).plots
    courses = {each.move: each for each in options.courses}
    assert (options.thrust, options.thrusters, len(courses)) == (2, 1, 12 * 3 + 3)
    end = courses["TP3, MD2"]
    assert (end.at.x, end.at.y, end.course, end.velocity, end.facing) == (-2, 5, 11, 5, 9)


def test_an_override_sets_the_course_and_the_facing_apart():
    yard = coasting()
    yard.override("Anvil", facing=7)
    yard.override("Anvil", course=3)
    yard.plot("Anvil")
    assert state(yard) == (5, 0, 7, 5)
    with pytest.raises(Refusal, match="from 1 to 12"):
        yard.override("Anvil", facing=13)
    with pytest.raises(Refusal, match="faces along its course"):
        coasting(movement="cinematic").override("Anvil", facing=7)
