"""What a finished game adds to its players' records."""

import re
from collections.abc import Iterator
from decimal import Decimal

from starledger import v1 as pb
from starledger.app.reading.games import Current, Games
from starledger.common.words import fold
from starledger.domain.game.access.roles import bots, player_in
from starledger.domain.game.game import Game
from starledger.domain.scoring.standings import winners
from starledger.scenarios import scenario_of
from starledger.store.listing import Result

_SIMULATION = re.compile("sim[0-9a-f]{9}")
"""The id of a simulated game. Only this shows that bots played one that 0.1.0 exported."""


def is_simulated(game: Game) -> bool:
    return bool(game.play and _SIMULATION.fullmatch(game.id))


def results_of(games: Games, current: Current, summary: pb.GameSummary) -> Iterator[Result]:
    game = current.game
    if game.stage != pb.STAGE_FINAL or game.private or summary.HasField("parent"):
        return
    if is_simulated(game):
        return
    ids = {fold(player.player_id) for player in summary.players}
    won, named = winners(scenario_of(game), game.card, summary.players), _named_at(games, game)
    host = min((x.id for x in game.grants.values() if x.role == pb.ROLE_HOST), default=0)
    for player in (each for each in summary.players if each.name not in bots(game)):
        name, seat = fold(player.name), player_in(game, player.name)
        yield Result(
            player_id=fold(player.player_id) or (f"{name} (no id)" if name in ids else name),
            name=player.name,
            won=player.name in won,
            points=Decimal(player.total),
            named=named,
            imported=bool(current.signed_head.imported_commits),
            host_grant=host,
            seat_grant=seat.id if seat else 0,
        )


def _named_at(games: Games, game: Game) -> int:
    """When it ended or, if later, when a remedy last gave somebody a name or an id."""
    for number in range(game.commits, 0, -1):
        body = pb.CommitBody.FromString(games.commit(game.id, number).body)
        if any(map(_fixes_names, body.events)):
            return body.time.ToMicroseconds()
    return game.create_time.ToMicroseconds()


def _fixes_names(event: pb.Event) -> bool:
    facts = event.fact_added.fact, event.fact_corrected.now.fact
    seats_somebody = any(fact.WhichOneof("happening") in ("join", "launch") for fact in facts)
    return seats_somebody or event.WhichOneof("kind") in ("game_ended", "player_renamed")
