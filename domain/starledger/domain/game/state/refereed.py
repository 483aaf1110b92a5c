"""The state that only a refereed game has, and how events change it."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Self

from starledger import v1 as pb
from starledger.common.clock import Time, later
from starledger.common.messages import changed, copied
from starledger.common.words import fold
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import Board, Position


@dataclass(slots=True)
class RefereedState:
    """Each dictionary is keyed by seat."""

    started: bool = False
    seats: dict[str, pb.Seat] = field(default_factory=dict)
    musters: dict[str, pb.Muster] = field(default_factory=dict)
    prompts: dict[str, pb.Prompt] = field(default_factory=dict)
    board: Board = field(default_factory=Board)
    wait: pb.Wait = field(default_factory=pb.Wait)
    # The rest is secret.
    lockers: dict[str, Board] = field(default_factory=lambda: {SERVER: Board()})
    sealed: dict[str, pb.Order] = field(default_factory=dict)
    passes: dict[str, pb.Pass] = field(default_factory=dict)
    sealed_musters: dict[str, pb.Muster] = field(default_factory=dict)

    @classmethod
    def of(cls, snapshot: pb.PlaySnapshot) -> Self:
        return cls(
            started=snapshot.started,
            seats={seat.name: seat for seat in snapshot.seats},
            musters={muster.player: muster for muster in snapshot.musters},
            prompts={prompt.seat: prompt for prompt in snapshot.prompts},
            board=Board.of(snapshot.board),
            wait=snapshot.wait,
            lockers={locker.seat: Board.of(locker.contents) for locker in snapshot.lockers},
            sealed=dict(snapshot.sealed),
            passes=dict(snapshot.passes),
            sealed_musters={muster.player: muster for muster in snapshot.sealed_musters},
        )

    def snapshot(self) -> pb.PlaySnapshot:
        return pb.PlaySnapshot(
            started=self.started,
            seats=self.seats.values(),
            musters=self.musters.values(),
            prompts=self.prompts.values(),
            board=self.board.whole(),
            wait=self.wait,
            lockers=[pb.Locker(seat=s, contents=each.whole()) for s, each in self.lockers.items()],
            sealed=self.sealed,
            passes=self.passes,
            sealed_musters=self.sealed_musters.values(),
        )

    def copy(self) -> "RefereedState":
        return RefereedState(
            started=self.started,
            wait=self.wait,
            seats=self.seats.copy(),
            musters=self.musters.copy(),
            prompts=self.prompts.copy(),
            board=self.board.copy(),
            lockers={seat: locker.copy() for seat, locker in self.lockers.items()},
            sealed=self.sealed.copy(),
            passes=self.passes.copy(),
            sealed_musters=self.sealed_musters.copy(),
        )

    @property
    def waiting_for(self) -> list[str]:
        return [seat for seat, prompt in self.prompts.items() if not prompt.answered]

    def seat_called(self, name: str) -> str:
        """A seat's name in its own spelling, or "" if there is no such seat."""
        return next((seat for seat in self.seats if fold(seat) == fold(name[:200])), "")

    def fleet_of(self, seat: str) -> pb.Muster | None:
        """A seat's muster, with any secrets that it has."""
        return self.sealed_musters.get(seat) or self.musters.get(seat)

    def team_of(self, seat: str) -> set[str]:
        """The seats that share secrets with this one. Before the start, that is only itself."""
        if not self.started or seat not in self.seats:
            return {seat}
        return {name for name, each in self.seats.items() if each.side == self.seats[seat].side}

    def position(self, now: Time, readable: Container[str]) -> Position:
        sides = {name: seat.side for name, seat in self.seats.items()}
        lockers = {seat: locker for seat, locker in self.lockers.items() if seat in readable}
        return Position(now, sides, self.board, lockers)

    def apply(self, kind: str | None, event: pb.Event) -> None:
        if event.HasField("changes"):
            self.board.apply(event.changes)
        match kind:
            case "prompted":
                self.prompts = {prompt.seat: prompt for prompt in event.prompted.prompts}
                self.sealed, self.wait = {}, event.prompted.wait
            case "order_sealed":
                seat = self._answer(event.order_sealed.seat)
                seat.missed, seat.last_answered = 0, event.order_sealed.prompt
            case "planned":
                seat = self.seats[event.planned.name] = copied(self.seats[event.planned.name])
                seat.missed = 0
            case "timed_out":
                for name in event.timed_out.seats:
                    self._answer(name).missed += 1
            case "pass_changed":
                self.seats[event.pass_changed.name] = event.pass_changed
                self.passes.pop(event.pass_changed.name, None)
            case "game_ended":
                self.prompts, self.sealed = {}, {}
            case "seat_changed":
                self._seat(event.seat_changed.seat)
            case "request_closed" if name := event.request_closed.refused_by:
                self.seats[name] = changed(self.seats[name], has_refused=True)
            case _:
                self._apply_to_wait(kind, event)
                if not self.started:
                    self._prepare(kind, event)

    def _apply_to_wait(self, kind: str | None, event: pb.Event) -> None:
        match kind:
            case "deadline_set":
                self.wait = event.deadline_set.wait
            case "prompt_reopened":
                name = event.prompt_reopened.seat
                self.prompts[name] = changed(self.prompts[name], answered=False)
            case "time_given_back":
                outage, wait = event.time_given_back, self.wait
                if wait.prompt <= outage.after and wait.HasField("deadline"):
                    self.wait = changed(wait, deadline=later(wait.deadline, outage.seconds))

    def _answer(self, name: str) -> pb.Seat:
        """Mark a seat's prompt as answered, and return a copy of the seat that may be changed."""
        self.prompts[name], self.seats[name] = copied(self.prompts[name]), copied(self.seats[name])
        self.prompts[name].answered = True
        if name in self.passes:
            self.passes[name] = changed(self.passes[name], stop=None)
        return self.seats[name]

    def _prepare(self, kind: str | None, event: pb.Event) -> None:
        match kind:
            case "access_granted" if event.access_granted.role == pb.ROLE_SEAT:
                name = event.access_granted.name
                self._seat(self.seats.get(name) or pb.Seat(name=name, side=name))
            case "mustered" if event.mustered.withdraw:
                name = event.mustered.player
                del self.musters[name]
                self.sealed_musters.pop(name, None)
                if event.mustered.side:
                    self._seat(pb.Seat(name=name, side=event.mustered.side))
                else:
                    del self.seats[name], self.lockers[name]
            case "mustered":
                muster = self.musters[event.mustered.player] = event.mustered
                self._seat(pb.Seat(name=muster.player, side=muster.side))
            case "started":
                self.started, self.seats, self.musters, self.sealed_musters = True, {}, {}, {}
                for seat in event.started.seats:
                    self._seat(seat)
                self.lockers = {seat: self.lockers[seat] for seat in (SERVER, *self.seats)}

    def _seat(self, seat: pb.Seat) -> None:
        self.seats[seat.name] = seat
        self.lockers.setdefault(seat.name, Board())

    def apply_secret(self, seat: str, event: pb.Event) -> None:
        if event.HasField("changes"):
            self.lockers[seat].apply(event.changes)
        match event.WhichOneof("kind"):
            case "order_given":
                self.sealed[seat] = event.order_given
            case "pass_set":
                self.passes[seat] = event.pass_set
            case "woken" if event.woken.HasField("goes_on"):
                self.passes[seat] = event.woken.goes_on
            case "mustered":
                self.sealed_musters[seat] = event.mustered
