"""Why an award of the Grave Yard is what it is."""

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import Evidence, Lives
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.scenarios.grave_yard.custody import found
from starledger.domain.scenarios.grave_yard.rulings import USUAL
from starledger.domain.scoring.values import value_in


def gather(card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
    match award.WhichOneof("working"):
        case "prize":
            return _prize(card, lives, award)
        case "loss":
            ship = found(card, award.ship, award.at.turn)
            once = "A privateer costs its points when it is first destroyed, captured or abandoned."
            return Evidence([_origin(ship), once], [fact.id for fact in lives[ship.id]])
        case "insurance":
            return _insurance(card, lives, award)
    return Evidence()


def _origin(ship: pb.Ship) -> str:
    if ship.salvage.derelict:
        return f"{ship.name} was dealt as {CARDS[ship.salvage.card].title}, at {ship.bpv} points."
    return f"{ship.name} was launched by {ship.owner}, at {ship.bpv} points."


def _prize(card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
    ship = found(card, award.ship, award.at.turn)
    facts = [fact.id for fact in lives[ship.id] if not fact.HasField("hull_damage")]
    if ship.controller:
        claim = f"{award.player} held it as it left."
    else:
        claim = f"Nobody was aboard, and {award.player} held its tug, {ship.towed_by}."
        tug = found(card, ship.towed_by, award.at.turn)
        facts += [tug.id, *(fact.id for fact in lives[tug.id] if fact.HasField("board"))]
    share = f"{award.values['prize-share']} of its" if award.values else "its full"
    reasons = [_origin(ship), claim, f"A prize earns {share} points, however damaged it is."]
    if not ship.salvage.derelict:
        reasons.append(f"It became a prize when {ship.owner} lost it, and that charge stands.")
    return Evidence(reasons, sorted(facts))


def _insurance(card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
    player, working = card.player(award.player), award.insurance
    policy, side = player.policy, side_of(player)
    excess = value_in(award, "insurance-excess", USUAL["insurance-excess"])
    why = "by name" if policy.named else "as its first player, since nobody was named"
    reasons = [
        f"Insurance is on, and the side {side} insures {player.name} {why}.",
        f"Their starting ships cost {working.cost} points, and had {working.boxes} hull boxes.",
        f"It pays when over {excess}% are lost, and {policy.lost} had been lost before.",
    ]
    kinds = ("launch", "hull_damage", "destroyed")
    lived = (fact for ship in policy.ships for fact in lives[ship])
    facts = [fact.id for fact in lived if fact.WhichOneof("happening") in kinds]
    return Evidence(reasons, sorted(filter(None, [policy.named, *facts])))
