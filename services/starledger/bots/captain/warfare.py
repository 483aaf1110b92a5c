"""ECM and ECCM: each point is bought if it should save or gain more damage than it costs."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple, Self

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.weapons.firepower import FARTHEST, firepower
from starledger.bots.captain.worksheet import Worksheet
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.warfare import Points, bought, retuning_options
from starledger.domain.hex.fire.charts import OVERLOAD_RANGE
from starledger.domain.hex.space.sighting import built_in_ecm, own_eccm, own_ecm

KEPT_PER_SHIFT = 0.75
"""Of a volley's damage, at the ranges at which ships fight."""
PRICE = 1.5
"""The damage that a point of energy is worth elsewhere, as in an overload."""
PRICE_WHEN_DOUBLED = 0.3
"""Any that is left then only reinforces one shield, which may not be the one that is hit."""
FIGHTING_RANGE = 4
"""At which two ships that are closing expect to trade fire."""


class Exchange(NamedTuple):
    """A volley each way, against an enemy that keeps its ECM and ECCM as they are."""

    dealt: float
    taken: float
    ecm_to_beat: int
    head_start: int
    """Our ECM that costs nothing, less its ECCM."""
    price: float = PRICE

    @classmethod
    def of(cls, ship: Ship, foe: Ship, distance: int, *, rearmed: bool) -> Self:
        at = min(FARTHEST, max(FIGHTING_RANGE, distance))
        dealt, taken = (firepower(each, rearmed=rearmed)[0][at] for each in (ship, foe))
        return cls(dealt, taken, own_ecm(foe), built_in_ecm(ship) - own_eccm(foe))

    def worth(self, points: Points) -> float:
        ours = isqrt(max(0, self.ecm_to_beat - points.eccm))
        theirs = isqrt(max(0, self.head_start + points.ecm))
        return self.dealt * KEPT_PER_SHIFT**ours - self.taken * KEPT_PER_SHIFT**theirs

    def best(self, now: Points, most: Points, limit: int, energy: int) -> Points:
        """Of those that are as good, the nearest to what it has."""

        def cost(points: Points) -> int:
            return max(0, points.ecm - now.ecm) + max(0, points.eccm - now.eccm)

        mixes = (Points(x, y) for x in range(most.ecm + 1) for y in range(most.eccm + 1))
        legal = (each for each in mixes if sum(each) <= limit and cost(each) <= energy)
        return max([now, *legal], key=lambda x: (self.worth(x) - self.price * cost(x), sum(x)))


def buy_points(sheet: Worksheet, options: pb.EnergyOptions, foe: Ship, nearest: int) -> None:
    if not (limit := options.electronic_warfare):
        return
    exchange = Exchange.of(sheet.ship, foe, nearest, rearmed=True)
    if sheet.form.doubled:  # That will cost it any built-in ECM.
        exchange = exchange._replace(head_start=-own_eccm(foe), price=PRICE_WHEN_DOUBLED)
    most = Points(limit, 0 if sheet.form.fire_control_off else limit)
    if any(points := exchange.best(Points(0, 0), most, limit, int(sheet.spare))):
        sheet.write(ecm=points.ecm, eccm=points.eccm)


def _retuned(ship: Ship, option: pb.RetuningOption, foe: Ship) -> Iterator[pb.Retuning]:
    now, most = bought(ship), Points(option.most_ecm, option.most_eccm)
    exchange = Exchange.of(ship, foe, FIGHTING_RANGE, rearmed=False)
    if (points := exchange.best(now, most, option.limit, option.reserve)) != now:
        yield pb.Retuning(ship=ship.name, ecm=points.ecm, eccm=points.eccm)


def retune(situation: Situation, options: Iterable[pb.RetuningOption]) -> Iterator[pb.Retuning]:
    """As the nearest enemy comes within reach of overloads."""
    for option in (each for each in options if each.reserve):
        ship = situation.battle.ship(option.retuning.ship)
        foe = min(situation.enemies, key=ship.range_to, default=None)
        if foe and ship.range_to(foe) <= OVERLOAD_RANGE:
            yield from _retuned(ship, option, foe)


def planned_retuning(ship: Ship, foes: Sequence[Ship]) -> Iterator[pb.PlanStep]:
    for option in retuning_options(ship) if foes else ():
        is_near = ship.range_to(foe := foes[0]) <= OVERLOAD_RANGE
        for retuning in _retuned(ship, option, foe):
            step = pb.PlanStep(activity=pb.Activity(retunings=[retuning]))
            if not is_near:
                step.within, step.target = OVERLOAD_RANGE, foe.name
            yield step
