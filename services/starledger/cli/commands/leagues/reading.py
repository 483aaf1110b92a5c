"""A league's table, what it is made from, and checking its record."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from starledger.cli.commands.exporting import print_head, save
from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.options import Commands, flag, option
from starledger.cli.panels import READING
from starledger.cli.render import leagues, views
from starledger.cli.render.terminal import as_dict, emit, emit_file, notice, one_form
from starledger.client import League
from starledger.common.refusal import bad_value

commands = Commands()


@dataclass
class Period:
    season: Annotated[str, option("--season", "NAME", "Default: the latest.")] = ""
    all_time: Annotated[bool, flag("--all-time", "Every game, whatever its season.")] = False

    def season_in(self, league: League) -> str:
        """Empty for all time."""
        if self.season and self.all_time:
            raise bad_value("season", "Give either --season or --all-time.")
        if self.season or self.all_time:
            return self.season
        return next((each.name for each in reversed(league.details().seasons)), "")


@commands.add("table", READING)
def table(
    session: LeagueSession,
    period: Period,
    csv: Annotated[bool, flag("--csv", "Print CSV.")] = False,
) -> None:
    """Show each member's place, games, wins, league points and rating."""
    one_form(session.json, "--csv", csv)
    league = session.league
    season = period.season_in(league)
    if csv:
        emit_file(league.table_csv(season=season))
    elif session.json:
        emit(leagues.table_json(league.table(season=season)))
    else:
        leagues.league_table(found := league.table(season=season))
        if not found.nights:
            _tell_of_no_games(season)


def _tell_of_no_games(season: str) -> None:
    others = f" in {season}. --all-time shows any others" if season else ""
    notice(f"There are no games yet{others}.")


@commands.add("games", READING)
def games(session: LeagueSession, period: Period) -> None:
    """List the league's games in the order of play, with those that are void."""
    season = period.season_in(session.league)
    found = list(session.league.games(season=season))
    if session.json:
        emit({"games": found})
    elif found:
        leagues.games(found)
    else:
        _tell_of_no_games(season)


@commands.add("explain", READING)
def explain(
    session: LeagueSession,
    member: Annotated[str, typer.Argument(help="Their name, or a former one.")],
    period: Period,
) -> None:
    """Show how a member's points and rating came about, game by game."""
    found = session.league.explain(member, season=period.season_in(session.league))
    if session.json:
        emit(as_dict(found) | {"row": leagues.row_json(found.row)})
    else:
        leagues.record(found)


@commands.add("history", READING)
def history(session: LeagueSession) -> None:
    """List every change that its organisers have made."""
    entries = session.league.history()
    if session.json:
        emit({"entries": list(entries)})
    else:
        leagues.entries(entries)


@commands.add("verify", READING)
def verify(session: LeagueSession) -> None:
    """Have the server check the league's record. `starledger verify FILE` checks an export."""
    result = session.league.verify()
    if session.json:
        emit(result)
    else:
        views.verification(result)
    if not result.ok:
        raise typer.Exit(1)


@commands.add("head", READING)
def head(session: LeagueSession) -> None:
    """Print the head of the league's chain. With --json it is signed, and proof for others."""
    print_head(session.league.details().signed_head, session.json)


@commands.add("export", READING)
def export(
    session: LeagueSession,
    file: Annotated[
        Path | None, typer.Argument(help="Default: ID.starledger. - prints it.")
    ] = None,
) -> None:
    """Save the league's own record as one file. Its games are exported each by itself."""
    league = session.league
    save(
        league.export(), file or Path(f"{league.id}.starledger"), session.json, league_id=league.id
    )
