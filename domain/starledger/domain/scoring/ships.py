"""Ships on the scorecard, in any scenario: launching, finding, moving and mending them."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, impossible, over_limit
from starledger.common.words import check_name, fold, suggestion
from starledger.domain.game.basics.facts import named_players
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.form import check_launch, check_place, checked_boxes
from starledger.domain.scoring.roster import seated

FATES = {
    pb.FATE_SHOT_TO_PIECES: "was destroyed",
    pb.FATE_DESTROYED: "was destroyed",
    pb.FATE_SELF_DESTRUCTED: "self-destructed",
    pb.FATE_CHOPPED: "entered a Chop Shop",
    pb.FATE_STUFFED: "was stuffed into a Chop Shop",
    pb.FATE_WITHDRAWN: "left with its player",
    pb.FATE_DISENGAGED: "disengaged",
    pb.FATE_RETRIEVED: "was retrieved",
}


def in_play(card: Scorecard, name: str) -> pb.Ship:
    """A copy of the named ship, to change."""
    if ship := card.ships.get(fold(name)):
        return copied(ship)
    check_name(name, "ship")
    if gone := card.departed.get(fold(name)):
        fate, time = FATES[gone.departure.fate], Time.of(gone.departure.at)
        raise Refusal(pb.REASON_SHIP_GONE, f"{gone.name} {fate} at {time}.", field="ship")
    hint = suggestion(name, (ship.name for ship in card.ships.values()))
    raise Refusal(
        pb.REASON_UNKNOWN_SHIP, f'No ship called "{name}" is in play.{hint}', field="ship"
    )


def named_player(card: Scorecard, name: str) -> pb.Player:
    check_name(name, "player")
    return card.player(name)


def leaver(card: Scorecard, fact: pb.Fact) -> pb.Player:
    """A copy of the player, who is gone from now on."""
    player = copied(named_player(card, fact.leave.player))
    if player.left:
        raise impossible("player", f"{player.name} has left already.")
    player.left = True
    return player


def launched(card: Scorecard, fact: pb.Fact) -> tuple[pb.Player, pb.Ship]:
    """A copy of its player, and the new ship."""
    new = fact.launch
    player = seated(card, new.player)
    check_launch(new)
    if twin := card.ships.get(fold(new.ship)):
        raise impossible(
            "ship", f"{twin.controller} has a ship called {twin.name} in play already."
        )
    if len(card.ships) >= limits.SHIPS_IN_PLAY:
        raise over_limit("ships in play", limits.SHIPS_IN_PLAY, "ship")
    ship = pb.Ship(
        id=fact.id,
        name=new.ship,
        owner=player.name,
        controller=player.name,
        bpv=new.bpv,
        pf=new.pf,
        weapons=new.weapons if new.HasField("weapons") else None,
        boxes=new.boxes if new.HasField("boxes") else None,
        hex=new.hex,
        facing=new.facing,
    )
    return player, ship


def launch(card: Scorecard, fact: pb.Fact) -> Judgement:
    player, ship = launched(card, fact)
    return Judgement(pb.Outcome(players=[player], ships=[ship]))


def unscored(card: Scorecard, fact: pb.Fact) -> Judgement:
    for player in named_players(fact):
        named_player(card, player)
    return Judgement(pb.Outcome())


def was_shot_to_pieces(card: Scorecard, name: str) -> bool:
    """If so, a report that it is destroyed is harmless."""
    known = card.known_ship(name)
    return bool(known and known.departure.fate == pb.FATE_SHOT_TO_PIECES)


def move(card: Scorecard, fact: pb.Fact) -> Judgement:
    check_place(fact.move, needs_hex=True)
    ship = in_play(card, fact.move.ship)
    ship.hex = fact.move.hex
    ship.facing = fact.move.facing or ship.facing
    return Judgement(pb.Outcome(ships=[ship]))


def repair(card: Scorecard, fact: pb.Fact) -> Judgement:
    """SG.512: it changes no points, and the boxes can be hit again."""
    repaired = checked_boxes(fact.repair)
    ship = in_play(card, fact.repair.ship)
    for boxes, restored in zip(("shields", "internals", "weapons"), repaired, strict=True):
        marked = getattr(ship.marked, boxes)
        if restored > marked:
            message = f"{ship.name} has {marked} {boxes} marked, so {restored} cannot be repaired."
            raise impossible(boxes, message, "SG.512")
        setattr(ship.marked, boxes, marked - restored)
    return Judgement(pb.Outcome(ships=[ship]))


def captor_of(card: Scorecard, fact: pb.Fact, ship: pb.Ship) -> pb.Player:
    """A copy of the player who captures a ship."""
    captor = seated(card, named_player(card, fact.capture.player).name)
    if ship.controller == captor.name:
        raise impossible("ship", f"{captor.name} controls {ship.name} already.", "SG.47")
    return captor
