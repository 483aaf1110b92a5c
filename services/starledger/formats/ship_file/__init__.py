"""Ship designs, as people type them from a paper sheet. docs/ships.md describes the format."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import fold
from starledger.formats.ship_file.draft import ShipDraft
from starledger.formats.ship_file.keys import require_shareable
from starledger.formats.ship_text.document import NO_SHIP, parse_toml, ship_text, ships_in

MAX_BYTES = 2**20
MOST_SHIPS = 200


class ShipFile(NamedTuple):
    designs: list[pb.HexDesign]
    notices: list[str]


def read_ship_file(data: bytes) -> ShipFile:
    if len(data) > MAX_BYTES:
        raise over_limit("bytes for a ship file", MAX_BYTES, "file")
    text, notices = ship_text(data)
    shared, ships = ships_in(parse_toml(text))
    if len(ships) > MOST_SHIPS:
        raise over_limit("ships in a file", MOST_SHIPS, "file")
    if not ships:
        raise bad_value("file", NO_SHIP)
    require_shareable(shared)
    read = ShipFile([], notices)
    for ship in ships:
        design = ShipDraft(ship.by_name(), read.notices).design(shared)
        if any(fold(design.name) == fold(each.name) for each in read.designs):
            raise bad_value(f"{ship.path}.name", f'Two ships are called "{design.name}".')
        read.designs.append(design)
    defined = dict.fromkeys(own.name for design in read.designs for own in design.own_weapons)
    mounted = {name for design in read.designs for name in _keep_only_mounted(design)}
    read.notices.extend(
        f'"{name}" is defined, but no line of weapons mounts it.'
        for name in defined
        if name not in mounted
    )
    return read


def _keep_only_mounted(design: pb.HexDesign) -> set[str]:
    """A weapon that is defined for the whole file is no part of a ship that does not carry it."""
    refitted = (mount for refit in design.refits for mount in refit.weapons)
    kinds = {mount.kind for mount in (*design.weapons, *refitted)}
    for own in [each for each in design.own_weapons if each.name not in kinds]:
        design.own_weapons.remove(own)
    return kinds
