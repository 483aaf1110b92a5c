"""The designs that come with Starledger: a ship file for each navy."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import not_found
from starledger.common.words import fold, suggestion
from starledger.formats.ship_file import read_ship_file


def catalogue() -> Sequence[pb.HexDesign]:
    """By navy, and then by BPV. They are the caller's own copies."""
    return [copied(design) for design in _designs().values()]


def find_design(name: str) -> pb.HexDesign:
    designs = _designs()
    if (design := designs.get(fold(name[:200]))) is None:
        hint = suggestion(name, (each.name for each in designs.values()))
        raise not_found("catalogue", f'The catalogue has no design called "{name[:80]}".{hint}')
    return copied(design)


@cache
def _designs() -> dict[str, pb.HexDesign]:
    files = (file for file in resources.files(__name__).iterdir() if file.name.endswith(".toml"))
    designs = [design for file in files for design in read_ship_file(file.read_bytes()).designs]
    designs.sort(key=lambda design: (design.navy, design.bpv, design.name))
    return {fold(design.name): design for design in designs}
