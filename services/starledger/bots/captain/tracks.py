"""Dead reckoning: where ships will be, and whether they can stay on the map."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from starledger.domain.hex.battle_view import Ship, is_ship
from starledger.domain.hex.movement.impulse_chart import moves_on
from starledger.domain.hex.movement.turn_modes import easy_threshold, turn_mode
from starledger.domain.hex.ships.boxes import CONTROL
from starledger.domain.hex.space.map import BEARINGS, Bearing, Direction, Hex, off_the_bow

ASTERN = BEARINGS // 2
NEARLY_AHEAD = 2
"""Up to this bearing, a turn would point no nearer."""
ABEAM = BEARINGS // 4

_ORIGIN = Hex(0, 0)


def hexsides_off(bearing: Bearing) -> float:
    """How far a bearing is from dead ahead, to either side: 0 to 3."""
    return min(bearing, BEARINGS - bearing) * 6 / BEARINGS


class Track(NamedTuple):
    """A ship under way."""

    place: Hex
    facing: Direction
    mode: int
    """The hexes between turns."""
    wait: int
    """The hexes before its next turn."""

    def ahead(self, turn: int = 0) -> "Track":
        """A move later, after a turn of so many hexsides to the right if it may make one."""
        place, facing, mode, wait = self
        if turn and not wait:
            facing, wait = (facing + turn) % 6, mode
        return tuple.__new__(Track, (place.step(facing), facing, mode, wait and wait - 1))

    def toward(self, bearing: Bearing) -> "Track":
        """A move later, turning toward a bearing on the map."""
        return self.ahead(_TURNS[(bearing - 4 * self[1]) % BEARINGS])

    @property
    def can_circle(self) -> bool:
        """Whether it could stay on the map for ever, by flying on and then round in a circle."""
        return _can_circle(self.place.step(self.facing, self.wait), self.facing, self.mode)


_TURNS = [
    0 if min(bearing, BEARINGS - bearing) <= NEARLY_AHEAD else 1 if bearing <= ASTERN else -1
    for bearing in range(BEARINGS)
]


@lru_cache(maxsize=16_384)
def _can_circle(start: Hex, facing: Direction, mode: int) -> bool:
    if not start.label:
        return False
    centres = (start.step(facing + 2 * side, mode) for side in (1, -1))
    fits = any(all(centre.step(corner, mode).label for corner in range(6)) for centre in centres)
    return fits or _can_circle(start.step(facing), facing, mode)


@lru_cache(maxsize=16_384)
def line(q: int, r: int) -> tuple[int, Bearing]:
    """The range and bearing of an offset."""
    return _ORIGIN.range_to(Hex(q, r)), _ORIGIN.bearing_to(Hex(q, r))


def track_of(ship: Ship, speed: int | None = None) -> Track:
    """As it flies now, or as it would at a speed that is yet to be announced."""
    house, sheet, helm = ship.battle.house, ship.design.sheet, ship.helm
    if not is_ship(ship):
        return Track(ship.hex, ship.facing, 1, 0)
    if speed is None:
        speed, uncontrolled = helm.speed, ship.readiness.uncontrolled
    else:
        uncontrolled = not ship.left(*CONTROL)
    turning = house.pace(sheet, speed) if house.turn_after_halving else speed
    if house.easy_turns:
        return Track(ship.hex, ship.facing, 1, turning >= easy_threshold(sheet) or uncontrolled)
    mode = turn_mode(sheet, turning) + uncontrolled
    return Track(ship.hex, ship.facing, max(1, mode), max(0, mode - helm.straight))


class Moment(NamedTuple):
    """Two ships, as they will be when it is time to fire."""

    range: int
    bearing: Bearing
    """Of the other, off our bow."""
    aspect: Bearing
    """Of us, off its bow."""


def forecast(
    ours: Track, pace: int, other: Ship, its_pace: int, impulses: range
) -> Iterator[Moment]:
    """We steer for the other ship. It steers for us too, unless it has turned its back."""
    theirs, turn_length = track_of(other), other.battle.house.turn_length
    distance, bearing = ours.place.range_to(theirs.place), ours.place.bearing_to(theirs.place)
    aspect = off_the_bow(bearing + ASTERN, theirs.facing)
    attacking = min(aspect, BEARINGS - aspect) <= ABEAM
    for impulse in impulses:
        if moves_on(pace, impulse, turn_length):
            ours = ours.toward(bearing)
        if moves_on(its_pace, impulse, turn_length):
            moved = theirs.toward(bearing + ASTERN) if attacking else theirs.ahead()
            theirs = moved if moved.place.label else theirs
        here, there = ours[0], theirs[0]
        distance, latest = line(there[0] - here[0], there[1] - here[1])
        bearing = latest if distance else bearing
        yield Moment(
            distance,
            (bearing - 4 * ours[1]) % BEARINGS,
            (bearing + ASTERN - 4 * theirs[1]) % BEARINGS,
        )
