"""Reporting how far long work has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how much is done, out of how much."""


def unheeded(done: int, total: int) -> None:
    """The Progress of work that nobody is watching."""
