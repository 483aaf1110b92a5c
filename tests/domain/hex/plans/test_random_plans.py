import pytest

from tests.support.lengths import seeds
from tests.support.random_plans import play_by_plans


@pytest.mark.parametrize("seed", seeds(6, quick=[1]))
def test_random_plans_give_only_legal_orders_and_the_record_verifies(seed):
    assert play_by_plans(seed)
