"""What fills each hex, and how it spoils aim."""

from functools import lru_cache

from starledger import v1 as pb
from starledger.domain.hex.space.map import HEXES, Hex, line

NEBULA_ECM, DUST_ECM = 9, 1
NEBULA_SHIELDS = NEBULA_REINFORCEMENT = 5

_CLEAR = frozenset[int]()


class Terrain:
    def __init__(self, space: pb.Space) -> None:
        self._kinds: dict[Hex, frozenset[int]] = {}
        for zone in space.zones:
            for place in map(HEXES.__getitem__, zone.hexes):
                self._kinds[place] = self.at(place) | {zone.terrain}
        self.kinds = frozenset(zone.terrain for zone in space.zones)
        self.asteroids = {x for x, kinds in self._kinds.items() if pb.TERRAIN_ASTEROIDS in kinds}

    def at(self, place: Hex) -> frozenset[int]:
        return self._kinds.get(place, _CLEAR)

    def ecm(self, firer: Hex, target: Hex) -> int:
        """A point for each hex of asteroids on the line, ends included. Gas and dust count once."""
        return _ecm(self, firer, target) if self._kinds else 0


@lru_cache(maxsize=8192)
def _ecm(terrain: Terrain, firer: Hex, target: Hex) -> int:
    crossed = [kinds for place in line(firer, target) if (kinds := terrain.at(place))]
    return (
        sum(pb.TERRAIN_ASTEROIDS in kinds for kinds in crossed)
        + DUST_ECM * any(pb.TERRAIN_DUST in kinds for kinds in crossed)
        + NEBULA_ECM * any(pb.TERRAIN_NEBULA in kinds for kinds in crossed)
    )


def terrain_of(space: pb.Space) -> Terrain:
    return _terrain(space.SerializeToString())


@lru_cache(maxsize=256)
def _terrain(encoded: bytes) -> Terrain:
    return Terrain(pb.Space.FromString(encoded))


def terrain_name(terrain: pb.Terrain.ValueType) -> str:
    known = terrain in pb.Terrain.values() and terrain
    return pb.Terrain.Name(terrain).removeprefix("TERRAIN_").lower() if known else "web"
