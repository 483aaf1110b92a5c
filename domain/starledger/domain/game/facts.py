"""What all facts have in common: they name players, and perhaps a ship."""

from typing import Any, TypeVar

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.domain.game.clock import Time
from starledger.domain.game.refusal import bad_value
from starledger.domain.game.scorecard import Scorecard
from starledger.domain.game.words import clean_text, fold, tidy

M = TypeVar("M", bound=Message)


def copied(message: M) -> M:
    copy = type(message)()
    copy.CopyFrom(message)
    return copy


def kind_of(fact: pb.Fact) -> str:
    """The players' word for it, such as "hit" or "self-destruct"."""
    return (fact.WhichOneof("happening") or "").replace("_", "-")


def _happening(fact: pb.Fact) -> Any:
    if (name := fact.WhichOneof("happening")) is None:
        raise bad_value("fact", "The fact does not say what happened.")
    return getattr(fact, name)


def _naming_players(fact: pb.Fact) -> list[Any]:
    happening = _happening(fact)
    return [happening] if hasattr(happening, "player") else [*getattr(happening, "attackers", ())]


def named_ship(fact: pb.Fact) -> str:
    return str(getattr(_happening(fact), "ship", ""))


def named_players(fact: pb.Fact) -> list[str]:
    return [part.player for part in _naming_players(fact)]


def written_up(report: pb.Fact, card: Scorecard, fact_id: int, clock: Time) -> pb.Fact:
    """A report as the record keeps it: numbered, timed, and with names spelled as before."""
    fact = copied(report)
    fact.DiscardUnknownFields()
    fact.id = fact_id
    fact.at.turn, fact.at.impulse = clock.completing(*Time.of(report.at))
    fact.note = clean_text(fact.note, "note")
    for part in _naming_players(fact):
        player = card.players.get(fold(part.player))
        part.player = player.name if player else tidy(part.player)
    if name := named_ship(fact):
        ship = None if fact.HasField("launch") else card.known_ship(name)
        _happening(fact).ship = ship.name if ship else tidy(name)
    return fact
