"""What all facts have in common: they name players, and perhaps a ship."""

from typing import Any

from starledger import v1 as pb
from starledger.common.happenings import form_name
from starledger.common.messages import copied
from starledger.common.refusal import bad_value
from starledger.common.words import fold


def kind_of(fact: pb.Fact) -> str:
    """The players' word for it, such as "hit" or "self-destruct"."""
    return form_name(fact).replace("_", "-")


def happening_of(fact: pb.Fact) -> Any:
    if (name := fact.WhichOneof("happening")) is None:
        raise bad_value("fact", "The fact does not say what happened.")
    return getattr(fact, name)


def player_parts(happening: Any) -> list[Any]:
    if isinstance(happening, pb.Hit):
        return happening.attackers[:]
    if isinstance(happening, pb.CustomHappening) and not happening.player:
        return []
    return [happening] if hasattr(happening, "player") else []


def named_ship(fact: pb.Fact) -> str:
    return str(getattr(happening_of(fact), "ship", ""))


def named_ships(fact: pb.Fact) -> list[str]:
    """The ships that a fact names and that must be in play already."""
    return [getattr(happening_of(fact), field) for field in ship_fields(fact)]


def ship_fields(fact: pb.Fact) -> list[str]:
    happening = happening_of(fact)
    if isinstance(happening, pb.Launch | pb.Deal) or not hasattr(happening, "ship"):
        return []
    if isinstance(happening, pb.CustomHappening) and not happening.ship:
        return []
    return ["ship", "tug"] if isinstance(happening, pb.Towing) else ["ship"]


def named_players(fact: pb.Fact) -> list[str]:
    return [part.player for part in player_parts(happening_of(fact))]


def renamed(fact: pb.Fact, renaming: pb.Renaming) -> pb.Fact:
    """A copy with a player renamed, and also the side that is named after them, if any."""
    fact, was = copied(fact), fold(renaming.player)
    for part in player_parts(happening_of(fact)):
        if fold(part.player) == was:
            part.player = renaming.to
    if fold(fact.join.side) == was:
        fact.join.side = renaming.to
    return fact
