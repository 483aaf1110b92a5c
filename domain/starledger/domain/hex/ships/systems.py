"""What keeps a ship from using its systems. All of this is public."""

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.space.sighting import has_lock_on, is_fading, web_between

IMPULSES_AFTER_HET = 4

Bar = tuple[str, str]
"""The rule that forbids something, and a sentence."""


def require(bar: Bar | None, field: str) -> None:
    if bar:
        raise illegal(bar[0], field, bar[1])


def why_captured(ship: Ship) -> str:
    return f"{ship.name} is captured, so it can only be flown and shielded."


def why_unmanned(ship: Ship) -> Bar | None:
    if ship.is_captured:
        return "capture", why_captured(ship)
    if ship.damage.crew >= ship.design.sheet.crew:
        return "radiation", f"{ship.name} has no crew left, so it can only be flown and shielded."
    return None


def why_idle(ship: Ship) -> Bar | None:
    """Why it can do nothing to anything outside itself."""
    if ship.readiness.cloak_at and (ship.readiness.cloaked or is_fading(ship)):
        return "cloak", f"{ship.name} can do that only once its cloak is off and has faded."
    return why_unmanned(ship)


def why_not_on_cadet_form(ship: Ship, what: str) -> Bar | None:
    return (
        ("cadet-form", f"The Cadet form has no {what}.") if ship.battle.house.cadet_form else None
    )


def why_not_in_nebula(unit: Unit, what: str) -> Bar | None:
    if unit.is_in(pb.TERRAIN_NEBULA):
        return "nebula", f"{unit.name} is in a nebula, where {what} cannot be used."
    return None


def why_reeling(ship: Ship) -> Bar | None:
    if not ship.battle.within(ship.helm.het_at, IMPULSES_AFTER_HET):
        return None
    until = ship.battle.time_after(ship.helm.het_at, IMPULSES_AFTER_HET)
    return "het", f"After its high energy turn, {ship.name} can launch nothing until {until}."


def why_no_beam(ship: Ship, target: Unit, beams: str, reach: int) -> Bar | None:
    """For "tractors" or "transporters", which is also the rule."""
    if barred := why_unmanned(ship):
        return barred
    if (distance := ship.range_to(target)) > reach:
        return beams, f"{target.name} is at range {distance}, and {beams} reach {reach}."
    if not has_lock_on(ship, target):
        return "lock-on", f"To use {beams}, {ship.name} needs a lock-on to {target.name}."
    if web_between(ship, target)[0]:
        return "web", f"There is web between {ship.name} and {target.name}."
    return (
        why_not_on_cadet_form(ship, beams)
        or why_idle(ship)
        or why_not_in_nebula(ship, beams)
        or why_not_in_nebula(target, beams)
    )
