"""Passing for the rest of a turn that has nothing more to decide."""

from starledger import v1 as pb
from starledger.domain.thrust.damage.core_systems import may_explode
from starledger.domain.thrust.equipment.boarding import open_crossings
from starledger.scenarios.grave_yard.bot.marines import cross
from starledger.scenarios.grave_yard.bot.situation import Situation


def lull(situation: Situation, question: pb.Question.ValueType) -> pb.Pass | None:
    """Instead of holding fire or sending no boarders, if that spares a later prompt.

    A pass is seen by all, so there is none while an enemy could board and make use of it.
    """
    battle, seat = situation.battle, situation.seat
    ships = battle.ships_of(seat)
    is_firing = question == pb.QUESTION_BROADSIDE
    may_board = is_firing and any(True for _ in open_crossings(battle, seat))
    if not (may_board or any(ship.condition.lost for ship in ships)) or any(
        map(may_explode, ships)
    ):
        return None
    enemies = (each for each, side in battle.sides.items() if side != situation.side)
    if any(True for enemy in enemies for _ in open_crossings(battle, enemy)):
        return None
    return None if may_board and cross(situation).crossings else pb.Pass(damage=True)
