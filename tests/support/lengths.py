"""`make test` runs a few cases of a slow test, and `make test-long` the rest."""

import pytest


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


def seeds(count, *, quick):
    return [seed if seed in quick else long(seed) for seed in range(count)]
