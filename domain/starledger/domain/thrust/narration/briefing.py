"""A Full Thrust game, as a situation report tells it."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.phrases import track_told
from starledger.common.words import count, listed
from starledger.domain.game.contracts.briefing import Briefing, Leg, Shot, Sighting
from starledger.domain.game.state.board import Position
from starledger.domain.thrust.battle_view import BattleView, Ship, Unit
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.narration.events import reading_told
from starledger.domain.thrust.space.geometry import Point

# The position shows the outcome of each, or else it is soon over.
_NO_NEWS = {
    *("flew", "arrived", "sighted", "scanned"),
    *("initiative_rolled", "held_back", "arc_rolled", "jamming", "shrouded"),
}


def _legs(event: pb.Event) -> Iterator[Leg]:
    flew = event.thrust.flew
    if flew.HasField("velocity"):
        paths = (piece.track.path for piece in event.changes.pieces if piece.name == flew.ship)
        start = next((str(Point.of(path[0])) for path in paths if path), "")
        yield Leg(flew.ship, start, str(Point.of(flew.at)))


def _shot(event: pb.Event) -> Shot | None:
    deed = event.thrust.shot
    if deed.target in ("", deed.ship):
        return None
    return Shot(deed.ship, deed.target, tuple(deed.systems), deed.amount)


def _is_news(event: pb.Event) -> bool:
    is_told_as_harm = event.fact_recorded.fact.HasField("hull_damage")
    return event.thrust.WhichOneof("kind") not in _NO_NEWS and not is_told_as_harm


def _range(unit: Unit, own: list[Ship]) -> str:
    if not own or unit.side == own[0].side:
        return ""
    distance, nearest = min(
        (Point.of(each.true_track.at).range_to(unit.at), each.name) for each in own
    )
    return f", {distance:.1f} MU from {nearest}"


def _state(battle: BattleView, ship: Ship, own: list[Ship]) -> Iterator[str]:
    place = track_told(ship.true_track)
    if ship.is_cloaked:
        yield f"cloaked, {'at' if ship.secret(pb.Hideout) else 'last seen at'} {place}"
    else:
        yield place + _range(ship, own)
    if ship.design.hull:
        yield f"hull {ship.hull_left} of {ship.design.hull}"
    elif (reading := battle.reading_of(ship)).mass:
        yield reading_told(reading)
    if lost := list(dict.fromkeys(ship.condition.lost)):
        yield f"{listed(lost)} out"
    aboard = ship.part(pb.Aboard).parties
    yield from (
        f"{seat} has {n} aboard" for seat, n in sorted(aboard.items()) if n and seat != ship.seat
    )
    if ship.stance.shrouded:
        yield "shrouded"
    if tug := ship.tug:
        yield f"towed by {tug.name}"


def _sightings(known: Position, rulings: Mapping[str, str], seat: str) -> Iterator[Sighting]:
    battle = BattleView(known, HouseRules.of(rulings))
    ships = [ship for ship in battle.ships if ship.has(pb.Track)]
    own = [ship for ship in ships if seat and ship.seat == seat]
    for ship in ships:
        yield Sighting(ship.name, ship.seat, "; ".join(_state(battle, ship, own)))
    for group in battle.groups:
        words = f"{group.at}{_range(group, own)}; {count(group.state.craft, 'fighter')}"
        yield Sighting(group.name, group.seat, words, is_ship=False)
    for salvo in battle.salvos:
        words = f"{salvo.at}{_range(salvo, own)}" + f"; class {salvo.bolt}" * bool(salvo.bolt)
        yield Sighting(salvo.name, salvo.seat, words, is_ship=False)


BRIEFING = Briefing(_legs, _shot, _is_news, _sightings)
