"""What an ESG's field does to the units that it meets, whoever's they are."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit
from starledger.domain.hex.damage.internals import allocate_volleys
from starledger.domain.hex.damage.shields import Blow, land
from starledger.domain.hex.equipment.sphere_orders import edit_sphere, fall
from starledger.domain.hex.equipment.spheres import live_spheres
from starledger.domain.hex.movement.entering_hexes import has_just_arrived
from starledger.domain.hex.seekers.in_flight import harm_seeker
from starledger.domain.hex.shuttles.craft import damage_to_kill, harm_craft
from starledger.domain.hex.space.facing import bearing, facing_shield
from starledger.domain.hex.space.map import HEXES, toward


def feels_fields(unit: Unit) -> bool:
    """Plasma, docks and the wreck of a weasel do not."""
    if isinstance(unit, Seeker):
        return unit.is_drone
    return not unit.looks.wrecked_at if isinstance(unit, Craft) else isinstance(unit, Ship)


def _others(ship: Ship) -> list[Unit]:
    return [unit for unit in ship.battle.units if unit is not ship and feels_fields(unit)]


def note_ranges(battle: Battle, placed: Unit | None = None) -> None:
    """Before anything moves. Helms cannot tell afterwards, since a towed unit may move twice.

    A unit that is `placed` by an override crosses no ring, so its own ranges are taken afresh.
    """
    for ship, generator, sphere in live_spheres(battle):
        ranges = ((unit.name, ship.range_to(unit)) for unit in _others(ship) if sphere.strength)
        within = {name: distance for name, distance in ranges if distance <= sphere.radius}
        if placed and placed.name != ship.name:
            rest = {name: was for name, was in sphere.within.items() if name != placed.name}
            within = rest | {name: now for name, now in within.items() if name == placed.name}
        if within != dict(sphere.within):
            noted = edit_sphere(battle, ship, generator).within
            noted.clear()
            noted.update(within)


def _swapped_hexes(ship: Ship, unit: Unit) -> bool:
    ours, theirs = ship.helm, unit.helm
    have_moved = has_just_arrived(ship) and has_just_arrived(unit)
    return have_moved and (ours.came_from, ours.hex) == (theirs.hex, theirs.came_from)


def _meets(ship: Ship, sphere: pb.Sphere, unit: Unit) -> bool:
    """Whether either one's move has put the unit in the ring, or on the other side of it."""
    radius, now = sphere.radius, ship.range_to(unit)
    if not has_just_arrived(unit) and not has_just_arrived(ship):
        return False
    before = sphere.within.get(unit.name, radius + 1)
    has_crossed = (before - radius) * (now - radius) < 0
    return now == radius or has_crossed or (not radius and _swapped_hexes(ship, unit))


def _most_taken(unit: Unit, strength: int) -> int:
    if isinstance(unit, Seeker):
        return unit.drone.toughness - unit.looks.damage
    return damage_to_kill(unit) if isinstance(unit, Craft) else strength


def _shares(strength: int, units: Sequence[Unit]) -> Mapping[Unit, int]:
    """A point to each in turn, the smallest first, until it is destroyed or the field is spent."""
    most = {x: _most_taken(x, strength) for x in sorted(units, key=lambda x: -x.size_class)}
    points = [unit for point in range(strength) for unit in most if point < most[unit]][:strength]
    return {unit: points.count(unit) for unit in most if unit in points}


def _blow(ship: Ship, target: Ship, damage: int) -> Blow:
    """Two ships that pass through each other meet head on, and not as they then lie."""
    if _swapped_hexes(ship, target):
        shield = (toward(HEXES[target.helm.came_from], target.hex) - target.facing) % 6
        return Blow(target, shield, damage, ship.seat)
    return Blow(target, facing_shield(target, ship), damage, ship.seat, bearing(target, ship))


def _strike(battle: Battle, ship: Ship, generator: str, sphere: pb.Sphere) -> Iterator[Blow]:
    """Small units take their damage at once, so that no other field is spent on a dead one."""
    radius, left = sphere.radius, sphere.strength
    met = [unit for unit in _others(ship) if _meets(ship, sphere, unit)]
    for unit, damage in _shares(left, met).items():
        edit_sphere(battle, ship, generator).strength = left = left - damage
        news = pb.SphereNews(ship=ship.name, weapon=generator, radius=radius, strength=left)
        news.target, news.damage = unit.name, damage
        battle.tell(sphere_struck=news)
        if isinstance(unit, Seeker):
            harm_seeker(battle, unit, damage)
        elif isinstance(unit, Craft):
            harm_craft(battle, unit, {ship.seat: damage})
        elif isinstance(unit, Ship):
            yield _blow(ship, unit, damage)
    if not left:
        fall(battle, ship, generator, "it is spent")


def sweep(battle: Battle) -> None:
    """One damage step, before any seeking weapon strikes. The widest fields act first."""
    if fields := [each for each in live_spheres(battle) if each[2].strength]:
        fields.sort(key=lambda each: -each[2].radius)
        blows = [blow for each in fields for blow in _strike(battle, *each)]
        allocate_volleys(battle, land(battle, blows))
