"""Writing games as flat tables: those of some files, of a server or of a league."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from starledger import v1 as pb
from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.options import Commands, flag, option
from starledger.cli.panels import READING
from starledger.cli.render.terminal import emit, progress, say, warn
from starledger.cli.session import Session
from starledger.client import StarledgerError
from starledger.common.refusal import bad_value
from starledger.common.words import count, listed
from starledger.fileio.tables import Format, write_tables

T = TypeVar("T")

commands = Commands()


def _in_turn(games: Sequence[T]) -> Iterator[T]:
    with progress("Reading games") as advance:
        for done, game in enumerate(games):
            advance(done, len(games))
            yield game


def _if_readable(session: Session, game_id: str) -> Iterator[pb.DataRows]:
    try:
        yield from session.patient_client.game(game_id).data()
    except StarledgerError as error:
        if error.reason != "GAME_NOT_FOUND":
            raise
        warn([f"Game {game_id} is left out, since it is hidden from you."])


def _of_a_server(session: Session, *, mine: bool) -> Iterator[pb.DataRows]:
    oldest_first = [each.game_id for each in session.client.games(mine=mine)][::-1]
    for game_id in _in_turn(oldest_first):
        yield from _if_readable(session, game_id)


def _of_a_league(session: LeagueSession, season: str) -> Iterator[pb.DataRows]:
    league = session.league
    for game in _in_turn([each for each in league.games(season) if not each.void_reason]):
        members = {each.result.name: each.member for each in game.players}
        for rows in _if_readable(session, game.game_id):
            for row in rows.games:
                row.league_id, row.season, row.played = league.id, game.season, game.date
            for player in rows.players:
                player.member = members.get(player.player, "")
            yield rows


def _of_files(paths: Sequence[Path]) -> Iterator[pb.DataRows]:
    from starledger.cli.commands.local.figures import rows_of_files  # It brings in the rules.

    return rows_of_files(_in_turn(paths))


@commands.add("data", READING)
def data(
    session: LeagueSession,
    to: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write the tables.")],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Exported games. They need no server."),
    ] = None,
    form: Annotated[Format, typer.Option("--format", help="How to write them.")] = Format.CSV,
    current: Annotated[bool, flag("--current", "Only the current game, as with --game.")] = False,
    mine: Annotated[bool, flag("--mine", "Only the games that you have a part in.")] = False,
    season: Annotated[str, option("--season", "NAME", "Only a league's games of this one.")] = "",
) -> None:
    """Write games as flat tables, as corrected. With no FILE, all that you may read on a server."""
    choices = {"FILE": paths, "--current": current, "--mine": mine, "--season": season}
    if len(given := [name for name, is_given in choices.items() if is_given]) > 1:
        raise bad_value("file", f"Give only one of {listed(given)}.")
    if session.league_name and given and not season:  # It may only be from the environment.
        warn([f"With {given[0]}, the league is not used."])
    rows: Iterable[pb.DataRows]
    if paths:
        rows = _of_files(paths)
    elif season or (session.league_name and not given):
        rows = _of_a_league(session, season)
    elif current or (session.game_id and not given):
        rows = session.game().data()
    else:
        rows = _of_a_server(session, mine=mine)
    written = write_tables(rows, to, form)
    if session.json:
        emit({"folder": str(to), "format": form, "rows": written})
    else:
        counts = [count(number, table.removesuffix("s")) for table, number in written.items()]
        say(f"Wrote to {to}, as rows: {listed(counts)}.")
