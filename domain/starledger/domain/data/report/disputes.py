"""Each dispute of a game, and how it ended, in a few sentences."""

from dataclasses import dataclass, field
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.people import who
from starledger.common.phrases import subject_line
from starledger.common.points import ZERO, signed
from starledger.common.words import count, listed
from starledger.domain.data.record import Record
from starledger.domain.game.narration.events import event_line
from starledger.domain.scoring.ledger import AMENDMENTS

CHANGES_TOLD = 3


@dataclass
class Case:
    id: int
    opening: str
    ending: str = "It is still open."
    changes: list[str] = field(default_factory=list)
    moved: dict[str, Decimal] = field(default_factory=dict)

    def sentences(self) -> list[str]:
        told = [self.opening, self.ending, *self.changes[:CHANGES_TOLD]]
        if (more := len(self.changes) - CHANGES_TOLD) > 0:
            told.append(f"It made {count(more, 'more change')}.")
        if moved := [f"{name} {signed(points)}" for name, points in self.moved.items() if points]:
            told.append(f"{listed(moved)}.")
        return told


def _because(reason: str) -> str:
    return f': "{reason}"' if reason else "."


def _ending(record: Record, closed: pb.DisputeClosed, actor: pb.Actor) -> str:
    verdict = pb.Verdict.Name(closed.verdict).removeprefix("VERDICT_").capitalize()
    is_by_vote = record.game.by_vote and closed.verdict != pb.VERDICT_WITHDRAWN
    decider = "the table's vote" if is_by_vote else who(actor)
    return f"{verdict} by {decider}{_because(closed.reason)}"


def cases_of(record: Record) -> list[Case]:
    cases, upheld = dict[int, Case](), None
    for number, event, body in record.events():
        kind = event.WhichOneof("kind")
        if upheld and number > body.first_event and kind in (*AMENDMENTS, "game_reopened"):
            upheld.changes.append(event_line(record.scenario, event, body.actor))
        elif upheld and number > body.first_event and kind in ("rescored", "points_awarded"):
            if player := event.points_awarded.player:
                points = Decimal(event.points_awarded.points)
                upheld.moved[player] = upheld.moved.get(player, ZERO) + points
        elif kind == "dispute_opened":
            dispute, upheld = event.dispute_opened, None
            opening = f"{who(dispute.opener)} disputed {subject_line(dispute.subject)}"
            cases[dispute.id] = Case(dispute.id, opening + _because(dispute.reason))
        elif kind == "dispute_closed":
            closed = event.dispute_closed
            cases[closed.dispute].ending = _ending(record, closed, body.actor)
            upheld = cases[closed.dispute] if closed.verdict == pb.VERDICT_UPHELD else None
        else:
            upheld = None
    return list(cases.values())
