"""Places in the feed, which a reader keeps and the server checks."""

import re
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import Refusal, bad_value
from starledger.store.request_log import Logged

NOW = "now"

_WRITTEN = re.compile(r"([0-9a-f]{12})-([0-9]{1,18})-([0-9a-f]{0,12})(?:-([12])-([0-9]{1,9}))?")

EVENTS, REVISIONS = 1, 2
"""The phases in which one request is told. If it hides a game, that is said last."""

Step = tuple[int, int]
"""A point within a request: a phase, and the number of the last event that it has dealt with."""

BEGUN: Step = EVENTS, -1
ANNOUNCED: Step = EVENTS, 0
DONE: Step = REVISIONS + 1, 0


def _lost(cause: str) -> Refusal:
    message = f"{cause} Drop what you have read, and read the feed again from its beginning."
    return Refusal(pb.REASON_POSITION_LOST, message, field="after")


def _mark(request: Logged) -> str:
    return request.last_commit().hash[:6].hex()


class Position(NamedTuple):
    generation: str
    place: int = 0
    """Of a request in the log. 0 is before the first."""
    mark: str = ""
    """The start of the hash of that request's last commit."""
    step: Step = DONE

    @classmethod
    def read(cls, text: str) -> "Position":
        if not (written := _WRITTEN.fullmatch(text)):
            message = f'That is no position of the feed. Give one as it came, or "{NOW}".'
            raise bad_value("after", message)
        generation, place, mark, phase, number = written.groups()
        step = (int(phase), int(number)) if phase else DONE
        return cls(generation, int(place), mark, step)

    def __str__(self) -> str:
        return self.written_at(self.step)

    def written_at(self, step: Step) -> str:
        request = f"{self.generation}-{self.place}-{self.mark}"
        return request if step == DONE else f"{request}-{step[0]}-{step[1]}"

    def moved_to(self, request: Logged) -> "Position":
        return Position(self.generation, request.place, _mark(request))

    def require_in(self, generation: str, found: Logged | None) -> None:
        """`found` is the first request of the log that is not before this."""
        if generation != self.generation:
            raise _lost("That position is from another store, or from before a restore or a move.")
        if not self.place:
            return
        put_back = "An earlier copy of the database may have been put back."
        if found is None:
            raise _lost(f"That position is past the end of the log. {put_back}")
        if (found.place, _mark(found)) != (self.place, self.mark):
            raise _lost(f"The log has something else at that position. {put_back}")
