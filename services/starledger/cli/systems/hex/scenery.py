"""What is on a hex map besides the units: terrain, web, Chop Shops and ships yet to come."""

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.systems.hex.battlefield import links, way_to
from starledger.domain.hex.field import Field, Ship
from starledger.domain.hex.space.map import HEXES
from starledger.domain.hex.space.terrain import terrain_name

_WEB, _DOCK, _BERTH = "&", "$", "?"
_TERRAIN = {
    pb.TERRAIN_ASTEROIDS: ":",
    pb.TERRAIN_HEAT: "~",
    pb.TERRAIN_DRAG: "=",
    pb.TERRAIN_DUST: '"',
    pb.TERRAIN_NEBULA: "%",
    pb.TERRAIN_RADIATION: "!",
}
_MIXED = "<>"
MEANINGS = {
    _DOCK: "Chop Shop",
    _BERTH: "a ship to come",
    _WEB: "web",
    **{mark: terrain_name(terrain) for terrain, mark in _TERRAIN.items()},
    _MIXED: "three or more terrains",
}


def ground(field: Field) -> dict[str, str]:
    """By hex, what the map shows there if no unit does."""
    marks = {}
    for label in {label for zone in field.space.zones for label in zone.hexes}:
        kinds = field.terrain.at(HEXES[label])
        found = "".join(mark for terrain, mark in _TERRAIN.items() if terrain in kinds)
        marks[label] = _MIXED if found[2:] else found
    marks |= {label: _WEB for web in field.board.parts(pb.Web).values() for label in web.hexes}
    marks |= {dock.helm.hex: _DOCK for dock in field.docks}
    for place in {berth.hex for berth in field.board.parts(pb.Berth).values() if berth.hex}:
        marks[place] = marks.get(place, "")[:1] + _BERTH
    return marks


def contents(field: Field, label: str) -> list[str]:
    """What a ship would meet in a hex."""
    kinds = field.terrain.at(HEXES[label])
    return [
        *(f"Chop Shop {dock.name}" for dock in field.docks if dock.helm.hex == label),
        *(name for name, web in field.board.parts(pb.Web).items() if label in web.hexes),
        *(terrain_name(terrain) for terrain in _TERRAIN if terrain in kinds),
    ]


def describe(field: Field, viewer: Ship | None) -> None:
    lines = []
    for name, berth in field.board.parts(pb.Berth).items():
        design = berth.design
        flotilla = f"{design.flotilla} x " if design.flotilla > 1 else ""
        ship = f"{flotilla}{design.name} (BPV {design.bpv})" if design.name else "next ship"
        place = berth.hex or berth.shop or "a random shop"
        lines.append(f"{_BERTH} {name}: {berth.seat}'s {ship} comes in at {place}.")
    for name, web in field.board.parts(pb.Web).items():
        solid, gone = (field.house.time(tick) for tick in (web.solid_at, web.gone_at))
        where = f"{' '.join(web.hexes)}, strength {web.strength}"
        lines.append(f"{_WEB} {name}: {web.ship}'s, in {where}, solid from {solid} to {gone}.")
    for dock in sorted(field.docks, key=viewer.range_to) if viewer else field.docks:
        notes = [dock.helm.hex, *([way_to(viewer, dock)] if viewer else []), *links(dock)]
        lines.append(f"{_DOCK} {dock.name}: {', '.join(notes)}.")
    for each in field.ships:
        if found := contents(field, each.helm.hex):
            lines.append(f"{each.name} is in {', '.join(found)}.")
    if lines:
        say("\n".join(["", *lines]))
