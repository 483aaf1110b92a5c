"""When a server must next look at a game: for a closing time, or for a bot."""

from starledger import v1 as pb
from starledger.app.wall_clock import SECOND
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.closing_times import closing_times

BOT_GRACE_SECONDS = 2
"""The server that asked a bot has so long to play it, before the others are set to."""


def awaited_bot(game: Game) -> pb.Grant | None:
    """A bot that has a prompt to answer."""
    if game.play is None or game.incomplete:
        return None
    prompts = game.play.prompts
    bots = (grant for grant in game.grants.values() if grant.bot and grant.name in prompts)
    return next((grant for grant in bots if not prompts[grant.name].answered), None)


def first_closing(game: Game) -> int | None:
    return min((-(-x.ToNanoseconds() // 1000) for _, x, _ in closing_times(game)), default=None)


def due_time(game: Game) -> int | None:
    """When a server must look at a game, if nothing else happens in it."""
    for_bots = awaited_bot(game) and game.update_time.ToMicroseconds() + BOT_GRACE_SECONDS * SECOND
    return min(filter(None, (first_closing(game), for_bots)), default=None)
