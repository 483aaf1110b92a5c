from decimal import Decimal

import pytest

from starledger.client.facts import hit, launch
from tests.support.table import Table

# SG.521, a column at a time: the attacker's BPVs, and the factor against each defender.
COLUMNS = {
    (1, 50): "1 1.25 1.5 1.75 2 2.5 3.5 5 8",
    (51, 75): "0.75 1 1.25 1.5 1.75 2 3 4 6",
    (76, 100): "0.5 0.75 1 1.25 1.5 1.75 2.5 3.25 5",
    (101, 125): "0.25 0.5 0.75 1 1.25 1.5 2 2.75 4.5",
    (126, 155): "0 0.25 0.5 0.75 1 1.25 1.5 2 3.25",
    (156, 190): "-0.25 0 0.25 0.5 0.75 1 1.25 1.5 2",
    (191, 275): "-0.5 -0.25 0 0.25 0.5 0.75 1 1.25 1.5",
    (276, 400): "-1 -0.5 -0.25 0 0.25 0.5 0.75 1 1.25",
    (401, 9000): "-2 -1.5 -1 -0.5 0 0.25 0.5 0.75 1",
}


def factor(attacker, defender, **rulings):
    ships = launch("Red", "Anvil", attacker), launch("Blue", "Bishop", defender)
    return Table(**rulings).points(*ships, hit("Bishop", "Red", shields=1))


@pytest.mark.parametrize("attackers", COLUMNS)
def test_every_cell_holds_at_both_ends_of_both_classes(attackers):
    for defenders, expected in zip(COLUMNS, COLUMNS[attackers].split(), strict=True):
        found = {factor(attacker, defender) for attacker in attackers for defender in defenders}
        assert found == {Decimal(expected)}, defenders


def test_a_ruling_puts_a_bpv_of_100_among_the_light_cruisers():
    assert factor(100, 140, bpv_100="cl") == 1.25
    assert factor(140, 100, bpv_100="cl") == 0.75
    assert factor(99, 140, bpv_100="cl") == 1.5
