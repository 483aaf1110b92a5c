"""Switching fire control, the cloak and shields in mid-turn, and dropping booster packs."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Ship
from starledger.domain.hex.damage.losses import mark
from starledger.domain.hex.energy.allocation import roll_for_lock_on
from starledger.domain.hex.equipment.cloak import switch_cloak
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import (
    Bar,
    require,
    why_not_in_nebula,
    why_not_on_cadet_form,
    why_unmanned,
)
from starledger.domain.hex.shuttles.craft import set_craft_speed
from starledger.domain.hex.space.sighting import is_fading

IMPULSES_DROPPED = 8


def has_packs(ship: Ship) -> bool:
    return ship.looks.packs if isinstance(ship, Craft) else ship.left(Box.PACK) > 0


def _why_not(ship: Ship, switch: pb.Switch) -> Bar | None:
    if switch.system == pb.SYSTEM_BOOSTER_PACKS:
        if switch.on:
            return "booster-packs", "Booster packs can only be dropped, and that is for good."
        return None if has_packs(ship) else ("booster-packs", f"{ship.name} has no packs to drop.")
    if isinstance(ship, Craft):
        return "shuttles", f"{ship.name} has nothing to switch but its booster packs."
    if barred := why_not_on_cadet_form(ship, "switching in mid-turn"):
        return barred
    if switch.system == pb.SYSTEM_SHIELD:
        return _why_not_shield(ship, switch.shield, switch.on)
    if switch.system == pb.SYSTEM_CLOAK:
        return why_unmanned(ship) or _why_not_cloak(ship, switch.on)
    if switch.on == ship.readiness.fire_control:
        return "fire-control", f"{ship.name}'s fire control is {_state(switch.on)} already."
    if switch.on and ship.stores.form.fire_control_off:
        return "fire-control", f"{ship.name} did not pay for fire control this turn."
    return why_unmanned(ship)


def _state(on: bool) -> str:
    return "on" if on else "off"


def _why_not_cloak(ship: Ship, on: bool) -> Bar | None:
    if on and not ship.stores.form.cloak:
        return "cloak", f"{ship.name} did not pay for a cloak this turn."
    if on == ship.readiness.cloaked or is_fading(ship):
        return "cloak", f"{ship.name}'s cloak is {_state(on)} already, or is still fading."
    return why_not_in_nebula(ship, "a cloak") if on else None


def _why_not_shield(ship: Ship, shield: int, up: bool) -> Bar | None:
    dropped_at = ship.readiness.dropped.get(shield, 0)
    if not 1 <= shield <= 6:
        return "dropping-shields", "Shields are numbered 1 to 6."
    if up != bool(dropped_at):
        state = "not dropped" if up else "dropped already"
        return "dropping-shields", f"{ship.name}'s shield #{shield} is {state}."
    if ship.battle.within(dropped_at, IMPULSES_DROPPED):
        until = ship.battle.time_after(dropped_at, IMPULSES_DROPPED)
        return "dropping-shields", f"{ship.name}'s shield #{shield} stays down until {until}."
    return None


def check_switch(ship: Ship, switch: pb.Switch) -> None:
    if switch.system not in pb.System.values() or not switch.system:
        raise illegal(
            "orders", "system", "Switch fire control, a cloak, a shield or booster packs."
        )
    require(_why_not(ship, switch), "switches")


def switch_options(ship: Ship) -> Iterator[pb.Switch]:
    readiness, name = ship.readiness, ship.name
    switches = [pb.Switch(ship=name, system=pb.SYSTEM_BOOSTER_PACKS)] if has_packs(ship) else []
    if not isinstance(ship, Craft) and not ship.battle.house.cadet_form:
        switches.append(
            pb.Switch(ship=name, system=pb.SYSTEM_FIRE_CONTROL, on=not readiness.fire_control)
        )
        if ship.design.sheet.cloak:
            switches.append(pb.Switch(ship=name, system=pb.SYSTEM_CLOAK, on=not readiness.cloaked))
        for shield in range(1, 7):
            up = shield in readiness.dropped
            switches.append(pb.Switch(ship=name, system=pb.SYSTEM_SHIELD, shield=shield, on=up))
    return (switch for switch in switches if not _why_not(ship, switch))


def set_shield(battle: Battle, ship: Ship, shield: int, up: bool) -> None:
    """Shields are numbered from 1 here."""
    dropped = battle.readiness(ship).dropped
    if up:
        del dropped[shield]
    else:
        dropped[shield] = battle.tick
    battle.tell(switched=pb.Switch(ship=ship.name, system=pb.SYSTEM_SHIELD, shield=shield, on=up))


def throw_switch(battle: Battle, ship: Ship, switch: pb.Switch) -> None:
    told = pb.Switch(ship=ship.name, system=switch.system, on=switch.on)
    if switch.system == pb.SYSTEM_SHIELD:
        set_shield(battle, ship, switch.shield, switch.on)
    elif switch.system == pb.SYSTEM_CLOAK:
        switch_cloak(battle, ship, switch.on)
    elif switch.system == pb.SYSTEM_FIRE_CONTROL:
        readiness = battle.readiness(ship)
        readiness.fire_control = readiness.lock_on = switch.on
        battle.tell(switched=told)
        roll_for_lock_on(battle, ship)
    else:
        if isinstance(ship, Craft):
            battle.craft_looks(ship).packs = False
            set_craft_speed(battle, ship, ship.helm.speed)
        else:
            mark(battle, ship, Box.PACK, ship.left(Box.PACK))
        battle.tell(switched=told)
