"""A game with no server and no store, and short ways to say things about games."""

from contextlib import contextmanager
from decimal import Decimal

import pytest

from starledger import v1 as pb
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.client import StarledgerError
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.domain.game.access.roles import acting_as
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.standings import ranks
from starledger.formats.export import write_export
from starledger.scenarios import scenario_of

CLUB_NIGHT = {"Blue": 101, "Red": 92, "Gold": 68, "Green": 65}


class Table:
    def __init__(self, arbiter=pb.ARBITER_HOST, scenario="", rules="", **rulings):
        rulings = {name: str(value) for name, value in rulings.items()}
        setup = pb.Setup(
            title="Test", scenario=scenario, rulings=rulings, arbiter=arbiter, rules=rules
        )
        builder = CommitBuilder.found("test", pb.Create(setup=setup), "create")
        self.scenario, self.host = builder.scenario, builder.actor.grant
        self.commits = []
        self._keep(builder)

    def _keep(self, builder):
        self.game = builder.game
        self.commits += [each.commit for each in builder.pending.commits]

    def ledger(self):
        ledger = Ledger(Game("test"), self.scenario)
        for commit in self.commits:
            ledger.follow(commit)
        return ledger

    def _write(self, actor, command):
        past = LedgerPast(self.ledger() for _ in "1")
        builder = CommitBuilder(
            self.game, scenario_of(self.game), past, actor, f"request {len(self.commits)}"
        )
        builder.write(command)
        self._keep(builder)
        return pb.CommitBody.FromString(self.commits[-1].body)

    def send(self, by=None, seat="", **command):
        """Returns the events."""
        held = [grant for grant in [by or self.host] if grant.id in self.game.grants]
        return list(self._write(acting_as(self.game, held, seat), pb.Command(**command)).events)

    def accept(self, invitation, name, player_id=""):
        accept = pb.Accept(invitation=invitation, name=name, player_id=player_id)
        return self._write(pb.Actor(), pb.Command(accept=accept)).actor.grant

    def admit(self, name, role=pb.ROLE_SEAT):
        self.send(invite=pb.Invite(role=role))
        return self.accept(self.game.events, name)

    def report(self, *facts, at=None, by=None):
        """Returns the last fact's awards, as (player, rule, points)."""
        for fact in facts:
            self.last_fact = self.game.events + 1
            events = self.send(by, report=timed(fact, at) if at else fact)
        return awards_in(events)

    def points(self, *facts, at=None):
        """What the last fact earned anybody, all told."""
        return sum(points for _, _, points in self.report(*facts, at=at))

    def dispute(self, fact, *remedy, by=None):
        opening = pb.OpenDispute(
            subject=pb.Subject(fact=fact), reason="Not so.", remedy=pb.Remedy(amendments=remedy)
        )
        return self.send(by, open_dispute=opening)[0].dispute_opened.id

    def amend(self, *remedy):
        """Open a dispute and uphold it. Returns the differences."""
        subject = pb.Subject(ruling=self.scenario.rulings[0].name)
        self.send(open_dispute=pb.OpenDispute(subject=subject, reason="Not so."))
        dispute = self.game.events
        try:
            decision = pb.Decide(dispute=dispute, remedy=pb.Remedy(amendments=remedy))
            return awards_in(self.send(decide=decision))
        except Refusal:
            self.send(withdraw=pb.Withdraw(dispute=dispute))
            raise

    def ship(self, name):
        return self.game.card.ships[name.lower()]

    @property
    def totals(self):
        return totals(ranks(self.game))

    def export(self):
        standings = ranks(self.game)
        return b"".join(write_export(self.commits, pb.SignedHead(head=self.game.head), standings))


def timed(fact, at):
    fact = copied(fact)
    fact.at.turn, fact.at.impulse = at
    return fact


def awards_in(events):
    awards = [event.points_awarded for event in events if event.HasField("points_awarded")]
    return [(award.player, award.rule, Decimal(award.points)) for award in awards]


def totals(standings):
    return {each.name: Decimal(each.total) for each in getattr(standings, "players", standings)}


def correct(fact_id, fact, before=0):
    placed = pb.PlacedFact(fact=fact, before=before)
    placed.fact.id = fact_id
    return pb.Amendment(correct=placed)


def add(fact, at=None, before=0):
    return pb.Amendment(add=pb.PlacedFact(fact=timed(fact, at) if at else fact, before=before))


def strike(fact_id):
    return pb.Amendment(strike=fact_id)


def rule(name, value):
    return pb.Amendment(ruling=pb.RulingChoice(name=name, value=value))


@contextmanager
def refused(reason, saying="", field=None):
    """In the domain or over the wire."""
    with pytest.raises((Refusal, StarledgerError)) as caught:
        yield caught
    error = caught.value
    name = pb.Reason.Name(error.reason)[7:] if isinstance(error, Refusal) else error.reason
    assert name == reason, error.message
    assert saying in error.message
    assert field in (None, error.field)
