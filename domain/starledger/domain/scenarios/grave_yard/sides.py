"""There are two sides. Anybody else at the table only looks on."""

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.common.words import listed
from starledger.domain.game.state.scorecard import Scorecard, side_of

SIDES = 2


def _is_playing(card: Scorecard, player: pb.Player) -> bool:
    has_a_part = player.side or card.ships_of(player.name)
    return bool(player.policy.cost or (has_a_part and not player.left))


def require_a_side(card: Scorecard, player: pb.Player, field: str) -> None:
    """Refuse a player who would make a third."""
    others = (each for each in card.players.values() if each.name != player.name)
    sides = list(dict.fromkeys(side_of(each) for each in others if _is_playing(card, each)))
    if len(sides) >= SIDES and side_of(player) not in sides:
        message = f"The Grave Yard has two sides, {listed(sides)}. {player.name} must join one."
        raise impossible(field, message, "sides")
