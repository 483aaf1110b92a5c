import pytest

from tests.support.yard_table import YardTable


@pytest.fixture
def yard():
    return YardTable()


@pytest.fixture
def insured():
    return YardTable(insurance="on")
