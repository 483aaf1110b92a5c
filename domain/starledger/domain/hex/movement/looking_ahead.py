"""Looking ahead within a turn mode, for a way to keep flying."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.movement.entering_hexes import is_stuck
from starledger.domain.hex.movement.steering import (
    COURSES,
    LATE_TURNS,
    SLIPS,
    STRAIGHT,
    TURNS,
    current_turn_mode,
    steers,
)
from starledger.domain.hex.movement.turn_modes import turn_mode
from starledger.domain.hex.space.map import Direction, Hex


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


def handling_of(ship: Ship) -> Handling:
    """At its worst, if it has plotted a higher speed."""
    if ship.battle.house.easy_turns:
        return Handling(1, True, TURNS[0] in steers(ship), ship.helm.reverse)
    later = (turn_mode(ship.design.sheet, each.speed) for each in ship.stores.speed_changes)
    return Handling(max(1, current_turn_mode(ship), *later), False, False, ship.helm.reverse)


def next_poses(ship: Ship, handling: Handling) -> dict[pb.Steer.ValueType, Pose]:
    """After each way in which it may move now."""
    wait = not handling.turns_early if handling.easy else handling.mode - ship.helm.straight
    start = Pose(ship.hex, ship.facing, max(0, wait), ship.helm.may_slip)
    poses = {way: start.after(way, handling) for way in steers(ship)}
    if is_stuck(ship):
        return {way: pose._replace(hex=start.hex) for way, pose in poses.items()}
    return poses


class Lookout:
    """It knows the hexes to keep out of. Off the map is one."""

    def __init__(
        self, handling: Handling, shops: Container[Hex] = (), haven: Hex | None = None
    ) -> None:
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
