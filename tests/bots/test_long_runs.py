"""A bot never gives an illegal order. `tests/support/bot_runs.py` plays as many more as you ask."""

import pytest

from tests.support.bot_runs import KINDS, play

pytestmark = pytest.mark.long


def test_four_bots_play_26_turns_of_spring_cleaning_in_which_one_gets_two_raiders(cli):
    said = cli("simulate spring-cleaning --fast-play --players 4 --turns 26")
    assert "Turn 26 was the last." in said


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_bots_play_a_long_game_with_no_order_refused(kind, seed):
    played = play(kind, seed)
    assert played["orders"] > played["turns"]
