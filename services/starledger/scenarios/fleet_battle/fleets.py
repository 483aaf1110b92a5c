"""Fleets from the catalogue: those that players name, and fair ones for bots."""

from collections.abc import Iterable, Sequence
from random import Random

from starledger import v1 as pb
from starledger.common import limits
from starledger.domain.hex.ships.boxes import WARP
from starledger.formats.catalogue import catalogue, find_design
from starledger.scenarios.fleets import best_buy, nearest

USUAL_BPV = range(70, 200)


def from_the_catalogue(muster: pb.Muster) -> None:
    for ship in muster.hex.ships[: limits.SHIPS_ON_A_BOARD]:
        if not ship.HasField("design"):
            ship.design.CopyFrom(find_design(ship.catalogue))


def _navies() -> list[list[pb.HexDesign]]:
    navies = dict[str, list[pb.HexDesign]]()
    for design in catalogue():
        if not design.cadet and any(design.boxes.get(engine) for engine in WARP):
            navies.setdefault(design.navy, []).append(design)
    return list(navies.values())


def even_fleets(players: int, ships: int, seed: int) -> list[pb.Muster]:
    """Each from one navy, on a side of its own, and as near as may be to the same BPV."""
    random, navies = Random(f"fleets {seed}"), _navies()
    order = random.sample(navies, len(navies))

    def fleet(player: int, sizes: Sequence[int]) -> list[pb.HexDesign]:
        return nearest([order[player % len(order)]] * ships, sizes, lambda design: design.bpv)

    first = fleet(0, [random.choice(USUAL_BPV) for _ in range(ships)])
    return [_muster(fleet(player, [design.bpv for design in first])) for player in range(players)]


def fleets_worth(players: int, points: int, seed: int) -> list[pb.Muster]:
    """Each from one navy."""
    random, navies = Random(f"fleets {seed}"), _navies()
    return [
        _muster(best_buy(navies, points, lambda design: design.bpv, random)) for _ in range(players)
    ]


def _muster(designs: Iterable[pb.HexDesign]) -> pb.Muster:
    return pb.Muster(hex=pb.HexFleet(ships=[pb.Commission(design=each) for each in designs]))
