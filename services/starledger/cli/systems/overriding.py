"""An override, whatever the rules."""

from dataclasses import dataclass
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import DryRun, flag, option
from starledger.cli.seat import Seat, seat_meant
from starledger.cli.session import Session

Unit = Annotated[str, typer.Argument(help="A ship, or anything else that moves.")]


Damage = Annotated[int, option("--damage", "N", "Deal this much, by the usual rules.")]
Destroy = Annotated[bool, flag("--destroy", "Destroy it.")]


@dataclass
class Overruling:
    reason: Annotated[str, typer.Option(help="Why. Everybody sees it.")]
    seat: Annotated[str, option("--for", "PLAYER", "Who asks, if you hold several seats.")] = ""
    dry_run: DryRun = False

    def send(self, session: Session, override: pb.Override) -> None:
        override.reason = self.reason
        command = pb.Command(override=override)
        is_referee = any(x.role == pb.ROLE_REFEREE for x in session.game().state().my_grants)
        if self.dry_run or not is_referee:
            asker = "" if is_referee else seat_meant(session, self.seat)
            session.send(command, seat=asker, dry_run=self.dry_run)
        else:
            seat = Seat(session)
            seat.report(also={"receipt": seat.send(command)})
