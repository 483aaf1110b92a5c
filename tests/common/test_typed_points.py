import pytest

from starledger.client.facts import adjust, join
from starledger.common.points import typed as typed_points
from starledger.common.refusal import Refusal
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.report(join("Red"))
    return table


@pytest.mark.parametrize("typed", ["-2,5", "\u22122.5", "\u20132,5"])
def test_points_are_taken_as_people_write_them_and_recorded_plainly(table, typed):
    recorded, awarded = table.send(report=adjust("Red", typed))
    assert recorded.fact_recorded.fact.adjust.points == awarded.points_awarded.points == "-2.5"


@pytest.mark.parametrize("typed", ["1,000", "\u221212,500", "1.000", "-2.500", "1.000.000"])
def test_a_separator_before_three_digits_is_refused_as_ambiguous(table, typed):
    with pytest.raises(Refusal, match="thousands or a fraction"):
        table.report(adjust("Red", typed))


def test_a_stored_fact_keeps_the_meaning_that_it_was_scored_with():
    assert typed_points("1.000") == 1
