"""Directions as points of a clock face, with no trigonometry, so that every machine agrees."""

from math import sqrt

_HALVINGS = 12
_POINTS_PER_RADIAN = 1.909859317102744


def points_off(ahead: float, aside: float) -> float:
    """From -6 to 6, and to starboard if positive, of a direction with those two components."""
    if not aside:
        return 0.0 if ahead >= 0 else 6.0
    if ahead < 0:
        return (6 if aside > 0 else -6) - points_off(-ahead, aside)
    for _ in range(_HALVINGS):  # Each halves the angle, until it is as good as its tangent.
        ahead += sqrt(ahead * ahead + aside * aside)
    return aside / ahead * (1 << _HALVINGS) * _POINTS_PER_RADIAN
