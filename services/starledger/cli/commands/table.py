"""The table's clock, its talk, and undo."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands, DryRun, For, Many
from starledger.cli.panels import TABLE
from starledger.cli.render import story
from starledger.cli.render.terminal import emit, notice, say
from starledger.cli.session import Session
from starledger.common.clock import Time
from starledger.common.typed_reports import values

commands = Commands()


@commands.add("clock", TABLE)
def clock(
    session: Session,
    time: Annotated[
        str, typer.Argument(help="Like 2.14, .14 or T2; or next, for a new turn.")
    ] = "",
) -> None:
    """Show the table's clock, or move it."""
    if time.lower() == "next":
        seen = session.game().state().game.clock
        command = pb.Command(set_clock=pb.GameTime(turn=seen.turn + 1))
        session.tell(session.submit(command, seen_clock=seen))
    elif time:
        session.send(pb.Command(set_clock=values.time(time)))
    else:
        now = session.game().state().game.clock
        if session.json:
            emit(now)
        else:
            say(Time.of(now))


@commands.add("undo", TABLE)
def undo(session: Session, seat: For = "", dry_run: DryRun = False) -> None:
    """Strike out your last report or imported sheet. It stays in the history."""
    session.send(pb.Command(undo=pb.Undo()), seat=seat, dry_run=dry_run)


@commands.add("talk", TABLE)
def talk(
    session: Session,
    words: Annotated[Many, typer.Argument(help="With none, show the talk.")] = None,
    to_side: Annotated[
        bool, typer.Option("--to-side", help="Only to your side, in a refereed game.")
    ] = False,
    seat: For = "",
) -> None:
    """Say something to those who are in the game now."""
    if words or to_side:
        said = pb.Talk(text=" ".join(words or ()), to_side=to_side)
        session.send(pb.Command(talk=said), seat=seat)
        return
    heard = session.game().history(kinds=["talked", "talk-erased"])
    if session.json:
        emit(pb.ListEventsResponse(entries=heard))
    elif not [story.tell(entry) for entry in heard]:
        notice("Nobody has said anything yet.")


@commands.add("erase", TABLE)
def erase(
    session: Session,
    event: Annotated[
        int, typer.Argument(help="Its number, which `talk` shows.", min=1, max=2**31 - 1)
    ],
    as_operator: Annotated[
        bool, typer.Option("--as-operator", help="Anybody's words, as the server's operator.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Erase something that you said, from the server and from later exports."""
    erasing = pb.Erase(event=event, as_operator=as_operator)
    session.send(pb.Command(erase=erasing), dry_run=dry_run)
