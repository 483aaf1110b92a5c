"""Limits on the ships that a player draws."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands, Many
from starledger.cli.parse import notation
from starledger.cli.seat import PANEL
from starledger.cli.session import Session

commands = Commands()


@commands.add("balance", PANEL)
def balance(
    session: Session,
    player: str,
    smallest: Annotated[
        str, typer.Option(metavar="CLASS", help="As in `ships list`, like FF.")
    ] = "",
    largest: Annotated[str, typer.Option(metavar="CLASS", help="Likewise.")] = "",
    navy: Annotated[Many, typer.Option(metavar="NAME", help="Part of its name will do.")] = None,
) -> None:
    """As host or referee, limit the ships that a player draws. With no limits, lift them."""
    limits = pb.Balance(
        player=player, smallest=smallest, largest=largest, navies=notation.items(navy)
    )
    session.send(pb.Command(balance=limits))
