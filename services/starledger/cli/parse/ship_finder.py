"""From what somebody typed for a ship, to its designs."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from starledger.cli import files
from starledger.common.refusal import Refusal, bad_value, not_found
from starledger.common.words import suggestion
from starledger.formats import catalogue, thrust_catalogue
from starledger.formats.ship_file import ShipFile, read_ship_file
from starledger.formats.thrust_file import MAX_BYTES, ThrustFile, is_thrust_file, read_thrust_file
from starledger.formats.thrust_file.share_code import share_code_in

Found = ShipFile | ThrustFile

_BY_NAME: tuple[Callable[[str], Found], ...] = (
    lambda name: ShipFile([catalogue.find_design(name)], []),
    lambda name: ThrustFile([thrust_catalogue.find_design(name)], []),
    lambda name: ThrustFile(thrust_catalogue.find_fleet(name).designs, []),
    lambda name: ThrustFile(thrust_catalogue.card_designs(name), []),
)


def ships_named(typed: str, system: str = "") -> Found:
    """A catalogue design, a ready-made fleet, a card, a file, FILE#NAME, or a share code or link.

    `system` only narrows what is suggested for a name that is not known.
    """
    for find in _BY_NAME:
        with suppress(Refusal):
            return find(typed)
    if _exists(typed):
        return _in_file(typed)
    if share_code_in(typed):
        return read_thrust_file(typed.encode(errors="replace"))
    file, _, only = typed.partition("#")
    if only and _exists(file):
        return _in_file(file, only)
    if _looks_like_a_path(file):
        return _in_file(file)
    hint = suggestion(typed, _names(system))
    raise not_found("catalogue", f'The catalogue has no design called "{typed[:80]}".{hint}')


def _exists(name: str) -> bool:
    """Unlike Path.exists, this does not raise for a name that is too long."""
    return name == "-" or os.path.lexists(name)


def _looks_like_a_path(text: str) -> bool:
    path = Path(text)
    return path.suffix[1:].isalnum() or path.name != text


def _names(system: str) -> list[str]:
    names = [] if system == "thrust" else [each.name for each in catalogue.catalogue()]
    if system != "hex":
        names += (each.name for each in thrust_catalogue.designs())
        names += (each.name for each in thrust_catalogue.fleets())
    return names


def _in_file(name: str, only: str = "") -> Found:
    data = files.read(Path(name), MAX_BYTES)
    if is_thrust_file(data):
        return read_thrust_file(data, only)
    found = read_ship_file(data)
    if only:
        raise bad_value("file", "A file of hex ships is taken whole. Leave out the # and the name.")
    return found


def hex_designs_named(typed: str) -> ShipFile:
    if not isinstance(found := ships_named(typed, "hex"), ShipFile):
        raise bad_value("ships", f'"{typed[:40]}" is for Full Thrust, and this needs hex ships.')
    return found


def thrust_designs_named(typed: str) -> ThrustFile:
    if not isinstance(found := ships_named(typed, "thrust"), ThrustFile):
        raise bad_value("ships", f'"{typed[:40]}" is for hex games, and this needs Full Thrust.')
    return found
