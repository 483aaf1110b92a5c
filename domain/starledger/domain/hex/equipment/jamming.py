"""What an enemy's ECM does to tractors and transporters."""

from math import isqrt

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.fire.shots import sight

SURE = 6


def ecm_shift(ship: Ship, target: Unit) -> int:
    is_jammed = ship.battle.house.electronic_warfare and target.side != ship.side
    return isqrt(sight(ship, target).ecm) if is_jammed else 0


def beams_that_work(battle: Battle, ship: Ship, target: Unit, beam: str, tried: int = 1) -> int:
    """Each rolls for itself, if there is a shift."""
    if not (shift := ecm_shift(ship, target)):
        return tried
    rolls = pb.BeamRolls(ship=ship.name, target=target.name, beam=beam, works_on=SURE - shift)
    rolls.tried, rolls.worked = tried, sum(battle.roll() <= rolls.works_on for _ in range(tried))
    battle.tell(beams_rolled=rolls)
    return rolls.worked
