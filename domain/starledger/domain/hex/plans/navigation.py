"""How many moves away a hex is, within a turn mode."""

from functools import lru_cache

from starledger.domain.hex.movement.looking_ahead import Handling, Pose
from starledger.domain.hex.space.map import Direction, Hex

OUT_OF_REACH = 1_000

_ORIGIN = Hex(0, 0)
_STEPS = [_ORIGIN.step(direction) for direction in range(6)]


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
