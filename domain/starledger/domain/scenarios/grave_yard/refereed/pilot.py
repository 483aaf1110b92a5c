"""What written orders would do, and which moves serve a purpose. Other ships fly straight on."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.common.messages import changed, copied
from starledger.common.written_moves import STRAIGHT_ON
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.scenarios.grave_yard.refereed.briefs import battle_of
from starledger.domain.scenarios.grave_yard.refereed.edges import edge_crossed, yard_of
from starledger.domain.scenarios.grave_yard.refereed.forecast import Gap, can_stay, quarry
from starledger.domain.scenarios.grave_yard.refereed.tugs import TOWING_RANGE, why_not_tow
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.boarding import spare_parties
from starledger.domain.thrust.movement.helm import after, checked_move, coasting, movement_of
from starledger.domain.thrust.movement.vector import thrusters_of
from starledger.domain.thrust.movement.written_orders import steered_by
from starledger.domain.thrust.space.geometry import NORTH, SOUTH, TOLERANCE

_NEAREST = 3

Ends = Mapping[str, pb.Track]
"""By move."""
Gaps = Mapping[Ship, Mapping[str, Gap]]
"""By the other ship, and then by move."""


def is_homecoming(ship: Ship, edge: str, *, release: bool = False) -> bool:
    return edge == ship.side and (ship.is_prize or bool(ship.tow and not release))


def warnings(ship: Ship, order: pb.ShipOrder, end: pb.Track) -> Iterator[str]:
    edge = edge_crossed(ship.battle, end)
    if edge and not is_homecoming(ship, edge, release=order.release):
        yield f"That takes {ship.name} off the table by {edge}'s edge, for good."
    if not order.tow:
        return
    if missing := Gap.between(end, after(ship.battle.ship(order.tow))).missing(TOWING_RANGE):
        yield f"To tow {order.tow}, {ship.name} ends {missing}."
    elif order.tow not in ship.part(pb.Matching).ships:
        yield f"A tow takes two matched moves running, so order {ship.name}'s again next turn."


def gaps_after(ship: Ship, ends: Ends) -> Gaps:
    return {
        other: {move: Gap.between(end, theirs) for move, end in ends.items()}
        for other, theirs in ((each, after(each)) for each in quarry(ship))
    }


def matches(gaps: Gaps, reach: int) -> list[tuple[Ship, list[str]]]:
    """The ships that can be matched, each with the moves that do it. The best come first."""
    found: dict[Ship, list[str]] = {}
    every = [(gap, move, s) for s, moves in gaps.items() for move, gap in moves.items()]
    for gap, move, other in sorted(every, key=lambda each: each[0].looseness):
        if gap.is_match(reach):
            found.setdefault(other, []).append(move)
    return list(found.items())


def _homeward(ship: Ship, ends: Ends) -> pb.Advice:
    """The move that gets furthest toward its side's edge."""
    yard = yard_of(ship.battle)
    north, course = (1, NORTH) if ship.side == yard.north else (-1, SOUTH)
    way = abs(north * yard.edge - ship.true_track.at.y)
    move = max(ends, key=lambda move: (ends[move].at.y * north, -len(move)))
    cannot_rotate = ship.battle.house.vector and not thrusters_of(ship, ship.drive)
    is_nearer = (ends[move].at.y - ship.true_track.at.y) * north > TOLERANCE
    if ship.is_prize and cannot_rotate and not is_nearer:
        note = f"With thrust {ship.drive} it cannot rotate, so it cannot head for home."
        return pb.Advice(text="Wait for a tow", move=move, note=note)
    note = f"Home is {way:.1f} MU away, on course {course}."
    return pb.Advice(text="Head for home", move=move, note=note)


def forecast(view: pb.BoardView, request: pb.ForecastPlotRequest) -> pb.PlotForecast:
    battle, asked = battle_of(view), request.plot.ships
    own = battle.own_ships(request.seat)
    orders = dict(zip(own.find_each([each.ship for each in asked], "ship"), asked, strict=True))
    result = pb.PlotForecast()
    steered = map(battle.ship, steered_by(battle).get(request.seat, ()))
    fleet = [ship for ship in steered if not ship.tug]
    for ship in fleet:
        order = copied(orders.get(ship, pb.ShipOrder()))
        if order.tow:
            order.tow = NameLookup(battle.ships, "a ship on the table").find(order.tow, "tow").name
        move = checked_move(ship, order)
        ends = {str(move): movement_of(battle).flown(ship.true_track, move)}
        result.ordered.extend(_prospects(ship, order, ends, gaps := gaps_after(ship, ends)))
        result.ordered[-1].nearest.extend(_nearest(ship, str(move), gaps))
    if request.survey and not (ship := own.find(request.survey, "survey")).tug:
        _survey(ship, orders.get(ship, pb.ShipOrder()).release, result)
    if request.suggest:
        result.suggested.extend(_suggestions(fleet))
    return result


def _ends(ship: Ship, *, release: bool = False) -> Ends:
    track, movement = ship.true_track, movement_of(ship.battle)
    moves = movement.moves(ship, ship.thrust(towing=not release))
    return {str(move): movement.flown(track, move) for move in moves}


def _survey(ship: Ship, release: bool, result: pb.PlotForecast) -> None:
    ends = _ends(ship, release=release)
    gaps = gaps_after(ship, ends)
    result.moves.extend(_prospects(ship, pb.ShipOrder(release=release), ends, gaps))
    if not release:
        result.advice.extend(_advice(ship, ends))
    if not (ship.is_prize or ship.tow):
        staying = {move: end for move, end in ends.items() if not edge_crossed(ship.battle, end)}
        result.rendezvous.extend(_rendezvous(ship, gaps_after(ship, staying)))


def _if_steady(other: Ship) -> str:
    return ", if it flies straight on" if other.is_under_control or other.tug else ""


def _rendezvous(ship: Ship, gaps: Gaps) -> Iterator[pb.Rendezvous]:
    for other, moves in matches(_towable(ship, gaps), TOWING_RANGE):
        is_due = other.name in ship.part(pb.Matching).ships
        purpose = f"tow {other.name}" if is_due else f"match {other.name} for a tow"
        yield pb.Rendezvous(ship=other.name, purpose=purpose, moves=moves, tow=is_due)
    boarding = matches(gaps, ship.battle.house.boarding_range)
    for other, moves in sorted(boarding, key=lambda x: (x[0].side == ship.side, not x[0].is_prize)):
        aim = "stay beside" if other.side == ship.side else "board"
        purpose = f"{aim} {other.name}{_if_steady(other)}"
        yield pb.Rendezvous(ship=other.name, purpose=purpose, moves=moves)


def _nearest(ship: Ship, move: str, gaps: Gaps) -> Iterator[str]:
    for other in sorted(gaps, key=lambda each: gaps[each][move].range)[:_NEAREST]:
        missing = (gap := gaps[other][move]).missing(ship.battle.house.boarding_range)
        verdict = f"For boarding it is {missing}" if missing else "It can board"
        if not missing and ship.is_tug and gap.is_match(TOWING_RANGE):
            verdict += ", and is close enough to tow"
        yield f"{other.name} is then {gap.range:.1f} MU off{_if_steady(other)}. {verdict}."


def _towable(ship: Ship, gaps: Gaps) -> Gaps:
    return {other: each for other, each in gaps.items() if not why_not_tow(ship, other)}


def _suggestions(fleet: Sequence[Ship]) -> Iterator[pb.Advice]:
    """Tugs choose first, since they need two turns at one prize."""
    taken: set[str] = set()
    for ship in sorted(fleet, key=lambda each: not each.is_tug):
        if advice := next(_advice(ship, _ends(ship), taken), None):
            taken.add(advice.target)
            yield advice


def _ends_cloaked(ship: Ship, turns: int = 0) -> bool:
    """It reappears with its last cloaked move."""
    return (turns or (ship.secret(pb.Hideout) or pb.Hideout()).turns) > 1


def _prospects(ship: Ship, order: pb.ShipOrder, ends: Ends, gaps: Gaps) -> Iterator[pb.Prospect]:
    towable = _towable(ship, gaps)
    for move, end in ends.items():
        edge = edge_crossed(ship.battle, end)
        prospect = pb.Prospect(ship=ship.name, move=move, track=end, edge=edge)
        prospect.turn = movement_of(ship.battle).read(move).turn
        prospect.home = is_homecoming(ship, edge, release=order.release)
        prospect.warnings.extend(warnings(ship, order, end))
        if not (edge or _ends_cloaked(ship, order.cloak)):
            prospect.boards.extend(
                s.name for s in gaps if gaps[s][move].is_match(ship.battle.house.boarding_range)
            )
            prospect.tows.extend(s.name for s in towable if gaps[s][move].is_match(TOWING_RANGE))
        yield prospect


def _safest(ship: Ship, ends: Ends) -> Ends:
    """The moves that get home or leave room to turn back, or else those that stay on for now."""
    edges = {move: edge_crossed(ship.battle, end) for move, end in ends.items()}
    on = {m: ends[m] for m, edge in edges.items() if not edge or is_homecoming(ship, edge)}
    if ship.is_prize or ship.tow:
        return on
    return {move: end for move, end in on.items() if can_stay(ship, end)} or on


def _advice(ship: Ship, ends: Ends, taken: Collection[str] = ()) -> Iterator[pb.Advice]:
    """`taken` has the prizes that others of the fleet make for."""
    if not (safe := _safest(ship, ends)):
        return
    if ship.is_prize or ship.tow:
        advice = [_homeward(ship, safe)]
    else:
        advice = [*_hunts(ship, safe, taken)] or [*_hunts(ship, safe, ())]
    if not advice and str(STRAIGHT_ON) not in safe:
        gentlest = min(safe, key=lambda move: (safe[move].thrust_used, abs(safe[move].at.y)))
        advice = [pb.Advice(text="Stay on the table", move=gentlest)]
    for each in advice:
        each.ship = ship.name
        yield each


def _hunts(ship: Ship, ends: Ends, taken: Collection[str]) -> Iterator[pb.Advice]:
    every = gaps_after(ship, ends).items()
    gaps = {other: each for other, each in every if other.is_prize and other.name not in taken}
    towable = _towable(ship, gaps)
    towing, matched = matches(towable, TOWING_RANGE), ship.part(pb.Matching).ships
    for other, (move, *_) in sorted(towing, key=lambda each: each[0].name not in matched):
        if other.name in matched:
            yield changed(_making_for(other, "Take {} in tow", move), tow=other.name)
        else:
            yield _making_for(other, "Match {} for a tow", move)
    if towable and not towing:
        yield _approach(ship, ends, towable, TOWING_RANGE)
    if not spare_parties(ship, ship.seat):
        return
    wanted = {other: each for other, each in gaps.items() if other.claimant != ship.side}
    boarding = [] if _ends_cloaked(ship) else matches(wanted, ship.battle.house.boarding_range)
    for other, (move, *_) in boarding:
        yield _making_for(other, "Match {} to board it", move)
    if wanted and not (boarding or towable):
        yield _approach(ship, ends, wanted, ship.battle.house.boarding_range)


def _approach(ship: Ship, ends: Ends, gaps: Gaps, reach: int) -> pb.Advice:
    """The move that misses by least, a turn later. So it slows and turns in time."""
    later = {other: coasting(ship.battle, after(other)) for other in gaps}
    coasted = {move: coasting(ship.battle, end) for move, end in ends.items()}

    def miss(pair: tuple[Ship, str]) -> float:
        other, move = pair
        return Gap.between(coasted[move], later[other]).shortfall(reach)

    other, move = min(((other, move) for other in gaps for move in ends), key=miss)
    note = f"It ends {missing}." if (missing := gaps[other][move].missing(reach)) else ""
    return changed(_making_for(other, "Close on {}", move), note=note)


def _making_for(prize: Ship, purpose: str, move: str) -> pb.Advice:
    return pb.Advice(text=purpose.format(prize.name), move=move, target=prize.name)
