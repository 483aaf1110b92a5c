"""Reserve power, and the phaser capacitor."""

from dataclasses import dataclass, field
from typing import Self

from starledger import v1 as pb
from starledger.common.amounts import NONE, Energy, amount, figure, spelled
from starledger.common.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.whole_numbers import on_a_line
from starledger.domain.hex.ships.boxes import Box


def capacitor_size(ship: Ship) -> Energy:
    """Enough to fire every phaser (H6.21)."""
    kinds = (weapon.spec for weapon in ship.weapons)
    return on_a_line(ship, sum((kind.shot * kind.per_turn for kind in kinds if kind.shot), NONE))


def battery_room(ship: Ship, drawn: Energy = NONE) -> Energy:
    """The most that a form can give the batteries."""
    return on_a_line(ship, ship.left(Box.BATTERY) - amount(ship.stores.battery) + drawn)


@dataclass
class Reserve:
    """A ship's batteries, while an order is priced. The Cadet form has no reserve power."""

    ship: Ship
    charge: Energy
    warp: Energy
    spent: dict[str, Energy] = field(default_factory=dict)

    @classmethod
    def of(cls, ship: Ship) -> Self:
        if ship.battle.house.cadet_form:
            return cls(ship, NONE, NONE)
        return cls(ship, amount(ship.stores.battery), amount(ship.stores.reserve_warp))

    def draw(self, energy: Energy, item: str, *, warp: bool = False) -> None:
        """Ordinary charge goes before reserve warp."""
        have, power = (self.warp, "reserve warp") if warp else (self.charge, "reserve power")
        if energy > have:
            message = (
                f"{self.ship.name} needs {figure(energy)} more energy for {item}, "
                f"and has {figure(have)} {power}."
            )
            raise illegal("reserve-power", "ship", message)
        self.charge -= energy
        self.warp = self.warp - energy if warp else min(self.warp, self.charge)
        self.spent[item] = self.spent.get(item, NONE) + energy

    def settle(self, battle: Battle) -> None:
        """Take what was drawn out of the batteries."""
        for item, energy in self.spent.items():
            stores = battle.stores(self.ship)
            stores.battery, stores.reserve_warp = spelled(self.charge), spelled(self.warp)
            spent = pb.ReserveSpent(ship=self.ship.name, energy=spelled(energy), item=item)
            battle.confide(self.ship.seat, reserve_spent=spent)


def spend_reserve(
    battle: Battle, ship: Ship, energy: Energy, item: str, *, warp: bool = False
) -> None:
    reserve = Reserve.of(ship)
    reserve.draw(energy, item, warp=warp)
    reserve.settle(battle)
