"""The facts that any scenario has: joining, and points by hand."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import copied
from starledger.common.points import typed, written
from starledger.common.refusal import impossible, over_limit
from starledger.common.words import check_name, clean_name, fold
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard, side_of

BY_HAND = "by hand"


def seated(card: Scorecard, name: str) -> pb.Player:
    """A copy of the player, new or not, who is at the table from now on."""
    check_name(name, "player")
    if known := card.players.get(fold(name)):
        player = copied(known)
        player.left = False
        return player
    if len(card.players) >= limits.PLAYERS:
        raise over_limit("players in a game", limits.PLAYERS, "player")
    return pb.Player(name=name)


def join(card: Scorecard, fact: pb.Fact) -> Judgement:
    player = seated(card, fact.join.player)
    if fact.join.side:
        side = clean_name(fact.join.side, "side")
        sides = (side_of(each) for each in card.players.values() if each.name != player.name)
        player.side = next((each for each in sides if fold(each) == fold(side)), side)
    if fact.join.player_id:
        player.player_id = clean_name(fact.join.player_id, "player_id")
        for other in card.players.values():
            if other.name != player.name and fold(other.player_id) == fold(player.player_id):
                raise impossible("player_id", f"{other.name} already has that player id.")
    return Judgement(pb.Outcome(players=[player]))


def adjust(card: Scorecard, fact: pb.Fact) -> Judgement:
    check_name(fact.adjust.player, "player")
    points = typed(fact.adjust.points)
    award = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=card.player(fact.adjust.player).name,
        rule=BY_HAND,
        points=written(points),
        adjustment=pb.AdjustmentWorking(reason=fact.note),
    )
    return Judgement(pb.Outcome(), [award])
