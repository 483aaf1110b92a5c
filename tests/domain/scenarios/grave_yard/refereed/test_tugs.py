import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, alongside, design

TUG = design(mass=10, hull=8, thrust=6)
WRECK = design(mass=20, points=77)


def towing(wreck=WRECK, tug=TUG):
    """At the start of turn 3, with the tow 2 MU north of Anvil and both stopped."""
    yard, derelict = alongside(sheet=wreck, anvil=tug, tug=True)
    yard.next_turn()
    yard.plot("Anvil", tow=derelict)
    yard.run_to(3)
    assert yard[derelict].tug.name == "Anvil"
    return yard, derelict


def lines(yard):
    return [(each.tug, each.ship) for each in yard.events("tow")]


@pytest.mark.parametrize(("mass", "thrust"), [(20, 2), (10, 3), (21, 1), (50, 1), (51, 0)])
def test_a_tugs_thrust_is_shared_with_the_mass_of_its_tow(mass, thrust):
    yard, _ = towing(design(mass=mass))
    with yard.refuses("thrust", f"Anvil has {thrust}"):
        yard.plot("Anvil", f"+{thrust + 1}")
    yard.plot("Anvil", f"+{thrust}")
    assert yard.where("Anvil")[3] == thrust


def test_a_line_holds_after_two_matched_moves_running_and_turns_the_card_up():
    yard, derelict = alongside(tug=True)
    yard.plot("Anvil", tow=derelict)
    assert (lines(yard), yard.events("deal")) == ([], [])
    yard.plot("Anvil", tow=derelict)
    assert (lines(yard), len(yard.events("deal"))) == ([("Anvil", derelict)], 1)


def test_a_move_that_is_not_matched_starts_the_count_again():
    yard, derelict = alongside(tug=True)
    for move in ("-", "P2", "S2"):
        yard.plot("Anvil", move, tow=derelict)
    assert (lines(yard), yard.foiled) == ([], [f"it has not matched {derelict} within 3 MU"])
    yard.plot("Anvil", tow=derelict)
    assert lines(yard) == [("Anvil", derelict)]


@pytest.mark.parametrize(
    ("at", "move", "holds"),
    [
        ((0, -3), "-", True),
        ((0, -3.01), "-", False),
        ((0, -2), "S1+1", True),
        ((0, -2), "S2", False),
        ((0, -2), "+2", False),
    ],
)
def test_a_match_is_within_three_units_one_of_velocity_and_one_point(at, move, holds):
    yard, derelict = alongside(tug=True)
    yard.next_turn()
    yard.put("Anvil", at)
    yard.plot("Anvil", move, tow=derelict)
    assert bool(lines(yard)) == holds


def test_a_tow_takes_its_tugs_course_and_velocity_and_keeps_its_offset():
    yard, derelict = alongside(sheet=WRECK, anvil=TUG, tug=True)
    yard.next_turn()
    yard.plot("Anvil", "P1", tow=derelict)
    assert yard.where(derelict) == (0, 0, 8, 0)
    yard.plot("Anvil", "S1+1")
    assert (yard.where("Anvil"), yard.where(derelict)) == ((-1, -2, 9, 1), (-1, 0, 9, 1))


@pytest.mark.parametrize(
    ("ftl", "flag", "is_tug"),
    [("ftl", None, False), ("ftl 40", None, True), ("ftl", True, True), ("ftl 40", False, False)],
)
def test_a_tug_is_flagged_or_else_has_a_tugs_drive(ftl, flag, is_tug):
    yard, derelict = alongside(anvil=design(ftl), tug=flag)
    assert (derelict in yard.asked("South").thrust.plots[0].tow) == is_tug


def test_only_a_tug_tows_and_only_one_derelict_or_prize():
    yard = Yard().place("South", "Anvil", at=(0, -2), tug=True).place("South", "Friend", at=(0, 2))
    yard.place("North", "Brand", at=(-500, 0)).lay("AS").lay("2S", at=(1, 0)).start()
    first, second = yard.derelict("AS"), yard.derelict("2S")
    for ship, order, saying in (
        ("Friend", {"tow": first}, "Friend is not a tug"),
        ("Anvil", {"tow": "Friend"}, "a derelict or a prize"),
        ("Anvil", {"release": True}, "nothing in tow"),
    ):
        with yard.refuses("towing", saying):
            yard.plot(ship, **order)
    yard.next_turn()
    yard.plot("Anvil", tow=first)
    with yard.refuses("towing", f"has {first} in tow already"):
        yard.plot("Anvil", tow=second)


def test_a_tug_lets_go_before_it_moves_and_has_all_its_thrust():
    yard, derelict = towing()
    yard.plot("Anvil", "+2")
    yard.plot("Anvil", "+6", release=True)
    assert (yard.where("Anvil"), yard.where(derelict)) == ((-10, -2, 9, 8), (-4, 0, 9, 2))


def test_a_tow_is_lost_with_the_tug_or_the_last_of_its_drive():
    yard, derelict = towing()
    yard.override("Anvil", lose=["drive"])
    assert (yard[derelict].tug.name, yard["Anvil"].thrust()) == ("Anvil", 1)
    yard.override("Anvil", lose=["drive"])
    assert yard[derelict].tug is None
    yard, derelict = towing()
    yard.override("Anvil", destroy=True)
    assert (yard[derelict].tug, yard.awards) == (None, [("South", "loss", -100)])


def rival_tugs():
    yard = Yard().place("South", "Anvil", at=(0, -2), tug=True).lay("AS")
    yard.place("North", "Brand", at=(0, 2), tug=True).run_to(2)
    return yard, yard.derelict("AS")


def test_the_first_line_holds():
    yard, derelict = rival_tugs()
    yard.plot("Anvil", tow=derelict)
    with yard.refuses("towing", "on a tow line with Anvil"):
        yard.plot("Brand", tow=derelict)


def test_two_lines_at_once_both_fail():
    yard, derelict = rival_tugs()
    yard.plot("Anvil", tow=derelict, go=False)
    yard.plot("Brand", tow=derelict)
    assert (lines(yard), len(yard.foiled)) == ([], 2)


def test_enemy_boarders_break_a_line_and_their_prize_cannot_be_towed():
    yard, derelict = rival_tugs()
    yard.plot("Anvil", tow=derelict)
    yard.board("Brand", derelict)
    assert (yard[derelict].tug, yard.awards) == (None, [])
    with yard.refuses("towing", "is held by North"):
        yard.plot("Anvil", tow=derelict)


def test_a_captured_tug_drops_its_tow():
    yard, derelict = rival_tugs()
    yard.plot("Anvil", tow=derelict)
    yard.board("Brand", "Anvil", 2, dice=[6, 6, 1, 1])
    assert (yard[derelict].tug, yard.awards) == (None, [("South", "loss", -100)])


def test_a_prize_in_tow_wakes_but_cannot_steer():
    yard, prize = towing(design("beam 1", "firecon"))
    yard.board("Anvil", prize)
    yard.run_to(3 + 4)
    yard.put("Brand", (-10, 0))
    with yard.refuses("towing", "goes where Anvil tows it"):
        yard.plot(prize, "+1")
    assert pb.QUESTION_BROADSIDE in yard.rest_of_turn()


def test_a_tow_is_home_when_its_tug_is():
    yard, derelict = towing()
    for _ in range(3):
        yard.plot("Anvil", "P1")
    for _ in range(4):
        yard.plot("Anvil", "+2")
    assert (yard.where("Anvil"), yard.awards) == ((0, -22, 6, 8), [])
    yard.plot("Anvil", "-2")
    assert (derelict in yard, yard.awards) == (False, [("South", "prize", 77)])


def test_a_tow_that_crosses_an_edge_first_waits_for_its_tug():
    yard = Yard().place("South", "Anvil", at=(0, -18), course=6, velocity=1, tug=True)
    yard.place("North", "Brand").lay("AS", at=(0, -21), course=6, velocity=1).run_to(2)
    yard.plot("Anvil", tow=(derelict := yard.derelict("AS")))
    yard.run_to(7)
    assert (yard.where(derelict)[1], yard.awards) == (-27, [])
    yard.next_turn()
    assert yard.awards == [("South", "prize", 100)]


def test_a_tow_that_is_taken_over_the_wrong_edge_scores_nothing():
    yard = Yard().place("South", "Anvil", at=(0, 19), course=12, velocity=2, tug=True)
    yard.place("North", "Brand", at=(-500, 0)).lay("AS", at=(1, 19), course=12, velocity=2)
    yard.run_to(2)
    yard.plot("Anvil", tow=(derelict := yard.derelict("AS")))
    yard.run_to(4)
    assert (lines(yard), derelict in yard, yard.awards) == ([("Anvil", derelict)], False, [])
