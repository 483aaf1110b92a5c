"""The hexes to keep out of, reckoned in points of damage, and the speed to cross them at."""

from statistics import fmean

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.spheres import rings_to_shun
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.fire.charts import column
from starledger.domain.hex.space.hazards import ASTEROIDS
from starledger.domain.hex.space.map import HEXES, Direction, Hex
from starledger.domain.hex.space.sighting import is_at_home_in

FEAR_OF_ROCKS = 2.0
"""Their damage is certain to land on the bow, and a shot that is passed up may come again."""
NUISANCES: dict[int, float] = {pb.TERRAIN_DRAG: 6.0, pb.TERRAIN_NEBULA: 4.0, pb.TERRAIN_DUST: 0.5}
THROUGH_A_DOWN_SHIELD = {pb.TERRAIN_HEAT: 6.0, pb.TERRAIN_RADIATION: 2.0}
WEB = 20.0
SHOP = 40.0
HARMLESS_SPEED, CAREFUL_SPEED, *_, ANY_SPEED = ASTEROIDS
LOOKOUT = 3
"""Asteroids that are farther ahead can be steered round."""
WEAK_BOW = 10
HORIZON = 6
FORESIGHT = 0.9
"""What a hazard counts for if it is a move farther off."""


class Hazards(dict[Hex, float]):
    """By hex, what it costs one ship to enter."""

    def __init__(self, situation: Situation, ship: Ship, *, shun_shops: bool, goal: Hex) -> None:
        """A mere nuisance is put up with if the goal lies in it."""
        battle = situation.battle
        self._onward: dict[tuple[Hex, Direction, bool, int], float] = {}
        self._terrain, self._costs = battle.terrain, dict[int, float]()
        if battle.terrain.kinds:
            down = sum(not ship.shield_strength(shield) for shield in range(6))
            rocks = FEAR_OF_ROCKS * fmean(column(ASTEROIDS, ship.helm.speed) or [0])
            self._costs = {kind: down * each for kind, each in THROUGH_A_DOWN_SHIELD.items()}
            self._costs |= {**NUISANCES, pb.TERRAIN_ASTEROIDS: rocks}
            self._costs |= {kind: 0 for kind in NUISANCES if kind in battle.terrain.at(goal)}
        for web in battle.board.parts(pb.Web).values():
            if not is_at_home_in(ship, web):
                self.update((HEXES[label], WEB) for label in web.hexes)
        for place, damage in rings_to_shun(ship):
            self[place] += damage
        if shun_shops:
            self.update((shop, SHOP) for shop in situation.shops if shop != ship.hex)

    def __missing__(self, place: Hex) -> float:
        self[place] = cost = sum(self._costs[kind] for kind in sorted(self._terrain.at(place)))
        return cost

    def from_here(self, place: Hex, facing: Direction, slip: bool, moves: int = HORIZON) -> float:
        """This hex, and the cheapest way on from it by flying straight and sideslipping."""
        key = place, facing, slip, moves
        if moves and key not in self._onward:
            least = self.from_here(place.step(facing), facing, True, moves - 1)
            for side in (-1, 1) if slip and least else ():
                aside = self.from_here(place.step(facing + side), facing, False, moves - 1)
                least = min(least, aside)
            self._onward[key] = least
        return self[place] + FORESIGHT * self._onward.get(key, 0)


def prudent_speed(ship: Ship) -> int:
    terrain = ship.battle.terrain
    ahead = (ship.hex.step(ship.facing, hexes) for hexes in range(1, LOOKOUT + 1))
    if not any(pb.TERRAIN_ASTEROIDS in terrain.at(place) for place in ahead):
        return ANY_SPEED
    in_the_thick = ship.is_in(pb.TERRAIN_ASTEROIDS) and ship.shield_boxes(0) < WEAK_BOW
    return HARMLESS_SPEED if in_the_thick else CAREFUL_SPEED
