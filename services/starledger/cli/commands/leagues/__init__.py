"""`starledger league`: a file for each heading of its help."""

from starledger.cli.commands.leagues import choosing, games, members, organising, reading
from starledger.cli.options import Commands
from starledger.cli.panels import HOSTING

commands = Commands("Keep a league: its games, members, seasons and table.", HOSTING)
for _part in (choosing, reading, games, members, organising):
    commands.registered_commands += _part.commands.registered_commands
