"""What a target's ECM leaves of a seeking weapon's warhead."""

from functools import cache
from math import isqrt

from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit
from starledger.domain.hex.fire.charts import column
from starledger.domain.hex.seekers.in_flight import PLASMA_ECCM, ecm_against
from starledger.domain.hex.space.sighting import own_eccm, own_ecm

JAMMED = {6: 1, 8: 2, 10: 4}
"""By the roll at impact, with its shift: what the damage is divided by. Beyond that, it misses."""


def _lent_eccm(chaser: Seeker | Craft) -> int:
    """A secret: that of its guide, or else of its launcher."""
    battle, name = chaser.battle, chaser.payload.guide or chaser.looks.ship
    if not battle.house.electronic_warfare or name not in battle.helms:
        return 0
    guide = battle.ship(name)
    return own_eccm(guide) if guide.side == chaser.side else 0


def after_ecm(battle: Battle, chaser: Seeker | Craft, target: Unit, damage: int) -> int:
    ecm = ecm_against(chaser, target, target.hex) - _lent_eccm(chaser)
    if ecm <= 0 or not damage or isinstance(target, Seeker):
        return damage
    divisor = column(JAMMED, battle.roll() + isqrt(ecm))
    return damage // divisor if divisor else 0


def ecm_at_impact(target: Ship) -> int:
    """If it stays where it is, and as it is."""
    return own_ecm(target) + target.battle.terrain.ecm(target.hex, target.hex)


def launch_eccm(launcher: Ship, *, is_plasma: bool) -> int:
    return own_eccm(launcher) + PLASMA_ECCM * is_plasma


@cache
def mean_strength(net_ecm: int) -> float:
    """As a share of the whole warhead."""
    divisors = (column(JAMMED, die + isqrt(net_ecm)) for die in range(1, 7))
    return sum(1 / each for each in divisors if each) / 6
