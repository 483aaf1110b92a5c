"""A game that is played in memory. But for the store, it takes the same path as any other."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.app.reading.boards import board_view
from starledger.app.wall_clock import wall_clock
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.intake import fit_to_store, sender_of, stocked
from starledger.domain.game.access.roles import readable_seats
from starledger.domain.game.record.dice import Dice, Thrower
from starledger.domain.scoring.standings import ranks
from starledger.domain.scoring.transcript import Transcript
from starledger.formats.export import write_export


class LocalGame:
    def __init__(
        self, game_id: str, setup: pb.Setup, seed: str, throw: Thrower = Dice.throw
    ) -> None:
        builder = CommitBuilder.found(game_id, pb.Create(setup=setup), "1", seed)
        self.host = builder.actor.grant
        self._throw, self.clock = throw, wall_clock
        self._transcript = Transcript(game_id, builder.scenario)
        self.commits = self._transcript.commits
        self._keep(builder)

    def _keep(self, builder: CommitBuilder) -> None:
        self.game = builder.game
        for each in builder.pending.commits:
            self._transcript.add(each.commit, self.game)

    def _write(self, actor: pb.Actor, command: pb.Command, dry_run: bool = False) -> CommitBuilder:
        past = self._transcript.past()
        request_id = str(self.game.commits + 1)
        builder = CommitBuilder(self.game, self._transcript.scenario, past, actor, request_id)
        builder.throw, builder.clock, builder.dry_run = self._throw, self.clock, dry_run
        builder.write(command)
        if not dry_run:
            self._keep(builder)
        return builder

    def send(
        self, sender: pb.Grant, command: pb.Command, seat: str = "", *, dry_run: bool = False
    ) -> pb.Commit:
        command = stocked(fit_to_store(command), self.game)
        actor = sender_of(command, self.game, [sender], seat)
        return self._write(actor, command, dry_run).pending.commits[0].commit

    def time_out(self, prompt: int) -> pb.Commit:
        """As the server does, once `clock` is past the deadline."""
        command = pb.Command(time_out=pb.TimeOut(prompt=prompt))
        return self._write(pb.Actor(), command).pending.commits[0].commit

    def admit(self, name: str, role: pb.Role.ValueType = pb.ROLE_SEAT) -> pb.Grant:
        self.send(self.host, pb.Command(invite=pb.Invite(role=role)))
        accept = pb.Accept(invitation=self.game.events, name=name)
        return self._write(pb.Actor(), pb.Command(accept=accept)).actor.grant

    def view(self, reader: pb.Grant) -> pb.BoardView:
        """With the options of the reader's own seat."""
        return board_view(self.game, readable_seats(self.game, [reader]), (reader.name,))

    def export(self) -> Iterator[bytes]:
        """With every secret."""
        standings = ranks(self.game)
        return write_export(self.commits, pb.SignedHead(head=self.game.head), standings)
