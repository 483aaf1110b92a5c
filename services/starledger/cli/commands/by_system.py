"""The commands that each rule system writes for itself, merged."""

from starledger.cli.commands import ordering
from starledger.cli.systems.hex import commands as hex_commands
from starledger.cli.systems.merging import Merged
from starledger.cli.systems.thrust import commands as thrust_commands

_SYSTEMS = {"hex": hex_commands, "thrust": thrust_commands}

commands = Merged({name: each.GAME for name, each in _SYSTEMS.items()})
order = Merged({name: each.ORDERS for name, each in _SYSTEMS.items()}, ordering.commands)
