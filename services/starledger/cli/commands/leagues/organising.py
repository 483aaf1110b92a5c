"""A league's name, seasons and scheme of points, and who can read or change it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.options import Commands, flag, option
from starledger.cli.render.terminal import emit, notice, say
from starledger.client.client import DEFAULT_ADDRESS
from starledger.common.refusal import bad_value

PANEL = "Organising"

commands = Commands()


@commands.add("season", PANEL)
def season(
    session: LeagueSession,
    name: Annotated[str, typer.Argument(help="What people call it.")],
    to: Annotated[str | None, option("--rename", "NAME", "Rename that season instead.")] = None,
) -> None:
    """Start a season, with a table of its own. Games that you add from now on go in it."""
    if to is None:
        session.change(pb.LeagueCommand(start_season=name))
    else:
        session.change(pb.LeagueCommand(rename_season=pb.NameChange(name=name, to=to)))


@dataclass
class Points:
    playing: Annotated[str, option("--playing", "N", "For taking part.")] = ""
    win: Annotated[str, option("--win", "N", "For a win.")] = ""
    share: Annotated[
        str, option("--share", "N", "For beating everybody, and in proportion for fewer.")
    ] = ""
    each_beaten: Annotated[str, option("--each-beaten", "N", "For each opponent beaten.")] = ""
    places: Annotated[str, option("--places", "N,N...", "For first place, second and so on.")] = ""

    @property
    def scheme(self) -> pb.PointsScheme | None:
        scheme = pb.PointsScheme(
            playing=self.playing,
            win=self.win,
            share=self.share,
            each_beaten=self.each_beaten,
            places=self.places.replace(",", " ").split(),
        )
        return scheme if scheme.ListFields() else None


@commands.add("scheme", PANEL)
def scheme(
    session: LeagueSession,
    points: Points,
    season: Annotated[str, option("--season", "NAME", "Only for this season.")] = "",
    reset: Annotated[
        bool, flag("--reset", "Go back to the default or, for a season, to the league's.")
    ] = False,
) -> None:
    """Show what a game is worth, or set it: the sum of what you give, for past games too."""
    if points.scheme is not None and reset:
        raise bad_value("reset", "Give either points or --reset.")
    if points.scheme is not None or reset:
        session.change(
            pb.LeagueCommand(set_scheme=pb.SetScheme(scheme=points.scheme, season=season))
        )
        return
    text = session.league.table(season=season).scheme
    if session.json:
        emit({"scheme": text})
    else:
        say(text)


@commands.add("title", PANEL)
def title(
    session: LeagueSession, name: Annotated[str, typer.Argument(help="Its new name.")]
) -> None:
    """Give the league another name."""
    session.change(pb.LeagueCommand(rename=name))


def _issue(
    session: LeagueSession, issue: pb.IssueCode, page: Callable[[str], str]
) -> tuple[str, str]:
    """Gives the code, and the address of its page in a browser."""
    server = session.client.server()
    reply = session.submit_change(pb.LeagueCommand(issue=issue))
    address = f"{(server.public_url or server.local_url).rstrip('/')}/{page(reply.code)}"
    session.tell_change(reply, link=address)
    if not server.public_url:
        notice("The link works only on the server's machine. For others, serve with --lan.")
    return reply.code, address


@commands.add("link", PANEL)
def link(
    session: LeagueSession,
    label: Annotated[str, typer.Argument(help="Where it is for, to tell it from others.")] = "",
) -> None:
    """Make a link by which anybody can read the league, and nobody can change it."""
    issue = pb.IssueCode(read_only=True, label=label)
    _, address = _issue(session, issue, lambda code: f"#/league/{session.league.id}?link={code}")
    if not session.json:
        say(f"Any number of people can open:\n  {address}")


@commands.add("invite", PANEL)
def invite(
    session: LeagueSession, name: Annotated[str, typer.Argument(help="Whom it is for.")] = ""
) -> None:
    """Make a code that lets in another organiser, or your own browser."""
    code, address = _issue(session, pb.IssueCode(label=name), "#/leagues/join/{}".format)
    if not session.json:
        server = "" if session.address == DEFAULT_ADDRESS else f" --server {session.address}"
        say(f"It works once, in a browser or at a terminal:\n  {address}")
        say(f"  starledger league join {code}{server}")


@commands.add("revoke", PANEL)
def revoke(
    session: LeagueSession,
    number: Annotated[int, typer.Argument(help="As `starledger league status` lists.")],
) -> None:
    """End an organiser's access, an invitation or a link."""
    session.change(pb.LeagueCommand(revoke=number))
