"""The rule systems that the command line can show. A new one is a package, and a line below."""

from starledger import v1 as pb
from starledger.cli.systems.hex.system import HEX
from starledger.cli.systems.interface import System
from starledger.cli.systems.thrust.system import THRUST

SYSTEMS = {"hex": HEX, "thrust": THRUST}


def system_of(view: pb.BoardView) -> System:
    return SYSTEMS[view.game.system]
