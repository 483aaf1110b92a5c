"""What a rack holds, and the two modes of one that holds anti-drones or plasma-Ds."""

from fractions import Fraction

from starledger.common.amounts import NONE
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship, Spot, Unit
from starledger.domain.hex.fire.recycle import (
    can_defend,
    is_defending,
    next_use,
    note_use,
    ordinary_uses_left,
    uses_in_turn,
)
from starledger.domain.hex.fire.shots import sight
from starledger.domain.hex.ships.design import PF, Weapon
from starledger.domain.hex.ships.systems import Bar
from starledger.domain.hex.ships.weapon_kinds import DRONES

SPACES_RELOADED = Fraction(2)
DEFENSIVE_RANGE = 6
"""Of a plasma-D rack. It is an effective range."""


def is_defensive(ship: Ship, rack: Weapon, target: Unit, *, fired: bool) -> bool:
    """The mode that a use is in. Defensive mode is never the worse, so nobody has to choose."""
    if not rack.is_plasma_rack:
        return fired
    is_small = target.size_class >= PF and not isinstance(target, Spot)
    return is_small and sight(ship, target).effective <= DEFENSIVE_RANGE


def why_not_fire(ship: Ship, rack: Weapon) -> Bar | None:
    """From public facts alone, for a rack that has a use left: why it cannot be direct fire."""
    battle, what = ship.battle, f"{ship.name}'s {rack.name}"
    if not rack.is_plasma_rack:
        return None if can_defend(ship, rack) else ("rack-g", f"{what} has launched in this turn.")
    uses = ship.readiness.fired.get(rack.name)
    if uses and uses.bolt_at and battle.house.time(uses.bolt_at).turn == battle.now.turn:
        return "plasma-d", f"{what} has fired its one bolt of this turn."
    return None


def why_not_in_mode(ship: Ship, rack: Weapon, target: Unit, *, fired: bool) -> Bar | None:
    """From public facts alone, for a rack that has a use left: why it cannot be this one."""
    if not rack.round or is_defensive(ship, rack, target, fired=fired):
        return None
    what, rule = f"{ship.name}'s {rack.name}", rack.kind
    if is_defending(ship, rack) and rack.is_plasma_rack:
        return rule, (
            f"{what} is in defensive mode for this turn. It takes only a PF, craft or drone, "
            f"within an effective range of {DEFENSIVE_RANGE}."
        )
    if is_defending(ship, rack):
        return rule, f"{what} has fired anti-drones in this turn, so it can launch no drone."
    if not ordinary_uses_left(ship, rack):
        return rule, f"{what} can only defend until {next_use(ship, rack, ordinary=True)}."
    return None


def has_attacked(ship: Ship, rack: Weapon) -> bool:
    """A secret: whether a plasma-D rack has launched in offensive mode in this turn."""
    return ship.stores.magazines[rack.name].offensive_turn == ship.battle.now.turn


def why_no_round(ship: Ship, weapon: Weapon) -> Bar | None:
    """What only its owner knows, for one that is to use a round."""
    magazine, what = ship.stores.magazines[weapon.name], f"{ship.name}'s {weapon.name}"
    if has_attacked(ship, weapon):
        return "plasma-d", f"{what} has launched in offensive mode, and is done for this turn."
    if magazine.rounds:
        return None
    if magazine.inactive:
        return "plasma-d", f"{what} has no active torpedo. Arm it on the energy form."
    return "plasma-d" if weapon.is_plasma_rack else "anti-drone", f"{what} is out of rounds."


def use_rack(battle: Battle, ship: Ship, rack: Weapon, target: Unit, drone: str = "") -> None:
    """Launch a drone of this type, or else a plasma-D, whose mode would give its target away."""
    magazine = battle.stores(ship).magazines[rack.name]
    if drone:
        magazine.drones.remove(drone)
    else:
        magazine.rounds -= 1
        if not is_defensive(ship, rack, target, fired=False):
            magazine.offensive_turn = battle.now.turn
    note_use(battle, ship, rack, defensive=not drone)


def fire_rack(battle: Battle, ship: Ship, rack: Weapon, target: Unit) -> None:
    battle.stores(ship).magazines[rack.name].rounds -= 1
    note_use(battle, ship, rack, defensive=is_defensive(ship, rack, target, fired=True))
    if rack.is_plasma_rack:
        battle.readiness(ship).fired[rack.name].bolt_at = battle.tick


def reload_racks(battle: Battle, ship: Ship) -> None:
    """Drones go in first, but never into the room that the sheet gives to rounds."""
    for weapon in ship.weapons:
        if not (rack := weapon.spec.rack) or uses_in_turn(ship, weapon, battle.now.turn):
            continue
        magazine, most = battle.stores(ship).magazines[weapon.name], weapon.mount.rounds
        loaded = sum((DRONES[drone].spaces for drone in magazine.drones), NONE)
        work, room = SPACES_RELOADED, rack.spaces - most * rack.round_spaces - loaded
        for drone in magazine.reloads[:]:
            if (spaces := DRONES[drone].spaces) <= min(work, room):
                work, room = work - spaces, room - spaces
                magazine.reloads.remove(drone)
                magazine.drones.append(drone)
        if magazine.spare_rounds:
            gaps = most - magazine.rounds - magazine.inactive
            rounds = min(magazine.spare_rounds, gaps, work // rack.round_spaces)
            magazine.spare_rounds -= rounds
            if rack.activation:
                magazine.inactive += rounds
            else:
                magazine.rounds += rounds
