"""Points are exact decimals, and travel as text."""

import re
from decimal import Decimal

from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, over_limit

ZERO = Decimal(0)

_TYPED = re.compile(r"[+-]?([0-9]{1,20}(\.[0-9]{0,2}0{0,20})?|\.[0-9]{1,2})")


def written(points: Decimal) -> str:
    """The shortest exact form: "25", "-4.25", and never "-0" or "1E+2"."""
    return f"{points.normalize():f}" if points else "0"


def signed(points: Decimal) -> str:
    return f"+{written(points)}" if points > 0 else written(points)


def typed(text: str) -> Decimal:
    """Points that somebody typed."""
    if not _TYPED.fullmatch(text.strip()):
        raise bad_value("points", f'"{text[:40]}" is not a number with at most two decimal places.')
    points = Decimal(text)
    if abs(points) > limits.COUNT:
        raise over_limit("points by hand", limits.COUNT, "points")
    return points
