"""A ship changes hands, is left empty, or is taken off the table."""

from starledger import v1 as pb
from starledger.domain.thrust.action import Action
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.cloak import reappear
from starledger.domain.thrust.equipment.towing import release


def hand_over(action: Action, ship: Ship, seat: str) -> None:
    """To a seat, to itself as an automaton, or to nobody. Any tow line that cannot hold parts."""
    was, side = ship.seat, action.side_of(seat)
    reappear(action, ship)
    if side != ship.side:
        release(action, ship.tow)
        action.edit(ship, pb.Stance).ecm = False
    if seat and (tug := ship.tug) and tug.side != side:
        release(action, ship)
    if was == ship.name:
        _ground_fighters(action, ship)
    action.edit(ship, pb.Colours).seat = seat
    action.arena.changed_hands(action, ship, was)


def desert(action: Action, ship: Ship) -> None:
    """Everybody aboard leaves or dies."""
    action.umpire.put(ship.name, pb.Aboard())
    if ship.seat:
        hand_over(action, ship, "")


def destroy(action: Action, ship: Ship) -> None:
    """Boarders die with it."""
    action.identify(ship)
    release(action, ship.tow)
    release(action, ship)
    action.arena.destroyed(action, ship)
    take_off(action, ship)


def take_off(action: Action, ship: Ship) -> None:
    if ship.seat == ship.name:
        _ground_fighters(action, ship)
    action.remove(ship)


def _ground_fighters(action: Action, automaton: Ship) -> None:
    for unit in (*action.groups, *action.salvos):
        if unit.seat == automaton.name:
            action.spend(unit, f"has no {automaton.name} to command it")
