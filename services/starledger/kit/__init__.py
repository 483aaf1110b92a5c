"""All that a package needs to add a scenario, with `starledger.v1`. See docs/packages.md."""

from starledger.kit.board import Board, Ship, hex_range, hexes_within
from starledger.kit.bots import captain
from starledger.kit.building import Happening, Scenario, Value, scenario
from starledger.kit.hooks import Battle, Hooks
from starledger.kit.scoring import Entry

__all__ = [
    "Battle",
    "Board",
    "Entry",
    "Happening",
    "Hooks",
    "Scenario",
    "Ship",
    "Value",
    "captain",
    "hex_range",
    "hexes_within",
    "scenario",
]
