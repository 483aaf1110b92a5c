"""SG.531, SG.532 and SG.534: the bonuses that are paid at a Chop Shop's door."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import ZERO, written
from starledger.common.refusal import impossible
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.ships import remove
from starledger.domain.scenarios.spring_cleaning.size import factor_against
from starledger.domain.scoring.ships import in_play, named_player


def chop(card: Scorecard, fact: pb.Fact, rulings: Rulings) -> Judgement:
    ship = in_play(card, fact.chop.ship)
    awards = tough_guy_bonus(ship, fact, rulings)
    return Judgement(remove(card, ship, pb.FATE_CHOPPED, fact.at), awards)


def stuff(card: Scorecard, fact: pb.Fact, rulings: Rulings) -> Judgement:
    """SG.534: the victim's BPV times the factor that a hit on it would get, never below zero."""
    player = named_player(card, fact.stuff.player)
    ship = in_play(card, fact.stuff.ship)
    if ship.controller == player.name:
        message = f"{player.name} controls {ship.name}, and only an enemy's ship can be stuffed."
        raise impossible("ship", message, "SG.463")
    size = factor_against(card, player, ship, fact.at, rulings)
    basic = ship.bpv * rulings.values["stuffing-share"]
    bonus = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=player.name,
        rule="SG.534",
        points=written(max(ZERO, basic * Decimal(size.factor))),
        ship=ship.name,
        stuffing=pb.StuffingWorking(bpv=ship.bpv, size=size),
    )
    awards = [rulings.values.cited(bonus, "stuffing-share"), *tough_guy_bonus(ship, fact, rulings)]
    return Judgement(remove(card, ship, pb.FATE_STUFFED, fact.at), awards)


def tough_guy_bonus(ship: pb.Ship, fact: pb.Fact, rulings: Rulings) -> list[pb.Award]:
    """SG.531: a point to the owner for each box taken since launch. SG.532: none if captured."""
    shields = ship.taken.shields if rulings.tough_guy_counts_shields else None
    boxes = (shields or 0) + ship.taken.internals
    if ship.controller != ship.owner or not boxes:
        return []
    award = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=ship.owner,
        rule="SG.531",
        points=written(Decimal(boxes) * rulings.values["tough-guy-box"]),
        ship=ship.name,
        tough_guy=pb.ToughGuyWorking(shields=shields, internals=ship.taken.internals),
    )
    return [rulings.values.cited(award, "tough-guy-box")]
