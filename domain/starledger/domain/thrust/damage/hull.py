"""Armour, hull rows, threshold checks, and what the loss of a system does."""

from collections.abc import Sequence
from math import ceil

from starledger import v1 as pb
from starledger.domain.thrust.action import Action
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.cloak import reappear
from starledger.domain.thrust.equipment.towing import release
from starledger.domain.thrust.fire.weapons import Hit
from starledger.domain.thrust.ships.command import destroy
from starledger.domain.thrust.ships.design import (
    BRIDGE,
    CORE_SYSTEMS,
    DRIVE,
    LIFE_SUPPORT,
    Kind,
    crew_left,
    rows_completed,
)

FIRST_THRESHOLD = 6
"""A system is lost on this at the first row, and on one less at each later row."""


def threshold(row: int) -> int:
    return FIRST_THRESHOLD - (row - 1)


def attack(action: Action, ship: Ship, hits: Sequence[Hit]) -> None:
    mark(action, ship, hits)
    settle(action, ship)


def mark(action: Action, ship: Ship, hits: Sequence[Hit]) -> None:
    """Cross off boxes, and the crew who die with them."""
    if not any(hit.total for hit in hits):
        return
    action.identify(ship)
    design, condition = ship.design, action.edit(ship, pb.Condition)
    armour_before, hull_before = condition.armour, condition.hull
    for hit in hits:
        halved = hit.split + (hit.ordinary if action.house.armour_halves else 0)
        stoppable = hit.total - hit.piercing - halved // 2
        stopped = min(stoppable, design.armour - condition.armour)
        condition.armour += stopped
        condition.hull = min(condition.hull + hit.total - stopped, design.hull)
    harm = pb.Harm(ship=ship.name, hull_left=ship.hull_left)
    harm.armour, harm.hull = condition.armour - armour_before, condition.hull - hull_before
    if ship.seat and not ship.is_prize:
        aboard, each = ship.parties.get(ship.seat, 0), action.house.factors_per_crew
        crossed_off = crew_left(design, hull_before) - crew_left(design, condition.hull)
        harm.crew = min(crossed_off, ceil(aboard / each))
        action.set_parties(ship, ship.seat, aboard - harm.crew * each)
    action.tell(harmed=harm)
    if harm.hull:
        action.arena.damaged(action, ship, harm.hull)


def settle(action: Action, ship: Ship) -> None:
    """Destroy a ship that has no hull, or check one that has completed a row."""
    if ship.is_contact:
        return
    if not ship.hull_left:
        destroy(action, ship)
        return
    row = rows_completed(ship.design, ship.condition.hull)
    if (rows := row - ship.condition.rows_checked) <= 0:
        return
    action.edit(ship, pb.Condition).rows_checked = row
    fails_on = threshold(row) - (rows - 1)
    limits = {system.name: fails_on for system in ship.working()}
    if ship.drive:
        limits[DRIVE] = fails_on
    if action.house.core_systems and row > 1:
        limits |= {core: fails_on + 1 for core in CORE_SYSTEMS if not ship.hits_on(core)}
    rolls = zip(limits.items(), action.faces(len(limits)), strict=True)
    lost = [name for (name, limit), face in rolls if face >= limit]
    action.edit(ship, pb.Condition).lost.extend(lost)
    action.tell(threshold_checked=pb.Deed(ship=ship.name, amount=row, systems=lost))
    _suffer(action, ship, lost)


def knock_out(action: Action, ship: Ship, name: str, cause: str, *, for_good: bool = False) -> None:
    condition = action.edit(ship, pb.Condition)
    condition.lost.append(name)
    if for_good:
        condition.wrecked.append(name)
    action.tell(knocked_out=pb.Deed(ship=ship.name, systems=[name], cause=cause))
    _suffer(action, ship, [name])


def restore(action: Action, ship: Ship, name: str) -> None:
    """One stage, if it is the drive."""
    condition = action.edit(ship, pb.Condition)
    condition.lost.remove(name)
    if condition.wrecked[:].count(name) > ship.hits_on(name):
        condition.wrecked.remove(name)
    if name == BRIDGE:
        condition.bridge_turns = 0
    elif name == LIFE_SUPPORT:
        condition.life_support_turns = 0


def _suffer(action: Action, ship: Ship, lost: Sequence[str]) -> None:
    systems, backlash = [each for each in ship.design.systems if each.name in lost], 0
    for system in systems:
        if system.kind in (Kind.MAGAZINE, Kind.HANGAR):
            action.edit(ship, pb.Condition).spent[system.name] = system.rating
        elif system.kind == Kind.CLOAK:
            reappear(action, ship)
        elif charge := ship.condition.charges.get(system.name):
            backlash += charge
            del action.edit(ship, pb.Condition).charges[system.name]
    if not ship.drive:
        release(action, ship.tow)
    if BRIDGE in lost:
        _lose_bridge(action, ship)
    if LIFE_SUPPORT in lost:
        turns = action.edit(ship, pb.Condition).life_support_turns = action.roll()
        action.tell(core_news=pb.Deed(ship=ship.name, systems=[LIFE_SUPPORT], amount=turns))
    if backlash:
        action.tell(shot=pb.Deed(ship=ship.name, target=ship.name, amount=backlash))
        on_armour = action.house.backlash_on_armour
        attack(action, ship, [Hit(ordinary=backlash) if on_armour else Hit(piercing=backlash)])


def _lose_bridge(action: Action, ship: Ship) -> None:
    roll, condition = action.roll(), action.edit(ship, pb.Condition)
    condition.bridge_turns = turns = roll % 6
    if not turns and not action.house.bridge_repairable:
        condition.wrecked.append(BRIDGE)
    action.tell(core_news=pb.Deed(ship=ship.name, systems=[BRIDGE], amount=turns))
