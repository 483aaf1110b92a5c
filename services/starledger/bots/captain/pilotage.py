"""Reaching one particular hex, which takes more care than closing on an enemy."""

from functools import lru_cache

from starledger.bots.captain.tracks import Track, line
from starledger.domain.hex.space.map import BEARINGS, Hex

NO_WAY = 50
"""Added to the range of a hex that no simple course leads to."""
WIDEST_SLIP = 2
"""The bearing off the bow that is made good by a sideslip on every other move."""


@lru_cache(maxsize=8192)
def moves_to(track: Track, may_slip: bool, goal: Hex) -> int:
    """By flying on, turning one way until the goal is ahead, and then sideslipping onto it."""
    best = NO_WAY + track.place.range_to(goal)
    for wait in range(track.wait, track.wait + 2 * track.mode + 2):
        for side in (1, -1):
            flown = track._replace(wait=wait)
            for moves in range(wait + 6 * track.mode):
                distance = flown.place.range_to(goal)
                if moves + distance >= best or not flown.place.label:
                    break
                if _is_ahead(flown, may_slip or moves > 0, goal):
                    best = moves + distance
                    break
                flown = flown.ahead(side)
    return best


def _is_ahead(track: Track, may_slip: bool, goal: Hex) -> bool:
    place, facing = track.place, track.facing
    if place == goal:
        return False
    starts = (place, place.step(facing - 1), place.step(facing + 1)) if may_slip else (place,)
    for start in starts:
        distance, bearing = line(goal[0] - start[0], goal[1] - start[1])
        if not distance or (bearing - 4 * facing + WIDEST_SLIP) % BEARINGS <= 2 * WIDEST_SLIP:
            return True
    return False
