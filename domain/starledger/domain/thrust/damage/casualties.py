"""Who dies with the hull boxes that a ship loses."""

from math import ceil

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.ships.design import crew_left
from starledger.domain.thrust.ships.troops import troops


def count_the_dead(battle: Battle, ship: Ship, harm: pb.Harm) -> None:
    """Once its boxes are marked. Those who are away are spared, and so is a prize crew."""
    if not ship.seat or ship.is_prize:
        return
    design, house, aboard = ship.design, battle.house, ship.parties.get(ship.seat, 0)
    before, now = ship.condition.hull - harm.hull, ship.condition.hull
    harm.crew = crew_left(design, before) - crew_left(design, now)
    dead = min(troops(design, house, before) - troops(design, house, now), aboard)
    if house.boarders_by_hull:
        harm.parties = dead
    else:
        harm.crew = ceil(dead / house.factors_per_crew)
    battle.set_parties(ship, ship.seat, aboard - dead)
