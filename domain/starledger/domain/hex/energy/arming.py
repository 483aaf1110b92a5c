"""Arming and holding heavy weapons."""

from collections.abc import Callable
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy, amount, figure, spelled, typed_amount
from starledger.common.messages import changed
from starledger.common.refusal import illegal
from starledger.common.words import count, listed
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.fire.recycle import is_cooling
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar, require, why_unmanned
from starledger.domain.hex.ships.weapon_kinds import (
    ENERGY_PER_PULSE,
    MOST_ESG_ENERGY,
    MOST_WEB_ENERGY,
    Cycle,
    Family,
)

STANDARD = pb.LOAD_UNSPECIFIED
MOST_OVERLOAD = 4
FREE_OVERLOAD_PER_TUBE = 2
IMPULSES_AFTER_LOSS = 8
"""For which a destroyed launcher can still launch its torpedo."""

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


def cycle_of(weapon: Weapon) -> Cycle:
    """Of a heavy weapon."""
    assert weapon.spec.cycle
    return weapon.spec.cycle


def loads_for(ship: Ship, weapon: Weapon) -> dict[pb.Load.ValueType, Payment]:
    """What the weapon can be given this turn."""
    if (rack := weapon.spec.rack) and rack.activation and not why_unmanned(ship):
        energy = rack.activation * ship.stores.magazines[weapon.name].inactive
        return {STANDARD: Payment(energy, pb.Charge(ready=True))} if energy else {}
    if not weapon.spec.cycle or is_cooling(ship, weapon) or why_unmanned(ship):
        return {}
    loads = _LOADS.get(weapon.family, _by_turns)(weapon.spec.cycle, charge_of(ship, weapon))
    if weapon.family is Family.PHOTON:
        loads[pb.LOAD_OVERLOAD] = _overloaded_photon(ship, weapon, "")
    if not ship.battle.house.book_details:
        loads.pop(pb.LOAD_SHOTGUN, None)
    cadet = ship.battle.house.cadet_form
    return {load: payment for load, payment in loads.items() if not cadet or load in _CADET_LOADS}


def _why_no_arming(ship: Ship, weapon: Weapon) -> Bar | None:
    """For a weapon that holds no charge."""
    what = f"{ship.name}'s {weapon.name}"
    if weapon.is_plasma_rack:
        is_needed = ship.stores.magazines[weapon.name].inactive
        return None if is_needed else ("plasma-d", f"{what} has no torpedo to activate.")
    return "arming", f"{what} takes no arming. Phasers have their own line, and ammunition is free."


def payment_for(ship: Ship, weapon: Weapon, arming: pb.Arming) -> Payment:
    what = f"{ship.name}'s {weapon.name}"
    if weapon.name in ship.damage.weapons:
        raise illegal("lost-boxes", "arming", f"{what} is destroyed.")
    require(None if weapon.spec.cycle else _why_no_arming(ship, weapon), "arming")
    require(why_unmanned(ship), "arming")
    if is_cooling(ship, weapon):
        message = f"{what} fired last turn, and must cool for this one."
        raise illegal(weapon.spec.rule, "arming", message)
    loads = loads_for(ship, weapon)
    if arming.load not in loads:
        choices = listed([load_name(load) for load in loads], "or")
        by_form = ship.battle.house.cadet_form and arming.load not in _CADET_LOADS
        rule = "cadet-form" if by_form else "arming"
        raise illegal(rule, "arming", f"This turn {what} can be armed as {choices}.")
    if arming.energy and weapon.family is Family.ESG:
        room = loads[STANDARD].energy
        if not 1 <= arming.energy <= room:
            message = f"{what} stores up to {MOST_ESG_ENERGY} energy, and has room for {room}."
            raise illegal("esg", "energy", message)
        return _stored(charge_of(ship, weapon), arming.energy)
    if arming.energy:
        if weapon.family is not Family.WEB or not 1 <= arming.energy <= MOST_WEB_ENERGY:
            message = (
                f"Only a web caster or an ESG is given an amount, from 1 to {MOST_WEB_ENERGY}."
            )
            raise illegal("web", "energy", message)
        return _web(arming.energy)
    if not arming.overload:
        return loads[arming.load]
    if (weapon.family, arming.load) == (Family.PPD, pb.LOAD_OVERLOAD):
        return _overloaded_ppd(what, loads[STANDARD], typed_amount(arming.overload, "overload"))
    if (weapon.family, arming.load) != (Family.PHOTON, pb.LOAD_OVERLOAD):
        message = "Only a photon's or a PPD's overload is given an amount."
        raise illegal("arming", "overload", message)
    return _overloaded_photon(ship, weapon, arming.overload)


def why_not_ready(ship: Ship, weapon: Weapon) -> str:
    """For a heavy weapon that cannot be used: a sentence with what it still needs."""
    left = len(cycle_of(weapon).turns) - charge_of(ship, weapon).turns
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
    energy, charge, warp, _ = _photon(cycle_of(weapon), old)[STANDARD]
    if amount(ship.stores.free_overload):
        energy = 2  # It counts as having been overloaded before the game began.
    charge.load, charge.overload = pb.LOAD_OVERLOAD, spelled(amount(old.overload) + added)
    return Payment(energy + added, charge, warp + added, added)


def _photon(cycle: Cycle, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    warp = 0 if old.ready else cycle.turns[old.turns]
    energy = warp or (2 if old.overload else 1)

    def next_step(load: pb.Load.ValueType) -> Payment:
        turns = min(2, old.turns + 1)
        charge = pb.Charge(turns=turns, ready=turns == 2, load=load, overload=old.overload)
        return Payment(energy, charge, warp)

    if old.overload:
        return {STANDARD: next_step(pb.LOAD_OVERLOAD)}
    return {load: next_step(load) for load in (STANDARD, pb.LOAD_PROXIMITY)}


def _by_turns(cycle: Cycle, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    """The load is chosen with the last payment. A held charge is raised for the difference."""
    turns = min(len(cycle.turns), old.turns + 1)
    if turns < len(cycle.turns):
        return {STANDARD: Payment(cycle.turns[old.turns], pb.Charge(turns=turns))}
    saved = cycle.turns[-1] - (cycle.hold or 0) if old.ready else 0
    return {
        load: Payment(
            cycle.last_payment(load) - saved, pb.Charge(turns=turns, ready=True, load=load)
        )
        for load in (STANDARD, *cycle.raised)
    }


def _plasma(cycle: Cycle, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    if old.ready:
        return {STANDARD: Payment(cycle.hold or 0, old)}
    loads = _by_turns(cycle, old)
    if not loads[STANDARD].charge.ready:
        return loads
    return {STANDARD: loads[STANDARD], pb.LOAD_DELAYED: Payment(cycle.turns[-2], old)} | loads


def _web(energy: int) -> Payment:
    return Payment(energy, pb.Charge(turns=1, ready=True, energy=energy))


def _stored(old: pb.Charge, added: int) -> Payment:
    return Payment(added, pb.Charge(ready=True, energy=old.energy + added, radius=old.radius))


def _ppd(cycle: Cycle, old: pb.Charge) -> dict[pb.Load.ValueType, Payment]:
    loads = _by_turns(cycle, old)
    if overloaded := loads.get(pb.LOAD_OVERLOAD):
        overloaded.charge.overload = spelled(MOST_OVERLOAD)
    return loads


def _overloaded_ppd(what: str, standard: Payment, added: Energy) -> Payment:
    if added not in (ENERGY_PER_PULSE, MOST_OVERLOAD):
        message = f"The overload of {what} is 2 for a fifth pulse, or 4 for a sixth as well."
        raise illegal("ppd", "overload", message)
    charge = changed(standard.charge, load=pb.LOAD_OVERLOAD, overload=spelled(added))
    return Payment(standard.energy + added, charge)


_LOADS: dict[Family, Callable[[Cycle, pb.Charge], dict[pb.Load.ValueType, Payment]]] = {
    Family.PHOTON: _photon,
    Family.PLASMA: _plasma,
    Family.WEB: lambda cycle, old: {STANDARD: _web(MOST_WEB_ENERGY)},
    Family.ESG: lambda cycle, old: {STANDARD: _stored(old, MOST_ESG_ENERGY - old.energy)},
    Family.PPD: _ppd,
}
"""Those that do more than follow their cycle."""


def outlives_launcher(ship: Ship, weapon: Weapon) -> bool:
    lost_at = ship.damage.weapons.get(weapon.name, 0)
    since = ship.battle.tick - lost_at
    window = ship.battle.house.scaled(IMPULSES_AFTER_LOSS)
    return weapon.family is Family.PLASMA and lost_at > 0 and since <= window


def is_held_free(ship: Ship, weapon: Weapon) -> bool:
    """Whether it keeps its charge though nothing is paid for it."""
    if weapon.family is Family.ESG:
        return True
    if weapon.family is not Family.PLASMA or not charge_of(ship, weapon).ready:
        return False
    if weapon.name in ship.damage.weapons:
        return outlives_launcher(ship, weapon)
    return cycle_of(weapon).hold == 0


def carried_over(weapon: Weapon, charge: pb.Charge) -> pb.Charge | None:
    """What is left, at the end of a turn, of a charge that was not used."""
    cycle = cycle_of(weapon)
    can_be_held = cycle.hold is not None and charge.load not in cycle.raised
    if not charge.ready or can_be_held:
        return charge
    return pb.Charge(turns=charge.turns - 1) if cycle.rolls_over else None


def charge_at_start(weapon: Weapon) -> pb.Charge | None:
    """Weapon Status III: armed and held, or else one payment short."""
    if not (cycle := weapon.spec.cycle):
        return None
    if weapon.family is Family.ESG:
        return _stored(_EMPTY, MOST_ESG_ENERGY).charge
    held = cycle.hold is not None
    turns = len(cycle.turns) - (not held)
    return pb.Charge(turns=turns, ready=held) if turns else None
