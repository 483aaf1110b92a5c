"""What may serve in point defence, and what each die of it kills."""

from enum import Enum, auto
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.thrust.battle_view import Group, Salvo, Ship
from starledger.domain.thrust.fire.weapons import PDS_KILLS, Chart, Dice
from starledger.domain.thrust.ships.design import Kind

Attacker = Salvo | Group

ON_A_SIX = (0, 0, 0, 0, 0, 1)
"""The classes that a PDS or a fighter takes off a plasma bolt."""
_ON_A_FIVE = (0, 0, 0, 0, 1, 1)


class Cover(Enum):
    """Whether a weapon can defend another ship."""

    NEVER = auto()
    BY_ADFC = auto()
    UNAIDED = auto()
    """Each 1 then does that ship a point of damage."""


class Flak(NamedTuple):
    title: str
    craft: Chart
    """Against missiles and fighters."""
    heavy: Chart
    """Against heavy fighters."""
    bolt: Chart = ()
    """Empty if it cannot fire at a plasma bolt."""
    rerolls: bool = False
    cover: Cover = Cover.NEVER
    usual: int | None = 0
    """How many of them the default order turns on each attacker. None: it shares out all."""

    def chart(self, attacker: Attacker) -> Chart:
        if isinstance(attacker, Salvo):
            return self.bolt if attacker.bolt else self.craft
        return self.heavy if attacker.fighters.heavy else self.craft

    def dice(self, number: int, attacker: Attacker) -> Dice:
        chart, is_bolt = self.chart(attacker), isinstance(attacker, Salvo) and attacker.bolt
        rerolls = self.rerolls and attacker.battle.house.rerolls and not is_bolt
        return Dice(number, chart, chart if rerolls else None)


_PDS = Flak("PDS", PDS_KILLS, (0, 0, 0, 0, 1, 2), ON_A_SIX, True, Cover.BY_ADFC, usual=None)

FLAK: dict[str, Flak] = {
    Kind.PDS: _PDS,
    Kind.BEAM: Flak("Class-1 beam", _ON_A_FIVE, _ON_A_FIVE, rerolls=True),
    Kind.K_GUN: Flak("Class-1 K-gun", _ON_A_FIVE, _ON_A_FIVE),
    Kind.PULSER: _PDS._replace(title="Pulser", usual=1),
    Kind.SCATTERGUN: Flak(
        "Scattergun",
        craft=(1, 2, 3, 4, 5, 6),
        heavy=(1, 1, 2, 2, 3, 3),
        bolt=(0, 0, 0, 1, 1, 2),
        cover=Cover.UNAIDED,
        usual=1,
    ),
}
"""In the order in which they roll. Of a kind that has classes, only class 1 can serve."""


def ready_flak(ship: Ship) -> list[pb.ThrustSystem]:
    return [weapon for weapon in ship.weapons(*FLAK) if weapon.rating <= 1]
