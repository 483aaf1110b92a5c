"""Which bot plays each scenario, and what a simulation of it is like."""

from collections.abc import Callable
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.line_ups import drawn_ships, even_fleets, even_privateers
from starledger.bots.captain import Captain
from starledger.bots.player import Player
from starledger.bots.privateer import Privateer
from starledger.domain.scenarios import find_scenario


class Cast(NamedTuple):
    bot: Callable[[str], Player]
    """From a seed."""
    line_up: Callable[[int, int, int], list[pb.Muster]]
    """From the number of players, the ships of each and a seed, what each player musters."""
    players: int
    ships: int
    """With `players`, what a simulation has unless it is told otherwise."""


CASTS = {
    "spring-cleaning": Cast(Captain, drawn_ships, players=6, ships=1),
    "fleet-battle": Cast(Captain, even_fleets, players=2, ships=3),
    "grave-yard": Cast(Privateer, even_privateers, players=2, ships=3),
}


def cast_for(scenario: str) -> Cast:
    return CASTS[find_scenario(scenario).name]


def bot_for(scenario: str, seed: str = "") -> Player:
    return cast_for(scenario).bot(seed)
