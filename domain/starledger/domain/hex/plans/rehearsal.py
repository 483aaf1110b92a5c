"""A copy of the battle, as one seat knows it, on which the real rules can move ships."""

from typing import cast

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.umpire import Pending, Umpire
from starledger.domain.game.state.board import Board, Position
from starledger.domain.game.state.refereed import RefereedState
from starledger.domain.hex.battle import Arena, Battle
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.space.map import Direction


class _SilentUmpire(Umpire):
    """It records nothing, and its dice always show 1, so nothing breaks down."""

    def __init__(self, known: Position) -> None:
        seats = {seat: pb.Seat(name=seat, side=side) for seat, side in known.sides.items()}
        lockers = {seat: known.lockers.get(seat, Board()).copy() for seat in seats}
        self.play = RefereedState(seats=seats, board=known.board.copy(), lockers=lockers)
        self.now, self._public, self._secret = known.now, Pending(self.play.board), {}

    def faces(self, dice: int, sides: int = 6) -> list[int]:
        return [1] * dice

    def record(self, happening: pb.Event) -> None:
        pass

    def confide(self, seat: str, happening: pb.Event) -> None:
        pass

    def report(self, fact: pb.Fact) -> None:
        pass

    def move_clock(self, time: Time) -> None:
        self.now = time


class _RehearsalArena:
    """The scenario's arena, less its bookkeeping, which needs secrets."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.mishaps: dict[str, str] = {}

    def off_the_map(
        self, battle: Battle, unit: Unit, heading: Direction, choice: pb.Steer.ValueType
    ) -> None:
        self.mishaps[unit.name] = "hits the barrier" if battle.space.barrier else "leaves the map"
        self._arena.off_the_map(battle, unit, heading, choice)

    def entered(self, battle: Battle, ship: Ship, by: Ship | None) -> None:
        for dock in battle.docks:
            is_in_tow = dock is battle.partner_of(ship) and dock.helm.arrival == ship.helm.arrival
            if dock.hex == ship.hex and not is_in_tow:
                self.mishaps[ship.name] = f"enters {dock.name} in {dock.helm.hex}"
                battle.remove(ship)
                return


def rehearse(known: Position, house: HouseRules, arena: Arena) -> tuple[Battle, dict[str, str]]:
    """The battle, and by unit what has gone wrong for it. Other seats' secrets are blank."""
    rehearsed = _RehearsalArena(arena)
    battle = Battle(_SilentUmpire(known), house, cast(Arena, rehearsed))
    for unit in battle.vessels:
        if unit.seat not in known.lockers:
            battle.lockers[unit.seat].put(unit.name, pb.Stores())
            battle.lockers[unit.seat].put(unit.name, pb.Payload())
    return battle, rehearsed.mishaps
