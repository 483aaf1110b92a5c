"""Fair sides for a simulation, from the catalogues."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.domain.hex.ships.boxes import WARP
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.thrust.ships.design import has_tug_drive
from starledger.formats.catalogue import catalogue
from starledger.formats.thrust_catalogue import privateers

Design = TypeVar("Design", pb.HexDesign, pb.ThrustDesign)

USUAL_BPV = range(70, 200)
TEAMS = ("North", "South")
MOST_POINTS = 10_000
SHOPPING_TRIPS = 24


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


def fit_privateers(musters: Sequence[pb.Muster], rulings: Mapping[str, str]) -> None:
    """While a side is over the points limit, its dearest ship gives way to the next design down."""
    limit, designs = YardRules.of(rulings).points_limit, privateers()

    def cheaper(ship: pb.ThrustDesign) -> list[pb.ThrustDesign]:
        alike = (each for each in designs if has_tug_drive(each) == has_tug_drive(ship))
        return [each for each in alike if each.points < ship.points]

    for side in (musters[::2], musters[1::2]):
        ships = [ship.design for muster in side for ship in muster.thrust.ships]
        while 0 < limit < (points := sum(ship.points for ship in ships)):
            dearest = max(filter(cheaper, ships), key=lambda each: each.points, default=None)
            if dearest is None:
                message = (
                    f"The cheapest {len(ships)} ships for a side cost {points} points, and the "
                    f"limit is {limit}. Ask for fewer players or ships, or raise points-limit."
                )
                raise bad_value("ships", message)
            dearest.CopyFrom(max(cheaper(dearest), key=lambda each: each.points))


def _best_buy(
    yards: Sequence[Sequence[Design]],
    points: int,
    cost_of: Callable[[Design], int],
    random: Random,
    first: Sequence[Design] = (),
) -> list[Design]:
    """The dearest of some random fleets within the points, each from one yard."""
    least = min(cost_of(design) for yard in yards for design in yard)
    if not least <= points <= MOST_POINTS:
        message = f"A fleet can be suggested for {least} to {MOST_POINTS:,} points, not {points:,}."
        raise bad_value("points", message)
    yards = [yard for yard in yards if min(map(cost_of, yard)) <= points]

    def trip() -> list[Design]:
        yard = random.choice(yards)
        leaders = [each for each in first if cost_of(each) <= points / 2]
        fleet = [random.choice(leaders)] if leaders else []
        left = points - sum(map(cost_of, fleet))
        while affordable := [each for each in yard if cost_of(each) <= left]:
            fleet.append(random.choice(affordable))
            left -= cost_of(fleet[-1])
        return fleet

    trips = (trip() for _ in range(SHOPPING_TRIPS))
    return max(trips, key=lambda fleet: sum(map(cost_of, fleet)))


def fleet_worth(points: int, random: Random) -> pb.Muster:
    """From one navy."""
    designs = _best_buy(_navies(), points, lambda design: design.bpv, random)
    return pb.Muster(hex=pb.HexFleet(ships=[pb.Commission(design=each) for each in designs]))


def privateers_worth(points: int, random: Random) -> pb.Muster:
    """With a tug, if half of the points will buy one."""
    tugs = [design for design in privateers() if has_tug_drive(design)]
    boarders = [design for design in privateers() if not has_tug_drive(design)]
    designs = _best_buy([boarders], points, lambda design: design.points, random, tugs)
    return pb.Muster(thrust=pb.ThrustFleet(ships=[pb.Privateer(design=each) for each in designs]))
