"""The commands that are a hex game's own."""

from starledger.cli.systems.hex import (
    activities,
    balancing,
    defaults,
    mustering,
    orders,
    overriding,
    readying,
)

GAME = [each.commands for each in (mustering, overriding, defaults, balancing)]
ORDERS = [each.commands for each in (orders, readying, activities)]
