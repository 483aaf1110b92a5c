"""The weapon charts. Each is keyed by the longest range of its columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")
Faces = tuple[int, ...]
"""The damage for each roll, from the lowest."""

OVERLOAD_RANGE = 8


@dataclass(frozen=True, slots=True)
class Chart:
    """What a weapon does with one load. It has either faces, or hits and damage."""

    faces: Mapping[int, Faces] = field(default_factory=dict)
    """By effective range."""
    hits: Mapping[int, int] = field(default_factory=dict)
    """The highest roll that hits, by effective range."""
    damage: Mapping[int, int] = field(default_factory=dict)
    """Of a hit, by true range."""
    nearest: int = 0
    farthest: int = 0
    """If it cannot fire to the end of its columns."""
    feedback: int = 0
    """What a hit at range 0 does to the firer."""

    @property
    def reach(self) -> range:
        """The true ranges at which it may fire."""
        return range(self.nearest, (self.farthest or max(self.faces or self.damage)) + 1)


def column(chart: Mapping[int, T], distance: int, further: int = 0) -> T | None:
    """The column for a range, or one so many further out. None beyond the chart."""
    columns = [entry for longest, entry in chart.items() if distance <= longest]
    return columns[further] if further < len(columns) else None


PHASER_3: dict[int, Faces] = {
    0: (4, 4, 4, 4, 4, 3),
    1: (4, 4, 4, 4, 3, 3),
    2: (4, 4, 4, 3, 2, 1),
    3: (3, 2, 1, 0, 0, 0),
    8: (1, 1, 0, 0, 0, 0),
    15: (1, 0, 0, 0, 0, 0),
}
PHASERS: dict[str, dict[int, Faces]] = {
    "phaser-1": {
        0: (9, 8, 7, 6, 5, 4),
        1: (8, 7, 5, 4, 4, 4),
        2: (7, 6, 5, 4, 4, 3),
        3: (6, 5, 4, 4, 4, 3),
        4: (5, 5, 4, 4, 3, 2),
        5: (5, 4, 4, 3, 3, 2),
        8: (4, 3, 3, 2, 1, 0),
        15: (3, 2, 1, 0, 0, 0),
        25: (2, 1, 0, 0, 0, 0),
        50: (1, 1, 0, 0, 0, 0),
        75: (1, 0, 0, 0, 0, 0),
    },
    "phaser-2": {
        0: (6, 6, 6, 5, 5, 5),
        1: (5, 5, 4, 4, 4, 3),
        2: (5, 4, 4, 4, 3, 3),
        3: (4, 4, 4, 3, 3, 3),
        8: (3, 2, 1, 1, 0, 0),
        15: (2, 1, 1, 0, 0, 0),
        30: (1, 1, 0, 0, 0, 0),
        50: (1, 0, 0, 0, 0, 0),
    },
    "phaser-3": PHASER_3,
    "phaser-g": PHASER_3,
    "phaser-4": {
        3: (20, 20, 20, 20, 15, 15),
        5: (20, 20, 15, 15, 12, 10),
        6: (20, 15, 12, 11, 10, 9),
        7: (15, 12, 11, 10, 9, 8),
        8: (12, 11, 10, 9, 8, 7),
        9: (10, 9, 8, 8, 7, 6),
        10: (8, 8, 7, 6, 5, 5),
        13: (6, 6, 5, 4, 3, 3),
        17: (5, 4, 4, 3, 2, 1),
        25: (4, 3, 2, 1, 0, 0),
        40: (3, 2, 1, 0, 0, 0),
        70: (2, 1, 0, 0, 0, 0),
        100: (1, 0, 0, 0, 0, 0),
    },
}

FUSION: dict[int, Faces] = {
    0: (13, 11, 10, 9, 8, 8),
    1: (8, 8, 7, 6, 5, 4),
    2: (6, 5, 4, 3, 3, 2),
    10: (4, 3, 2, 1, 1, 0),
    15: (3, 2, 1, 1, 0, 0),
    24: (2, 1, 0, 0, 0, 0),
}
# Overloads stop at a true range of 8, but a chart is read at the effective range.
FUSION_OVERLOAD: dict[int, Faces] = {
    0: (19, 16, 15, 13, 12, 12),
    1: (12, 12, 10, 9, 7, 6),
    2: (9, 7, 6, 4, 4, 3),
    10: (6, 4, 3, 1, 1, 0),
}
FUSION_SUICIDE: dict[int, Faces] = {
    0: (26, 22, 20, 18, 16, 16),
    1: (16, 16, 14, 12, 10, 8),
    2: (12, 10, 8, 6, 6, 4),
    10: (8, 6, 4, 2, 2, 0),
}

# The highest roll that hits.
PHOTON_HITS = {1: 6, 2: 5, 4: 4, 8: 3, 12: 2, 30: 1}
PROXIMITY_HITS = {12: 4, 30: 3}
PROXIMITY_FROM = 9
DISRUPTOR_HITS = {0: 6, 2: 5, 15: 4, 22: 3, 40: 2}
HELLBORE_HITS = {1: 11, 2: 10, 4: 9, 8: 8, 15: 7, 22: 6, 40: 5}
PPD_HITS = {10: 9, 15: 8, 20: 7, 25: 6, 30: 5, 40: 4}
PPD_FROM = 4
BOLT_HITS = {5: 4, 10: 3, 20: 2, 30: 1}
WEB_FIST_HITS = {10: 4, 20: 3, 30: 2}
ANTI_DRONE_HITS = {1: 2, 2: 3, 3: 4}

PHOTON_WARHEAD, PROXIMITY_WARHEAD = 8, 4
DISRUPTOR = {1: 5, 4: 4, 15: 3, 30: 2, 40: 1}
DISRUPTOR_OVERLOAD = {1: 10, 4: 8, 8: 6}
HELLBORE = {1: 20, 2: 17, 4: 15, 8: 13, 15: 10, 22: 8, 40: 4}
HELLBORE_OVERLOAD = {1: 30, 2: 25, 4: 22, 8: 19}
# A pulse, on the facing shield, its stronger neighbour and its weaker one.
PPD_SPLASH = {
    10: (4, 1, 1),
    15: (3, 1, 1),
    20: (2, 1, 1),
    25: (1, 1, 1),
    30: (1, 1, 0),
    40: (1, 0, 0),
}

# By the hexes that it has flown.
PLASMA = {
    "plasma-r": {10: 50, 15: 35, 20: 25, 25: 20, 28: 10, 29: 5, 30: 1},
    "plasma-s": {10: 30, 15: 22, 20: 15, 23: 10, 24: 5, 25: 1},
    "plasma-g": {10: 20, 15: 15, 18: 10, 19: 5, 20: 1},
    "plasma-f": {5: 20, 10: 15, 12: 10, 14: 5, 15: 1},
    "plasma-d": {5: 10, 10: 8, 12: 5, 14: 2, 15: 1},
}
