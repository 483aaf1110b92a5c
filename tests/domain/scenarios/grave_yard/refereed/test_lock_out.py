import pytest

from starledger import v1 as pb
from tests.support.yard import boarded, design

MOYA = design("beam 1", "firecon", "screen")


def before_row_four(**rulings):
    """At the last prompt of turn 4, with Brand dead ahead of the prize."""
    yard, prize = boarded("QC", MOYA, **rulings)
    yard.put("Brand", (-10, 0))
    yard.run_to(4)
    yard.wait_for(pb.QUESTION_BOARDING)
    return yard, prize


def fires_after(yard, *dice):
    """Whether it is asked to fire in the next turn, which these dice begin."""
    yard.set_dice(*dice)
    yard.go()
    yard.go()
    fires = yard.question == pb.QUESTION_BROADSIDE
    yard.wait_for(pb.QUESTION_BOARDING)
    return fires


def test_the_lock_out_is_rolled_for_once_a_turn_from_row_four_and_breaks_for_good():
    yard, prize = before_row_four()
    assert yard.events("still_locked") == yard.events("unlock") == []
    assert not fires_after(yard, 2, 3, 6)
    assert (yard[prize].thrust(), yard[prize].screens) == (4, 1)
    assert fires_after(yard, 5, 1, 4)
    assert fires_after(yard)
    assert (len(yard.events("still_locked")), len(yard.events("unlock"))) == (1, 1)


@pytest.mark.parametrize(("dice", "fires"), [((1, 1, 2), False), ((1, 1, 1), True)])
def test_a_host_can_ask_for_three_ones(dice, fires):
    yard, _ = before_row_four(**{"lock-out": "all"})
    assert fires_after(yard, *dice) == fires
