"""Points are exact decimals, and travel as text."""

import re
from decimal import Decimal

from starledger.common import limits
from starledger.common.refusal import bad_value, over_limit

ZERO = Decimal(0)

_TYPED = re.compile(r"[+-]?([0-9]{1,20}(\.[0-9]{0,2}0{0,20})?|\.[0-9]{1,2})")
_EXACT = re.compile(r"[+-]?([0-9]{1,12}(\.[0-9]{0,15})?|\.[0-9]{1,15})")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([,.][0-9]{3})+")
_MINUS = re.compile("[\u2212\u2013\u2014]")


def written(points: Decimal) -> str:
    """The shortest exact form: "25", "-4.25", and never "-0" or "1E+2"."""
    return f"{points.normalize():f}" if points else "0"


def signed(points: Decimal) -> str:
    return f"+{written(points)}" if points > 0 else written(points)


def respelled(text: str) -> str:
    """Typed points, with a point for a decimal comma and a hyphen for any minus sign."""
    if _THOUSANDS.fullmatch(_MINUS.sub("-", text).strip()):
        message = (
            f'"{text[:40]}" could be thousands or a fraction. '
            "Write thousands with no separator, and a fraction with at most two decimal places."
        )
        raise bad_value("points", message)
    return _plain(text)


def _plain(text: str) -> str:
    plain = _MINUS.sub("-", text).replace(",", ".")
    if not _TYPED.fullmatch(plain.strip()):
        raise bad_value("points", f'"{text[:40]}" is not a number with at most two decimal places.')
    return plain


def typed(text: str) -> Decimal:
    """Points by hand, as a fact has them. There a point is always a decimal point."""
    points = Decimal(_plain(text))
    if abs(points) > limits.COUNT:
        raise over_limit("points by hand", limits.COUNT, "points")
    return points


def exact(text: str, field: str) -> Decimal:
    """An amount with any number of decimal places."""
    plain = _MINUS.sub("-", text).strip()
    if not ("," in plain and _THOUSANDS.fullmatch(plain)):
        plain = plain.replace(",", ".")
    if not _EXACT.fullmatch(plain):
        said = f'must be a plain number, such as 5 or -0.5, not "{text[:40]}"'
        raise bad_value(field, f"The {field} {said if text else 'must be given'}.")
    return Decimal(plain)
