"""The UIM (D6.5) and DERFACS (E3.62), which help disruptors to hit. All of this is public."""

from collections.abc import Container
from typing import NamedTuple

from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar
from starledger.domain.hex.ships.weapon_kinds import DISRUPTOR, OVERLOAD, STANDARD, Load

BURNS_OUT_ON = 2
IMPULSES_JAMMED, IMPULSES_FOR_A_SPARE = 32, 8


class Aid(NamedTuple):
    box: Box
    load: Load
    ranges: range
    """The effective ranges at which a shot hits as if at the one before them."""

    @property
    def hits_as_at(self) -> int:
        return self.ranges.start - 1


_AIDS = (
    Aid(Box.DERFACS, STANDARD, range(23, 31)),
    Aid(Box.UIM, STANDARD, range(16, 23)),
    Aid(Box.UIM, OVERLOAD, range(3, 9)),
)


def aid_at(boxes: Container[str], load: Load, effective: int) -> Aid | None:
    """Which of these helps a shot, if any does."""
    helping = (x for x in _AIDS if x.box in boxes and x.load == load and effective in x.ranges)
    return next(helping, None)


def aids_for(ship: Ship, weapon: Weapon, *, uim: bool) -> tuple[str, ...]:
    """DERFACS never fails, so it is always used."""
    if weapon.spec is not DISRUPTOR:
        return ()
    return (Box.DERFACS,) * bool(ship.left(Box.DERFACS)) + (Box.UIM,) * uim


def why_no_uim(ship: Ship) -> Bar | None:
    if not ship.left(Box.UIM):
        return "uim", f"{ship.name} has no UIM{' left' * bool(ship.design.boxes[Box.UIM])}."
    burnt_at = max(ship.readiness.jammed.values(), default=0)
    if ship.battle.within(burnt_at, IMPULSES_FOR_A_SPARE):
        then = ship.battle.time_after(burnt_at, IMPULSES_FOR_A_SPARE)
        return "uim", f"{ship.name}'s spare UIM takes over at {then}."
    if not ship.readiness.lock_on:
        return "uim", f"To use its UIM, {ship.name} needs a lock-on."
    return None


def has_uim_for(ship: Ship, weapon: Weapon) -> bool:
    return weapon.spec is DISRUPTOR and ship.design.boxes[Box.UIM] > 0 and not why_no_uim(ship)


def jammed_until(ship: Ship, weapon: str) -> int:
    """The tick on which it can fire again after a burn-out, if that is still to come; or 0."""
    burnt_at = ship.readiness.jammed.get(weapon, 0)
    is_jammed = burnt_at and ship.battle.within(burnt_at, IMPULSES_JAMMED)
    return burnt_at + ship.battle.house.scaled(IMPULSES_JAMMED) if is_jammed else 0
