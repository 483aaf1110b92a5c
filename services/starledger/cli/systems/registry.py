"""The rule systems that the command line can show. A new one is a package, and a line below."""

from starledger import v1 as pb
from starledger.cli.systems.hex.system import HEX
from starledger.cli.systems.interface import System
from starledger.cli.systems.thrust.system import THRUST
from starledger.common.refusal import impossible

SYSTEMS = {"hex": HEX, "thrust": THRUST}


def system_of(view: pb.BoardView) -> System:
    if not view.game.setup.refereed:
        raise impossible("game_id", "A table game has no orders. Use `starledger report`.")
    return SYSTEMS[view.game.system]
