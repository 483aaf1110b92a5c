"""What a ship may be flying for. Each goal guesses how many more turns it would take."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from starledger.scenarios.grave_yard.bot.motion import NEARLY, Drive, Guess, Motion

Goal = Callable[[int, Drive], Guess]
"""For a ship that has made so many more moves."""


class Forecast(NamedTuple):
    """Where a ship is expected to be after each of its next moves. Then it coasts."""

    motions: Sequence[Motion]
    """From where it is now."""

    def after(self, moves: int) -> Motion:
        beyond = moves - len(self.motions) + 1
        return self.motions[-1].coasted(beyond) if beyond > 0 else self.motions[moves]


def matching(mark: Forecast, reach: float) -> Goal:
    return lambda moves, drive: drive.to_match(mark.after(moves), reach)


def engaging(mark: Forecast, reach: float) -> Goal:
    """Within reach with the mark ahead of the beam, and not so fast as to fly far past it."""

    def goal(moves: int, drive: Drive) -> Guess:
        now, then = mark.after(moves), mark.after(moves + 1)
        chase = drive.to_match(now, reach)

        def guess(x: float, y: float, end: Motion) -> float:
            _, _, _, velocity, (east, north), _ = end
            to_x, to_y = now.x - x, now.y - y
            past_x, past_y = then.x - x - east * velocity, then.y - y - north * velocity
            if (
                to_x * to_x + to_y * to_y <= reach * reach
                and past_x * past_x + past_y * past_y <= 4 * reach * reach
                and drive.can_face(end, to_x, to_y)
            ):
                return 0.0
            return chase(x, y, end) + NEARLY

        return guess

    return goal


def leaving(edge: float) -> Goal:
    return lambda _, drive: drive.to_leave(edge)
