"""The form without fractional accounting, on which each line is rounded up (B3.21)."""

from math import ceil

from starledger import v1 as pb
from starledger.common.amounts import Energy, spelled, typed_amount
from starledger.common.messages import changed
from starledger.domain.hex.battle_view import Ship

_AMOUNTS = ("phasers", "transporters", "recharge", "reserve_warp")
"""The lines on which a player writes the energy itself."""


def on_a_line(ship: Ship, energy: Energy) -> Energy:
    is_rounded = energy.denominator > 1 and ship.battle.house.whole_numbers
    return Energy(ceil(energy)) if is_rounded else energy


def as_paid(ship: Ship, form: pb.EnergyForm) -> pb.EnergyForm:
    """A fraction that a player writes buys all of the point that it costs."""
    if not ship.battle.house.whole_numbers:
        return form
    rounded = {
        line: spelled(ceil(typed_amount(written, line)))
        for line in _AMOUNTS
        if (written := getattr(form, line)) and not written.isdecimal()
    }
    return changed(form, **rounded) if rounded else form
