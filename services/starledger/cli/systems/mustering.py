"""Getting a refereed game under way, whatever the rules."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from shlex import quote
from typing import Annotated, TypeVar

import typer
from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.cli.options import DryRun, Many, option
from starledger.cli.render import prompts
from starledger.cli.render.terminal import notice, warn
from starledger.cli.seat import Seat
from starledger.cli.session import Session
from starledger.common import limits
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import count, fold, listed

Design = TypeVar("Design")


Ships = Annotated[
    Many,
    typer.Argument(
        metavar="[SHIP]...",
        help="3xSHIP is three. With none, you keep your fleet and accept any new team-mates.",
    ),
]
Names = Annotated[Many, option("--name", "NAME", "For each ship in turn.")]


def fleet_of(
    typed: Sequence[str], find: Callable[[str], tuple[Sequence[Design], Sequence[str]]]
) -> list[Design]:
    """`find` gives the designs that a word stands for, and any notices."""
    ships: list[Design] = []
    for word in typed:
        counted = re.fullmatch("([1-9][0-9]{0,8})x(.+)", word)
        number, name = (int(counted[1]), counted[2]) if counted else (1, word)
        designs, notices = find(name)
        warn(notices)
        if len(ships) + number * len(designs) > limits.SHIPS_ON_A_BOARD:
            raise over_limit("ships in a refereed game", limits.SHIPS_ON_A_BOARD, "ships")
        ships += (design for design in designs for _ in range(number))
    return ships


def in_order(ships: Sequence[Message], field: str, values: Sequence[str]) -> None:
    if len(values) > len(ships):
        message = f"--{field} is given {len(values)} times, for {count(len(ships), 'ship')}."
        raise bad_value(field, message)
    for ship, value in zip(ships, values, strict=False):
        setattr(ship, field, value)


@dataclass
class Enlisting:
    side: Annotated[str, typer.Option(help="Default: a side of your own.")] = ""
    player: Annotated[str, option("--for", "PLAYER", "As host, for a bot or a latecomer.")] = ""
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take the fleet away.")] = False
    dry_run: DryRun = False

    def check(self, ships: Sequence[str] | None, *about_them: object) -> None:
        if self.withdraw and (ships or self.side):
            raise bad_value("withdraw", "--withdraw takes no ships and no side.")
        if not ships and any(about_them):
            raise bad_value("ships", "To change a fleet, name all of its ships again.")

    def send(self, session: Session, muster: pb.Muster) -> None:
        muster.player, muster.side, muster.withdraw = self.player, self.side, self.withdraw
        game = session.game()
        state = game.state()
        held = [grant.name for grant in state.my_grants if grant.role == pb.ROLE_SEAT]
        seat = self.player if fold(self.player) in map(fold, held) else ""
        session.send(pb.Command(muster=muster), seat=seat, dry_run=self.dry_run)
        if not session.json and not self.dry_run:
            view = game.board()
            people = {g.name for g in state.grants if g.role == pb.ROLE_SEAT and not g.bot}
            notice(" ".join(_yet_to_accept(view, people)) or prompts.waiting(view))


def _yet_to_accept(view: pb.BoardView, people: Container[str]) -> Iterator[str]:
    for own in (each for each in view.musters if each.player in people):
        side = (each.player for each in view.musters if each.side == own.side)
        if new := [each for each in side if each not in (own.player, *own.allies)]:
            yield f"{own.player} must accept {listed(new)} by running `starledger muster`."


def begin(session: Session, start: pb.Start, wait: bool) -> None:
    seat = Seat(session)
    seat.report(wait=wait, also={"receipt": seat.send(pb.Command(start=start))})
    held = {fold(each.name) for each in seat.game.state().grants if each.role == pb.ROLE_SEAT}
    for name in (each.name for each in seat.view.seats if fold(each.name) not in held):
        notice(f"Nobody holds {name}'s seat. For its code: starledger invite --seat {quote(name)}")
