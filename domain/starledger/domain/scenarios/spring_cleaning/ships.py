"""Ships coming, going, moving, mending and changing hands. None of it scores."""

from starledger import v1 as pb
from starledger.domain.game import limits
from starledger.domain.game.clock import Time
from starledger.domain.game.facts import copied
from starledger.domain.game.protocols import Judgement
from starledger.domain.game.refusal import Refusal, impossible, over_limit
from starledger.domain.game.scorecard import Scorecard
from starledger.domain.game.words import check_name, fold, suggestion
from starledger.domain.scenarios.spring_cleaning.form import (
    check_launch,
    check_place,
    checked_boxes,
)
from starledger.domain.scenarios.spring_cleaning.size import gain, lose
from starledger.domain.scoring.roster import seated

FATES = {
    pb.FATE_SHOT_TO_PIECES: "was destroyed",
    pb.FATE_DESTROYED: "was destroyed",
    pb.FATE_SELF_DESTRUCTED: "self-destructed",
    pb.FATE_CHOPPED: "entered a Chop Shop",
    pb.FATE_STUFFED: "was stuffed into a Chop Shop",
    pb.FATE_WITHDRAWN: "left with its player",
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


def remove(card: Scorecard, ship: pb.Ship, fate: pb.Fate.ValueType, at: pb.GameTime) -> pb.Outcome:
    controller = copied(card.player(ship.controller))
    _depart(controller, ship, fate, at)
    return pb.Outcome(players=[controller], ships=[ship])


def _depart(player: pb.Player, ship: pb.Ship, fate: pb.Fate.ValueType, at: pb.GameTime) -> None:
    lose(player, ship, at)
    ship.ClearField("gunner_run")
    ship.departure.CopyFrom(pb.Departure(fate=fate, at=at))


def launch(card: Scorecard, fact: pb.Fact) -> Judgement:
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
    gain(player, ship)
    return Judgement(pb.Outcome(players=[player], ships=[ship]))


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


def capture(card: Scorecard, fact: pb.Fact) -> Judgement:
    """SG.532: the captor gains the ship, and nothing more."""
    captor = seated(card, named_player(card, fact.capture.player).name)
    ship = in_play(card, fact.capture.ship)
    if ship.controller == captor.name:
        raise impossible("ship", f"{captor.name} controls {ship.name} already.", "SG.47")
    loser = copied(card.player(ship.controller))
    lose(loser, ship, fact.at)
    gain(captor, ship)
    ship.controller = captor.name
    return Judgement(pb.Outcome(players=[loser, captor], ships=[ship]))


def destroy(card: Scorecard, fact: pb.Fact) -> Judgement:
    """SG.464: there is no penalty. It is harmless if a hit has destroyed the ship already."""
    own_doing = fact.HasField("self_destruct")
    name = fact.self_destruct.ship if own_doing else fact.destroyed.ship
    known = card.known_ship(name)
    if known and known.departure.fate == pb.FATE_SHOT_TO_PIECES:
        return Judgement(pb.Outcome())
    fate = pb.FATE_SELF_DESTRUCTED if own_doing else pb.FATE_DESTROYED
    return Judgement(remove(card, in_play(card, name), fate, fact.at))


def leave(card: Scorecard, fact: pb.Fact) -> Judgement:
    """The player keeps their points, and their ships leave play with no bonus."""
    player = copied(named_player(card, fact.leave.player))
    if player.left:
        raise impossible("player", f"{player.name} has left already.")
    player.left = True
    ships = [copied(ship) for ship in card.ships_of(player.name)]
    for ship in ships:
        _depart(player, ship, pb.FATE_WITHDRAWN, fact.at)
    return Judgement(pb.Outcome(players=[player], ships=ships))
