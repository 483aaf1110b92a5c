"""Each dispute of a game, and how it ended, in a few sentences."""

from collections.abc import Mapping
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
    reason: str
    fact: int
    """The one that it is about, or that earned the award that it is about."""
    ending: str = "It is still open."
    changes: list[str] = field(default_factory=list)
    moved: dict[str, Decimal] = field(default_factory=dict)

    def pay(self, player: str, points: Decimal) -> None:
        self.moved[player] = self.moved.get(player, ZERO) + points

    def sentences(self, facts: Mapping[int, str]) -> list[str]:
        """`facts` has those that stand, in words. A change quotes its fact for itself."""
        fact = None if self.changes else facts.get(self.fact)
        about = f' ("{fact.removesuffix(".")}")' if fact else ""
        told = [self.opening + about + _because(self.reason), self.ending]
        told += self.changes[:CHANGES_TOLD]
        if (more := len(self.changes) - CHANGES_TOLD) > 0:
            told.append(f"It made {count(more, 'more change')}.")
        if moved := [f"{name} {signed(points)}" for name, points in self.moved.items() if points]:
            told.append(f"{listed(moved)}.")
        return told


def _because(reason: str) -> str:
    stop = "" if reason.endswith((".", "!", "?")) else "."
    return f': "{reason}"{stop}' if reason else stop


def _ending(record: Record, closed: pb.DisputeClosed, actor: pb.Actor) -> str:
    verdict = pb.Verdict.Name(closed.verdict).removeprefix("VERDICT_").capitalize()
    is_by_vote = record.game.by_vote and closed.verdict != pb.VERDICT_WITHDRAWN
    decider = "the table's vote" if is_by_vote else who(actor)
    return f"{verdict} by {decider}{_because(closed.reason)}"


def cases_of(record: Record) -> list[Case]:
    """Points go by each player's last name, so a new name moves none."""
    cases, upheld = dict[int, Case](), None
    earned_by, names = dict[int, int](), dict[str, str]()
    for number, event, body in record.events():
        kind = event.WhichOneof("kind")
        if kind == "points_awarded":
            earned_by[number] = event.points_awarded.fact
        elif kind == "player_renamed":
            was, now = event.player_renamed.player, event.player_renamed.to
            names = {was: now}
            for case in (each for each in cases.values() if was in each.moved):
                case.pay(now, case.moved.pop(was))
        if upheld and number > body.first_event and kind in (*AMENDMENTS, "game_reopened"):
            upheld.changes.append(event_line(record.scenario, event, body.actor))
        elif upheld and number > body.first_event and kind in ("rescored", "points_awarded"):
            if player := event.points_awarded.player:
                upheld.pay(names.get(player, player), Decimal(event.points_awarded.points))
        elif kind == "dispute_opened":
            dispute, upheld = event.dispute_opened, None
            opening = f"{who(dispute.opener)} disputed {subject_line(dispute.subject)}"
            fact = dispute.subject.fact or earned_by.get(dispute.subject.award, 0)
            cases[dispute.id] = Case(dispute.id, opening, dispute.reason, fact)
        elif kind == "dispute_closed":
            closed, names = event.dispute_closed, {}
            cases[closed.dispute].ending = _ending(record, closed, body.actor)
            upheld = cases[closed.dispute] if closed.verdict == pb.VERDICT_UPHELD else None
        else:
            upheld = None
    return list(cases.values())
