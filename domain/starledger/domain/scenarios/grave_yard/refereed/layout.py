"""The table at the start: its two edges, the derelicts between them, and the privateers."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.words import fold
from starledger.domain.game.state.board import ITSELF
from starledger.domain.scenarios.grave_yard.cards import DERELICTS
from starledger.domain.scenarios.grave_yard.waking import row_allowance
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.movement.helm import movement_of
from starledger.domain.thrust.ships.fleets import commission
from starledger.domain.thrust.space.geometry import NORTH, SOUTH, WEST

EDGE = 24
ENTRY_REACH = 36
DRIFT = 8

_USUAL_ENTRY = -12
"""West of the centre, since the derelicts drift that way."""
_USUAL_GAP = 4


def _underway(battle: Battle, at: pb.Spot, course: int, velocity: int) -> pb.Track:
    track = pb.Track(at=at, velocity=velocity)
    movement_of(battle).set_course(track, course)
    return track


def open_yard(battle: Battle, spacing: int) -> None:
    """A side called North or South has that edge. Otherwise the first to sit down is north."""
    sides = dict.fromkeys(battle.sides.values())
    north, south = sorted(sides, key=lambda side: {"north": -1, "south": 1}.get(fold(side), 0))
    yard = pb.GraveYard(north=north, south=south, edge=EDGE, speed=battle.roll(2))
    battle.umpire.put(ITSELF, yard)
    for place in range(DERELICTS):
        at = pb.Spot(x=(place - (DERELICTS - 1) / 2) * spacing)
        track = _underway(battle, at, WEST, DRIFT)
        for part in (track, pb.Colours(), pb.Stance(), row_allowance(0), pb.Salvage(derelict=True)):
            battle.umpire.put(f"Derelict {place + 1}", part)
    battle.umpire.record(pb.Event(grave_yard=pb.GraveYardEvent(yard_opened=yard)))


def line_up(battle: Battle, musters: Sequence[pb.Muster]) -> None:
    """Each ship waits at its default place on its own edge."""
    yard = battle.board.parts(pb.GraveYard)[ITSELF]
    for side, y, course in ((yard.north, EDGE, SOUTH), (yard.south, -EDGE, NORTH)):
        fleets = [each for each in musters if battle.sides[each.player] == side]
        ships = [(each.player, ship) for each in fleets for ship in each.thrust.ships]
        gap = min(_USUAL_GAP, 2 * (ENTRY_REACH + _USUAL_ENTRY) / len(ships))
        for place, (seat, ship) in enumerate(ships):
            at = pb.Spot(x=_USUAL_ENTRY + (place - (len(ships) - 1) / 2) * gap, y=y)
            commission(battle, seat, ship, _underway(battle, at, course, yard.speed))
