"""The commands that each rule system writes for itself, merged."""

from starledger.cli.commands import ordering
from starledger.cli.options import Commands
from starledger.cli.systems.hex import commands as hex_commands
from starledger.cli.systems.merging import merged
from starledger.cli.systems.thrust import commands as thrust_commands

_SYSTEMS = {"hex": hex_commands, "thrust": thrust_commands}

commands, order = Commands(), ordering.commands
commands.registered_commands += merged({name: each.GAME for name, each in _SYSTEMS.items()})
order.registered_commands += merged(
    {name: each.ORDERS for name, each in _SYSTEMS.items()}, "order "
)
