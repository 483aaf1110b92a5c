"""From what somebody typed for a ship, to its designs."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from starledger import v1 as pb
from starledger.cli import files
from starledger.client import StarledgerError
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value


def _exists(name: str) -> bool:
    """Unlike Path.exists, this does not raise for a name that is too long."""
    return name == "-" or os.path.lexists(name)


def _looks_like_a_path(text: str) -> bool:
    path = Path(text)
    return "://" not in text and (path.suffix[1:].isalnum() or path.name != text)


class ShipFinder(NamedTuple):
    read: Callable[..., pb.ReadShipFileResponse]
    """Takes the fields of a ReadShipFileRequest, as `Client.read_ships` does."""

    def find(self, typed: str, system: str = "") -> pb.ReadShipFileResponse:
        """A catalogue design, fleet or card; a file, or FILE#NAME; or a share code or link.

        `system` only narrows what is suggested for a name that is not known.
        """
        if not typed:
            raise bad_value("ships", "A ship's name is missing.")
        file, _, only = (typed, "", "") if _exists(typed) else typed.partition("#")
        if not (_exists(file) and _looks_like_a_path(file)):
            try:
                return self.read(name=typed, system=system)
            except (Refusal, StarledgerError) as error:
                if error.field != "catalogue" or not (_exists(file) or _looks_like_a_path(file)):
                    raise
        return self.read(file=files.read(Path(file), limits.SHIP_FILE_BYTES), only=only)

    def hex(self, typed: str) -> tuple[Sequence[pb.HexDesign], Sequence[str]]:
        """With any notices."""
        if (found := self.find(typed, "hex")).thrust_designs:
            message = f'"{typed[:40]}" is for Full Thrust, and this needs hex ships.'
            raise bad_value("ships", message)
        return found.hex_designs, found.notices

    def thrust(self, typed: str) -> tuple[Sequence[pb.ThrustDesign], Sequence[str]]:
        """With any notices."""
        if (found := self.find(typed, "thrust")).hex_designs:
            message = f'"{typed[:40]}" is for hex games, and this needs Full Thrust.'
            raise bad_value("ships", message)
        return found.thrust_designs, found.notices
