"""SG.51 to SG.516: points for volleys, shuttles and fighters."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import written
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.spring_cleaning.gunner import gunner_bonus, track_run
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.ships import remove
from starledger.domain.scenarios.spring_cleaning.size import factor_against, size_of
from starledger.domain.scenarios.spring_cleaning.size_factors import size_factor
from starledger.domain.scoring.ships import named_player
from starledger.domain.scoring.values import whole
from starledger.domain.scoring.volley import (
    Volley,
    counted,
    mark,
    read_volley,
    shares_of,
    target_of,
)

SMALL_CRAFT_BPV = 0


def land_volley(card: Scorecard, fact: pb.Fact, rulings: Rulings) -> Judgement:
    volley = read_volley(card, fact)
    if (ship := target_of(card, volley)) is None:
        return Judgement(pb.Outcome())
    internals, fatal = counted(ship, volley)
    awards = _damage_awards(card, volley, ship, internals, rulings)
    clean = track_run(ship, volley)
    mark(ship, volley, internals)
    if fatal:
        return Judgement(remove(card, ship, pb.FATE_SHOT_TO_PIECES, volley.at), awards)
    if clean and (bonus := gunner_bonus(ship, fact, rulings)):
        ship.gunner_paid = True
        awards.append(bonus)
    return Judgement(pb.Outcome(ships=[ship]), awards)


def _damage_awards(
    card: Scorecard, volley: Volley, target: pb.Ship, internals: int, rulings: Rulings
) -> list[pb.Award]:
    if not volley.shields and not internals:
        return []
    per_shield, per_internal = rulings.values["shield"], rulings.values["internal"]
    awards, overkill = [], volley.internals - internals
    for player, (shields, theirs), share in shares_of(volley, internals, rulings.share_rounding):
        if player == target.controller:
            continue  # Only an enemy scores; in a shared volley this share is forfeited.
        size = factor_against(card, card.player(player), target, volley.at, rulings)
        basic, factor = shields * per_shield + theirs * per_internal, size.factor
        award = pb.Award(
            fact=volley.fact,
            at=volley.at,
            player=player,
            rule=_leading_rule(bool(share), overkill, factor, theirs),
            points=written(basic * Decimal(factor)),
            ship=target.name,
        )
        working = award.damage
        working.shields, working.per_shield = shields, whole(per_shield)
        working.internals, working.per_internal = theirs, whole(per_internal)
        working.overkill = overkill
        working.size.CopyFrom(size)
        if share:
            working.share.CopyFrom(share)
        awards.append(rulings.values.cited(award, "shield", "internal"))
    return awards


def _leading_rule(shared: bool, overkill: int, factor: str, internals: int) -> str:
    """Several rules go into any award. This is the one that a doubter should read first."""
    if shared:
        return "SG.515"
    if overkill:
        return "SG.514"
    if factor not in ("0", "1"):
        return "SG.52"
    return "SG.51" if internals else "SG.511"


def kill(card: Scorecard, fact: pb.Fact, rulings: Rulings) -> Judgement:
    """SG.513: a shuttle is worth 1 basic point, and a fighter 2."""
    craft = "shuttle" if fact.HasField("shuttle") else "fighter"
    player = named_player(card, getattr(fact, craft).player)
    size = size_factor(size_of(player, fact.at), SMALL_CRAFT_BPV, rulings.chart)
    multiplied = rulings.small_craft_multiplied
    award = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=player.name,
        rule="SG.513",
        points=written(rulings.values[craft] * Decimal(size.factor if multiplied else 1)),
        kill=pb.KillWorking(
            craft=craft, basic=whole(rulings.values[craft]), size=size if multiplied else None
        ),
    )
    return Judgement(pb.Outcome(), [rulings.values.cited(award, craft)])
