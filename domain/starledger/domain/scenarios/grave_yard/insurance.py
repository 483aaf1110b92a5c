"""One player on each side is paid a quarter of their ships' cost, once they are damaged enough."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import impossible
from starledger.common.words import listed
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scenarios.grave_yard.custody import found, is_prize
from starledger.domain.scoring.form import check_count
from starledger.domain.scoring.ships import named_player
from starledger.domain.scoring.values import Values

Terms = Values | None
"""The game's values, or None if nobody is insured."""


def _side(card: Scorecard, player: pb.Player) -> list[pb.Player]:
    return [each for each in card.players.values() if side_of(each) == side_of(player)]


def is_insured(card: Scorecard, player: pb.Player) -> bool:
    """Of those on a side who have ships, it is the last to be named, or else the first to join."""
    owners = (each for each in _side(card, player) if each.policy.cost)
    return max(owners, key=lambda each: each.policy.named).name == player.name


def insure(card: Scorecard, fact: pb.Fact) -> Judgement:
    player = copied(named_player(card, fact.insure.player))
    if fact.at.turn > 1 or any(each.policy.lost for each in _side(card, player)):
        message = "A side names its insured player in turn 1, before it takes any damage."
        raise impossible("player", message, "insurance")
    player.policy.named = fact.id
    return Judgement(pb.Outcome(players=[player]))


def cover(player: pb.Player, ship: pb.Ship) -> None:
    """Every player has a policy, since the ruling can be changed afterwards."""
    policy = player.policy
    policy.ships.append(ship.id)
    policy.cost += ship.bpv
    policy.boxes += ship.boxes
    if not ship.HasField("boxes"):
        policy.unmeasured.append(ship.name)


def hull_left(ship: pb.Ship) -> int:
    return max(ship.boxes - ship.marked.internals, 0)


def hull_damage(card: Scorecard, fact: pb.Fact, terms: Terms) -> Judgement:
    check_count(fact.hull_damage.boxes, "boxes", least=1)
    ship, boxes = found(card, fact.hull_damage.ship, fact.at.turn), fact.hull_damage.boxes
    if terms and not is_prize(ship):
        _require_measured(card, card.player(ship.owner))
    if ship.HasField("boxes"):
        boxes = min(boxes, hull_left(ship))
    owners, awards = claim(card, fact, ship, boxes, terms)
    ship.marked.internals += boxes
    ship.taken.internals += boxes
    return Judgement(pb.Outcome(players=owners, ships=[ship]), awards)


def _require_measured(card: Scorecard, owner: pb.Player) -> None:
    if owner.policy.unmeasured and is_insured(card, owner):
        ships = listed(owner.policy.unmeasured)
        message = f"{owner.name}'s insurance needs the hull boxes of {ships}. Correct the launch."
        raise impossible("ship", message, "insurance")


def claim(
    card: Scorecard, fact: pb.Fact, ship: pb.Ship, boxes: int, terms: Terms
) -> tuple[list[pb.Player], list[pb.Award]]:
    """A ship loses hull boxes. Returns its owner if that changes their policy, and any payment."""
    if is_prize(ship):
        return [], []
    owner = copied(card.player(ship.owner))
    policy = owner.policy
    policy.lost += boxes
    if not terms or policy.paid or policy.unmeasured or not is_insured(card, owner):
        return [owner], []
    if policy.lost * 100 <= policy.boxes * terms["insurance-excess"]:
        return [owner], []
    percent = int(terms["insurance-pays"])
    policy.paid = True
    award = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=owner.name,
        ship=ship.name,
        rule="insurance",
        points=str(policy.cost * percent // 100),
        insurance=pb.InsuranceWorking(
            cost=policy.cost, percent=percent, boxes=policy.boxes, lost=policy.lost
        ),
    )
    return [owner], [terms.cited(award, "insurance-pays", "insurance-excess")]
