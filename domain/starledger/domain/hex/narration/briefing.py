"""A hex game, as a situation report tells it."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.amounts import figure
from starledger.common.words import count, listed
from starledger.domain.game.contracts.briefing import Briefing, Leg, Shot, Sighting
from starledger.domain.game.state.board import Position
from starledger.domain.hex.field import Field, Seeker, Ship, Unit
from starledger.domain.hex.house_rules import HouseRules

# The position shows the outcome of each, or else the reader ordered it.
_NO_NEWS = {
    *("powered", "speed_announced", "seekers_moved", "craft_moved", "seeker_damaged"),
    *("tractor_tried", "form_checked", "energy_allocated", "seeker_aimed"),
}


def _legs(event: pb.Event) -> Iterator[Leg]:
    if (fact := event.fact_recorded.fact).HasField("move"):
        move = fact.move
        helms = (piece.helm for piece in event.changes.pieces if piece.name == move.ship)
        start = next((helm.came_from for helm in helms), "")
        yield Leg(move.ship, start, f"{move.hex} facing {move.facing}")


def _shot(event: pb.Event) -> Shot | None:
    if not (fired := event.hex.fired).shots:
        return None
    damage = sum(shot.damage - shot.lost for shot in fired.shots)
    return Shot(fired.ship, fired.target, tuple(shot.weapon for shot in fired.shots), damage)


def _is_news(event: pb.Event) -> bool:
    """A hit is told as the shield that it struck, and the boxes that it destroyed."""
    happening = event.hex
    if happening.HasField("hazard"):
        return happening.hazard.damage > 0
    if happening.WhichOneof("kind") in _NO_NEWS or happening.lock_on.locked:
        return False
    return event.fact_recorded.fact.WhichOneof("happening") not in ("move", "hit", "repair")


def _place(unit: Unit, own: list[Ship]) -> str:
    helm = unit.helm
    place = f"{helm.hex} facing {helm.facing}, speed {helm.speed}{' in reverse' * helm.reverse}"
    if not own or unit.side == own[0].side:
        return place
    nearest = min(own, key=unit.range_to)
    return f"{place}, range {unit.range_to(nearest)} from {nearest.name}"


def _state(field: Field, ship: Ship) -> Iterator[str]:
    damage, readiness = ship.damage, ship.readiness
    yield f"shields {'/'.join(str(ship.shield_boxes(shield)) for shield in range(6))}"
    marks = {
        f"{count(damage.internals, 'internal')} taken": damage.internals,
        "crippled": damage.crippled,
        "cloaked": readiness.cloaked,
        "fire control off": not readiness.fire_control and field.cursor.turn_begun,
        "boarded": any(ship.boarders.parties.values()),
    }
    yield from (words for words, holds in marks.items() if holds)
    yield from (f"held by {link.holder}" for link in field.links if link.held == ship.name)
    if ship.seat in field.lockers:
        stores = ship.stores
        yield f"batteries {figure(stores.battery)}"
        if armed := sorted(name for name, charge in stores.charges.items() if charge.ready):
            yield f"{listed(armed)} armed"


def _quarry(field: Field, seeker: Seeker) -> str:
    if seeker.seat in field.lockers:
        return seeker.payload.target
    learned = (locker.parts(pb.Intel).get(seeker.name) for locker in field.lockers.values())
    return next((intel.target for intel in learned if intel), "")


def _sightings(known: Position, rulings: Mapping[str, str], seat: str) -> Iterator[Sighting]:
    field = Field(known, HouseRules.of(rulings))
    own = field.ships_of(seat)
    for ship in field.ships:
        yield Sighting(ship.name, ship.seat, "; ".join([_place(ship, own), *_state(field, ship)]))
    for craft in field.craft:
        yield Sighting(craft.name, craft.seat, _place(craft, own), is_ship=False)
    for seeker in field.seekers:
        quarry = _quarry(field, seeker)
        words = _place(seeker, own) + (quarry and f"; chasing {quarry}")
        yield Sighting(seeker.name, seeker.seat, words, is_ship=False)


BRIEFING = Briefing(_legs, _shot, _is_news, _sightings)
