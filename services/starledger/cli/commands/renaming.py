"""Mending the list of players. Each command is short for a dispute with that remedy."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.commands.disputes import For, Reason
from starledger.cli.options import Commands
from starledger.cli.panels import ARGUMENTS
from starledger.cli.render import views
from starledger.cli.render.terminal import emit, notice
from starledger.cli.session import Session
from starledger.client import StarledgerError

commands = Commands()

Old = Annotated[str, typer.Argument(help="The name that is wrong.")]


def _upheld(session: Session, dispute: int, remedy: pb.Remedy) -> pb.Receipt | None:
    """None if it is not the sender's to decide."""
    try:
        return session.submit(pb.Command(decide=pb.Decide(dispute=dispute, remedy=remedy))).receipt
    except StarledgerError as error:
        if error.reason != "NOT_ALLOWED":
            error.add_note(f"Dispute {dispute} is open, with that remedy.")
            raise
        return None


def _mend(session: Session, amendment: pb.Amendment, reason: str, seat: str) -> None:
    remedy = pb.Remedy(amendments=[amendment])
    opening = pb.Command(open_dispute=pb.OpenDispute(reason=reason, remedy=remedy))
    opened = session.submit(opening, seat=seat).receipt
    dispute = next(x.event.dispute_opened for x in opened.entries if x.event.dispute_opened.id)
    decided = _upheld(session, dispute.id, remedy)
    receipts = [opened, decided] if decided else [opened]
    if session.json:
        emit({"dispute": dispute.id, "upheld": bool(decided), "receipts": receipts})
        return
    for receipt in receipts:
        views.receipt(receipt, session.flags)
    if not decided and not dispute.HasField("closes"):
        notice(
            f"Nothing changes until a host or referee runs: starledger dispute uphold {dispute.id}"
        )


@commands.add("rename", ARGUMENTS)
def rename(
    session: Session,
    old: Old,
    new: Annotated[str, typer.Argument(help="One that nobody has.")],
    reason: Reason = "The name is wrong.",
    seat: For = "",
) -> None:
    """Change a player's name in every fact of a table game."""
    _mend(session, pb.Amendment(rename=pb.Renaming(player=old, to=new)), reason, seat)


@commands.add("merge", ARGUMENTS)
def merge(
    session: Session,
    old: Old,
    into: Annotated[str, typer.Argument(help="Who they really are.")],
    reason: Reason = "They are the same person.",
    seat: For = "",
) -> None:
    """Give all that a player did in a table game to another, who is the same person."""
    _mend(session, pb.Amendment(merge=pb.Renaming(player=old, to=into)), reason, seat)


@commands.add("remove", ARGUMENTS)
def remove(
    session: Session, player: str, reason: Reason = "They did not play.", seat: For = ""
) -> None:
    """Take somebody who has done nothing off the standings."""
    _mend(session, pb.Amendment(remove=player), reason, seat)
