"""Who plays a refereed game: bots, and leaving."""

from collections.abc import Iterable, Iterator
from itertools import count
from shlex import quote
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands, For
from starledger.cli.panels import REFEREED
from starledger.cli.render.terminal import notice
from starledger.cli.seat import Seat
from starledger.cli.session import Session
from starledger.common.words import fold

commands = Commands()


def bot_names(seated: Iterable[str]) -> Iterator[str]:
    taken = set(map(fold, seated))
    return (name for number in count(1) if fold(name := f"Bot{number}") not in taken)


@commands.add("add-bot", REFEREED)
def add_bot(
    session: Session,
    name: Annotated[str, typer.Argument(help="A new seat, or one to take over.")] = "",
) -> None:
    """As host or referee, have the server play a seat. `invite --seat` takes it back."""
    game = session.game()
    name = name or next(bot_names(seat.name for seat in game.board().seats))
    session.send(pb.Command(seat_bot=pb.SeatBot(seat=name)))
    view = game.board()
    has_fleet = any(fold(each.player) == fold(name) for each in view.musters)
    if view.game.musters and view.game.stage == pb.STAGE_MUSTERING and not has_fleet:
        notice(f"Choose its fleet: starledger muster SHIP... --for {quote(name)}")


def _as_seat(session: Session, named: str, command: pb.Command) -> None:
    seat = Seat(session, named)
    seat.require_one()
    seat.report(also={"receipt": seat.send(command)})


@commands.add("enough", REFEREED)
def enough(
    session: Session,
    cancel: Annotated[bool, typer.Option("--cancel", help="Play on after all.")] = False,
    seat: For = "",
) -> None:
    """Agree to end the game. It ends when every player but the bots has."""
    _as_seat(session, seat, pb.Command(agree=pb.Agree(cancel=cancel)))


@commands.add("retire", REFEREED)
def retire(
    session: Session,
    cancel: Annotated[bool, typer.Option("--cancel", help="Stay after all, or come back.")] = False,
    seat: For = "",
) -> None:
    """Leave Spring Cleaning between turns, and keep your points."""
    _as_seat(session, seat, pb.Command(retire=pb.Retire(cancel=cancel)))
