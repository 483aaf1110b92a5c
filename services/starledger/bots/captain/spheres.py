"""ESG fields: ramming with one, stopping drones with one, and keeping out of other ships'."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import forecast, track_of
from starledger.common.messages import changed
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.equipment.sphere_strikes import feels_fields
from starledger.domain.hex.equipment.spheres import (
    IMPULSES_TO_FORM,
    RADII,
    hexes_of,
    is_live,
    live_spheres,
    radii_of,
    spheres_of,
    strength_of,
)
from starledger.domain.hex.ships.weapon_kinds import MOST_ESG_ENERGY
from starledger.domain.hex.space.map import Hex

LOOKOUT = 12
"""The range of an enemy ship or drone from which a field is thought about."""
RAMMING_WINDOW = 4
"""The impulses after a field forms within which it should meet its target."""
ELBOW_ROOM = 2
"""The hexes to leave between a ring and anything that it should spare."""
AGAINST_DRONES = 0
"""The radius that is strongest, has most time to form, and harms no neighbour."""


def has_a_field(ship: Ship) -> bool:
    """Up or announced."""
    return any(map(is_live, spheres_of(ship).values()))


def is_fenced_in(ship: Ship) -> bool:
    """Whether what it launches would have to cross a ring of its own."""
    return any(is_live(x) and radii_of(ship, name)[-1] for name, x in spheres_of(ship).items())


def _to_spare(situation: Situation, ship: Ship) -> list[Unit]:
    """Its side's other units, and the enemies that it costs points to harm."""
    ours = (x for x in situation.battle.units if x.side == ship.side and x is not ship)
    return [*filter(feels_fields, ours), *(x for x in situation.enemies if situation.factor(x) < 0)]


def safe_radii(situation: Situation, ship: Ship) -> range:
    nearest = min(map(ship.range_to, _to_spare(situation, ship)), default=LOOKOUT)
    return RADII[: max(0, nearest - ELBOW_ROOM + 1)]


def _ramming_radius(situation: Situation, ship: Ship) -> int | None:
    """The widest ring that will form short of an enemy, and then soon be carried onto it."""
    battle, radii = situation.battle, safe_radii(situation, ship)
    lead, first = battle.house.scaled(IMPULSES_TO_FORM), battle.now.impulse + 1
    impulses = range(first, first + lead + RAMMING_WINDOW)
    for foe in (each for each in situation.foes if ship.range_to(each) <= LOOKOUT):
        moments = forecast(track_of(ship), ship.helm.pace, foe, foe.helm.pace, impulses)
        as_it_forms, *later = [moment.range for moment in moments][lead - 1 :]
        if fitting := [radius for radius in radii if min(later) <= radius < as_it_forms]:
            return fitting[-1]
    return None


def _is_in_time_for_drones(situation: Situation, ship: Ship) -> bool:
    house = situation.battle.house
    lead = house.scaled(IMPULSES_TO_FORM) / house.turn_length
    return AGAINST_DRONES in safe_radii(situation, ship) and any(
        lead * (drone.helm.pace + ship.helm.pace) < ship.range_to(drone) <= LOOKOUT
        for drone in situation.drones_after(ship)
    )


def _endangers(situation: Situation, ship: Ship, generator: str) -> bool:
    """Whether a ship that it should spare is next to the ring, with no foe as near to it."""
    radius = radii_of(ship, generator)[0]

    def gap(ships: Sequence[Unit]) -> int:
        return min((abs(ship.range_to(each) - radius) for each in ships), default=LOOKOUT)

    spared = gap([each for each in _to_spare(situation, ship) if each.is_large])
    return spared <= 1 and spared < gap(situation.foes)


def work_generators(
    situation: Situation, options: Sequence[pb.SphereOption]
) -> Iterator[pb.SphereOrder]:
    """A ram takes every generator. One at a time is enough for drones."""
    for name, offered in groupby((each.sphere for each in options), lambda order: order.ship):
        ship, orders = situation.battle.ship(name), list(offered)
        yield from (x for x in orders if x.drop and _endangers(situation, ship, x.weapon))
        if not (ready := [each for each in orders if not each.drop]):
            continue
        if (radius := _ramming_radius(situation, ship)) is not None:
            yield from (changed(each, radius=radius) for each in ready)
        elif not has_a_field(ship) and _is_in_time_for_drones(situation, ship):
            yield changed(ready[0], radius=AGAINST_DRONES)


def _likely_strength(sphere: pb.Sphere) -> int:
    return sphere.strength or strength_of(MOST_ESG_ENERGY, RADII[-1])


def rings_to_shun(ship: Ship) -> Iterator[tuple[Hex, int]]:
    """The hexes of other ships' fields as they lie now, each with the damage to expect there."""
    for owner, generator, sphere in live_spheres(ship.battle):
        if owner is not ship:
            yield from ((place, _likely_strength(sphere)) for place in hexes_of(owner, generator))


def ram_of(ship: Ship, other: Ship) -> tuple[int, int]:
    """The range at which its fields would meet a ship that is outside them, and the damage."""
    live = {name: sphere for name, sphere in spheres_of(ship).items() if is_live(sphere)}
    radii = {name: radii_of(ship, name)[-1] for name in live}
    ahead = [name for name in live if radii[name] < ship.range_to(other)]
    return max((radii[x] for x in ahead), default=-1), sum(_likely_strength(live[x]) for x in ahead)
