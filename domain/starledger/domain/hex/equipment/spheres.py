"""The expanding sphere generator, or ESG (G23): where its field lies, and how strong it is."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.space.map import Hex, ring

# By radius, for 1 to 5 energy.
STRENGTHS = (
    (4, 8, 12, 16, 20),
    (4, 7, 11, 15, 18),
    (3, 7, 10, 13, 17),
    (3, 6, 9, 12, 15),
)
RADII = range(len(STRENGTHS))
IMPULSES_TO_FORM, IMPULSES_UP = 4, 32
IMPULSES_OF_REST, IMPULSES_AFTER_CALLING_OFF = 32, 8

_UNUSED = pb.Sphere()


def strength_of(energy: int, radius: int) -> int:
    return STRENGTHS[radius][energy - 1]


def sphere_of(ship: Ship, generator: str) -> pb.Sphere:
    return spheres_of(ship).get(generator, _UNUSED)


def spheres_of(ship: Ship) -> Mapping[str, pb.Sphere]:
    """By generator, those that have ever been announced."""
    if (part := ship.battle.board.parts(pb.Spheres).get(ship.name)) is None:
        return {}
    return {name: part.generators[name] for name in sorted(part.generators)}


def is_live(sphere: pb.Sphere) -> bool:
    """Whether it is announced or up."""
    return bool(sphere.forms_at or sphere.strength)


def live_spheres(battle: BattleView) -> list[tuple[Ship, str, pb.Sphere]]:
    """Each with its ship and generator."""
    if not battle.board.parts(pb.Spheres):
        return []
    every = ((ship, *each) for ship in battle.ships for each in spheres_of(ship).items())
    return [(ship, generator, sphere) for ship, generator, sphere in every if is_live(sphere)]


def radii_of(ship: Ship, generator: str) -> range:
    """Those that a live field has or may have, as far as the reader knows."""
    if (sphere := sphere_of(ship, generator)).strength:
        radius = sphere.radius
    elif ship.name in ship.battle.lockers.get(ship.seat, ()) and generator in ship.stores.charges:
        radius = ship.stores.charges[generator].radius
    else:
        return RADII
    return range(radius, radius + 1)


def hexes_of(ship: Ship, generator: str) -> Iterator[Hex]:
    """Those of `radii_of` that are on the map."""
    for radius in radii_of(ship, generator):
        yield from (place for place in ring(ship.hex, radius) if place.label)
