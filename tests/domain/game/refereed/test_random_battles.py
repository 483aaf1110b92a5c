import pytest

from starledger import v1 as pb
from tests.support.lengths import long
from tests.support.random_battles import play_at_random

GAMES = [
    ("hex", 2, 1),
    ("hex", 7, 2),
    ("thrust", 2, 8),
    *[long("hex", seed, 2) for seed in range(12) if seed != 7],
    *[long("thrust", seed, 8) for seed in range(6) if seed != 2],
]


@pytest.mark.parametrize(("system", "seed", "turns"), GAMES)
def test_random_legal_play_never_crashes_or_stalls_and_replays_to_the_same_state(
    system, seed, turns
):
    assert play_at_random(system, seed, turns).local.game.ended


@pytest.mark.long
@pytest.mark.parametrize("pacing", [pb.PACING_WINDOWS, pb.PACING_BREAKS], ids=pb.Pacing.Name)
@pytest.mark.parametrize(("seeds", "turns"), [([0, 3], 1), long([0, 1, 2, 3], 2)], ids=str)
def test_so_does_random_play_by_post_with_deadlines_passing(pacing, seeds, turns):
    counts = [play_at_random("hex", seed, turns, pacing).result().event_counts for seed in seeds]
    assert all(any(kind in each for each in counts) for kind in ("timed-out", "fired"))
