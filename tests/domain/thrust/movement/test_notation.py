import pytest

from starledger.common.written_moves import Move, read_move
from tests.support.refereed import illegal
from tests.support.yard import Yard, design


def at_eight():
    yard = Yard().place("South", "Anvil", design(thrust=6), (0, 0), 12, 8)
    return yard.place("North", "Brand").start()


@pytest.mark.parametrize(
    ("text", "points", "change"),
    [
        ("P2+4", -2, 4),
        ("S1-2", 1, -2),
        ("S3", 3, 0),
        ("-3", 0, -3),
        ("-", 0, 0),
        ("", 0, 0),
        ("+2,S1", 1, 2),
        ("+2 S1", 1, 2),
        ("1P+1", -1, 1),
        ("2s", 2, 0),
        ("+1 2P", -2, 1),
        (" p 2 + 4 ", -2, 4),
        ("port 2, +4", -2, 4),
        ("Starboard 1 \N{MINUS SIGN}2", 1, -2),
        ("P0+1", 0, 1),
        ("8P2+4: 12", -2, 4),
        ("8 S1: 8", 1, 0),
        ("10-2:8", 0, -2),
        ("8 1P+1: 9", -1, 1),
    ],
)
def test_every_spelling_of_an_order(text, points, change):
    move = read_move(text)
    assert (sum(move.turns), move.change) == (points, change)


def test_an_order_is_written_back_in_the_usual_spelling():
    spellings = ["+4,2p", "8S1-2:6", " ", "p1s1 roll"]
    assert [str(read_move(text)) for text in spellings] == ["P2+4", "S1-2", "-", "P1 S1 Roll"]
    assert read_move("P1 S1") == Move(turns=(-1, 1))


@pytest.mark.parametrize(
    "text", ["P", "4", "L2", "P2+", "+1+1", "P1S1P1", "P1.5", "P2:", "P\u0662", "P1" + " " * 60]
)
def test_what_is_no_order_is_refused_with_an_example(text):
    with illegal("notation", "such as P2+4"):
        read_move(text)


def test_velocities_that_are_written_down_must_be_right():
    yard = at_eight()
    for wrong in ("7P2+4: 11", "8P2+4: 11"):
        with yard.refuses("notation", "Anvil is at velocity 8, so P2+4 makes 12"):
            yard.plot("Anvil", wrong)
    yard.plot("Anvil", "8P2+4: 12")
    assert yard.where("Anvil")[2:] == (10, 12)
