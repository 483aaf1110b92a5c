"""SG.52: what a point of damage to each enemy is worth in Spring Cleaning."""

from collections import Counter
from collections.abc import Mapping

from starledger.domain.hex.field import Field, Ship, is_ship
from starledger.domain.scenarios.spring_cleaning.chart import size_factor
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings

SMALL_CRAFT_BPV = 1
"""Anything in the chart's first row."""


class Stakes:
    def __init__(self, field: Field, seat: str, rulings: Mapping[str, str]) -> None:
        self._field, self._seat, self._rulings = field, seat, Rulings.of(rulings)
        self._sizes = Counter[str]()
        for ship in field.ships:
            self._sizes[ship.seat] += ship.design.sheet.bpv

    def factor(self, target: Ship) -> float:
        if not is_ship(target) and not self._rulings.small_craft_multiplied:
            return 1
        size = size_factor(self._sizes[self._seat], self._size_of(target), self._rulings)
        return float(size.factor)

    def _size_of(self, target: Ship) -> int:
        if not is_ship(target):
            return SMALL_CRAFT_BPV
        if self._rulings.defender_counts_fleet:
            return self._sizes[target.seat]
        squadron = [each for each in self._field.ships_of(target.seat) if each.design.is_pf]
        return sum(ship.design.sheet.bpv for ship in (squadron if target in squadron else [target]))
