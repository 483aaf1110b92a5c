"""What an enemy's ECM does to tractors and transporters, and the odds that a player is shown."""

from collections.abc import Iterator
from math import isqrt

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship, Unit
from starledger.domain.hex.space.sighting import net_ecm

SURE = 6


def _shift(ship: Ship, target: Unit) -> int:
    is_jammed = ship.battle.house.electronic_warfare and target.side != ship.side
    return isqrt(net_ecm(ship, target)) if is_jammed else 0


def beams_that_work(battle: Battle, ship: Ship, target: Unit, beam: str, tried: int = 1) -> int:
    """Each rolls for itself, if there is a shift."""
    if not (shift := _shift(ship, target)):
        return tried
    rolls = pb.BeamRolls(ship=ship.name, target=target.name, beam=beam, works_on=SURE - shift)
    rolls.tried, rolls.worked = tried, sum(battle.roll() <= rolls.works_on for _ in range(tried))
    battle.tell(beams_rolled=rolls)
    return rolls.worked


def shifts(battle: BattleView, options: pb.HexOptions) -> Iterator[pb.EcmShift]:
    pairs = [
        *((each.shot.ship, at.target) for each in options.shots for at in each.targets),
        *((each.ship, each.target) for each in options.grabs if not each.grip),
        *((each.transport.ship, each.transport.target) for each in options.transports),
    ]
    for ship, target in dict.fromkeys(pairs):
        if target in battle.helms and (shift := _shift(battle.ship(ship), battle.unit(target))):
            yield pb.EcmShift(ship=ship, target=target, shift=shift, beams_work_on=SURE - shift)
