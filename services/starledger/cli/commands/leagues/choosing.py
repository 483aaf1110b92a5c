"""Starting a league, joining its organisers, and choosing among those that one has."""

from typing import Annotated

import typer

from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.options import Commands, option
from starledger.cli.render import leagues
from starledger.cli.render.terminal import emit, notice, say, table
from starledger.client import League

PANEL = "Your leagues"

commands = Commands()


def _adopt(session: LeagueSession, league: League) -> None:
    session.profile.use_league(session.address, league.id)
    if session.json:
        emit({"league_id": league.id, "receipt": league.receipt})
    elif league.receipt:
        leagues.receipt(league.receipt)


@commands.add("new", PANEL)
def new(
    session: LeagueSession,
    name: Annotated[str, typer.Argument(help="What people call it.")],
    organiser: Annotated[str, option("--as", "NAME", "What its history calls you.")] = "",
) -> None:
    """Start a league, with you as its organiser. It becomes the current one."""
    with session.kept_request_id(f"league new {(name, organiser)}".encode()) as request_id:
        league = session.client.create_league(name, organiser=organiser, request_id=request_id)
    _adopt(session, league)
    notice(f"Its id is {league.id}. Add a game with: starledger league add GAME{session.flags}")


@commands.add("join", PANEL)
def join(
    session: LeagueSession,
    code: Annotated[str, typer.Argument(help="From `starledger league invite`.")],
    name: Annotated[str, typer.Argument(help="Default: the name on the invitation.")] = "",
) -> None:
    """Become an organiser of a league."""
    with session.kept_request_id(f"league join {(code, name)}".encode()) as request_id:
        league = session.client.join_league(code, name, request_id=request_id)
    _adopt(session, league)


@commands.add("list", PANEL)
def list_leagues(session: LeagueSession) -> None:
    """List the leagues that you organise, or have a link to."""
    found, current = session.known_leagues(), session.profile.league(session.address)
    if session.json:
        emit({"leagues": found, "current": current})
    elif found:
        rows = (
            (x.league_id + " *" * (x.league_id == current), x.name, x.members, x.games)
            for x in found
        )
        table(["Id", "Name", ">Members", ">Games"], rows)
    else:
        notice("You have no leagues. `starledger league new NAME` starts one.")


@commands.add("use", PANEL)
def use(
    session: LeagueSession,
    league: Annotated[str, typer.Argument(help="Its name or id, or a read-only link.")],
) -> None:
    """Choose the league that other commands are about."""
    league_id, code = session.find_league(league)
    details = session.client.league(league_id, link=code).details()
    is_read_only = not details.HasField("me")
    session.profile.use_league(session.address, league_id, code if is_read_only else "")
    if session.json:
        emit(details.league)
    else:
        say(f'Now using "{details.league.name}" ({league_id}){", read-only" * is_read_only}.')


@commands.add("status", PANEL)
def status(session: LeagueSession) -> None:
    """Show the league's scheme of points, seasons, organisers and links."""
    details = session.league.details()
    if session.json:
        emit(details)
    else:
        leagues.status(details)
