"""Game time, in turns and impulses, and moving a real time on."""

from typing import NamedTuple, Self

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
"""In seconds."""
LONGEST_TURN = 32
"""In impulses."""


class Time(NamedTuple):
    turn: int
    impulse: int
    """0 in a game whose turns have no impulses."""

    @classmethod
    def of(cls, at: pb.GameTime) -> Self:
        return tuple.__new__(cls, (at.turn, at.impulse))  # Three times as quick as cls(...).

    def __str__(self) -> str:
        return f"{self.turn}.{self.impulse}" if self.impulse else f"T{self.turn}"

    def message(self) -> pb.GameTime:
        return pb.GameTime(turn=self.turn, impulse=self.impulse)

    def completing(self, turn: int, impulse: int) -> "Time":
        """The time that is meant while the clock shows this one. A 0 was left unsaid."""
        turn = turn or self.turn
        return Time(turn, impulse or (self if turn == self.turn else self.opening(turn)).impulse)

    def opening(self, turn: int) -> "Time":
        """The start of another turn of the same game."""
        return Time(turn, min(self.impulse, 1))

    def impulses_since(self, earlier: "Time", turn_length: int) -> int:
        return (self.turn - earlier.turn) * turn_length + self.impulse - earlier.impulse

    def check(self, turn_length: int) -> None:
        if not 1 <= self.turn <= limits.TURNS:
            raise bad_value("turn", f"Turns run from 1 to {limits.TURNS:,}, not {self.turn}.")
        if self.impulse and not turn_length:
            raise bad_value("impulse", "This game's turns have no impulses. Give the turn alone.")
        if turn_length and not 1 <= self.impulse <= turn_length:
            raise bad_value("impulse", f"Impulses run from 1 to {turn_length}, not {self.impulse}.")


START = Time(1, 1)
DAWN = Time(1, 0)
"""The start of a game that has no impulses. Nothing in any game is earlier."""


def later(now: Timestamp, seconds: int) -> Timestamp:
    return Timestamp(seconds=now.seconds + seconds, nanos=now.nanos)
