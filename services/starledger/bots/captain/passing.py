"""Passing while there is little to do but steer, which spares many of an arena's prompts."""

from starledger import v1 as pb
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.spheres import LOOKOUT
from starledger.bots.captain.weapons.defence import ANTI_DRONE_RANGE
from starledger.domain.hex.equipment import transporters
from starledger.domain.hex.fire.charts import OVERLOAD_RANGE
from starledger.domain.hex.passing import why_wake

STEERING = (pb.QUESTION_MOVE, pb.QUESTION_TAC, pb.QUESTION_TRACTOR)
BETWEEN_LOOKS = 4
"""The impulses for which a launch, or raising a shield, can wait."""


def lull(situation: Situation, options: pb.HexOptions) -> pb.Pass | None:
    """Instead of an empty activity. It wakes for the last impulse, when charges lapse."""
    battle, seat, left = situation.battle, situation.seat, situation.impulses_left
    if left < 2:
        return None
    watchful = bool(options.launches) or any(
        ship.readiness.dropped or any(each.HasField("fighter") for each in ship.stores.shuttles)
        for ship in battle.ships_of(seat)
    )
    wait = min(left, battle.house.scaled(BETWEEN_LOOKS)) if watchful else left
    until = pb.GameTime(turn=battle.now.turn, impulse=battle.now.impulse + wait)
    passes = [
        pb.Pass(
            until=until, range=OVERLOAD_RANGE, seeker_range=ANTI_DRONE_RANGE, still_ask=STEERING
        ),
        pb.Pass(until=until, range=transporters.REACH, still_ask=[*STEERING, pb.QUESTION_FIRE]),
    ]
    if options.spheres:
        passes = [pb.Pass(until=until, range=LOOKOUT, seeker_range=LOOKOUT, still_ask=STEERING)]
    # Nothing that comes near a shuttle or fighter ends a pass.
    if battle.craft_of(seat):
        del passes[0]
    return next((each for each in passes if not why_wake(battle, seat, each, ())), None)
