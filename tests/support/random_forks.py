"""A finished match, taken up again from a random point, with no store."""

from copy import copy

from starledger import v1 as pb
from starledger.app.commands.forks import position_of
from starledger.app.offline.local import LocalGame
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.common.messages import copied
from starledger.domain.game.game import Game
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.transcript import Transcript
from starledger.scenarios import scenario_of
from tests.support.consenting import all_agree


class LocalFork(LocalGame):
    def __init__(self, parent, commits, seed):
        ledger = Ledger(Game(parent.game.id), scenario_of(parent.game))
        for commit in parent.commits[:commits]:
            ledger.follow(commit)
        then = ledger.game
        origin = pb.Parent(game_id=then.id, event=then.events, hash=then.hash.hex())
        create = pb.Create(setup=copied(then.created.setup), parent=origin)
        builder = CommitBuilder.found("fork", create, "1", seed)
        builder.transcribe(list(ledger.timeline.standing()))
        builder.write(pb.Command(resume=position_of(then, then.play)))
        self.host, self._throw, self.clock = builder.actor.grant, builder.throw, builder.clock
        self._transcript = Transcript("fork", builder.scenario)
        self.commits = self._transcript.commits
        self._keep(builder)

    def reseat(self, seat):
        self.send(self.host, pb.Command(invite=pb.Invite(role=pb.ROLE_SEAT, seat=seat)))
        accept = pb.Accept(invitation=self.game.events, name=seat)
        all_agree(self)
        return self._write(pb.Actor(), pb.Command(accept=accept)).actor.grant


def forked(match, random):
    bodies = [pb.CommitBody.FromString(commit.body) for commit in match.local.commits]
    asking = [body.number for body in bodies if body.events[-1].HasField("prompted")]
    fork = copy(match)
    fork.local = LocalFork(match.local, random.choice(asking), random.randbytes(32).hex())
    fork.grants = {seat: fork.local.reseat(seat) for seat in match.grants}
    return fork
