"""Launching fighter groups, and taking them back."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Group, Ship
from starledger.domain.thrust.ships.design import Kind

ENDURANCE = 6
LANDING_RANGE = 3


def _hangars(ship: Ship) -> list[pb.ThrustSystem]:
    return [] if ship.is_cloaked else ship.auxiliaries(Kind.HANGAR)


def loaded_hangars(ship: Ship) -> list[pb.ThrustSystem]:
    return [hangar for hangar in _hangars(ship) if ship.left_in(hangar)]


def launch_group(battle: Battle, ship: Ship, hangar: pb.ThrustSystem) -> None:
    battle.identify(ship)
    craft, name = ship.left_in(hangar), battle.launch("Group", ship, ship.at)
    group = pb.FighterGroup(craft=craft, endurance=ENDURANCE, fast=hangar.improved, fresh=True)
    battle.umpire.put(name, group)
    battle.edit(ship, pb.Condition).spent[hangar.name] = hangar.rating
    battle.tell(group_launched=pb.Deed(ship=ship.name, target=name, amount=craft))


def berth_for(ship: Ship, group: Group) -> pb.ThrustSystem | None:
    """An empty hangar for such fighters, in a friendly carrier that has used no thrust."""
    if ship.side != group.side or ship.is_contact or ship.track.thrust_used:
        return None
    state = group.state
    empty = (hangar for hangar in _hangars(ship) if not ship.left_in(hangar))
    return next((h for h in empty if h.improved == state.fast and h.rating >= state.craft), None)


def land(battle: Battle, group: Group, ship: Ship) -> None:
    """It can be launched again in the next turn, with its endurance restored."""
    if (hangar := berth_for(ship, group)) is None:
        battle.foil(group, f"{ship.name} has no hangar left for it")
        return
    battle.edit(ship, pb.Condition).spent[hangar.name] = hangar.rating - group.state.craft
    battle.remove(group)
    battle.tell(group_landed=pb.Deed(ship=group.name, target=ship.name))
