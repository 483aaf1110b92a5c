import pytest

from starledger.client.facts import (
    abandon,
    automaton,
    board,
    contest,
    deal,
    disengage,
    leave,
    release,
    retrieve,
    tow,
)
from tests.support.table import refused


@pytest.mark.parametrize("roll", [1, 2])
def test_1_or_2_is_a_normal_salvage(yard, roll):
    yard.report(board("Ann", "Cube"), automaton("Ann", "Cube", roll))
    yard.turn(2)
    assert (yard["Cube"].controller, yard["Cube"].status.now.text) == ("Ann", "nothing")
    yard.turn(4)
    assert yard["Cube"].status.now.thrust == 3


@pytest.mark.parametrize(
    ("roll", "purpose"),
    [
        (3, "to escape"),
        (4, "to destroy the side that boarded it"),
        (5, "to destroy all other forces"),
    ],
)
def test_on_3_to_5_it_commands_itself_from_the_next_turn(yard, roll, purpose):
    yard.report(automaton("Ann", "Cube", roll), board("Ann", "Cube"))
    cube = yard["Cube"]
    assert (cube.controller, cube.status.awake, cube.status.now.text) == ("Ann", False, "nothing")
    assert cube.status.notes == [f"It wakes next turn, {purpose}."]
    yard.turn(2)
    cube = yard["Cube"]
    assert (cube.controller, cube.status.awake, cube.status.now.text) == ("", True, "everything")
    assert cube.status.notes == [f"It is awake, {purpose}."]
    for fact in (retrieve("Cube"), tow("Mule", "Cube")):
        with refused("IMPOSSIBLE", "Cube is awake"):
            yard.report(fact)
    assert yard.report(contest("Ann", "Cube"), disengage("Cube")) == []


def test_on_6_it_obeys_its_boarders_from_the_next_turn(yard):
    yard.report(board("Ann", "Cube"), automaton("Ann", "Cube", 6))
    assert yard["Cube"].status.now.text == "nothing"
    yard.turn(2)
    cube = yard["Cube"]
    assert (cube.controller, cube.status.now.text, cube.status.now.thrust) == (
        "Ann",
        "everything",
        6,
    )
    assert yard.report(retrieve("Cube")) == [("Ann", "prize", 900)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_6_does_nothing_for_rivals_who_win_the_ship(yard, order):
    yard.report(*[automaton("Ann", "Cube", 6), board("Bea", "Cube")][::order])
    yard.turn(2)
    assert yard["Cube"].status.now.text == "nothing"


def test_normal_salvage_starts_once_its_crew_is_beaten(yard):
    yard.report(board("Ann", "Cube"), automaton("Ann", "Cube", 4))
    yard.turn(3, board("Ann", "Cube"))
    yard.turn(6)
    cube = yard["Cube"]
    assert (cube.controller, cube.status.awake, cube.status.now.row) == ("Ann", False, 3)
    assert yard.points(retrieve("Cube")) == 900


def test_it_is_a_derelict_again_if_its_crew_dies_with_the_boarders(yard):
    yard.report(automaton("Ann", "Cube", 5))
    yard.turn(2, abandon("Cube"), tow("Ox", "Cube"))
    assert yard.report(retrieve("Cube")) == [("Bea", "prize", 900)]


def test_towing_does_not_wake_it(yard):
    yard.report(tow("Mule", "Cube"))
    assert yard.turn(4, retrieve("Cube")) == [("Ann", "prize", 900)]


@pytest.mark.parametrize("said", [[], [release("Cube")]])
def test_waking_breaks_its_tow_line_whether_or_not_anybody_says_so(yard, said):
    yard.report(tow("Mule", "Cube"), board("Ann", "Cube"), automaton("Ann", "Cube", 3))
    yard.turn(2, *said)
    assert (yard["Cube"].towed_by, yard["Mule"].status.towing) == ("", "")
    yard.report(tow("Mule", "Hulk"), board("Ann", "Cube"))
    assert (yard["Cube"].towed_by, yard["Mule"].status.towing) == ("", "Hulk")


def test_a_tug_that_wakes_drops_its_tow_for_good(yard):
    yard.report(deal("JC", "Base", points=500, tug=True), board("Ann", "Base"))
    yard.report(automaton("Ann", "Base", 3), tow("Base", "Hulk"))
    yard.turn(2)
    assert yard["Hulk"].towed_by == ""
    yard.report(board("Ann", "Base"))
    assert yard["Hulk"].towed_by == ""


def test_its_former_holder_has_nothing_left_on_the_table(yard):
    yard.report(disengage("Adze"), board("Abe", "Cube"), automaton("Abe", "Cube", 3))
    with refused("IMPOSSIBLE", "Abe still has Cube"):
        yard.report(leave("Abe"))
    yard.turn(2, leave("Abe"))
    assert yard.game.card.player("Abe").left


def test_it_is_rolled_for_once_in_the_turn_of_its_first_boarding(yard):
    yard.report(board("Ann", "Cube"))
    yard.turn(2)
    assert yard["Cube"].status.notes == ["An automaton: report a die for its boarding in turn 1."]
    with refused("IMPOSSIBLE", "belongs to turn 1"):
        yard.report(automaton("Ann", "Cube", 6))
    with refused("IMPOSSIBLE", "its roll in turn 1 has not been reported"):
        yard.report(retrieve("Cube"))
    yard.report(automaton("Ann", "Cube", 2), at=(1, 0))
    with refused("IMPOSSIBLE", "that was a 2"):
        yard.report(automaton("Bea", "Cube", 6))
