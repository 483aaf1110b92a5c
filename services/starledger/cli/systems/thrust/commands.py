"""The commands that are a Full Thrust game's own."""

from starledger.cli.systems.thrust import crews, fighters, gunnery, mustering, overriding, plotting

GAME = [each.commands for each in (mustering, overriding)]
ORDERS = [each.commands for each in (plotting, gunnery, crews, fighters)]
