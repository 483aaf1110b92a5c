import pytest

from starledger.cli.parse.notation import seconds
from starledger.common.refusal import Refusal


@pytest.mark.parametrize("typed", ["1.5 days", "1,5d", "1 day, 12 hours", "0.5d24h"])
def test_a_length_of_time_may_have_a_fraction(typed):
    assert seconds(typed) == 36 * 3600


@pytest.mark.parametrize("typed", ["1,000 minutes", "1.5", "1.2.3d", "1h,30m"])
def test_an_unclear_length_of_time_is_refused(typed):
    with pytest.raises(Refusal, match="Write a length of time"):
        seconds(typed)
