import pytest

from starledger import v1 as pb
from starledger.domain.game.narration.play_by_play import prompt_line, rolls_told

SHUFFLE = pb.Roll(shuffle=True, sides=52)


@pytest.mark.parametrize(
    ("rolls", "told"),
    [
        ([], ""),
        ([pb.Roll(faces=[3, 4]), pb.Roll(faces=[6])], " [Rolled 3+4, 6]"),
        ([SHUFFLE] * 7, ""),
        ([SHUFFLE, pb.Roll(faces=[2])], " [Rolled 2]"),
    ],
)
def test_each_roll_is_told_and_no_shuffle(rolls, told):
    assert rolls_told(pb.Event(rolls=rolls)) == told


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        (pb.QUESTION_PLOT, "write orders for A and B"),
        (pb.QUESTION_BROADSIDE, "fire with A or B"),
        (pb.QUESTION_FLIGHT, "move A or B"),
    ],
)
def test_a_prompt_says_whether_it_is_for_all_of_its_units_or_for_one(question, asked):
    prompt = pb.Prompt(id=7, seat="Red", question=question, units=["A", "B"])
    assert prompt_line(prompt) == f"Prompt 7: Red is to {asked}."
