"""A league's members."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.commands.leagues.session import LeagueSession
from starledger.cli.options import Commands, flag, option
from starledger.cli.render import leagues
from starledger.cli.render.terminal import emit, notice
from starledger.common.refusal import bad_value

PANEL = "Members"

commands = Commands()

Member = Annotated[str, typer.Argument(help="A member.")]


@commands.add("members", PANEL)
def members(
    session: LeagueSession,
    add: Annotated[str | None, option("--add", "NAME", "Add one ahead of their games.")] = None,
    remove: Annotated[str | None, option("--remove", "NAME", "Remove one with no games.")] = None,
) -> None:
    """List the members, or add or remove one. Adding a game adds its players."""
    if add is not None and remove is not None:
        raise bad_value("remove", "Give either --add or --remove.")
    if add is not None:
        session.change(pb.LeagueCommand(add_member=add))
    elif remove is not None:
        session.change(pb.LeagueCommand(remove_member=remove))
    else:
        _list(session)


def _list(session: LeagueSession) -> None:
    found = list(session.league.details().members)
    if session.json:
        emit({"members": found})
    elif found:
        leagues.members(found)
    else:
        notice("There are no members yet.")


@commands.add("rename", PANEL)
def rename(
    session: LeagueSession, name: Member, to: Annotated[str, typer.Argument(help="Their new name.")]
) -> None:
    """Give a member another name. The old one still finds them."""
    session.change(pb.LeagueCommand(rename_member=pb.NameChange(name=name, to=to)))


@commands.add("merge", PANEL)
def merge(
    session: LeagueSession,
    name: Member,
    into: Annotated[str, typer.Argument(help="The member that they really are.")] = "",
    undo: Annotated[bool, flag("--undo", "Part NAME from whoever they were merged into.")] = False,
) -> None:
    """Count all of one member's games for another, who is the same person."""
    if bool(into) == undo:
        raise bad_value("into", "Write either merge NAME INTO, or merge NAME --undo.")
    if undo:
        session.change(pb.LeagueCommand(unmerge=name))
    else:
        session.change(pb.LeagueCommand(merge=pb.NameChange(name=name, to=into)))
