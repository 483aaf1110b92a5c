"""Hex games whose seats file plans."""

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.planner import plan_of
from starledger.domain.game.record.envelopes import opened
from starledger.domain.hex.plans.reading import Reader
from tests.support.arena import Arena
from tests.support.battle import Skirmish, design


def read_plan(text, units=()):
    """With no game, so that only its notation is checked."""
    reader = Reader(units, now=1)
    reader.read(pb.Plan(text=text))
    reader.problems.refuse()
    return reader.plan


class Planning:
    """To mix into a game with set dice."""

    def __init__(self, *args, pacing=pb.PACING_WINDOWS, window=0, deadline=0, **rest):
        self.pacing = {"pacing": pacing, "window": window, "deadline_seconds": deadline}
        super().__init__(*args, **rest)

    def file(self, seat, text):
        """Returns the notes on it."""
        self.send(seat, file_plan=pb.Plan(text=text) if isinstance(text, str) else text)
        return [note.text for note in self.filings(seat)[-1].notes]

    def dry_run(self, seat, text):
        command = pb.Command(file_plan=pb.Plan(text=text))
        commit = self.local.send(self.grants[seat], command, dry_run=True)
        return next(x.plan_filed for x in self._secrets(seat, [commit]) if x.HasField("plan_filed"))

    def _secrets(self, seat, commits):
        for commit in commits:
            for _, secrets in opened(commit, pb.CommitBody.FromString(commit.body), [seat]):
                yield from secrets.events

    def filings(self, seat):
        events = self._secrets(seat, self.local.commits)
        return [event.plan_filed for event in events if event.HasField("plan_filed")]

    def told(self, seat="Blue"):
        """The notes that it has had in play, each after its time."""
        events = (x for x in self._secrets(seat, self.local.commits) if x.HasField("plan_noted"))
        return [f"{Time.of(event.at)} {event.plan_noted.text}" for event in events]

    def plan(self, seat="Blue"):
        return plan_of(self.game.play.position(self.now, [seat]), seat)

    def times(self, kind, ship=None):
        """When each HexEvent of a kind happened, like "1.7"."""
        events = (event for event, _ in self._record() if event.hex.HasField(kind))
        return [str(Time.of(x.at)) for x in events if ship in (None, getattr(x.hex, kind).ship)]

    def volleys(self, ship="Anvil"):
        """Each as its time, its target and its weapons."""
        return [
            (str(Time.of(x.at)), x.hex.fired.target, " ".join(s.weapon for s in x.hex.fired.shots))
            for x, _ in self._record()
            if x.hex.fired.ship == ship
        ]

    def track(self, ship="Anvil"):
        """Each of its moves, as its impulse, hex and facing."""
        facts = (event.fact_recorded.fact for event, _ in self._record())
        return [(x.at.impulse, x.move.hex, x.move.facing) for x in facts if x.move.ship == ship]

    @property
    def stops(self):
        """Every wait so far, as its time, its question and the seats that it was for."""
        return [
            (
                str(Time.of(x.at)),
                x.prompted.prompts[0].question,
                [p.seat for p in x.prompted.prompts],
            )
            for x, _ in self._record()
            if x.HasField("prompted")
        ]

    def miss_the_deadline(self):
        wait = self.game.play.wait
        self.local.clock = lambda: Timestamp(seconds=wait.deadline.seconds + 1)
        self.local.time_out(wait.prompt)


class PlannedSkirmish(Planning, Skirmish):
    pass


class PlannedArena(Planning, Arena):
    pass


def by_post(
    anvil=None, brand=None, at="2010", facing="D", kind=PlannedSkirmish, start=True, **setup
):
    """Blue's Anvil in 2020 facing A, and Red's Brand, before their first energy forms."""
    battle = kind(**setup).place("Blue", "Anvil", anvil or design(), "2020")
    battle.place("Red", "Brand", brand or design(), at, facing)
    return battle.start() if start else battle
