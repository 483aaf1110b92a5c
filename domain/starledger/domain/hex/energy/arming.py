"""Arming and holding heavy weapons."""

from collections.abc import Callable
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy, amount, figure, spelled, typed_amount
from starledger.common.refusal import illegal
from starledger.common.words import count, listed
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.fire.recycle import is_cooling
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import require, why_unmanned
from starledger.domain.hex.ships.weapon_kinds import Family

STANDARD = pb.LOAD_UNSPECIFIED
PHOTON_TURN, MOST_OVERLOAD = 2, 4
FREE_OVERLOAD_PER_TUBE = 2
MOST_WEB_ENERGY = 5
IMPULSES_AFTER_LOSS = 8
"""For which a destroyed launcher can still launch its torpedo."""

ARMING_TURNS = {Family.PHOTON: 2, Family.HELLBORE: 2, Family.PLASMA: 3}
"""Where that is more than one."""

# What each load costs on the turn that it is fired.
COSTS = {
    Family.DISRUPTOR: {STANDARD: 2, pb.LOAD_OVERLOAD: 4},
    Family.FUSION: {STANDARD: 2, pb.LOAD_OVERLOAD: 4, pb.LOAD_SUICIDE: 7},
    Family.HELLBORE: {STANDARD: 3, pb.LOAD_OVERLOAD: 6},
}


class Launcher(NamedTuple):
    arming: tuple[int, int, int]
    hold: int | None
    enveloping: int | None


LAUNCHERS = {
    "plasma-r": Launcher((2, 2, 5), None, 10),
    "plasma-s": Launcher((2, 2, 4), 2, 8),
    "plasma-g": Launcher((2, 2, 3), 1, 6),
    "plasma-f": Launcher((1, 1, 3), 0, None),
}

_EMPTY = pb.Charge()
_CADET_LOADS = (STANDARD, pb.LOAD_PROXIMITY, pb.LOAD_DELAYED)


class Payment(NamedTuple):
    energy: Energy | int
    charge: pb.Charge
    """What the weapon then holds."""
    warp: Energy | int = 0
    """How much of the energy must be warp or AWR."""
    overload: Energy = NONE
    """How much of that is a photon's overload."""


def load_name(load: pb.Load.ValueType) -> str:
    known = load in pb.Load.values() and load != STANDARD
    return pb.Load.Name(load).removeprefix("LOAD_").lower() if known else "standard"


def charge_of(ship: Ship, weapon: Weapon) -> pb.Charge:
    return ship.stores.charges.get(weapon.name) or _EMPTY


def loads_for(ship: Ship, weapon: Weapon) -> dict[pb.Load.ValueType, Payment]:
    """What the weapon can be given this turn."""
    if weapon.family not in _LOADS or is_cooling(ship, weapon) or why_unmanned(ship):
        return {}
    loads = _LOADS[weapon.family](weapon, charge_of(ship, weapon))
    if weapon.family is Family.PHOTON:
        loads[pb.LOAD_OVERLOAD] = _overloaded_photon(ship, weapon, "")
    cadet = ship.battle.house.cadet_form
    return {load: payment for load, payment in loads.items() if not cadet or load in _CADET_LOADS}


def payment_for(ship: Ship, weapon: Weapon, arming: pb.Arming) -> Payment:
    what = f"{ship.name}'s {weapon.name}"
    if weapon.name in ship.damage.weapons:
        raise illegal("lost-boxes", "arming", f"{what} is destroyed.")
    if weapon.family not in _LOADS:
        message = f"{what} takes no arming. Phasers have their own line, and ammunition is free."
        raise illegal("arming", "arming", message)
    require(why_unmanned(ship), "arming")
    if is_cooling(ship, weapon):
        raise illegal("fusion", "arming", f"{what} fired last turn, and must cool for this one.")
    loads = loads_for(ship, weapon)
    if arming.load not in loads:
        choices = listed([load_name(load) for load in loads], "or")
        by_form = ship.battle.house.cadet_form and arming.load not in _CADET_LOADS
        rule = "cadet-form" if by_form else "arming"
        raise illegal(rule, "arming", f"This turn {what} can be armed as {choices}.")
    if arming.energy:
        if weapon.family is not Family.WEB or not 1 <= arming.energy <= MOST_WEB_ENERGY:
            message = (
                f"Only a web caster is given an amount of energy, from 1 to {MOST_WEB_ENERGY}."
            )
            raise illegal("web", "energy", message)
        return _web(arming.energy)
    if not arming.overload:
        return loads[arming.load]
    if (weapon.family, arming.load) != (Family.PHOTON, pb.LOAD_OVERLOAD):
        raise illegal("arming", "overload", "Only a photon's overload is given an amount.")
    return _overloaded_photon(ship, weapon, arming.overload)


def why_not_ready(ship: Ship, weapon: Weapon) -> str:
    """For a heavy weapon that cannot be used: a sentence with what it still needs."""
    left = ARMING_TURNS.get(weapon.family, 1) - charge_of(ship, weapon).turns
    turns = count(left, "more turn")
    return f"{ship.name}'s {weapon.name} is not armed. It needs {turns} on the energy form."


def added_overload(ship: Ship, weapon: Weapon, asked: str) -> Energy:
    """For a photon. If no amount is asked for, it is filled up."""
    room = MOST_OVERLOAD - amount(charge_of(ship, weapon).overload)
    if not asked:
        return room
    added = typed_amount(asked, "overload")
    if not 0 < added <= room or (2 * added).denominator > 1:
        legal = f"can take 0.5 to {figure(room)} more, in halves" if room else "can take no more"
        raise illegal("photon", "overload", f"The overload of {ship.name}'s {weapon.name} {legal}.")
    return added


def _overloaded_photon(ship: Ship, weapon: Weapon, asked: str) -> Payment:
    old, added = charge_of(ship, weapon), added_overload(ship, weapon, asked)
    energy, charge, warp, _ = _photon(weapon, old)[STANDARD]
    if amount(ship.stores.free_overload):
        energy = 2  # It counts as having been overloaded before the game began.
    charge.load, charge.overload = pb.LOAD_OVERLOAD, spelled(amount(old.overload) + added)
    return Payment(energy + added, charge, warp + added, added)


def _photon(weapon: Weapon, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    energy, warp = (2 if old.overload else 1, 0) if old.ready else (PHOTON_TURN, PHOTON_TURN)

    def next_step(load: pb.Load.ValueType) -> Payment:
        turns = min(2, old.turns + 1)
        charge = pb.Charge(turns=turns, ready=turns == 2, load=load, overload=old.overload)
        return Payment(energy, charge, warp)

    if old.overload:
        return {STANDARD: next_step(pb.LOAD_OVERLOAD)}
    return {load: next_step(load) for load in (STANDARD, pb.LOAD_PROXIMITY)}


def _in_one_turn(weapon: Weapon, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    """A fusion beam's standard charge may have been held, which costs 1 and not 2."""
    return {
        load: Payment(cost - old.ready, pb.Charge(turns=1, ready=True, load=load))
        for load, cost in COSTS[weapon.family].items()
    }


def _hellbore(weapon: Weapon, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    costs = COSTS[Family.HELLBORE]
    if not old.turns:
        return {STANDARD: Payment(costs[STANDARD], pb.Charge(turns=1))}
    return {
        load: Payment(cost, pb.Charge(turns=2, ready=True, load=load))
        for load, cost in costs.items()
    }


def _plasma(weapon: Weapon, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    launcher = LAUNCHERS[weapon.kind]
    if old.ready:
        return {STANDARD: Payment(launcher.hold or 0, old)}
    charge = pb.Charge(turns=old.turns + 1, ready=old.turns == 2)
    loads = {STANDARD: Payment(launcher.arming[old.turns], charge)}
    if charge.ready:
        loads[pb.LOAD_DELAYED] = Payment(launcher.arming[1], old)
    if charge.ready and launcher.enveloping:
        enveloping = pb.Charge(turns=3, ready=True, load=pb.LOAD_ENVELOPING)
        loads[pb.LOAD_ENVELOPING] = Payment(launcher.enveloping, enveloping)
    return loads


def _web(energy: int) -> Payment:
    return Payment(energy, pb.Charge(turns=1, ready=True, energy=energy))


_LOADS: dict[Family, Callable[[Weapon, pb.Charge], dict[pb.Load.ValueType, Payment]]] = {
    Family.PHOTON: _photon,
    Family.DISRUPTOR: _in_one_turn,
    Family.FUSION: _in_one_turn,
    Family.HELLBORE: _hellbore,
    Family.PLASMA: _plasma,
    Family.WEB: lambda weapon, old: {STANDARD: _web(MOST_WEB_ENERGY)},
}


def outlives_launcher(ship: Ship, weapon: Weapon) -> bool:
    lost_at = ship.damage.weapons.get(weapon.name, 0)
    since = ship.battle.tick - lost_at
    window = ship.battle.house.scaled(IMPULSES_AFTER_LOSS)
    return weapon.family is Family.PLASMA and lost_at > 0 and since <= window


def is_held_free(ship: Ship, weapon: Weapon) -> bool:
    """Whether it keeps its charge though nothing is paid for it."""
    if weapon.family is not Family.PLASMA or not charge_of(ship, weapon).ready:
        return False
    if weapon.name in ship.damage.weapons:
        return outlives_launcher(ship, weapon)
    return LAUNCHERS[weapon.kind].hold == 0


def carried_over(weapon: Weapon, charge: pb.Charge) -> pb.Charge | None:
    """What is left, at the end of a turn, of a charge that was not used."""
    match weapon.family:
        case Family.DISRUPTOR | Family.WEB:
            return None
        case Family.HELLBORE:
            return pb.Charge(turns=1)
        case Family.PLASMA if charge.ready and LAUNCHERS[weapon.kind].hold is None:
            return None
        case Family.FUSION | Family.PLASMA if charge.load != STANDARD:
            return None
    return charge


def charge_at_start(weapon: Weapon) -> pb.Charge | None:
    """Weapon Status III: armed and held, or else one payment short."""
    if weapon.family is Family.PLASMA:
        held = LAUNCHERS[weapon.kind].hold is not None
        return pb.Charge(turns=2 + held, ready=held)
    return {
        Family.PHOTON: pb.Charge(turns=2, ready=True),
        Family.FUSION: pb.Charge(turns=1, ready=True),
        Family.HELLBORE: pb.Charge(turns=1),
    }.get(weapon.family)
