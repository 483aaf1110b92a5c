"""Players take sides, privateers enter, and derelicts' cards are turned up."""

from starledger import v1 as pb
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import check_name, clean_name, fold
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scenarios.grave_yard.cards import DERELICTS, find_card
from starledger.domain.scenarios.grave_yard.insurance import cover
from starledger.domain.scenarios.grave_yard.sides import require_a_side
from starledger.domain.scoring import roster
from starledger.domain.scoring.form import check_count
from starledger.domain.scoring.ships import launched


def join(card: Scorecard, fact: pb.Fact) -> Judgement:
    judgement = roster.join(card, fact)
    player = judgement.outcome.players[0]
    was = card.players.get(fold(player.name))
    if was and side_of(was) != side_of(player) and _is_committed(card, was, fact.at.turn):
        raise impossible("side", f"{was.name} has played for {side_of(was)}, and stays there.")
    if player.side:
        require_a_side(card, player, "side")
    return judgement


def _is_committed(card: Scorecard, player: pb.Player, turn: int) -> bool:
    has_ships = bool(player.policy.cost or card.ships_of(player.name))
    return player.policy.lost > 0 or (has_ships and turn > 1)


def launch(card: Scorecard, fact: pb.Fact) -> Judgement:
    new = fact.launch
    for field in ("pf", "weapons", "hex", "facing"):
        if getattr(new, field):
            raise bad_value(field, f'A Full Thrust ship is launched without "{field}".')
    if fact.at.turn > 1:
        raise impossible("turn", "Privateers all enter in turn 1.", "entry")
    _require_new(card, new.ship)
    player, ship = launched(card, fact)
    require_a_side(card, player, "player")
    _fit_out(ship, new)
    cover(player, ship)
    return Judgement(pb.Outcome(players=[player], ships=[ship]))


def deal(card: Scorecard, fact: pb.Fact) -> Judgement:
    dealt, face = fact.deal, find_card(fact.deal.card)
    known = (*card.ships.values(), *card.departed.values())
    derelicts = {ship.salvage.card: ship.name for ship in known if ship.salvage.derelict}
    if twin := derelicts.get(face.code):
        raise impossible("card", f"{face.title} has been dealt already, as {twin}.", "cards")
    if len(derelicts) >= DERELICTS:
        raise impossible("card", f"All {DERELICTS} derelicts have been dealt.", "cards")
    label = clean_name(dealt.label or face.labels[0], "label")
    _require_new(card, dealt.ship or label)
    check_count(dealt.points, "points", least=1)
    ship = pb.Ship(
        id=fact.id,
        name=dealt.ship or label,
        label=label,
        bpv=dealt.points,
        salvage=pb.Salvage(derelict=True, card=face.code),
    )
    _fit_out(ship, dealt)
    return Judgement(pb.Outcome(ships=[ship]))


def _require_new(card: Scorecard, name: str) -> None:
    """A ship that has left does not return, so no name is used twice."""
    check_name(name, "ship")
    if twin := card.known_ship(name):
        raise impossible("ship", f"This game has had a ship called {twin.name} already.")


def _fit_out(ship: pb.Ship, figures: pb.Launch | pb.Deal) -> None:
    check_count(figures.mass, "mass")
    check_count(figures.thrust, "thrust")
    ship.mass, ship.tug = figures.mass, figures.tug
    if figures.HasField("thrust"):
        ship.thrust = figures.thrust
