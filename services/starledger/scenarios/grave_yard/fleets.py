"""Fair sides of privateers, from the catalogue."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.thrust.ships.design import has_tug_drive
from starledger.formats.thrust_catalogue import privateers
from starledger.scenarios.fleets import best_buy, nearest

TEAMS = ("North", "South")


def even_privateers(players: int, ships: int, seed: int) -> list[pb.Muster]:
    """Players go to the two sides in turn. Each has a tug, unless they have only one ship.

    Sides of one size have the same designs. A side that is a player short has larger ones.
    """
    random, (tugs, boarders) = Random(f"fleets {seed}"), _tugs_and_boarders()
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
        south = nearest(berths * smaller, sizes, lambda design: design.points)
    musters = []
    for place, team in (divmod(player, 2) for player in range(players)):
        fleet = _fleet((north, south)[team][place * ships : (place + 1) * ships])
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


def privateers_worth(players: int, points: int, seed: int) -> list[pb.Muster]:
    """Each with a tug, if half of the points will buy one."""
    random, (tugs, boarders) = Random(f"fleets {seed}"), _tugs_and_boarders()
    fleets = (
        best_buy([boarders], points, lambda design: design.points, random, tugs)
        for _ in range(players)
    )
    return [pb.Muster(thrust=_fleet(designs)) for designs in fleets]


def _tugs_and_boarders() -> tuple[list[pb.ThrustDesign], list[pb.ThrustDesign]]:
    designs = privateers()
    return list(filter(has_tug_drive, designs)), [x for x in designs if not has_tug_drive(x)]


def _fleet(designs: Iterable[pb.ThrustDesign]) -> pb.ThrustFleet:
    return pb.ThrustFleet(ships=[pb.Privateer(design=design) for design in designs])
