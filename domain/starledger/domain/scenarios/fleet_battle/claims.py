"""A side scores a share of each enemy ship's BPV: the best one that has applied."""

from collections.abc import Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import written
from starledger.domain.game.basics.rulings import offer
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scoring.narration import working_told

# By condition, the percentages that a table can choose. The first is the default.
PERCENTAGES = {
    "damaged": (10, 0, 25),
    "disengaged": (25, 0, 10, 50, 100),
    "crippled": (50, 0, 25, 75, 100),
    "destroyed": (100, 50, 150, 200),
    "captured": (200, 100, 150, 300),
}
_WHICH = {"damaged": "has taken internal damage", "disengaged": "has disengaged"}


def _ship_that(condition: str) -> str:
    return _WHICH.get(condition, f"is {condition}")


SHARES = tuple(
    offer(
        f"{condition}-share",
        f"What is an enemy ship worth if it {_ship_that(condition)}?",
        {str(percent): f"{percent}% of its BPV" for percent in percentages},
        amount=pb.AmountRange(most=1_000),
    )
    for condition, percentages in PERCENTAGES.items()
)


def claim(
    card: Scorecard, fact: pb.Fact, ship: pb.Ship, condition: str, rulings: Mapping[str, str]
) -> list[pb.Award]:
    """Every player of a side gets its points. The claim is noted on the ship.

    Only its captor's side scores a capture, and every enemy side scores the rest.
    """
    percent, awards = int(rulings[f"{condition}-share"]), []
    owner, controller = (side_of(card.player(name)) for name in (ship.owner, ship.controller))
    before = dict(ship.claimed)
    for player in card.players.values():
        side = side_of(player)
        claimed = before.get(side, 0)
        entitled = side != owner and (condition != "captured" or side == controller)
        if entitled and percent > claimed and not player.left:
            ship.claimed[side] = percent
            working = pb.ClaimWorking(
                condition=condition, bpv=ship.bpv, percent=percent, claimed=claimed, side=side
            )
            award = pb.Award(fact=fact.id, at=fact.at, player=player.name, ship=ship.name)
            award.rule = f"{condition}-share"
            award.points = written(Decimal(ship.bpv * (percent - claimed)) / 100)
            award.claim.CopyFrom(working)
            awards.append(award)
    return awards


def show_working(award: pb.Award) -> str:
    if not award.HasField("claim"):
        return working_told(award)
    working = award.claim
    earlier = f", less the {working.claimed}% scored before" if working.claimed else ""
    share = f"{working.percent}% of BPV {working.bpv}{earlier}"
    return f"{award.ship} {_ship_that(working.condition)}; {share}"
