"""The seeking weapons that a defence is to meet, as far as its seat can tell."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit
from starledger.domain.hex.fire.shots import KILLS_ANY_DRONE
from starledger.domain.hex.plans.targets import intel_on
from starledger.domain.hex.seekers.in_flight import DAMAGE_PER_WARHEAD
from starledger.domain.hex.ships.weapon_kinds import DRONES, USUAL_DRONE
from starledger.domain.hex.shuttles.craft import type_of
from starledger.domain.hex.space.arcs import ARCS
from starledger.domain.hex.space.facing import bearing

USUAL_RANGE = 1


class Threat(NamedTuple):
    unit: Seeker | Craft
    is_imminent: bool
    """Whether it could strike before the ship can fire again."""
    toughness: int
    """The damage that would probably finish it."""


def _is_imminent(ship: Ship, unit: Unit) -> bool:
    ahead = ARCS["RA" if ship.helm.reverse else "FA"]
    is_closing = ship.moves_next_impulse and bearing(ship, unit) in ahead
    return ship.range_to(unit) <= unit.moves_next_impulse + is_closing


def _may_be_hostile(ship: Ship, unit: Seeker | Craft) -> bool:
    """One that is not identified is taken to chase whatever is not behind it."""
    battle = ship.battle
    if battle.holder_of(unit) or (
        isinstance(unit, Craft) and (unit.is_fighter or unit.looks.weasel)
    ):
        return False
    if (intel := intel_on(ship, unit)) is None:
        return unit.hex == ship.hex or bearing(unit, ship) in ARCS["FX"]
    return intel.target in battle.helms and battle.unit(intel.target).side == ship.side


def _toughness(ship: Ship, unit: Seeker | Craft) -> int:
    if isinstance(unit, Craft):
        return type_of(unit.looks).damage - unit.looks.damage
    if not unit.is_drone:
        return DAMAGE_PER_WARHEAD * unit.looks.warhead - unit.looks.damage % DAMAGE_PER_WARHEAD
    intel, taken = intel_on(ship, unit), unit.looks.damage
    likely = DRONES[(intel and intel.drone) or USUAL_DRONE].toughness
    return (likely if likely > taken else KILLS_ANY_DRONE) - taken


def threats_to(ship: Ship, step: pb.PlanStep) -> list[Threat]:
    """Most urgent first. A ship that has a weasel out leaves them to that."""
    battle, here = ship.battle, ship.hex
    within = step.within if step.HasField("within") else USUAL_RANGE
    enemies = (each for each in battle.small_units if each.side != ship.side)
    near = [x for x in enemies if here.range_to(x.hex) <= max(within, 2)]
    if not near or ship.name in battle.weasels:
        return []
    threats = []
    for unit in near:
        is_imminent = _is_imminent(ship, unit)
        if (is_imminent or ship.range_to(unit) <= within) and _may_be_hostile(ship, unit):
            threats.append(Threat(unit, is_imminent, _toughness(ship, unit)))

    def leeway(threat: Threat) -> tuple[bool, float, int]:
        turns_away = ship.range_to(threat.unit) / max(1, threat.unit.helm.pace)
        return not threat.is_imminent, turns_away, threat.toughness

    return sorted(threats, key=leeway)
