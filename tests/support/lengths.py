"""`make test` runs a few cases of a slow test, and `make test-long` the rest."""

import pytest


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


second_store_long = pytest.mark.parametrize(
    "store_url", ["sqlite", long("postgresql")], indirect=True
)
"""For a slow test of something to which the store makes no difference."""


def seeds(count, *, quick):
    return [seed if seed in quick else long(seed) for seed in range(count)]
