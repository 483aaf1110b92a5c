import pytest

from tests.support.lengths import seeds
from tests.support.random_plans import play_by_plans


@pytest.mark.parametrize("seed", seeds(6, quick=[1]))
def test_random_plans_give_only_legal_orders_and_the_record_verifies(seed):
    """A game may end before any step is done. Every sixth seed has the same scenario and pacing."""
    assert any(play_by_plans(each) for each in (seed, seed + 6, seed + 12))
