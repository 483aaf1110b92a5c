"""A ship's design, in the form that the rules consult."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from starledger import v1 as pb
from starledger.common.amounts import Energy, amount
from starledger.domain.hex.ships.boxes import INTERIOR, WARP, Box
from starledger.domain.hex.ships.own_weapons import kinds_of
from starledger.domain.hex.ships.weapon_kinds import FIGHTER_FUSION, SEEKING, Family, Kind, worth_of
from starledger.domain.hex.space.arcs import Arc, arc_of

DOCK, PF, CRAFT, SEEKER = 2, 5, 6, 7
"""Size classes."""

BANDS = ("PF", "FF", "DD", "CL", "CA", "BC", "DN", "BB", "Abomination")
TOP_BPV = (50, 75, 100, 125, 155, 190, 275, 400)
"""Of each band but the last."""


@dataclass(frozen=True, slots=True, eq=False)
class Weapon:
    name: str
    kind: str
    family: Family
    arc: Arc
    mount: pb.Mount
    spec: Kind
    worth: int
    """The higher, the more valuable."""
    round: Kind | None
    """For a rack: what it was loaded with besides drones."""
    fires_as: Kind
    """Its round, or else itself."""

    @property
    def is_plasma_rack(self) -> bool:
        return self.family is Family.RACK and self.fires_as.family is Family.PLASMA


@dataclass(frozen=True, slots=True, eq=False)
class Design:
    sheet: pb.HexDesign
    cadet: bool
    is_pf: bool
    nimble: bool
    move_cost: Energy
    shields: Sequence[int]
    boxes: Mapping[str, int]
    """Every kind of box, even if it has none."""
    tracks: Mapping[str, Sequence[int]]
    weapons: Mapping[str, Weapon]
    has_seeking_weapons: bool
    generators: Sequence[Weapon]
    """Its ESGs."""

    @property
    def warp(self) -> int:
        return sum(self.boxes[engine] for engine in WARP)

    @property
    def interior(self) -> int:
        return sum(self.boxes[box] for box in INTERIOR) + len(self.weapons)


def design_of(sheet: pb.HexDesign) -> Design:
    """The sheet must have been through `checked_design`."""
    return _design(sheet.SerializeToString())


@lru_cache(maxsize=1024)
def _design(encoded: bytes) -> Design:
    sheet = pb.HexDesign.FromString(encoded)
    tracks: dict[str, Sequence[int]] = {
        Box.SENSOR: sheet.sensor[:],
        Box.SCANNER: sheet.scanner[:],
        Box.DAMAGE_CONTROL: sheet.damage_control[:],
    }
    boxes: dict[str, int] = {box: sheet.boxes.get(box, 0) for box in Box}
    boxes |= {track: len(numbers) for track, numbers in tracks.items()}
    boxes[Box.INERT] = sum(sheet.inert.values())
    kinds = kinds_of(sheet) | ({"fusion": FIGHTER_FUSION} if sheet.size_class == CRAFT else {})
    weapons = {mount.name: _weapon(mount, kinds[mount.kind]) for mount in sheet.weapons}
    return Design(
        sheet=sheet,
        cadet=sheet.cadet,
        is_pf=sheet.size_class == PF,
        nimble=sheet.nimble or sheet.size_class == PF,
        move_cost=amount(sheet.move_cost),
        shields=sheet.shields[:],
        boxes=boxes,
        tracks=tracks,
        weapons=weapons,
        generators=[each for each in weapons.values() if each.family is Family.ESG],
        has_seeking_weapons=any(each.family in SEEKING for each in weapons.values()),
    )


def _weapon(mount: pb.Mount, kind: Kind) -> Weapon:
    arc, held = arc_of(mount.arc), kind.rack.round if kind.rack and mount.rounds else None
    return Weapon(
        mount.name, kind.name, kind.family, arc, mount, kind, worth_of(kind), held, held or kind
    )
