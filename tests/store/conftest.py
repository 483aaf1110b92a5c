import pytest


@pytest.fixture
def postgres_url(cluster, afterwards):
    afterwards.callback(cluster.drop_database, url := cluster.new_database())
    return url
