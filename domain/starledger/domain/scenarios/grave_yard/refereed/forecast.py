"""Where moves end, and what they leave to do before two ships are matched."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.common.written_moves import Move
from starledger.domain.scenarios.grave_yard.refereed.edges import edge_crossed
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.movement.cinematic import flown, turn_points
from starledger.domain.thrust.space.geometry import TOLERANCE, Point, points_between
from starledger.domain.thrust.space.tracks import MATCHING_SLACK

_MU_FOR_A_POINT = 4
"""About what it costs to make up one of either, for ranking near misses."""


def can_stay(ship: Ship, track: pb.Track) -> bool:
    """Whether, from there, it could stop or turn away before it crossed an edge."""
    return any(_pulls_up(ship, track, helm) for helm in (0, -1, 1))


def _pulls_up(ship: Ship, track: pb.Track, helm: int) -> bool:
    """Turning as hard as it can to one side or to neither, and slowing with the rest."""
    thrust, advanced = ship.thrust(), ship.design.advanced_drive
    north = _northing(track)
    while track.velocity and north * _northing(track) > TOLERANCE:
        points = helm * turn_points(thrust, advanced=advanced, has_just_turned=track.turned)
        move = Move((points,) if points else (), -min(thrust - abs(points), track.velocity))
        if edge_crossed(ship.battle, track := flown(track, move, ship.battle.house)):
            return False
    return True


def _northing(track: pb.Track) -> float:
    return Point(0, 0).ahead(track.course, 1).y


def quarry(ship: Ship) -> list[Ship]:
    """Those that there could be a point in matching."""
    others = (each for each in ship.battle.visible_ships if each not in (ship, ship.tow, ship.tug))
    return [each for each in others if each.is_prize or each.side != ship.side]


class Gap(NamedTuple):
    """Between one track and another."""

    range: float
    faster: int
    points: int

    @classmethod
    def between(cls, mine: pb.Track, theirs: pb.Track) -> "Gap":
        distance = Point.of(mine.at).range_to(Point.of(theirs.at))
        points = points_between(mine.course, theirs.course)
        return cls(distance, mine.velocity - theirs.velocity, points)

    def _excess(self, reach: int) -> tuple[float, int, int]:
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
        return abs(self.faster) + self.points, self.range

    def missing(self, reach: int) -> str:
        far, speed, points = self._excess(reach)
        faults = {
            f"{max(far, 0.1):.1f} MU too far": far,
            f"{speed} too {'fast' if self.faster > 0 else 'slow'}": speed,
            f"{count(points, 'point')} off course": points,
        }
        return listed([words for words, holds in faults.items() if holds])
