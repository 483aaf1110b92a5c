"""Where moves end, and what they leave to do before two ships are matched."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import listed
from starledger.domain.scenarios.grave_yard.refereed.edges import edge_crossed
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.movement.helm import movement_of
from starledger.domain.thrust.movement.system import Written
from starledger.domain.thrust.space.geometry import TOLERANCE, Point
from starledger.domain.thrust.space.tracks import MATCHING_SLACK, direction_of, points_apart

_MU_FOR_A_POINT = 4
"""About what it costs to make up one of either, for ranking near misses."""
_FORESIGHT = 100
"""In turns. A ship that all but follows an edge might take for ever to cross it."""


def can_stay(ship: Ship, track: pb.Track) -> bool:
    """Whether, from there, it could stop or turn away before it crossed an edge."""
    ways = movement_of(ship.battle).pull_ups(ship)
    return any(_pulls_up(ship.battle, track, way) for way in ways)


def _pulls_up(battle: BattleView, track: pb.Track, way: Callable[[pb.Track], Written]) -> bool:
    north, movement = direction_of(track).y, movement_of(battle)
    for _ in range(_FORESIGHT):
        if not track.velocity or north * direction_of(track).y <= TOLERANCE:
            break
        if edge_crossed(battle, track := movement.flown(track, way(track))):
            return False
    return True


def quarry(ship: Ship) -> list[Ship]:
    """Those that there could be a point in matching."""
    others = (each for each in ship.battle.visible_ships if each not in (ship, ship.tow, ship.tug))
    return [each for each in others if each.is_prize or each.side != ship.side]


class Gap(NamedTuple):
    """Between one track and another."""

    range: float
    faster: int
    points: float

    @classmethod
    def between(cls, mine: pb.Track, theirs: pb.Track) -> "Gap":
        distance = Point.of(mine.at).range_to(Point.of(theirs.at))
        return cls(distance, mine.velocity - theirs.velocity, points_apart(mine, theirs))

    def _excess(self, reach: int) -> tuple[float, int, float]:
        far = self.range - reach if self.range > reach + TOLERANCE else 0
        return far, max(abs(self.faster) - MATCHING_SLACK, 0), max(self.points - MATCHING_SLACK, 0)

    def shortfall(self, reach: int) -> float:
        """0 for a match within so many MU."""
        far, speed, points = self._excess(reach)
        return far + _MU_FOR_A_POINT * (speed + points)

    def is_match(self, reach: int) -> bool:
        return not self.shortfall(reach)

    @property
    def looseness(self) -> tuple[int, float]:
        """The best match is one that holds without further orders."""
        return abs(self.faster) + round(self.points), self.range

    def missing(self, reach: int) -> str:
        far, speed, points = self._excess(reach)
        off = ceil(10 * points - TOLERANCE) / 10
        faults = {
            f"{max(far, 0.1):.1f} MU too far": far,
            f"{speed} too {'fast' if self.faster > 0 else 'slow'}": speed,
            f"{off:g} point{'s' * (off != 1)} off course": points,
        }
        return listed([words for words, holds in faults.items() if holds])
