import pytest

from starledger.app.offline.simulation import bot_match
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.packages import RUSH, installed
from tests.support.table import Table, strike


@pytest.fixture(scope="package")
def rush(example_site):
    """A table game of the example, in which one more claim was reported and then struck out."""
    with installed(example_site):
        table = Table(scenario="claim-jumpers")
        table.report(*RUSH, RUSH[2])
        table.amend(strike(table.last_fact))
    return table


@pytest.fixture(scope="package")
def match(example_site):
    """A refereed game of the example, which its bots have played."""
    with installed(example_site):
        match = bot_match("claim-jumpers", FAST_PLAY, ships=1, turns=2, seed=1)
        match.play()
    return match
