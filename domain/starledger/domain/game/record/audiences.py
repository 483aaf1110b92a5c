"""Whom an envelope is for. Talk is for those who were there, and not for whoever has a seat later.

An envelope's address is a seat's name, or else an audience, such as " side 5 9". No name begins
with a space.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starledger import v1 as pb

_WRITTEN = re.compile(r" (table|side)((?: [0-9]{1,10})+)")
_OLD = re.compile(r" old ([0-9]+) (.*)", re.DOTALL)

OLD_TABLE = " old table"
"""Version 1 of the rules put table talk in the public body. This stands for its envelope."""


class Audience(NamedTuple):
    to_side: bool
    grants: Iterable[int]

    @property
    def address(self) -> str:
        return " ".join(["", "side" if self.to_side else "table", *map(str, sorted(self.grants))])


class OldSide(NamedTuple):
    """Version 1 put talk to a side in its speaker's envelope."""

    event: int
    seat: str

    @property
    def address(self) -> str:
        return f" old {self.event} {self.seat}"


def is_for_talk(address: str) -> bool:
    return address.startswith(" ")


def audience_at(address: str) -> Audience | OldSide | None:
    if written := _WRITTEN.fullmatch(address):
        return Audience(written[1] == "side", map(int, written[2].split()))
    return OldSide(int(old[1]), old[2]) if (old := _OLD.fullmatch(address)) else None


def is_erasable(body: pb.CommitBody) -> bool:
    """Whether a commit is talk whose words are in its last envelope, and nowhere else."""
    seats = body.envelope_seats
    return body.command.HasField("talk") and bool(seats) and is_for_talk(seats[-1])


def addresses(body: pb.CommitBody) -> Sequence[str]:
    """Of each of a commit's envelopes."""
    seats = body.envelope_seats
    if not body.command.talk.to_side or is_erasable(body):
        return seats
    speaker = OldSide(body.first_event, body.actor.seat)
    return [speaker.address if seat == speaker.seat else seat for seat in seats]
