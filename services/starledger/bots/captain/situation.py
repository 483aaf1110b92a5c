"""What one seat can see, sorted into friend and foe."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Protocol

from starledger import v1 as pb
from starledger.bots.captain.tracks import hexsides_off
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle_view import BattleView, Seeker, Ship
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.space.map import MIDDLE, Bearing, Hex, off_the_bow

FARTHEST_THREAT = 16


class Stakes(Protocol):
    """What a scenario pays for damage, if it is played for points rather than to win a battle."""

    def factor(self, target: Ship) -> float:
        """What a point of damage to this enemy is worth."""


StakesOf = Callable[[BattleView, str, Mapping[str, str]], Stakes]
"""From the battle, the seat and the rulings."""

GoalOf = Callable[[pb.BoardView, Ship], Hex | None]
"""Where a scenario would have a ship fly, if anywhere."""


class Situation:
    def __init__(
        self,
        view: pb.BoardView,
        seat: str,
        stakes: StakesOf | None,
        goals: GoalOf | None = None,
        battle: BattleView | None = None,
    ) -> None:
        self.battle = battle or BattleView(
            Position.of(view), HouseRules.of(view.game.setup.rulings)
        )
        self.seat, self.side = seat, self.battle.sides[seat]
        self.impulses_left = self.battle.house.turn_length - self.battle.now.impulse
        self._view, self._stakes_of, self._goal_of = view, stakes, goals

    def after(self, rehearsal: BattleView) -> "Situation":
        return Situation(self._view, self.seat, self._stakes_of, self._goal_of, rehearsal)

    def goal_of(self, ship: Ship) -> Hex | None:
        return self._goal_of(self._view, ship) if self._goal_of else None

    @cached_property
    def stakes(self) -> Stakes | None:
        rulings = self._view.game.setup.rulings
        return self._stakes_of(self.battle, self.seat, rulings) if self._stakes_of else None

    def factor(self, target: Ship) -> float:
        return self.stakes.factor(target) if self.stakes else 1

    @cached_property
    def shops(self) -> list[Hex]:
        return [dock.hex for dock in self.battle.docks]

    @cached_property
    def friends(self) -> list[Ship]:
        return [ship for ship in self.battle.ships if ship.side == self.side]

    @cached_property
    def enemies(self) -> list[Ship]:
        return [ship for ship in self.battle.ships if ship.side != self.side]

    @cached_property
    def foes(self) -> list[Ship]:
        """The enemy ships that it pays to damage."""
        return [ship for ship in self.enemies if self.factor(ship) > 0]

    @cached_property
    def centre(self) -> Hex:
        """Of our side's ships or, when those are gone, of the map."""
        qs, rs = zip(*[ship.hex for ship in self.friends] or [MIDDLE], strict=True)
        return Hex(sum(qs) // len(qs), sum(rs) // len(rs))

    @cached_property
    def incoming(self) -> list[Seeker]:
        return [seeker for seeker in self.battle.seekers if seeker.side != self.side]

    def plasma_after(self, ship: Ship) -> list[Seeker]:
        return self._torpedoes.get(ship, [])

    def drones_after(self, ship: Ship) -> list[Seeker]:
        return self._drones.get(ship, [])

    @cached_property
    def _torpedoes(self) -> dict[Ship, list[Seeker]]:
        return self._by_prey([seeker for seeker in self.incoming if not seeker.is_drone])

    @cached_property
    def _drones(self) -> dict[Ship, list[Seeker]]:
        return self._by_prey([seeker for seeker in self.incoming if seeker.is_drone])

    def _by_prey(self, seekers: list[Seeker]) -> dict[Ship, list[Seeker]]:
        """A weapon's target is a secret, so take the nearest ship that it is pointing at."""
        chasers: dict[Ship, list[Seeker]] = {}
        places = [(ship.hex, ship) for ship in self.battle.ships] if seekers else []
        for seeker in seekers:
            here, facing = seeker.hex, seeker.facing
            guesses = [
                (distance + _aside(off_the_bow(here.bearing_to(place), facing), distance), index)
                for index, (place, ship) in enumerate(places)
                if ship.side != seeker.side
                and (distance := here.range_to(place)) <= FARTHEST_THREAT
            ]
            if guesses:
                chasers.setdefault(places[min(guesses)[1]][1], []).append(seeker)
        return chasers


def _aside(bearing: Bearing, distance: int) -> float:
    """Roughly, the hexes by which a straight flight would miss."""
    return distance * hexsides_off(bearing)
