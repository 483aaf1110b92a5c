"""What all facts have in common: they name players, and perhaps a ship."""

from typing import Any

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.points import respelled
from starledger.common.refusal import bad_value
from starledger.common.words import clean_text, fold, tidy
from starledger.domain.game.table.scorecard import Scorecard


def kind_of(fact: pb.Fact) -> str:
    """The players' word for it, such as "hit" or "self-destruct"."""
    return (fact.WhichOneof("happening") or "").replace("_", "-")


def _happening(fact: pb.Fact) -> Any:
    if (name := fact.WhichOneof("happening")) is None:
        raise bad_value("fact", "The fact does not say what happened.")
    return getattr(fact, name)


def _naming_players(happening: Any) -> list[Any]:
    if isinstance(happening, pb.Hit):
        return happening.attackers[:]
    return [happening] if hasattr(happening, "player") else []


def named_ship(fact: pb.Fact) -> str:
    return str(getattr(_happening(fact), "ship", ""))


def named_ships(fact: pb.Fact) -> list[str]:
    """Those that must be in play already."""
    return [getattr(_happening(fact), field) for field in _naming_ships(fact)]


def _naming_ships(fact: pb.Fact) -> list[str]:
    happening = _happening(fact)
    if isinstance(happening, pb.Launch | pb.Deal) or not hasattr(happening, "ship"):
        return []
    return ["ship", "tug"] if isinstance(happening, pb.Towing) else ["ship"]


def named_players(fact: pb.Fact) -> list[str]:
    return [part.player for part in _naming_players(_happening(fact))]


def renamed(fact: pb.Fact, renaming: pb.Renaming) -> pb.Fact:
    """A player with no side is a side alone, so one that is named after them is renamed too."""
    fact, was = copied(fact), fold(renaming.player)
    for part in _naming_players(_happening(fact)):
        if fold(part.player) == was:
            part.player = renaming.to
    if fold(fact.join.side) == was:
        fact.join.side = renaming.to
    return fact


def written_up(report: pb.Fact, card: Scorecard, fact_id: int, clock: Time) -> pb.Fact:
    """A report as the record keeps it: numbered, timed, and with names spelled as before."""
    fact = copied(report)
    happening, at = _happening(fact), fact.at
    fact.id = fact_id
    at.turn, at.impulse = clock.completing(at.turn, at.impulse)
    if fact.note:
        fact.note = clean_text(fact.note, "note")
    if fact.HasField("adjust"):
        fact.adjust.points = respelled(fact.adjust.points)
    for part in _naming_players(happening):
        player = card.players.get(fold(part.player))
        part.player = player.name if player else tidy(part.player)
    if name := getattr(happening, "ship", ""):
        happening.ship = tidy(name)
    for field in _naming_ships(fact):
        if ship := card.known_ship(getattr(happening, field)):
            setattr(happening, field, ship.name)
    return fact
