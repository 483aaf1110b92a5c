"""Which bot plays each scenario, and what a simulation of it is like."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.offline.line_ups import (
    drawn_ships,
    even_fleets,
    even_privateers,
    fit_privateers,
    fleet_worth,
    privateers_worth,
)
from starledger.bots.captain import Captain
from starledger.bots.player import Player
from starledger.bots.privateer import Privateer
from starledger.common.refusal import bad_value
from starledger.scenarios import find_scenario


class Cast(NamedTuple):
    bot: Callable[[str], Player]
    """From a seed."""
    line_up: Callable[[int, int, int], list[pb.Muster]]
    """From the number of players, the ships of each and a seed, what each player musters."""
    players: int
    ships: int
    """With `players`, what a simulation has unless it is told otherwise."""
    fleet_worth: Callable[[int, Random], pb.Muster] | None = None
    """One fleet for so many points, where fleets are chosen."""
    fit: Callable[[Sequence[pb.Muster], Mapping[str, str]], None] | None = None
    """Brings a line-up within the rulings, where they can limit it."""


CASTS = {
    "spring-cleaning": Cast(Captain, drawn_ships, players=6, ships=1),
    "fleet-battle": Cast(Captain, even_fleets, players=2, ships=3, fleet_worth=fleet_worth),
    "grave-yard": Cast(
        Privateer,
        even_privateers,
        players=2,
        ships=3,
        fleet_worth=privateers_worth,
        fit=fit_privateers,
    ),
}


def cast_for(scenario: str) -> Cast:
    return CASTS[find_scenario(scenario).name]


def bot_for(scenario: str, seed: str = "") -> Player:
    return cast_for(scenario).bot(seed)


def fleets_worth(request: pb.SuggestFleetsRequest, players: int) -> list[pb.Muster]:
    if (suggest := cast_for(request.scenario).fleet_worth) is None:
        raise bad_value("points", "In that scenario, ships are drawn and not chosen.")
    if request.ships:
        raise bad_value("ships", "Ask for a number of ships or of points, not both.")
    random = Random(f"fleets {request.seed}")
    return [suggest(request.points, random) for _ in range(players)]
