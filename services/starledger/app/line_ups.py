"""Fair sides for a simulation, from the catalogues."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from starledger import v1 as pb
from starledger.domain.game.refusal import bad_value
from starledger.domain.hex.boxes import WARP
from starledger.domain.thrust.design import has_tug_drive
from starledger.formats.catalogue import catalogue
from starledger.formats.thrust_catalogue import privateers

Design = TypeVar("Design", pb.HexDesign, pb.ThrustDesign)

USUAL_BPV = range(70, 200)
TEAMS = ("North", "South")


def _nearest(
    choices: Iterable[Sequence[Design]], sizes: Iterable[float], size_of: Callable[[Design], int]
) -> list[Design]:
    """A design for each size. What one is short of it, the next makes up."""
    chosen, owed = [], 0.0
    for designs, size in zip(choices, sizes, strict=True):
        owed += size
        chosen.append(min(designs, key=lambda each: abs(size_of(each) - owed)))
        owed -= size_of(chosen[-1])
    return chosen


def even_fleets(players: int, ships: int, seed: int) -> list[pb.Muster]:
    """Each from one navy, on a side of its own, and as near as may be to the same BPV."""
    random, navies = Random(f"fleets {seed}"), dict[str, list[pb.HexDesign]]()
    for design in catalogue():
        if not design.cadet and any(design.boxes.get(engine) for engine in WARP):
            navies.setdefault(design.navy, []).append(design)
    order = random.sample(list(navies.values()), len(navies))

    def fleet(player: int, sizes: Sequence[int]) -> list[pb.HexDesign]:
        return _nearest([order[player % len(order)]] * ships, sizes, lambda design: design.bpv)

    first = fleet(0, [random.choice(USUAL_BPV) for _ in range(ships)])
    fleets = (fleet(player, [design.bpv for design in first]) for player in range(players))
    commissions = ([pb.Commission(design=design) for design in each] for each in fleets)
    return [pb.Muster(hex=pb.HexFleet(ships=each)) for each in commissions]


def drawn_ships(players: int, ships: int, seed: int) -> list[pb.Muster]:
    if ships != 1:
        message = f"In Spring Cleaning each player draws one ship at a time, not {ships}."
        raise bad_value("ships", message)
    return [pb.Muster() for _ in range(players)]


def even_privateers(players: int, ships: int, seed: int) -> list[pb.Muster]:
    """Players go to the two sides in turn. Each has a tug, unless they have only one ship.

    Sides of one size have the same designs. A side that is a player short has larger ones.
    """
    random = Random(f"fleets {seed}")
    tugs = [design for design in privateers() if has_tug_drive(design)]
    boarders = [design for design in privateers() if not has_tug_drive(design)]
    berths = [tugs] * (ships > 1) + [boarders] * max(ships - 1, 1)
    larger, smaller = (players + 1) // 2, players // 2

    def draw(designs: Sequence[pb.ThrustDesign]) -> pb.ThrustDesign:
        most = max(each.points for each in designs) * smaller / larger
        return random.choice([each for each in designs if each.points <= most])

    north = [draw(designs) for designs in berths * larger]
    south = north[: ships * smaller]
    if larger > smaller:
        scale = sum(each.points for each in north) / sum(each.points for each in south)
        sizes = [each.points * scale for each in south]
        south = _nearest(berths * smaller, sizes, lambda design: design.points)
    musters = []
    for place, team in (divmod(player, 2) for player in range(players)):
        designs = (north, south)[team][place * ships : (place + 1) * ships]
        fleet = pb.ThrustFleet(ships=[pb.Privateer(design=design) for design in designs])
        musters.append(pb.Muster(side=TEAMS[team] if players > 2 else "", thrust=fleet))
    return musters
