"""How a rule system changes a game: it edits pieces, throws dice and records events."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import Time
from starledger.common.refusal import Refusal
from starledger.domain.game.game import Game
from starledger.domain.game.record.dice import MOST_DICE, Thrower
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import PART_FIELDS, Board, Part, Position
from starledger.domain.game.state.refereed import RefereedState

T = TypeVar("T")


class Recorder(Protocol):
    """What an umpire needs of the command that is being decided. A `Draft` is one."""

    game: Game
    dry_run: bool
    lost: dict[str, str]

    @property
    def throw(self) -> Thrower: ...

    @property
    def play(self) -> RefereedState: ...

    def record(self, event: pb.Event) -> None: ...

    def confide(self, seat: str, event: pb.Event) -> None: ...

    def judge(self, fact: pb.Fact) -> tuple[pb.Outcome, Sequence[pb.Award]]: ...


class Pending:
    """The next event of one board, which gathers that board's changes until it is recorded."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.event = pb.Event()
        self._pieces: dict[str, pb.Piece] = {}

    def edit(self, name: str, kind: type[Part]) -> Part:
        if (piece := self._pieces.get(name)) is None:
            piece = self._pieces[name] = self.event.changes.pieces.add(name=name)
        field = PART_FIELDS[kind]
        part: Part = getattr(piece, field)
        if not piece.HasField(field):  # type: ignore[arg-type]
            part.SetInParent()
            if (old := self.board.parts(kind).get(name)) is not None:
                part.CopyFrom(old)
            self.board.put(name, part)
        return part

    def remove(self, name: str) -> None:
        self.event.changes.gone.append(name)
        self.board.drop(name)


class Umpire:
    """Changes and rolls take effect at once, and are stored in the next event that is recorded.

    A part that `edit` returned must not be changed after that.
    """

    def __init__(self, draft: Recorder) -> None:
        self.game, self.play = draft.game, draft.play
        self._draft = draft
        self._public = Pending(self.play.board)
        self._secret: dict[str, Pending] = {}
        self.now = self.game.clock

    @property
    def position(self) -> Position:
        return self.play.position(self.now, self.play.lockers)

    def edit(self, name: str, kind: type[Part], seat: str | None = None) -> Part:
        """A part to change, on the public board or a seat's secret one. A missing one is made."""
        return self._pending(seat).edit(name, kind)

    def put(self, name: str, part: Message, seat: str | None = None) -> None:
        self.edit(name, type(part), seat).CopyFrom(part)

    def remove(self, name: str, seat: str | None = None) -> None:
        self._pending(seat).remove(name)

    def forget(self, name: str) -> None:
        """Clear every secret about a piece."""
        for seat, locker in self.play.lockers.items():
            if name in locker:
                self.remove(name, seat)

    def _pending(self, seat: str | None) -> Pending:
        if seat is None:
            return self._public
        if seat not in self._secret:
            self._secret[seat] = Pending(self.play.lockers[seat])
        return self._secret[seat]

    def roll(self, dice: int = 1, sides: int = 6) -> int:
        """Throw some dice, and add them up."""
        return sum(self.faces(dice, sides))

    def faces(self, dice: int, sides: int = 6) -> list[int]:
        """Throw some dice. More than `MOST_DICE` are recorded as several rolls."""
        assert not self._draft.dry_run, "A dry run must not learn the next roll."
        rolls, faces = self._public.event.rolls, list[int]()
        while (handful := min(dice - len(faces), MOST_DICE)) > 0:
            number = self.game.dice.rolls + len(rolls) + 1
            thrown = self._draft.throw(self.game.dice, number, handful, sides)
            rolls.add(number=number, sides=sides, faces=thrown)
            faces += thrown
        return faces

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(sides=len(choices)) - 1] if len(choices) > 1 else choices[0]

    def shuffled(self, things: Sequence[T], *, secretly: bool = False) -> list[T]:
        """The things in a random order. If `secretly`, only the server's envelope has the order."""
        assert not self._draft.dry_run, "A dry run must not learn the next roll."
        rolls = self._public.event.rolls
        roll = self.game.dice.shuffle(self.game.dice.rolls + len(rolls) + 1, len(things))
        rolls.append(roll)
        if secretly:
            del rolls[-1].faces[:]
            self._pending(SERVER).event.rolls.append(roll)
        return [things[place - 1] for place in roll.faces]

    def record(self, happening: pb.Event) -> None:
        self._draft.record(self._stamped(self._public, happening))
        self._public = Pending(self.play.board)
        self._note_secrets()

    def _note_secrets(self) -> None:
        for seat in list(self._secret):
            self.confide(seat, pb.Event(noted=pb.Noted()))

    def confide(self, seat: str, happening: pb.Event) -> None:
        """Record an event that only a seat may see."""
        pending = self._secret.pop(seat, None) or Pending(self.play.board)
        self._draft.confide(seat, self._stamped(pending, happening))

    def _stamped(self, pending: Pending, happening: pb.Event) -> pb.Event:
        event = pending.event
        event.MergeFrom(happening)
        event.at.turn, event.at.impulse = self.now
        return event

    def report(self, fact: pb.Fact) -> None:
        """Record a fact, as a scorekeeper would, and score it."""
        fact.id = self.game.events + 1
        fact.at.turn, fact.at.impulse = self.now
        try:
            outcome, awards = self._draft.judge(fact)
        except Refusal as refusal:
            # A dispute can correct the scorecard but not the board, so the two may disagree on a
            # ship.
            self.record(pb.Event(fact_set_aside=pb.FactSetAside(fact=fact, cause=refusal.message)))
            return
        self._draft.lost.update(self.game.card.losses(outcome))
        self.record(pb.Event(fact_recorded=pb.FactRecorded(fact=fact, outcome=outcome)))
        for award in awards:
            self.record(pb.Event(points_awarded=award))

    def move_clock(self, time: Time) -> None:
        """Move the clock on, or end the game if that would pass its last turn."""
        self._note_secrets()
        if time.turn > self.now.turn:
            if self.now.turn >= (self.game.created.setup.turn_limit or limits.TURNS):
                return self.end(f"Turn {self.now.turn} was the last.")
            if self.game.events > limits.EVENTS_TO_BEGIN_A_TURN:
                return self.end("The record has no room for another turn.")
        self.now = time
        return self.record(pb.Event(clock_set=time.message()))

    def end(self, cause: str) -> None:
        self.record(pb.Event(game_ended=pb.GameEnded(seed=self.game.dice.seed, cause=cause)))
