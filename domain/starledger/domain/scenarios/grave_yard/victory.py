"""A prize earns its points, and a privateer that is lost costs its own."""

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.custody import is_prize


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
