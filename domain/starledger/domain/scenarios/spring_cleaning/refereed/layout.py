"""SG.2: terrain, Chop Shops and starting places."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.refusal import bad_value, over_limit
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.hex.ships.commission import check_place
from starledger.domain.hex.space.map import COLUMNS, HEXES, ROWS, Hex, within

FEWEST_SHOPS, MOST_SHOPS = 6, 10
USUAL_TERRAIN = (pb.TERRAIN_HEAT, pb.TERRAIN_ASTEROIDS, pb.TERRAIN_DRAG)
PATCH_RADIUS = 4
MOST_ZONES, LARGEST_RADIUS = 40, 30
SHOPS_APART = 5
START_DEPTH = 4
"""Hexes in from the edge."""


def depth(place: Hex) -> int:
    """0 on the outer ring."""
    column, row = int(place.label[:2]), int(place.label[2:])
    return min(column - 1, row - 1, COLUMNS - column, ROWS - row)


def check_layout(setup: pb.ArenaSetup, mean_edges: bool) -> None:
    if len(setup.zones) + len(setup.extra_terrain) > MOST_ZONES:
        raise over_limit("zones of terrain", MOST_ZONES, "zones")
    for terrain in (*setup.extra_terrain, *(zone.terrain for zone in setup.zones)):
        if not terrain or terrain not in pb.Terrain.values():
            message = "Terrain is asteroids, heat, drag, dust, nebula or radiation."
            raise bad_value("terrain", message, "SG.2")
    if setup.clear and (setup.zones or setup.extra_terrain):
        raise bad_value("clear", "A clear map has no terrain.", "SG.2")
    for zone in setup.zones:
        if not 1 <= len(zone.hexes) <= len(HEXES) or not 0 <= zone.radius <= LARGEST_RADIUS:
            message = f"A zone has some hexes, and a radius of 0 to {LARGEST_RADIUS} round them."
            raise bad_value("zones", message, "SG.2")
        for label in zone.hexes:
            check_place(label or "none", "")
            if not mean_edges and not depth(HEXES[label]):
                message = f"{label} is on the outer ring, which is clear unless mean-edges=yes."
                raise bad_value("zones", message, "SG.2")
    for label in setup.shops:
        check_place(label or "none", "")
    if setup.shops and not FEWEST_SHOPS <= len(set(setup.shops)) == len(setup.shops) <= MOST_SHOPS:
        message = f"There are {FEWEST_SHOPS} to {MOST_SHOPS} Chop Shops, each in a hex of its own."
        raise bad_value("shops", message, "SG.2")


def _zone(terrain: pb.Terrain.ValueType, centres: Sequence[Hex], radius: int, edge: int) -> pb.Zone:
    hexes = (place for place in HEXES.values() if depth(place) >= edge)
    around = set(centres)
    for _ in range(radius):
        around |= {place.step(direction) for place in around for direction in range(6)}
    return pb.Zone(terrain=terrain, hexes=[place.label for place in hexes if place in around])


def lay_terrain(umpire: Umpire, setup: pb.ArenaSetup, mean_edges: bool) -> list[pb.Zone]:
    """The dice keep their patches apart while there is room."""
    edge = 0 if mean_edges else 1
    zones = [_zone(z.terrain, [HEXES[x] for x in z.hexes], z.radius, edge) for z in setup.zones]
    anywhere = [place for place in HEXES.values() if depth(place) >= edge * PATCH_RADIUS]
    room = anywhere
    for terrain in (*(() if zones or setup.clear else USUAL_TERRAIN), *setup.extra_terrain):
        centre = umpire.pick(room or anywhere)
        room = [place for place in room if place.range_to(centre) > 2 * PATCH_RADIUS]
        zones.append(_zone(terrain, [centre], PATCH_RADIUS, edge))
    return zones


def starting_places(players: int) -> list[Hex]:
    """Evenly spaced round a ring, from the middle of its west side."""
    left, right = 1 + START_DEPTH, COLUMNS - START_DEPTH
    top, bottom = 1 + START_DEPTH, ROWS - START_DEPTH
    ring = [
        *((left, row) for row in range(bottom, top, -1)),
        *((column, top) for column in range(left, right)),
        *((right, row) for row in range(top, bottom)),
        *((column, bottom) for column in range(right, left, -1)),
    ]
    first = (bottom - top) // 2
    return [Hex.at(*ring[(first + n * len(ring) // players) % len(ring)]) for n in range(players)]


def place_shops(umpire: Umpire, setup: pb.ArenaSetup, starts: Sequence[Hex]) -> list[Hex]:
    """The dice keep them apart, off the edge, and not under anybody's nose."""
    if setup.shops:
        return [HEXES[label] for label in setup.shops]
    near_a_start = {place for start in starts for place in within(start, 2)}
    room = [place for place in HEXES.values() if depth(place) >= 2 and place not in near_a_start]
    shops: list[Hex] = []
    for _ in range(umpire.pick(range(FEWEST_SHOPS, MOST_SHOPS + 1))):
        shops.append(umpire.pick(room))
        room = [place for place in room if place.range_to(shops[-1]) >= SHOPS_APART]
    return shops
