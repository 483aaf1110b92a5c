"""Looking ahead within a turn mode: how far a hex is, and whether there is a way out."""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.hex.map import Direction, Hex
from starledger.domain.hex.steering import COURSES, LATE_TURNS, SLIPS, STRAIGHT, TURNS

OUT_OF_REACH = 1_000

_ORIGIN = Hex(0, 0)
_STEPS = [_ORIGIN.step(direction) for direction in range(6)]


class Handling(NamedTuple):
    mode: int
    """At least 1."""
    easy: bool
    turns_early: bool
    """With easy turns: whether it may turn before it moves."""
    reverse: bool


class Pose(NamedTuple):
    hex: Hex
    facing: Direction
    wait: int
    """The moves that it must make before it may turn."""
    may_slip: bool

    def heading(self, handling: Handling) -> Direction:
        return (self.facing + 3 * handling.reverse) % 6

    def after(self, steer: pb.Steer.ValueType, handling: Handling) -> "Pose":
        course = COURSES[steer]
        place, facing = course.flown(self.hex, self.facing, handling.reverse)
        if handling.easy:
            return Pose(place, facing, self.wait, True)
        wait = handling.mode if course.before else self.wait
        return Pose(place, facing, max(0, wait - 1), not course.slip)

    def ways(self, handling: Handling) -> Iterator[pb.Steer.ValueType]:
        yield STRAIGHT
        yield from TURNS if not self.wait else ()
        yield from LATE_TURNS if handling.easy else ()
        yield from SLIPS if self.may_slip else ()


def _dead_ahead(offset: Hex, heading: Direction, spare_slips: int) -> int | None:
    """The moves to an offset that can be reached with sideslips alone."""
    q, r = offset
    for side in (1, -1):
        (q1, r1), (q2, r2) = _STEPS[heading % 6], _STEPS[(heading + side) % 6]
        along, across = (q * r2 - r * q2) * side, (q1 * r - r1 * q) * side
        if along >= 0 and 0 <= across <= along + spare_slips:
            return along + across
    return None


@lru_cache(maxsize=65_536)
def _moves_to(offset: Hex, heading: Direction, wait: int, spare_slips: int, mode: int) -> int:
    if (direct := _dead_ahead(offset, heading, spare_slips)) is not None:
        return direct
    fewest, after_a_turn = OUT_OF_REACH, spare_slips if spare_slips > 1 else 0
    for side in (1, -1):
        left, flown = offset.step(heading, -wait), wait
        for turned in range(heading + side, heading + 7 * side, side):
            if (rest := _dead_ahead(left, turned, after_a_turn)) is not None:
                fewest = min(fewest, flown + rest)
                break
            left, flown = left.step(turned, -mode), flown + mode
    return fewest


def moves_to(pose: Pose, goal: Hex, handling: Handling) -> int:
    """By turning one way as often as it may, and then slipping. It can always do that well."""
    offset = Hex(goal.q - pose.hex.q, goal.r - pose.hex.r)
    spare_slips = OUT_OF_REACH if handling.easy else pose.may_slip
    return _moves_to(offset, pose.heading(handling), pose.wait, spare_slips, handling.mode)


class Lookout:
    """It knows the hexes to keep out of. Off the map is one."""

    def __init__(self, handling: Handling, shops: Container[Hex], haven: Hex | None) -> None:
        """A ship that reaches its `haven` has no more flying to do."""
        self._handling, self._shops, self._haven = handling, shops, haven
        self.horizon = 3 * handling.mode + 3
        """Enough moves to turn right about."""
        self._dead_ends: dict[Pose, int] = {}

    def room(self, pose: Pose, wanted: int) -> int:
        """How many hexes it can fly through, this one included, up to so many.

        Sideslips do not count, since a ship can slip all along an edge that it cannot turn from.
        """
        if pose.hex == self._haven:
            return wanted
        if not pose.hex.label or pose.hex in self._shops:
            return 0
        if pose in self._dead_ends:
            return min(wanted, self._dead_ends[pose])
        most = 1
        for steer in pose.ways(self._handling) if wanted > 1 else ():
            counts = steer not in SLIPS
            most = max(most, counts + self.room(pose.after(steer, self._handling), wanted - counts))
            if most == wanted:
                break
        if most < wanted:
            self._dead_ends[pose] = most
        return most
