"""A prize earns its points, and a privateer that is lost costs its own."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import written
from starledger.domain.scenarios.grave_yard.custody import is_prize
from starledger.domain.scoring.values import Values


def _award(fact: pb.Fact, player: str, ship: pb.Ship, rule: str, points: int) -> pb.Award:
    return pb.Award(
        fact=fact.id, at=fact.at, player=player, ship=ship.name, rule=rule, points=str(points)
    )


def prize(fact: pb.Fact, player: str, ship: pb.Ship) -> pb.Award:
    award = _award(fact, player, ship, "prize", ship.bpv)
    award.prize.CopyFrom(pb.PrizeWorking(points=ship.bpv, tug=ship.towed_by))
    return award


def write_off(fact: pb.Fact, ship: pb.Ship, how: str) -> list[pb.Award]:
    """Charge a privateer to its owner. It is a prize from then on, and so is charged only once."""
    if is_prize(ship):
        return []
    ship.salvage.SetInParent()
    award = _award(fact, ship.owner, ship, "loss", -ship.bpv)
    award.loss.CopyFrom(pb.LossWorking(points=ship.bpv, how=how))
    return [award]


def at_its_share(award: pb.Award, values: Values) -> pb.Award:
    if (name := f"{award.WhichOneof('working')}-share") in values:
        award.points = written(Decimal(award.points) * values[name])
    return values.cited(award, name)
