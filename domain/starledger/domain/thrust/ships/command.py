"""A ship changes hands, is left empty, or is taken off the table."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.cloak import reappear
from starledger.domain.thrust.equipment.towing import release


def hand_over(battle: Battle, ship: Ship, seat: str) -> None:
    """To a seat, to itself as an automaton, or to nobody. Any tow line that cannot hold parts."""
    was, side = ship.seat, battle.side_of(seat)
    reappear(battle, ship)
    if side != ship.side:
        release(battle, ship.tow)
        battle.edit(ship, pb.Stance).ecm = False
    if seat and (tug := ship.tug) and tug.side != side:
        release(battle, ship)
    if was == ship.name:
        _ground_fighters(battle, ship)
    battle.edit(ship, pb.Colours).seat = seat
    battle.arena.changed_hands(battle, ship, was)


def desert(battle: Battle, ship: Ship) -> None:
    """Everybody aboard leaves or dies."""
    battle.umpire.put(ship.name, pb.Aboard())
    if ship.seat:
        hand_over(battle, ship, "")


def destroy(battle: Battle, ship: Ship) -> None:
    """Boarders die with it."""
    battle.identify(ship)
    release(battle, ship.tow)
    release(battle, ship)
    battle.arena.destroyed(battle, ship)
    take_off(battle, ship)


def take_off(battle: Battle, ship: Ship) -> None:
    if ship.seat == ship.name:
        _ground_fighters(battle, ship)
    battle.remove(ship)


def _ground_fighters(battle: Battle, automaton: Ship) -> None:
    for unit in (*battle.groups, *battle.salvos):
        if unit.seat == automaton.name:
            battle.spend(unit, f"has no {automaton.name} to command it")
