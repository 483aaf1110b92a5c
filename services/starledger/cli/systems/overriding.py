"""A referee's change to the board, whatever the rules."""

from dataclasses import dataclass
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import DryRun, flag, option
from starledger.cli.seat import Seat
from starledger.cli.session import Session

Unit = Annotated[str, typer.Argument(help="A ship, or anything else that moves.")]


Damage = Annotated[int, option("--damage", "N", "Deal this much, by the usual rules.")]
Destroy = Annotated[bool, flag("--destroy", "Destroy it.")]


@dataclass
class Overruling:
    reason: Annotated[str, typer.Option(help="Why. Everybody sees it.")]
    dry_run: DryRun = False

    def send(self, session: Session, override: pb.Override) -> None:
        override.reason = self.reason
        command = pb.Command(override=override)
        if self.dry_run:
            session.send(command, dry_run=True)
        else:
            seat = Seat(session)
            seat.report(also={"receipt": seat.send(command)})
