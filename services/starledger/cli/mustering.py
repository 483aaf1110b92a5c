"""Getting a refereed game under way."""

import re
from collections.abc import Sequence
from shlex import quote
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import asking
from starledger.cli.hosting import DryRun
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, Seat
from starledger.cli.session import Session
from starledger.cli.ships import designs_named, refits_taken
from starledger.cli.terminal import notice
from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, over_limit
from starledger.domain.game.words import count, fold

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
        list[str],
        typer.Argument(
            metavar="SHIP...", help="A catalogue design or a ship file. 3xWren is three."
        ),
    ],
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
    dry_run: DryRun = False,
) -> None:
    """Choose your side and your whole fleet. Until the start, another muster replaces it."""
    fleet, facings = _fleet(ships), facing or []
    _in_order(fleet, "name", name or ())
    _in_order(fleet, "hex", place or ())
    _in_order(fleet, "facing", facings * len(fleet) if len(facings) == 1 else facings)
    for text in refit or ():
        _refit(fleet, text)
    game = session.game()
    held = [each.name for each in game.state().my_grants if each.role == pb.ROLE_SEAT]
    seat = player if fold(player) in map(fold, held) else ""
    command = pb.Command(muster=pb.Muster(player=player, side=side, hex=pb.HexFleet(ships=fleet)))
    session.send(command, seat=seat, dry_run=dry_run)
    if not session.json and not dry_run:
        notice(asking.waiting(game.board()))


@commands.add("start", PANEL)
def start(session: Session) -> None:
    """As host or referee, start the game once everybody has mustered."""
    seat = Seat(session)
    seat.report(also={"receipt": seat.send(pb.Command(start=pb.Start()))})
    held = {fold(each.name) for each in seat.game.state().grants if each.role == pb.ROLE_SEAT}
    for name in (each.name for each in seat.view.seats if fold(each.name) not in held):
        notice(f"Nobody holds {name}'s seat. For its code: starledger invite --seat {quote(name)}")
