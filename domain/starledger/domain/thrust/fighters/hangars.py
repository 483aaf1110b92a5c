"""Launching fighter groups, and taking them back."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Group, Ship
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.ships.fighter_types import fighters_of, types_in

LANDING_RANGE = 3


def _hangars(ship: Ship) -> list[pb.ThrustSystem]:
    return [] if ship.is_cloaked else ship.auxiliaries(Kind.HANGAR)


def loaded_hangars(ship: Ship) -> list[pb.ThrustSystem]:
    return [hangar for hangar in _hangars(ship) if ship.left_in(hangar)]


def launch_group(battle: Battle, ship: Ship, hangar: pb.ThrustSystem) -> None:
    battle.identify(ship)
    craft, name = ship.left_in(hangar), battle.launch("Group", ship, ship.at)
    group = pb.FighterGroup(
        craft=craft,
        endurance=fighters_of(types_in(hangar)).endurance,
        fast=hangar.improved,
        fresh=True,
        types=hangar.fighter_types,
        disarmed=hangar.name in ship.condition.disarmed,
        complement=hangar.rating if battle.house.fighter_morale else 0,
    )
    battle.umpire.put(name, group)
    condition = battle.edit(ship, pb.Condition)
    condition.spent[hangar.name] = hangar.rating
    if group.disarmed:
        condition.disarmed.remove(hangar.name)
    kind = " ".join(hangar.fighter_types)
    battle.tell(group_launched=pb.Deed(ship=ship.name, target=name, amount=craft, cause=kind))


def berth_for(ship: Ship, group: Group) -> pb.ThrustSystem | None:
    """An empty hangar for such fighters, in a friendly carrier that has used no thrust."""
    if ship.side != group.side or ship.is_contact or ship.track.thrust_used:
        return None
    types, craft = group.types, group.state.craft
    empty = (hangar for hangar in _hangars(ship) if not ship.left_in(hangar))
    return next((h for h in empty if types_in(h) == types and h.rating >= craft), None)


def land(battle: Battle, group: Group, ship: Ship) -> None:
    """It can be launched again in the next turn, with its endurance but no new torpedoes."""
    if (hangar := berth_for(ship, group)) is None:
        battle.foil(group, f"{ship.name} has no hangar left for it")
        return
    condition = battle.edit(ship, pb.Condition)
    condition.spent[hangar.name] = hangar.rating - group.state.craft
    if group.state.disarmed:
        condition.disarmed.append(hangar.name)
    battle.remove(group)
    battle.tell(group_landed=pb.Deed(ship=group.name, target=ship.name))
