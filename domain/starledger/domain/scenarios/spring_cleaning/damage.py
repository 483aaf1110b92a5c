"""SG.51 to SG.516: points for volleys, shuttles and fighters."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.points import written
from starledger.domain.game.protocols import Judgement
from starledger.domain.game.refusal import impossible
from starledger.domain.game.scorecard import Scorecard
from starledger.domain.game.words import count, fold
from starledger.domain.scenarios.spring_cleaning.chart import size_factor
from starledger.domain.scenarios.spring_cleaning.form import check_hit
from starledger.domain.scenarios.spring_cleaning.gunner import gunner_bonus, track_run
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.shares import split
from starledger.domain.scenarios.spring_cleaning.ships import in_play, named_player, remove
from starledger.domain.scenarios.spring_cleaning.size import factor_against, size_of

KILL_POINTS = {"shuttle": 1, "fighter": 2}
SMALL_CRAFT_BPV = 0


def land_volley(card: Scorecard, fact: pb.Fact, rulings: Rulings) -> Judgement:
    hit = fact.hit
    check_hit(hit)
    damages: dict[str, int] = {}
    for attacker in hit.attackers:
        name = card.player(attacker.player).name
        damages[name] = damages.get(name, 0) + attacker.damage

    gone = card.departed.get(fold(hit.ship))
    if gone and gone.departure.at == fact.at:
        return Judgement(pb.Outcome())  # Fire is simultaneous, but there is nothing left to hit.
    ship = in_play(card, hit.ship)
    if ship.HasField("weapons") and hit.weapons > ship.weapons - ship.marked.weapons:
        left = count(ship.weapons - ship.marked.weapons, "weapon")
        raise impossible(
            "weapons", f"{ship.name} has {left} left, so it cannot lose {hit.weapons}."
        )

    # SG.514: internals count up to and including the one that destroys the ship.
    fatal = ship.HasField("boxes") and hit.internals >= ship.boxes - ship.marked.internals
    internals = ship.boxes - ship.marked.internals if fatal else hit.internals
    awards = list(_damage_awards(card, fact, ship, damages, internals, rulings))
    clean = track_run(ship, fact, damages)
    for boxes in (ship.marked, ship.taken):
        boxes.shields += hit.shields
        boxes.internals += internals
        boxes.weapons += min(hit.weapons, internals)
    if fatal:
        return Judgement(remove(card, ship, pb.FATE_SHOT_TO_PIECES, fact.at), awards)
    if clean and (bonus := gunner_bonus(ship, fact, rulings.turn_length)):
        ship.gunner_paid = True
        awards.append(bonus)
    return Judgement(pb.Outcome(ships=[ship]), awards)


def _damage_awards(
    card: Scorecard,
    fact: pb.Fact,
    target: pb.Ship,
    damages: Mapping[str, int],
    internals: int,
    rulings: Rulings,
) -> Iterator[pb.Award]:
    shields = fact.hit.shields
    if not shields and not internals:
        return
    shared = len(damages) > 1
    weights = list(damages.values())
    shield_shares = split(shields, weights, rulings.share_rounding) if shared else [shields]
    internal_shares = split(internals, weights, rulings.share_rounding) if shared else [internals]
    for index, (player, damage) in enumerate(damages.items()):
        if player == target.controller:
            continue  # Only an enemy scores; in a shared volley this share is forfeited.
        working = pb.DamageWorking(
            shields=shield_shares[index],
            internals=internal_shares[index],
            per_shield=rulings.per_shield,
            per_internal=rulings.per_internal,
            overkill=fact.hit.internals - internals,
            size=factor_against(card, card.player(player), target, fact.at, rulings),
        )
        if shared:
            share = working.share
            share.damage, share.total_damage = damage, sum(weights)
            share.total_shields, share.total_internals = shields, internals
            share.rounding = rulings.share_rounding
        yield pb.Award(
            fact=fact.id,
            at=fact.at,
            player=player,
            rule=_leading_rule(working),
            points=written(basic_points(working) * Decimal(working.size.factor)),
            ship=target.name,
            damage=working,
        )


def basic_points(working: pb.DamageWorking) -> int:
    return working.shields * working.per_shield + working.internals * working.per_internal


def _leading_rule(working: pb.DamageWorking) -> str:
    """Several rules go into any award. This is the one that a doubter should read first."""
    if working.HasField("share"):
        return "SG.515"
    if working.overkill:
        return "SG.514"
    if working.size.factor not in ("0", "1"):
        return "SG.52"
    return "SG.51" if working.internals else "SG.511"


def kill(card: Scorecard, fact: pb.Fact, rulings: Rulings) -> Judgement:
    """SG.513: a shuttle is worth 1 basic point, and a fighter 2."""
    craft = "shuttle" if fact.HasField("shuttle") else "fighter"
    player = named_player(card, getattr(fact, craft).player)
    size = size_factor(size_of(player, fact.at), SMALL_CRAFT_BPV, rulings)
    multiplied = rulings.small_craft_multiplied
    award = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=player.name,
        rule="SG.513",
        points=written(KILL_POINTS[craft] * Decimal(size.factor if multiplied else 1)),
        kill=pb.KillWorking(
            craft=craft, basic=KILL_POINTS[craft], size=size if multiplied else None
        ),
    )
    return Judgement(pb.Outcome(), [award])
