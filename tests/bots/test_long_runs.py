"""A bot never gives an illegal order. `tests/support/bot_runs.py` plays as many more as you ask."""

import pytest

from starledger.domain.scenarios import SCENARIOS
from tests.support.bot_runs import options_for, play_to_the_end

pytestmark = pytest.mark.long


def test_four_bots_play_26_turns_of_spring_cleaning_in_which_one_has_two_raiders():
    rulings = SCENARIOS["spring-cleaning"].refereeing.fast_play
    played = play_to_the_end(
        "spring-cleaning", "live", rulings=rulings, players=4, turns=26, seed=1
    )
    assert played["turns"] == 26


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", SCENARIOS)
def test_bots_play_a_long_game_with_no_order_refused(name, seed):
    played = play_to_the_end(name, mishaps=seed >= 3, **options_for(name, seed))
    assert played["orders"] > played["turns"] > 1
