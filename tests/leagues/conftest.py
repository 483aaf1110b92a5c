import pytest


@pytest.fixture
def league(host):
    return host.create_league("Tuesday club")
