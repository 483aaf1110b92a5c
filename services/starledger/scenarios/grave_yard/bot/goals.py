"""What a ship may be flying for. Each goal guesses how many more turns it would take."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

from starledger.domain.thrust.space.geometry import NORTH, SOUTH, TOLERANCE, points_between
from starledger.scenarios.grave_yard.bot.motion import HEADINGS, Drive, Motion

Guess = Callable[[float, float, int, int], float]
"""From x, y, course and velocity. It is 0 only where the goal is reached."""
Goal = Callable[[int, Drive], Guess]
"""For a ship that has made so many more moves."""

_NEARLY = 0.3
"""The least guess for a goal that is not reached."""


class Forecast(NamedTuple):
    """Where a ship is expected to be after each of its next moves. Then it coasts."""

    motions: Sequence[Motion]
    """From where it is now."""

    def after(self, moves: int) -> Motion:
        beyond = moves - len(self.motions) + 1
        return self.motions[-1].coasted(beyond) if beyond > 0 else self.motions[moves]


def matching(mark: Forecast, reach: float) -> Goal:
    """Within reach, 1 of velocity and 1 point of course."""

    def goal(moves: int, drive: Drive) -> Guess:
        its_x, its_y, its_course, its_velocity, _ = mark.after(moves)
        its_east, its_north = (its_velocity * each for each in HEADINGS[its_course])
        turnings = [max(points_between(each, its_course) - 1, 0) for each in range(13)]
        thrust, turn_rate = drive.thrust or _NEARLY, drive.turn_rate or _NEARLY

        def guess(x: float, y: float, course: int, velocity: int) -> float:
            x, y = x - its_x, y - its_y
            distance, turning = sqrt(x * x + y * y), turnings[course]
            speeding = abs(velocity - its_velocity) - 1 if velocity != its_velocity else 0
            if distance <= reach and not turning and not speeding:
                return 0.0
            settling = max(turning / turn_rate, (turning + speeding) / thrust)
            east, north = HEADINGS[course]
            east, north = east * velocity - its_east, north * velocity - its_north
            turns = settling
            if distance > reach:  # To speed up for half of the way, and slow down for the rest.
                closing = -(x * east + y * north) / distance
                flat_out = sqrt(closing * closing + 4 * thrust * (distance - reach)) - closing
                turns = max(turns, flat_out / thrust)
            x, y = x + east * turns / 2, y + north * turns / 2
            miss = sqrt(x * x + y * y) - reach - thrust * (turns * turns - settling * settling) / 4
            return _NEARLY + turns + (sqrt(miss / thrust) if miss > 0 else 0)

        return guess

    return goal


def engaging(mark: Forecast, reach: float) -> Goal:
    """Within reach with the mark ahead of the beam, and not so fast as to fly far past it."""

    def goal(moves: int, drive: Drive) -> Guess:
        now, then = mark.after(moves), mark.after(moves + 1)
        chase = matching(mark, reach)(moves, drive)

        def guess(x: float, y: float, course: int, velocity: int) -> float:
            east, north = HEADINGS[course]
            to_x, to_y = now.x - x, now.y - y
            past_x, past_y = then.x - x - east * velocity, then.y - y - north * velocity
            if (
                to_x * to_x + to_y * to_y <= reach * reach
                and to_x * east + to_y * north > 0
                and past_x * past_x + past_y * past_y <= 4 * reach * reach
            ):
                return 0.0
            return chase(x, y, course, velocity) + _NEARLY

        return guess

    return goal


def leaving(edge: float) -> Goal:
    """Over the edge that lies so far north, or south if that is negative."""
    way, outward = (1, NORTH) if edge > 0 else (-1, SOUTH)

    def goal(moves: int, drive: Drive) -> Guess:
        thrust, turn_rate = drive.thrust or _NEARLY, drive.turn_rate or _NEARLY

        def guess(x: float, y: float, course: int, velocity: int) -> float:
            if (distance := (edge - y) * way) < -2 * TOLERANCE:
                return 0.0
            off = points_between(course, outward)
            run = (sqrt(velocity * velocity + 2 * thrust * max(distance, 0)) - velocity) / thrust
            return _NEARLY + off * off / (6 * turn_rate) + run

        return guess

    return goal
