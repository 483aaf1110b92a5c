"""Reading across games."""

from decimal import Decimal
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands
from starledger.cli.panels import READING
from starledger.cli.render import views
from starledger.cli.render.terminal import emit, notice, table
from starledger.cli.session import Session

commands = Commands()


def _leaders(game: pb.GameSummary) -> str:
    ahead = [f"{each.name} {each.total}" for each in game.sides if each.rank == 1] or [
        f"{each.side or each.name} {each.total}" for each in game.players if each.rank == 1
    ]
    has_scored = any(Decimal(each.total) for each in game.players)
    return ", ".join(dict.fromkeys(ahead)) if has_scored else ""


@commands.add("games", READING)
def games(
    session: Session,
    mine: Annotated[bool, typer.Option("--mine", help="Only those you have a part in.")] = False,
) -> None:
    """List the server's games, newest first."""
    summaries = list(session.client.games(mine=mine))
    if session.json:
        emit({"games": summaries})
        return
    current = session.profile.game(session.address)
    rows = (
        (
            game.game_id + (" *" if game.game_id == current else ""),
            game.setup.title,
            game.scenario_title if game.rules_id else game.setup.scenario,
            f"{game.create_time.ToDatetime():%Y-%m-%d}",
            views.STAGES[game.stage] + ", when you left" * game.as_it_was,
            _leaders(game),
        )
        for game in summaries
    )
    table(["Id", "Title", "Scenario", "Begun", "Stage", "Ahead"], rows)


@commands.add("players", READING)
def players(session: Session) -> None:
    """List the player records: games, wins and points."""
    records = list(session.client.player_records())
    if session.json:
        emit({"records": records})
    elif records:
        rows = ((r.name, r.player_id, r.scenario, r.games, r.wins, r.points) for r in records)
        table(["Player", "Id", "Scenario", ">Games", ">Wins", ">Points"], rows)
    else:
        notice("No records yet. They count public games that have ended with no dispute open.")
