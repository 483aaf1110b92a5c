import pytest

from tests.support.random_battles import play_at_random

GAMES = [*(("hex", seed, 2) for seed in range(12)), *(("thrust", seed, 8) for seed in range(6))]


@pytest.mark.parametrize(("system", "seed", "turns"), GAMES)
def test_random_legal_play_never_crashes_or_stalls_and_replays_to_the_same_state(
    system, seed, turns
):
    assert play_at_random(system, seed, turns).local.game.ended
