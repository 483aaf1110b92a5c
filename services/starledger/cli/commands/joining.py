"""Letting people into a game, joining one, and choosing among those joined."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.confirming import NewPlayer, confirming
from starledger.cli.options import Commands, option
from starledger.cli.panels import HOSTING
from starledger.cli.profile import Profile
from starledger.cli.render import views
from starledger.cli.render.terminal import Json, emit, notice, say
from starledger.cli.session import ProfileName, Session
from starledger.client.client import DEFAULT_ADDRESS
from starledger.common.people import role_name
from starledger.common.refusal import bad_value

commands = Commands()


class Role(StrEnum):
    PLAYER = "player"
    SCOREKEEPER = "scorekeeper"
    REFEREE = "referee"
    SPECTATOR = "spectator"
    HOST = "host"
    AGENT = "agent"


def join_line(session: Session, code: str, *, named: bool) -> str:
    server = "" if session.address == DEFAULT_ADDRESS else f" --server {session.address}"
    return f"  starledger join {code}{' NAME' if named else ''}{server}"


def mention_recovery(session: Session) -> None:
    notice(f"To keep a way back into this game, run: starledger recovery{session.flags_for('')}")


@commands.add("invite", HOSTING)
def invite(
    session: Session,
    role: Annotated[
        Role, typer.Argument(help="An agent is a program that shares your own seat.")
    ] = Role.PLAYER,
    seat: Annotated[
        str,
        typer.Option(metavar="PLAYER", help="Take this seat from its holder, for a substitute."),
    ] = "",
    lender: Annotated[
        str, option("--for", "PLAYER", "Whose agent it is, if you hold several seats.")
    ] = "",
) -> None:
    """Make a code that lets somebody in."""
    if seat if role is Role.AGENT else lender:
        raise bad_value("seat", "--for goes with an agent, and --seat with a player.")
    if role is Role.AGENT:
        _invite_an_agent(session, lender)
        return
    offered = next(each for each in pb.Role.values() if role_name(each) == role)
    reply = session.send(pb.Command(invite=pb.Invite(role=offered, seat=seat)))
    if not session.json:
        events = [entry.event for entry in reply.receipt.entries]
        if request := max(event.consent_asked.id for event in events):
            say(f"It works once, when request {request} has been granted:")
        elif any(event.invitation_issued.reusable for event in events):
            say("Any number of people can use it:")
        else:
            say("It works once:")
        say(join_line(session, reply.invitation_code, named=not seat))


def _invite_an_agent(session: Session, seat: str) -> None:
    reply = session.send(pb.Command(invite=pb.Invite(agent=True)), seat=seat)
    if not session.json:
        say("It works once, and the agent will see your secrets. `starledger revoke` ends that.")
        say(join_line(session, f"{reply.invitation_code} --agent", named=True))


@commands.add("revoke", HOSTING)
def revoke(
    session: Session, number: Annotated[int, typer.Argument(help="As `starledger status` lists.")]
) -> None:
    """Take back access, or an invitation: anybody's as host, or else your own agent's."""
    session.send(pb.Command(revoke=pb.Revoke(id=number)))


@commands.add("join", HOSTING)
def join(
    session: Session,
    code: Annotated[str, typer.Argument(help="From the host, or your own recovery code.")],
    name: Annotated[str, typer.Argument(help="Not needed to get a place back.")] = "",
    side: Annotated[str, typer.Option(help="At a table where players take sides: yours.")] = "",
    player_id: Annotated[str, typer.Option(help="Who you are across games.")] = "",
    agent: Annotated[
        str,
        typer.Option(metavar="NAME", help="Your own, if you are a program that joins for them."),
    ] = "",
    new_player: NewPlayer = False,
) -> None:
    """Take up an invitation, or get your place back with a recovery code."""
    accept = partial(
        session.client.join,
        code,
        name,
        side=side,
        player_id=player_id,
        agent=agent,
        user=session.user,
    )
    game = confirming(lambda confirmed: accept(confirmed=confirmed), new_player)
    session.adopt(game)
    if session.json:
        emit({"game_id": game.id, "receipt": game.receipt})
    else:
        views.receipt(game.receipt, session.flags)
    mention_recovery(session)


@commands.add("recovery", HOSTING)
def recovery(session: Session) -> None:
    """Show the code that gives any device your place in this game. Keep it to yourself."""
    code, site = session.game().recovery_code(), session.client.server().public_url
    link = site and f"{site.rstrip('/')}/#/join/{code}"
    if session.json:
        emit({"code": code, "link": link})
        return
    say("This gives any device your place in the game, at any time:")
    say(join_line(session, code, named=False))
    say(f"In a browser, open:\n  {link}" if link else "The code works in a browser too.")
    notice("Keep it somewhere else than on this device. Whoever has it can act as you.")


@commands.add("use", HOSTING)
def use(session: Session, game: Annotated[str, typer.Argument(help="Its id or title.")]) -> None:
    """Choose the game that other commands are about."""
    found = session.game_called(game)
    session.adopt(session.client.game(found.game_id))
    if session.json:
        emit(found)
    else:
        say(f'Now using "{found.setup.title}" ({found.game_id}).')


@commands.add("moved", HOSTING)
def moved(
    old: Annotated[str, typer.Argument(help="The HOST:PORT that it had.")],
    new: Annotated[str, typer.Argument(help="The one that it has now. It will get your token.")],
    profile: ProfileName = "default",
    json: Json = False,
) -> None:
    """Keep your seats at a server whose address or port has changed."""
    spare = Profile(profile).move(old, new)
    if json:
        emit({"server": new, "other_profile": spare})
        return
    say(f"Now using {new}, as who you were at {old}.")
    if spare:
        say(f"For the games that you had already begun or joined at {new}, add --profile {spare}.")
