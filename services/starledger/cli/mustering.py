"""Getting a refereed game under way."""

import re
from collections.abc import Container, Iterator, Sequence
from shlex import quote
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import asking
from starledger.cli.hex.arena import Arena
from starledger.cli.hosting import DryRun
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, Seat, Wait
from starledger.cli.session import Session
from starledger.cli.ships import designs_named, refits_taken
from starledger.cli.terminal import notice
from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, over_limit
from starledger.domain.game.words import count, fold, listed

commands = Commands()


def _each(flag: str, metavar: str, text: str) -> object:
    return typer.Option(flag, metavar=metavar, help=text)


def _fleet(typed: Sequence[str]) -> list[pb.Commission]:
    ships: list[pb.Commission] = []
    for each in typed:
        counted = re.fullmatch("([1-9][0-9]{0,8})x(.+)", each)
        number, name = (int(counted[1]), counted[2]) if counted else (1, each)
        designs, notices = designs_named(name)
        for text in notices:
            notice(f"Warning: {text}")
        if len(ships) + number * len(designs) > limits.SHIPS_ON_A_BOARD:
            raise over_limit("ships in a refereed game", limits.SHIPS_ON_A_BOARD, "ships")
        ships += (pb.Commission(design=design) for design in designs for _ in range(number))
    return ships


def _in_order(ships: Sequence[pb.Commission], field: str, values: Sequence[str]) -> None:
    if len(values) > len(ships):
        message = f"--{field} is given {len(values)} times, for {count(len(ships), 'ship')}."
        raise bad_value(field, message)
    for ship, value in zip(ships, values, strict=False):
        setattr(ship, field, value)


def _refit(ships: Sequence[pb.Commission], text: str) -> None:
    name, _, refit = text.rpartition("=")
    if name and not (ships := [ship for ship in ships if fold(ship.name) == fold(name)]):
        raise bad_value("refit", f'No ship is given the --name "{name[:40]}".')
    for ship, taken in zip(ships, refits_taken([s.design for s in ships], [refit]), strict=True):
        ship.refits.extend(each for each in taken if each not in ship.refits)


@commands.add("muster", PANEL)
def muster(
    session: Session,
    ships: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SHIP]...", help="A catalogue design or a ship file. 3xWren is three."
        ),
    ] = None,
    name: Annotated[list[str] | None, _each("--name", "NAME", "For each ship in turn.")] = None,
    refit: Annotated[
        list[str] | None, _each("--refit", "[NAME=]REFIT", "For all that have it, or for one.")
    ] = None,
    place: Annotated[list[str] | None, _each("--hex", "HEX", "For each ship in turn.")] = None,
    facing: Annotated[
        list[str] | None, _each("--facing", "A-F", "For each ship in turn, or one for all.")
    ] = None,
    side: Annotated[str, typer.Option(help="Default: a side of your own.")] = "",
    player: Annotated[str, _each("--for", "PLAYER", "As host, for one who has not joined.")] = "",
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take the fleet away.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Choose your side and your whole fleet. Until the start, another muster replaces it.

    With no ships your fleet stays as it is, and you accept whoever has joined your side.
    """
    if withdraw and (ships or side):
        raise bad_value("withdraw", "--withdraw takes no ships and no side.")
    if not ships and (name or refit or place or facing):
        raise bad_value("ships", "To change a fleet, name all of its ships again.")
    fleet, facings = _fleet(ships or ()), facing or []
    _in_order(fleet, "name", name or ())
    _in_order(fleet, "hex", place or ())
    _in_order(fleet, "facing", facings * len(fleet) if len(facings) == 1 else facings)
    for text in refit or ():
        _refit(fleet, text)
    game = session.game()
    state = game.state()
    held = [each.name for each in state.my_grants if each.role == pb.ROLE_SEAT]
    seat = player if fold(player) in map(fold, held) else ""
    brought = pb.HexFleet(ships=fleet) if fleet else None
    command = pb.Command(muster=pb.Muster(player=player, side=side, hex=brought, withdraw=withdraw))
    session.send(command, seat=seat, dry_run=dry_run)
    if not session.json and not dry_run:
        view = game.board()
        people = {each.name for each in state.grants if each.role == pb.ROLE_SEAT and not each.bot}
        notice(" ".join(_yet_to_accept(view, people)) or asking.waiting(view))


def _yet_to_accept(view: pb.BoardView, people: Container[str]) -> Iterator[str]:
    for own in (each for each in view.musters if each.player in people):
        side = (each.player for each in view.musters if each.side == own.side)
        if new := [each for each in side if each not in (own.player, *own.allies)]:
            yield f"{own.player} must accept {listed(new)} by running `starledger muster`."


@commands.add("start", PANEL)
def start(session: Session, arena: Arena, wait: Wait = False) -> None:
    """As host or referee, start the game once everybody has joined, and mustered any fleets."""
    command, seat = pb.Command(start=pb.Start(arena=arena.setup())), Seat(session)
    seat.report(wait=wait, also={"receipt": seat.send(command)})
    held = {fold(each.name) for each in seat.game.state().grants if each.role == pb.ROLE_SEAT}
    for name in (each.name for each in seat.view.seats if fold(each.name) not in held):
        notice(f"Nobody holds {name}'s seat. For its code: starledger invite --seat {quote(name)}")
