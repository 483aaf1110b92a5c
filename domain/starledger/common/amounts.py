"""How an amount of energy is written. It is exact, since thirds occur, and travels as text."""

import re
from fractions import Fraction
from functools import lru_cache

from starledger.common.refusal import bad_value

Energy = Fraction
NONE = Energy(0)

_WRITTEN = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}|/[1-9][0-9]?)?|\.[0-9]{1,4}")
_MIXED = re.compile(r"([0-9]{1,4}) +([0-9]{1,2}/[1-9][0-9]?)")
_FINEST = 3_600


@lru_cache(maxsize=4096)
def amount(text: str) -> Energy:
    """Of something that the referee wrote."""
    return Energy(text or 0)


def typed_amount(text: str, field: str) -> Energy:
    if text and not _WRITTEN.fullmatch(text):
        raise bad_value(field, f'"{text[:20]}" is not an amount. Write it as 2, 1.5 or 2/3.')
    if _FINEST % amount(text).denominator:
        raise bad_value(field, f"{text} is too fine an amount. Write a third as 1/3.")
    return amount(text)


def spelled(energy: Energy | int) -> str:
    """As it travels: "2", "1.5" or "7/3"."""
    if energy.denominator == 1:
        return str(energy.numerator)
    return f"{float(energy):g}" if 100 % energy.denominator == 0 else str(energy)


def figure(energy: Energy | int | str) -> str:
    """As people write it: "2", "1.5" or "2 1/3"."""
    exact = amount(energy) if isinstance(energy, str) else energy
    if exact > 1 and "/" in spelled(exact):
        return f"{exact // 1} {exact % 1}"
    return spelled(exact)


def from_figure(text: str) -> str:
    """A typed "2 1/3" as it travels. Anything else is left for the referee to judge."""
    mixed = _MIXED.fullmatch(text.strip())
    return spelled(int(mixed[1]) + Energy(mixed[2])) if mixed else text
