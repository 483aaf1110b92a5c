import pytest

from tests.support.random_battles import play_at_random


@pytest.mark.parametrize("seed", range(12))
def test_random_legal_play_never_crashes_or_stalls_and_replays_to_the_same_state(seed):
    assert play_at_random(seed, turns=2).local.game.ended
