"""What everybody can see of a hex battle. A hex is its four digits, such as "2115"."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from starledger import v1 as pb
from starledger.domain.game.state.board import Position
from starledger.domain.hex import battle_view
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.space.map import HEXES, Hex, within


def on_the_map(label: str) -> Hex:
    if label not in HEXES:
        raise ValueError(f"The map has no hex {label!r}.")
    return HEXES[label]


def hex_range(one: str, other: str) -> int:
    return on_the_map(one).range_to(on_the_map(other))


def hexes_within(centre: str, radius: int) -> list[str]:
    return [each.label for each in within(on_the_map(centre), radius)]


@dataclass(frozen=True)
class Ship:
    """A ship as it was when it was looked at."""

    name: str
    player: str
    side: str
    hex: str
    facing: str
    speed: int
    bpv: int
    crippled: bool


def seen(ship: battle_view.Ship) -> Ship:
    helm, bpv = ship.helm, ship.design.sheet.bpv
    return Ship(
        ship.name,
        ship.seat,
        ship.side,
        helm.hex,
        helm.facing,
        helm.speed,
        bpv,
        ship.damage.crippled,
    )


class Board:
    """It has no secrets, so nothing that goes by it can give one away."""

    def __init__(self, battle: battle_view.BattleView, notes: Mapping[str, str]) -> None:
        self._view, self._notes = battle, notes

    @classmethod
    def of(cls, view: pb.BoardView) -> Self:
        battle = battle_view.BattleView(Position.of(view), HouseRules.of(view.game.setup.rulings))
        return cls(battle, view.notes)

    @property
    def turn(self) -> int:
        return self._view.now.turn

    @property
    def impulse(self) -> int:
        return self._view.now.impulse

    @property
    def ships(self) -> list[Ship]:
        """Shuttles and fighters are not among them."""
        return [seen(ship) for ship in self._view.ships]

    @property
    def notes(self) -> Mapping[str, str]:
        """The scorer's."""
        return dict(sorted(self._notes.items()))
