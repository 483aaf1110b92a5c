"""The Full Thrust designs that come with Starledger. Callers get their own copies."""

import tomllib
from functools import cache
from importlib import resources
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.playing_cards import SUITS
from starledger.common.refusal import not_found
from starledger.common.words import fold, suggestion
from starledger.formats.thrust_file import read_thrust_file

_PRIVATEERS = "privateers"


class Fleet(NamedTuple):
    name: str
    limit: int
    """The round number of points that it is made for."""
    note: str
    designs: list[pb.ThrustDesign]

    @property
    def points(self) -> int:
        return sum(design.points for design in self.designs)

    def listing(self) -> pb.CatalogueFleet:
        names = [design.name for design in self.designs]
        return pb.CatalogueFleet(
            name=self.name, limit=self.limit, points=self.points, designs=names, note=self.note
        )


def designs() -> list[pb.ThrustDesign]:
    """The privateers, carriers and aliens, and then the ships of the cards by suit and rank."""
    return [copied(design) for design in _by_name().values()]


def privateers() -> list[pb.ThrustDesign]:
    """With the tugs last."""
    return [copied(design) for design in _designs_in(_PRIVATEERS)]


def find_design(name: str) -> pb.ThrustDesign:
    if (design := _by_name().get(fold(name[:200]))) is None:
        hint = suggestion(name, (each.name for each in _by_name().values()))
        message = f'The catalogue has no Full Thrust design called "{name[:80]}".{hint}'
        raise not_found("catalogue", message)
    return copied(design)


def fleets() -> list[Fleet]:
    """The smallest first."""
    return [
        Fleet(each["name"], each["limit"], each["note"], list(map(find_design, each["ships"])))
        for each in tomllib.loads(_file("fleets").decode())["fleet"]
    ]


def find_fleet(name: str) -> Fleet:
    known = {fold(fleet.name): fleet for fleet in fleets()}
    if (fleet := known.get(fold(name[:200]))) is None:
        hint = suggestion(name, (each.name for each in known.values()))
        raise not_found("catalogue", f'The catalogue has no fleet called "{name[:80]}".{hint}')
    return fleet


def _file(stem: str) -> bytes:
    return resources.files(__name__).joinpath(f"{stem}.toml").read_bytes()


@cache
def _designs_in(stem: str) -> list[pb.ThrustDesign]:
    return read_thrust_file(_file(stem)).designs


@cache
def _by_name() -> dict[str, pb.ThrustDesign]:
    stems = (_PRIVATEERS, "carriers", "aliens", *map(str.lower, SUITS.values()))
    return {fold(design.name): design for stem in stems for design in _designs_in(stem)}
