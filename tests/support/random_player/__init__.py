"""A player that makes legal choices at random. It is there to find faults, and to be beaten."""

from tests.support.random_player.player import RandomPlayer

__all__ = ["RandomPlayer"]
