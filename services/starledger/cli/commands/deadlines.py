"""The host's and the referee's hold on the clock."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands
from starledger.cli.panels import REFEREED
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.common.deadlines import is_paced
from starledger.common.refusal import bad_value
from starledger.common.words import fold

commands = Commands("As host or referee, change a refereed game's deadlines.", REFEREED)


@commands.add("pause")
def pause(session: Session) -> None:
    """Stop the clock. Play still goes on whenever everybody has answered."""
    session.send(pb.Command(set_deadline=pb.SetDeadline(paused=True)))


@commands.add("resume")
def resume(session: Session) -> None:
    """Let the clock run again, with the time that was left."""
    session.send(pb.Command(set_deadline=pb.SetDeadline(paused=False)))


@commands.add("extend")
def extend(
    session: Session, by: Annotated[str, typer.Argument(metavar="TIME", help="Like 2d or 36h.")]
) -> None:
    """Give the present wait longer."""
    session.send(pb.Command(set_deadline=pb.SetDeadline(extend=notation.seconds(by))))


@commands.add("set")
def set_all(
    session: Session,
    each: Annotated[
        str, typer.Argument(metavar="TIME", help='Like 2d or 36h. A live game may have "none".')
    ],
) -> None:
    """Say how long every wait may last, the present one from now."""
    seconds = 0 if fold(each) == "none" else notation.seconds(each)
    if not seconds and is_paced(session.game().state().game.setup):
        message = "A game by post must have deadlines. `starledger deadline pause` stops the clock."
        raise bad_value("deadline", message)
    session.send(pb.Command(set_deadline=pb.SetDeadline(seconds=seconds)))
