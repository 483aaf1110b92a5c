"""The Grave Yard's own dice, as the statistics read them."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.game.contracts.hindsight import Handful, Stakes
from starledger.domain.game.state.board import Position
from starledger.domain.thrust import hindsight as thrust


def _read_dice(
    before: Position, rulings: Mapping[str, str], event: pb.Event, dice: Handful
) -> Stakes | None:
    fact = (
        event.fact_recorded.fact if event.HasField("fact_recorded") else event.fact_set_aside.fact
    )
    if ship := fact.unlock.ship or event.grave_yard.still_locked.ship:
        stakes = Stakes("lock-out", ship, thrust.HINDSIGHT.seat_of(before.board, ship))
        dice.read_the_rest(stakes.worth(lambda face: face == 1))
        return None
    if fact.HasField("automaton"):
        return Stakes("automaton", fact.automaton.ship, fact.automaton.player)
    return thrust.HINDSIGHT.read_dice(before, rulings, event, dice)


HINDSIGHT = thrust.HINDSIGHT._replace(read_dice=_read_dice)
