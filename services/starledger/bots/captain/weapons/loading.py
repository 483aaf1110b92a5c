"""What to put in each heavy weapon, for the range that is expected."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.amounts import amount, spelled
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import (
    FREE_OVERLOAD_PER_TUBE,
    MOST_OVERLOAD,
    STANDARD,
    charge_of,
    cycle_of,
)
from starledger.domain.hex.fire.aids import aid_at, aids_for, has_uim_for
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import DISRUPTOR, FUSION, Family

DISRUPTOR_RANGE = 15
PLASMA_RANGE = 10
FUSION_OVERLOAD_RANGE = 2
"""Beyond 2, an overloaded fusion beam does little, and it cannot be held."""


def standard_loads(ship: Ship, options: pb.EnergyOptions, expected: int) -> list[pb.Arming]:
    """Those with the most energy already in them come first."""
    offered = {(each.arming.weapon, each.arming.load) for each in options.arming}
    loads = []
    for weapon in sorted(ship.weapons, key=lambda each: -charge_of(ship, each).turns):
        name = weapon.name
        if (name, STANDARD) not in offered:
            continue
        if weapon.spec is DISRUPTOR and not _is_worth_arming(ship, weapon, expected):
            continue
        arming = pb.Arming(weapon=name)
        cannot_be_held = weapon.family is Family.PLASMA and cycle_of(weapon).hold is None
        if cannot_be_held and expected > PLASMA_RANGE and (name, pb.LOAD_DELAYED) in offered:
            arming.load = pb.LOAD_DELAYED
        elif weapon.family is Family.PHOTON and amount(options.free_overload):
            arming.load, arming.overload = pb.LOAD_OVERLOAD, spelled(FREE_OVERLOAD_PER_TUBE)
        loads.append(arming)
    return loads


def _is_worth_arming(ship: Ship, disruptor: Weapon, expected: int) -> bool:
    """At long range it misses too often, unless a UIM or DERFACS helps it."""
    if expected <= DISRUPTOR_RANGE:
        return True
    aids = aids_for(ship, disruptor, uim=has_uim_for(ship, disruptor))
    return expected <= disruptor.mount.range and bool(aid_at(aids, STANDARD, expected))


def delayed_loads(options: pb.EnergyOptions, armed: Sequence[pb.Arming]) -> list[pb.Arming]:
    """For torpedoes whose last payment could not be met, and that would otherwise be lost."""
    paid = {each.weapon for each in armed}
    offered = (each.arming for each in options.arming)
    return [each for each in offered if each.load == pb.LOAD_DELAYED and each.weapon not in paid]


def overloads(ship: Ship, options: pb.EnergyOptions, expected: int) -> list[pb.Arming]:
    """Photons are filled half way before any is filled up, since the energy may run out.

    A PPD is left to `pulsars`.
    """
    halves, whole = [], []
    for weapon in () if options.cadet_form else ship.weapons:
        chart = None if weapon.spec.pulses else weapon.spec.charts.get(pb.LOAD_OVERLOAD)
        if not chart or expected > (
            FUSION_OVERLOAD_RANGE if weapon.spec is FUSION else chart.reach[-1]
        ):
            continue
        whole.append(pb.Arming(weapon=weapon.name, load=pb.LOAD_OVERLOAD))
        if weapon.family is Family.PHOTON and not charge_of(ship, weapon).overload:
            half = spelled(MOST_OVERLOAD // 2)
            halves.append(pb.Arming(weapon=weapon.name, load=pb.LOAD_OVERLOAD, overload=half))
    return halves + whole
