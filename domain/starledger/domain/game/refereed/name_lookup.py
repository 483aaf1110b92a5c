"""Finding what an order names, and naming what a prompt is about."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from starledger.common.refusal import illegal
from starledger.common.words import A_SLIP, fold, listed, suggestion

NAMES_TO_LIST = 8


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Seated(Named, Protocol):
    @property
    def seat(self) -> str: ...


T = TypeVar("T", bound=Named)
AnyUnit = TypeVar("AnyUnit", bound=Seated)


class NameLookup(dict[str, T]):
    """The units or systems that an order may name, by folded name."""

    def __init__(self, units: Iterable[T], what: str) -> None:
        """`what` describes them in a refusal, after "... is not"."""
        super().__init__((fold(unit.name), unit) for unit in units)
        self._what = what

    def find(self, name: str, field: str) -> T:
        if unit := self.get(fold(name[:200])):
            return unit
        names = [unit.name for unit in self.values()]
        hint = f" That is {listed(names, 'or')}." if names else " None is."
        if len(names) > NAMES_TO_LIST:
            hint = suggestion(name, names, A_SLIP)
        raise illegal("orders", field, f'"{name[:40]}" is not {self._what}.{hint}')

    def find_each(self, names: Sequence[str], field: str) -> list[T]:
        units: list[T] = []
        for name in names:
            if (unit := self.find(name, field)) in units:
                raise illegal("orders", field, f"{unit.name} has two orders. Give it one.")
            units.append(unit)
        return units


def by_seat(units: Iterable[AnyUnit]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for unit in units:
        names.setdefault(unit.seat, []).append(unit.name)
    return names
