"""Destroyed ships explode, and may set off others."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship, is_ship
from starledger.domain.hex.damage.internals import allocate_volleys
from starledger.domain.hex.damage.shields import Blow, land
from starledger.domain.hex.seekers.in_flight import harm_seeker
from starledger.domain.hex.space.map import Hex, toward

WIDE_BLAST = 10
"""From this strength, it reaches the six hexes around."""


def explode(battle: Battle, on_purpose: Sequence[Ship] = ()) -> None:
    """Clear the battle's wrecks, a damage step at a time."""
    battle.wrecks += on_purpose
    while wrecks := battle.wrecks:
        battle.wrecks = []
        blasts = [(ship, ship.hex, ship.design.sheet.explosion) for ship in wrecks]
        for ship, place, strength in blasts:
            battle.arena.destroyed(battle, ship, ship in on_purpose)
            battle.remove(ship)
            battle.tell(exploded=pb.Explosion(ship=ship.name, hex=place.label, strength=strength))
            fate = "self_destruct" if ship in on_purpose else "destroyed"
            battle.report(**{fate: pb.Loss(ship=ship.name)})
        blows = [blow for _, place, strength in blasts for blow in _blast(battle, place, strength)]
        allocate_volleys(battle, land(battle, blows))


def _blast(battle: Battle, place: Hex, strength: int) -> Iterator[Blow]:
    if not strength:
        return
    reach = int(strength >= WIDE_BLAST)
    for seeker in battle.seekers:
        if seeker.is_drone and seeker.hex.range_to(place) <= reach:
            harm_seeker(battle, seeker, strength)
    for ship in battle.vessels:
        if ship.hex == place and is_ship(ship):
            yield Blow(ship, battle.roll() - 1, strength)
        elif ship.hex.range_to(place) <= reach:
            yield Blow(ship, (toward(ship.hex, place) - ship.facing) % 6, strength)
