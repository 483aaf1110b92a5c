"""A refereed game whose deadlines pass when a test says so."""

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from tests.support.battle import Skirmish, design

NOON, HOUR, DAY = 2_000_000_000, 3600, 24 * 3600


class Timed(Skirmish):
    """Three seats, with a clock that the test sets. Its first wait began at noon."""

    def __init__(self, **setup):
        self.pacing = {"deadline_seconds": HOUR, "patience": 2} | setup
        super().__init__()
        self.seconds = NOON
        self.local.clock = lambda: Timestamp(seconds=self.seconds)
        self.place("Blue", "Anvil", design(), "2020").place("Red", "Brand", design(), "2010")
        self.place("Gold", "Gavel", design(), "1010").start()

    @property
    def wait(self):
        return self.game.play.wait

    @property
    def waiting_for(self):
        return self.game.play.waiting_for

    @property
    def away(self):
        return [seat.name for seat in self.game.play.seats.values() if seat.away]

    def rule(self, **command):
        return self.local.send(self.referee, pb.Command(**command))

    def set(self, **change):
        self.rule(set_deadline=pb.SetDeadline(**change))

    def answer(self, *seats):
        for seat in seats:
            self.send(seat, order=pb.Order(prompt=self.wait.prompt))

    def miss(self, *late):
        self.answer(*(seat for seat in self.waiting_for if seat not in late))
        self.seconds = self.wait.deadline.seconds
        return self.local.time_out(self.wait.prompt)

    def verifies(self):
        return verify_export(b"".join(self.local.export()), [], "", deep=True).ok
