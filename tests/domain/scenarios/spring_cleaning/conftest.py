import pytest

from starledger.client.facts import launch
from tests.support.table import Table


@pytest.fixture
def cruisers():
    """Three CAs, so that every factor is 1. Anvil has 4 weapons and 30 boxes."""

    def table(**rulings):
        table = Table(**rulings)
        table.report(
            launch("Red", "Anvil", 140, weapons=4, boxes=30),
            launch("Blue", "Bishop", 130),
            launch("Green", "Cinder", 145),
        )
        return table

    return table


@pytest.fixture
def table(cruisers):
    return cruisers()
