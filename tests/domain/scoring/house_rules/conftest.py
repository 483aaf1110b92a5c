import pytest

from starledger.client.facts import launch
from tests.support.table import Table


@pytest.fixture
def battle():
    """Red's Anvil, Blue's Bishop and Gold's Cinder, all of one size class, under some rules."""

    def begin(text, extends="table", **rulings):
        table = Table(rules=f'name = "Ours"\nextends = "{extends}"\n{text}', **rulings)
        table.report(launch("Red", "Anvil", 140, boxes=30), launch("Blue", "Bishop", 130))
        table.report(launch("Gold", "Cinder", 135))
        return table

    return begin
