"""Armour, hull rows, threshold checks, and what the loss of a system does."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.damage.armour import absorb
from starledger.domain.thrust.damage.casualties import count_the_dead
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
    rows_completed,
)

FIRST_THRESHOLD = 6
"""A system is lost on this at the first row, and on one less at each later row."""


def threshold(row: int) -> int:
    return FIRST_THRESHOLD - (row - 1)


def attack(battle: Battle, ship: Ship, hits: Sequence[Hit]) -> None:
    mark(battle, ship, hits)
    settle(battle, ship)


def mark(battle: Battle, ship: Ship, hits: Sequence[Hit]) -> None:
    """Cross off boxes, and the crew who die with them."""
    if not any(hit.total for hit in hits):
        return
    battle.identify(ship)
    design, condition = ship.design, battle.edit(ship, pb.Condition)
    armour_before, hull_before = condition.armour, condition.hull
    for hit in hits:
        through = absorb(design, condition, hit, halves=battle.house.armour_halves)
        condition.hull = min(condition.hull + through, design.hull)
    harm = pb.Harm(ship=ship.name, hull_left=ship.hull_left)
    harm.armour, harm.hull = condition.armour - armour_before, condition.hull - hull_before
    count_the_dead(battle, ship, harm)
    battle.tell(harmed=harm)
    if harm.hull:
        battle.arena.damaged(battle, ship, harm.hull)


def failing_faces(ship: Ship) -> dict[str, int]:
    """By system, the lowest face that loses it in the threshold check that is due."""
    row = rows_completed(ship.design, ship.condition.hull)
    fails_on = threshold(row) - (row - ship.condition.rows_checked - 1)
    limits = {system.name: fails_on for system in ship.working()}
    if ship.drive:
        limits[DRIVE] = fails_on
    if ship.battle.house.core_systems and row > 1:
        limits |= {core: fails_on + 1 for core in CORE_SYSTEMS if not ship.hits_on(core)}
    return limits


def settle(battle: Battle, ship: Ship) -> None:
    """Destroy a ship that has no hull, or check one that has completed a row."""
    if ship.is_contact:
        return
    if not ship.hull_left:
        destroy(battle, ship)
        return
    row = rows_completed(ship.design, ship.condition.hull)
    if row <= ship.condition.rows_checked:
        return
    limits = failing_faces(ship)
    battle.edit(ship, pb.Condition).rows_checked = row
    rolls = zip(limits.items(), battle.faces(len(limits)), strict=True)
    lost = [name for (name, limit), face in rolls if face >= limit]
    battle.edit(ship, pb.Condition).lost.extend(lost)
    battle.tell(threshold_checked=pb.Deed(ship=ship.name, amount=row, systems=lost))
    _suffer(battle, ship, lost)


def knock_out(battle: Battle, ship: Ship, name: str, cause: str, *, for_good: bool = False) -> None:
    condition = battle.edit(ship, pb.Condition)
    condition.lost.append(name)
    if for_good:
        condition.wrecked.append(name)
    battle.tell(knocked_out=pb.Deed(ship=ship.name, systems=[name], cause=cause))
    _suffer(battle, ship, [name])


def restore(battle: Battle, ship: Ship, name: str) -> None:
    """One stage, if it is the drive."""
    condition = battle.edit(ship, pb.Condition)
    condition.lost.remove(name)
    if condition.wrecked[:].count(name) > ship.hits_on(name):
        condition.wrecked.remove(name)
    if name == BRIDGE:
        condition.bridge_turns = 0
    elif name == LIFE_SUPPORT:
        condition.life_support_turns = 0


def _suffer(battle: Battle, ship: Ship, lost: Sequence[str]) -> None:
    systems, backlash = [each for each in ship.design.systems if each.name in lost], 0
    for system in systems:
        if system.kind in (Kind.MAGAZINE, Kind.HANGAR):
            battle.edit(ship, pb.Condition).spent[system.name] = system.rating
        elif system.kind == Kind.CLOAK:
            reappear(battle, ship)
        elif charge := ship.condition.charges.get(system.name):
            backlash += charge
            del battle.edit(ship, pb.Condition).charges[system.name]
    if not ship.drive:
        release(battle, ship.tow)
    if BRIDGE in lost:
        _lose_bridge(battle, ship)
    if LIFE_SUPPORT in lost:
        turns = battle.edit(ship, pb.Condition).life_support_turns = battle.roll()
        battle.tell(core_news=pb.Deed(ship=ship.name, systems=[LIFE_SUPPORT], amount=turns))
    if backlash:
        battle.tell(shot=pb.Deed(ship=ship.name, target=ship.name, amount=backlash))
        on_armour = battle.house.backlash_on_armour
        attack(battle, ship, [Hit(ordinary=backlash) if on_armour else Hit(piercing=backlash)])


def _lose_bridge(battle: Battle, ship: Ship) -> None:
    roll, condition = battle.roll(), battle.edit(ship, pb.Condition)
    condition.bridge_turns = turns = roll % 6
    if not turns and not battle.house.bridge_repairable:
        condition.wrecked.append(BRIDGE)
    battle.tell(core_news=pb.Deed(ship=ship.name, systems=[BRIDGE], amount=turns))
