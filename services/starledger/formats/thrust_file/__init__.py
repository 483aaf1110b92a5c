"""Full Thrust designs, in the files that players have. docs/thrust-ships.md describes them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value, not_found, over_limit
from starledger.common.words import fold, suggestion
from starledger.formats import ship_file
from starledger.formats.ship_text.document import NO_SHIP, parse_json, parse_toml, ship_text
from starledger.formats.ship_text.values import Field, short
from starledger.formats.thrust_file import builder, fleet_manager, own
from starledger.formats.thrust_file.own import write_thrust_file
from starledger.formats.thrust_file.reading import Draft, Entry
from starledger.formats.thrust_file.share_code import share_code_in, unpacked

__all__ = ["MAX_BYTES", "ThrustFile", "is_thrust_file", "read_thrust_file", "write_thrust_file"]

MAX_BYTES = limits.SHIP_FILE_BYTES
"""The ship builder's files may hold drawings."""
MOST_SHIPS = 1_000

# TOML can start with a bracket too, but then a word follows.
_JSON = re.compile(r"\s*(\{|\[[\s\[]*+(?:[{\]0-9]|null|$))")


class ThrustFile(NamedTuple):
    designs: list[pb.ThrustDesign]
    notices: list[str]


def is_thrust_file(data: bytes) -> bool:
    """As against a file of hex ships. It may be broken all the same."""
    try:
        text = ship_text(data).text
        return bool(_JSON.match(text) or share_code_in(text)) or own.is_thrust(_toml(text))
    except Refusal:
        return False


def read_thrust_file(data: bytes, only: str = "") -> ThrustFile:
    """`only` is the name of a ship or a fleet in the file. The others are then not read."""
    if len(data) > MAX_BYTES:
        raise over_limit("bytes for a ship file", MAX_BYTES, "file")
    text, notices = ship_text(data)
    entries: list[Entry] = []
    for entry in _entries(text, notices):
        entries.append(entry)
        if len(entries) > MOST_SHIPS:
            raise over_limit("ships in a file", MOST_SHIPS, "file")
    if not entries:
        raise bad_value("file", " ".join([NO_SHIP, *notices]))
    read = ThrustFile([], notices)
    for entry in _chosen(entries, only) if only else entries:
        draft = Draft(entry.ship)
        read.designs.append(entry.read(draft))
        read.notices.extend(draft.notices)
    return read


def _chosen(entries: list[Entry], name: str) -> list[Entry]:
    """Names need not be unique, and then the first ship is meant."""
    wanted = fold(name[:200])
    ships = [each for each in entries if fold(each.name[:200]) == wanted][:1]
    if found := ships or [each for each in entries if fold(each.fleet[:200]) == wanted]:
        return found
    hint = suggestion(name, (short(n) for each in entries for n in (each.name, each.fleet)))
    raise not_found("file", f'The file has no ship or fleet called "{short(name)}".{hint}')


def _toml(text: str) -> dict[str, object]:
    if len(text) > ship_file.MAX_BYTES:
        raise over_limit("bytes for a ship file in TOML", ship_file.MAX_BYTES, "file")
    return parse_toml(text)


def _entries(text: str, notices: list[str]) -> Iterator[Entry]:
    """Adds what there is to say of the file as a whole to `notices`."""
    if _JSON.match(text):
        document = parse_json(text)
    elif code := share_code_in(text):
        document = parse_json(unpacked(code))
    else:
        yield from own.entries(_toml(text))
        return
    if isinstance(document, list):
        for item in Field(document, "", "Item").tables():
            yield from _json_entries(item)
    else:
        yield from _json_entries(Field(document))
        notices += fleet_manager.fleet_notices(Field(document, "", "The file"))


def _json_entries(item: Field) -> Iterator[Entry]:
    """A ship, or a fleet of them."""
    table = item.table()
    key = next((each for each in ("designs", "ships") if each in table), None)
    if key is None:
        yield _entry(item.optional("design", None) if "design" in table else item, "")
        return
    fleet = item.by_name("Fleet")
    name = fleet.optional("name", "").words()
    for ship in Field(table, item.path, fleet.place if name else "The file").items(key):
        yield _entry(ship, name)


def _entry(ship: Field, fleet: str) -> Entry:
    name = ship.table().get("name")
    read = fleet_manager.read if fleet_manager.is_design(ship.value) else builder.read
    return Entry(ship.by_name(), name if isinstance(name, str) else "", fleet, read)
