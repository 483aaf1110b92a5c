"""A hex game, as a situation report tells it."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.amounts import figure
from starledger.common.words import listed
from starledger.domain.game.contracts.briefing import Briefing, Leg, Shot, Sighting
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.narration import units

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


def _words(unit: Unit, own: list[Ship]) -> str:
    words = [units.place(unit)]
    if own and unit.side != own[0].side:
        nearest = min(own, key=unit.range_to)
        words[0] += f", range {unit.range_to(nearest)} from {nearest.name}"
    if is_ship(unit):
        words.append(f"shields {'/'.join(map(str, units.shields(unit)))}")
    words += (*units.notes(unit), *units.secrets(unit))
    if is_ship(unit) and units.is_known(unit):
        stores = unit.stores
        words.append(f"batteries {figure(stores.battery)}")
        if armed := sorted(name for name, charge in stores.charges.items() if charge.ready):
            words.append(f"{listed(armed)} armed")
    return "; ".join(words)


def _sightings(known: Position, rulings: Mapping[str, str], seat: str) -> Iterator[Sighting]:
    battle = BattleView(known, HouseRules.of(rulings))
    own = battle.ships_of(seat)
    for unit in (*battle.vessels, *battle.seekers):
        yield Sighting(unit.name, unit.seat, _words(unit, own), is_ship(unit))


BRIEFING = Briefing(_legs, _shot, _is_news, _sightings)
