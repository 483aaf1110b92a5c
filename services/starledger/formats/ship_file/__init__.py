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
    return read
