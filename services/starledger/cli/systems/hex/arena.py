"""How the host lays out the arena of Spring Cleaning, and stocks its pile."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from starledger import v1 as pb
from starledger.cli.options import Many, option
from starledger.cli.parse import notation
from starledger.cli.parse.ship_finder import ShipFinder
from starledger.cli.render.terminal import warn
from starledger.cli.systems.hex.spelling import named
from starledger.common.typed_reports import values
from starledger.common.words import listed

PATCH_RADIUS = 4

_TERRAIN = {named(pb.Terrain, each): each for each in pb.Terrain.values() if each}


_option = partial(option, panel="Spring Cleaning")


@dataclass
class Arena:
    terrain: Annotated[
        Many,
        _option(
            "--terrain", "KIND=HEX[:RADIUS]", f"A patch, of radius {PATCH_RADIUS} unless you say."
        ),
    ] = None
    extra: Annotated[
        Many, _option("--extra-terrain", "KIND", f"At random: {listed(list(_TERRAIN), 'or')}.")
    ] = None
    no_terrain: Annotated[bool, _option("--no-terrain", None, "Clear space.")] = False
    shops: Annotated[Many, _option("--shops", "HEXES", "6 to 10. Default: at random.")] = None
    pile: Annotated[Many, _option("--pile", "FILE", "Add its ships, or a design, to the pile.")] = (
        None
    )
    no_catalogue: Annotated[bool, _option("--no-catalogue", None, "Only --pile.")] = False
    cruisers: Annotated[bool, _option("--cruisers", None, "An even pile: only CAs.")] = False

    def setup(self, finder: ShipFinder) -> pb.ArenaSetup | None:
        setup = pb.ArenaSetup(
            zones=map(_zone, notation.items(self.terrain)),
            clear=self.no_terrain,
            extra_terrain=map(_kind, notation.items(self.extra)),
            shops=notation.items(self.shops),
            without_catalogue=self.no_catalogue,
            cruisers=self.cruisers,
        )
        for designs, notices in map(finder.hex, self.pile or ()):
            setup.designs.extend(designs)
            warn(notices)
        return setup if setup.ByteSize() else None


def _kind(text: str) -> pb.Terrain.ValueType:
    return notation.choice(text, _TERRAIN, "terrain")


def _zone(text: str) -> pb.Zone:
    kind, where = notation.pair(text, "a patch as KIND=HEX:RADIUS, like heat=2115:3")
    hexes, _, radius = where.partition(":")
    return pb.Zone(
        terrain=_kind(kind),
        hexes=hexes.split("+"),
        radius=values.number(radius, "radius") if radius else PATCH_RADIUS,
    )
