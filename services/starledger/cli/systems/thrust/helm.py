"""What a ship's written order can do, before it is sent and afterwards."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.systems.interface import Examples, Review
from starledger.cli.systems.thrust.naming import short_name
from starledger.common.words import listed
from starledger.domain.scenarios.grave_yard.refereed.briefs import field_of
from starledger.domain.scenarios.grave_yard.refereed.edges import edge_crossed, yard_of
from starledger.domain.scenarios.grave_yard.refereed.forecast import (
    Gap,
    after,
    quarry,
    track_told,
)
from starledger.domain.scenarios.grave_yard.refereed.pilot import (
    Ends,
    gaps_after,
    homeward,
    matches,
    warnings,
)
from starledger.domain.scenarios.grave_yard.refereed.tugs import TOWING_RANGE
from starledger.domain.thrust.field import Field, Ship
from starledger.domain.thrust.movement.notation import read_move
from starledger.domain.thrust.space.geometry import NORTH, SOUTH

FEW = 3
"""How many moves or ships a line names, unless all are asked for."""


def offer(field: Field, options: Sequence[pb.PlotOptions], in_full: bool) -> Examples:
    examples = [_offer(field.ship(each.ship), each, in_full) for each in options]
    several = "For several ships, write one after another, or add --more to all but the last."
    return Examples(examples[:FEW], advice=several if options[1:] else "")


def _offer(ship: Ship, option: pb.PlotOptions, in_full: bool) -> list[str]:
    """Returns an example."""
    ends = {each.move: after(ship, each.move) for each in option.courses}
    turning = f", of which {option.turn_points} may turn it" if option.thrust else ""
    power = f"{ship.tug.name} tows it" if ship.tug else f"Thrust {option.thrust}{turning}"
    say(f"  {ship.name} is at {track_told(ship.true_track)}. {power}.")
    for move in ends if in_full else _extremes(ends):
        edge = edge_crossed(ship.field, ends[move])
        leaving = f": off by {edge}'s edge" if edge else " (default)" * (move == "-")
        say(f"    {move:<6} to {track_told(ends[move])}{leaving}")
    ends = {move: end for move, end in ends.items() if not edge_crossed(ship.field, end)}
    example = _advise(ship, option, ends, in_full) if ends else []
    if switches := _switches(option):
        say(f"    It can also {listed(switches, 'or')}.")
    last = [each.move for each in option.courses[-1:]]
    return ["plot", short_name(ship.field, ship.name), *(example or last)]


def _extremes(ends: Ends) -> list[str]:
    """Straight on, the hardest turn each way, and the greatest change of speed each way."""
    moves = list(map(read_move, ends))
    turns = [move for move in moves if not move.change]
    changes = [move for move in moves if not move.turns]
    picked = [*turns[:1], *turns[-1:], *changes[:1], *changes[-1:]]
    return list(dict.fromkeys(["-", *map(str, picked)])) if ends else []


def _advise(ship: Ship, option: pb.PlotOptions, ends: Ends, in_full: bool) -> list[str]:
    """Returns the rest of an order that takes the advice, if there is one."""
    if ship.is_prize or ship.tow:
        yard = yard_of(ship.field)
        y, course = (yard.edge, NORTH) if ship.side == yard.north else (-yard.edge, SOUTH)
        say(f"    Home is {abs(y - ship.true_track.at.y):.1f} MU away, on course {course}.")
        return [homeward(ship, ends)]
    gaps = gaps_after(ship, ends)
    towing = matches({s: g for s, g in gaps.items() if s.name in option.tow}, TOWING_RANGE)
    boarding_range = ship.field.house.boarding_range
    boarding, most = matches(gaps, boarding_range), None if in_full else FEW
    boarding.sort(key=lambda each: (each[0].side == ship.side, not each[0].is_prize))
    example: list[str] = []
    for other, moves in towing[:most]:
        tow = ["--tow", short_name(ship.field, other.name)]
        is_due = other.name in ship.part(pb.Matching).ships
        aim = (
            f"tow {other.name}, with {' '.join(tow)}" if is_due else f"match {other.name} for a tow"
        )
        say(f"    To {aim}: {_some(moves, most)}.")
        example = example or [moves[0], *(tow if is_due else ())]
    for other, moves in boarding[:most]:
        aim = "stay beside" if other.side == ship.side else "board"
        say(f"    To {aim} {other.name}{_if_steady(other)}: {_some(moves, most)}.")
        example = example or moves[:1]
    reach = TOWING_RANGE if option.tow else boarding_range
    wanted = [s for s in gaps if (s.name in option.tow if option.tow else s.side != ship.side)]
    misses = [(gap, move, s) for s in wanted if s.is_prize for move, gap in gaps[s].items()]
    if misses and not (towing if option.tow else boarding):
        gap, move, other = min(misses, key=lambda each: each[0].shortfall(reach))
        aim = "towing" if option.tow else "boarding"
        say(f"    Nearest to {aim} {other.name} is {_spoken(move)}: {gap.missing(reach)}.")
        example = example or [move]
    return example


def _if_steady(other: Ship) -> str:
    return ", if it flies straight on" if other.is_under_control or other.tug else ""


def _spoken(move: str) -> str:
    return "straight on" if move == "-" else move


def _some(moves: Sequence[str], most: int | None) -> str:
    shown = list(map(_spoken, moves[:most]))
    return listed(shown + [f"{len(moves) - len(shown)} more"] * (len(moves) > len(shown)), "or")


def _switches(option: pb.PlotOptions) -> list[str]:
    switches = {
        "--cloak TURNS": option.cloak,
        "--charge": option.charge,
        "--ecm": option.ecm,
        "--scan " + ",".join(["SHIP"] * min(option.scans, len(option.scan))): option.scan,
        f"--launch {','.join(option.launch)}": option.launch,
        "--release": option.release,
    }
    return [words for words, is_open in switches.items() if is_open]


def _planned(review: Review) -> Iterator[tuple[Ship, pb.ShipOrder, pb.Track]]:
    """Each ship that is asked about, with its order and the end of its move."""
    field, orders = field_of(review.view), {each.ship: each for each in review.order.plot.ships}
    for ship in (field.ship(each.ship) for each in review.asked.thrust.plots):
        order = orders.get(ship.name, pb.ShipOrder())
        if not ship.tug:
            yield ship, order, after(ship, order.move)


def preview(review: Review) -> None:
    for ship, _, end in _planned(review):
        say(f"{ship.name} ends at {track_told(end)}.")
        gaps = {other: Gap.between(end, after(other)) for other in quarry(ship)}
        for other in sorted(gaps, key=lambda each: gaps[each].range)[:FEW]:
            gap, missing = gaps[other], gaps[other].missing(ship.field.house.boarding_range)
            verdict = f"For boarding it is {missing}" if missing else "It can board"
            if not missing and ship.is_tug and not gap.shortfall(TOWING_RANGE):
                verdict += ", and is close enough to tow"
            say(f"  {other.name} is then {gap.range:.1f} MU off{_if_steady(other)}. {verdict}.")


def remarks(review: Review) -> Iterator[str]:
    for ship, order, end in _planned(review):
        yield from warnings(ship, order, end)
