"""Repairs, and whether to dump a power core that may explode."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.thrust.battle_view import Ship
from starledger.scenarios.grave_yard.bot.motion import Motion
from starledger.scenarios.grave_yard.bot.passages import drive_of, way_out
from starledger.scenarios.grave_yard.bot.situation import Situation


def repairs(
    situation: Situation, options: Sequence[pb.RepairsOptions], usual: pb.Repairs
) -> pb.Repairs:
    """The default mends the most urgent first. A core is dumped only if that fails."""
    answer = copied(usual)
    failing = (situation.battle.ship(each.ship) for each in options if each.core)
    answer.dump_core.extend(ship.name for ship in failing if _is_better_adrift(situation, ship))
    return answer


def _is_better_adrift(situation: Situation, ship: Ship) -> bool:
    """A privateer that drifts costs nothing, but a prize earns nothing unless it gets home."""
    if tow := ship.tow:
        return not ship.is_prize and (bool(tow.seat) or ship.design.points > tow.design.points)
    if not ship.is_prize or ship.tug:
        return True
    drift = way_out(Motion.of(ship.true_track), (drive_of(ship, 0),), situation.home)
    return drift.turns <= situation.moves_left
