"""Firing arcs. Their edges are inclusive, so a row of hexes belongs to the arcs on both sides."""

import re
from functools import lru_cache

from starledger.domain.hex.space.map import BEARINGS, Bearing

Arc = frozenset[Bearing]
"""The bearings off the bow that it covers."""

ALL_ROUND = "360"

DEGREES = {
    "RF": (0, 60),
    "R": (60, 120),
    "RR": (120, 180),
    "LR": (180, 240),
    "L": (240, 300),
    "LF": (300, 360),
    "FA": (-60, 60),
    "RA": (120, 240),
    "FX": (-120, 120),
    "RX": (60, 300),
    "LS": (180, 360),
    "RS": (0, 180),
    "FH": (-90, 90),
    "RH": (90, 270),
    "FP": (-90, 90),
    "LP": (-150, 30),
    "RP": (-30, 150),
    "AP": (90, 270),
    "LAP": (150, 330),
    "RAP": (30, 210),
    ALL_ROUND: (0, 360),
}
ARCS: dict[str, Arc] = {
    name: frozenset(bearing % BEARINGS for bearing in range(start // 15, end // 15 + 1))
    for name, (start, end) in DEGREES.items()
}


def arc_names(written: str) -> list[str]:
    """The arcs in something like "LF+L" or "fa/r". Nothing at all is all round."""
    return re.findall(r"[^\s+/,]+", written.upper()) or [ALL_ROUND]


@lru_cache(maxsize=256)
def arc_of(written: str) -> Arc:
    return frozenset[Bearing]().union(*(ARCS[name] for name in arc_names(written)))
