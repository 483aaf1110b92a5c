"""Finding the units that an order names."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from starledger.domain.game.refusal import illegal
from starledger.domain.game.words import fold, listed, suggestion
from starledger.domain.hex.field import Field, Ship, Unit

NAMES_TO_LIST = 8

AnyUnit = TypeVar("AnyUnit", bound=Unit)


class Roster(dict[str, AnyUnit]):
    """The units that an order may name, by folded name."""

    def __init__(self, units: Iterable[AnyUnit], what: str) -> None:
        """`what` completes "X is not..."."""
        super().__init__((fold(unit.name), unit) for unit in units)
        self._what = what

    def find(self, name: str, field: str) -> AnyUnit:
        if unit := self.get(fold(name[:200])):
            return unit
        names = [unit.name for unit in self.values()]
        hint = f" That is {listed(names, 'or')}." if names else " None is."
        if len(names) > NAMES_TO_LIST:
            hint = suggestion(name, names)
        raise illegal("orders", field, f'"{name[:40]}" is not {self._what}.{hint}')

    def find_each(self, names: Sequence[str], field: str) -> list[AnyUnit]:
        units: list[AnyUnit] = []
        for name in names:
            if (unit := self.find(name, field)) in units:
                raise illegal("orders", field, f"{unit.name} has two orders. Give it one.")
            units.append(unit)
        return units


def own_ships(field: Field, seat: str) -> Roster[Ship]:
    return Roster(field.ships_of(seat), f"one of {seat}'s ships")


def own_vessels(field: Field, seat: str) -> Roster[Ship]:
    return Roster((each for each in field.vessels if each.seat == seat), f"one of {seat}'s ships")


def find_enemy(field: Field, enemies: Roster[AnyUnit], name: str) -> AnyUnit:
    for dock in field.docks:
        if fold(dock.name) == fold(name[:200]):
            raise illegal("docks", "target", f"Nothing can harm {dock.name}. It can only be towed.")
    return enemies.find(name, "target")
