"""The damage that a ship can expect to do in a turn."""

from functools import cache

from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.fire.weapons import DIRECT_FIRE, dice_of
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.space.geometry import Point
from starledger.scenarios.grave_yard.bot.motion import Motion
from starledger.scenarios.grave_yard.bot.situation import Situation

CLOSE_RANGE = 12
_BAND = 6
"""Every weapon's range bands are multiples of it."""
_DAMAGE_PER_MASS = 0.06
"""A guess for a ship whose sheet is secret, at close range."""
_ORDNANCE: dict[str, float] = {
    Kind.LAUNCHER: 3,
    Kind.RACK: 2,
    Kind.HANGAR: 3,
    Kind.WAVE_GUN: 2,
    Kind.PLASMA_BOLT: 1.5,
}
"""For a turn, allowing for misses, point defence and reloading."""


class Battery:
    """One ship's weapons."""

    def __init__(self, situation: Situation, ship: Ship) -> None:
        self._house = situation.battle.house
        is_armed = ship.is_under_control and ship.allowance.weapons
        self._guns = ship.working(*DIRECT_FIRE) if is_armed and ship.firecons else []
        self._guessed = 0.0
        if is_armed and not ship.design.mass:
            self._guessed = _DAMAGE_PER_MASS * situation.mass(ship)
        elif is_armed:
            self._guessed = sum(_ORDNANCE[each.kind] for each in ship.working(*_ORDNANCE))
        self._in_band = cache(self._damage)

    def _damage(self, band: int, arc: str, screens: int) -> float:
        distance, house = _BAND * (band + 0.5), self._house
        guns = (gun for gun in self._guns if arc != "A" and arc in gun.arcs)
        direct = sum(dice_of(gun, distance, screens, house).mean for gun in guns)
        return direct + self._guessed * max(0, 1 - band // 2 / 3)

    def ahead(self, distance: float) -> float:
        return self._in_band(int(distance // _BAND), "F", 0)

    @property
    def close_in(self) -> float:
        return self.ahead(CLOSE_RANGE - 1)

    def against(self, motion: Motion, mark: Point, screens: int = 0) -> float:
        at = motion.at
        if not self.ahead(0):
            return 0
        arc = at.arcs_holding(motion.facing, mark)[0]
        return self._in_band(int(at.range_to(mark) // _BAND), arc, screens)
