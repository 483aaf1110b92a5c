"""Starledger's own bot, with somewhere to go."""

from collections.abc import Callable
from functools import partial

from starledger import v1 as pb
from starledger.bots.captain import Captain
from starledger.domain.game.contracts.bots import Player
from starledger.domain.hex import battle_view
from starledger.domain.hex.space.map import Hex
from starledger.kit.board import Board, Ship, on_the_map, seen


def captain(goal: Callable[[Board, Ship], str | None]) -> Callable[[str], Player]:
    """A bot that flies each ship to the hex that `goal` gives, fighting on the way.

    A ship with no goal attacks.
    """

    def goal_of(view: pb.BoardView, ship: battle_view.Ship) -> Hex | None:
        label = goal(Board(ship.battle, view.notes), seen(ship))
        return on_the_map(label) if label else None

    return partial(Captain, goals=goal_of)
