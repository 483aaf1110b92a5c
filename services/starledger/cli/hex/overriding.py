"""A referee's change to the board."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import notation
from starledger.cli.hosting import DryRun
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, Seat
from starledger.cli.session import Session
from starledger.domain.game.words import fold

commands = Commands()

_REMOVALS = {"destroyed": pb.REMOVAL_DESTROYED, "disengaged": pb.REMOVAL_DISENGAGED}


def _change(flag: str, metavar: str, text: str) -> object:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="Changes")


@commands.add("override", PANEL)
def override(
    session: Session,
    unit: Annotated[str, typer.Argument(help="A ship or a seeking weapon.")],
    reason: Annotated[str, typer.Option(help="Why. Everybody sees it.")],
    place: Annotated[str, _change("--hex", "HEX", "Put it here.")] = "",
    facing: Annotated[str, _change("--facing", "A-F", "Turn it.")] = "",
    speed: Annotated[int | None, _change("--speed", "N", "For the rest of the turn.")] = None,
    mark: Annotated[
        list[str] | None, _change("--mark", "BOX=N", "Like ph1, lab=2 or shield-1=5.")
    ] = None,
    restore: Annotated[list[str] | None, _change("--restore", "BOX=N", "Likewise.")] = None,
    damage: Annotated[int, _change("--damage", "N", "Deal this much, by the usual rules.")] = 0,
    shield: Annotated[int, _change("--shield", "1-6", "Where. Default: all internal.")] = 0,
    by: Annotated[str, _change("--by", "PLAYER", "Who is credited with the damage.")] = "",
    captor: Annotated[str, _change("--captor", "PLAYER", "Who captures it.")] = "",
    remove: Annotated[str, _change("--remove", "HOW", "destroyed or disengaged.")] = "",
    dry_run: DryRun = False,
) -> None:
    """As referee, change the board for a rule that Starledger lacks."""
    change = pb.HexOverride(
        unit=unit,
        hex=place,
        facing=facing,
        speed=speed,
        damage=damage,
        shield=shield,
        by=by,
        captor=captor,
    )
    if remove:
        change.remove = notation.choice(remove, _REMOVALS, "way to remove it")
    for sign, typed in ((1, mark), (-1, restore)):
        for box, _, boxes in (each.partition("=") for each in notation.items(typed)):
            change.boxes[fold(box)] += sign * notation.number(boxes or "1", "number of boxes")
    command = pb.Command(override=pb.Override(reason=reason, hex=change))
    if dry_run:
        session.send(command, dry_run=True)
    else:
        seat = Seat(session)
        seat.report(also={"receipt": seat.send(command)})
