"""SG.52: what a point of damage to each enemy is worth in Spring Cleaning."""

from collections import Counter
from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import SizeChart
from starledger.domain.hex.battle_view import BattleView, Ship, is_ship
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.size_factors import CHART, size_factor

SMALL_CRAFT_BPV = 1
"""Anything in the chart's first row."""


def _largest_size(battle: BattleView, seat: str) -> int:
    """PFs lost this turn still count, as does a player's last ship, and the board shows neither."""
    hulls = battle.board.parts(pb.Hull)
    draws = {hulls[ship.name].draw: ship.design.sheet for ship in battle.ships_of(seat)}
    return sum(each.bpv * (each.flotilla or 1) for each in draws.values())


class SizeFactors:
    """The `Stakes` of a captain."""

    def __init__(
        self, battle: BattleView, seat: str, rulings: Mapping[str, str], chart: SizeChart = CHART
    ) -> None:
        self._battle, self._seat, self._rulings = battle, seat, Rulings.of(rulings, chart)
        self._sizes = Counter[str]()
        for ship in battle.ships:
            self._sizes[ship.seat] += ship.design.sheet.bpv
        self._at_most = _largest_size(battle, seat) or chart.up_to[-1] + 1

    def factor(self, target: Ship) -> float:
        """0 if it might be 0 or less."""
        if not is_ship(target) and not self._rulings.small_craft_multiplied:
            return 1
        defender = self._size_of(target)
        if float(size_factor(self._at_most, defender, self._rulings.chart).factor) <= 0:
            return 0
        return float(size_factor(self._sizes[self._seat], defender, self._rulings.chart).factor)

    def _size_of(self, target: Ship) -> int:
        if not is_ship(target):
            return SMALL_CRAFT_BPV
        if self._rulings.defender_counts_fleet:
            return self._sizes[target.seat]
        squadron = [each for each in self._battle.ships_of(target.seat) if each.design.is_pf]
        return sum(ship.design.sheet.bpv for ship in (squadron if target in squadron else [target]))
