"""Places in the feed, which a reader keeps and the server checks."""

import re
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import Refusal, bad_value
from starledger.store.request_log import Logged, RequestLog

NOW = "now"

_ANCHOR = r"([0-9]{1,14})-([0-9a-f]{0,12})"
_WRITTEN = re.compile(rf"([0-9a-f]{{12}})-{_ANCHOR}(?:_{_ANCHOR})?(?:-([12])-([0-9]{{1,9}}))?")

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


class Anchor(NamedTuple):
    """A request of the log, in a form that shows whether the log still has it."""

    place: int = 0
    """0 is before the first."""
    mark: str = ""
    """The start of the hash of its last commit."""

    @classmethod
    def of(cls, request: Logged) -> "Anchor":
        return cls(request.place, request.last_commit().hash[:6].hex())

    def is_first_of(self, run: list[Logged]) -> bool:
        return not self.place or (bool(run) and self.of(run[0]) == self)


class Position(NamedTuple):
    generation: str
    at: Anchor = Anchor()
    step: Step = DONE
    relies_on: Anchor = Anchor()
    """The last request on whose account earlier events were left out, such as a game's hiding.

    It matters only while it lies ahead. If it is undone, the reader lacks those events.
    """

    @classmethod
    def read(cls, text: str) -> "Position":
        if not (written := _WRITTEN.fullmatch(text)):
            message = f'That is no position of the feed. Give one as it came, or "{NOW}".'
            raise bad_value("after", message)
        generation, place, mark, later, later_mark, phase, number = written.groups("")
        step = (int(phase), int(number)) if phase else DONE
        return cls(generation, Anchor(int(place), mark), step, Anchor(int(later or 0), later_mark))

    def __str__(self) -> str:
        generation, at, step, later = self
        text = f"{generation}-{at.place}-{at.mark}"
        if later.place > at.place:
            text += f"_{later.place}-{later.mark}"
        return text if step == DONE else f"{text}-{step[0]}-{step[1]}"

    def read_on(self, log: RequestLog, count: int) -> list[Logged]:
        """The requests from this one, unless the log is no longer the one that it was read from."""
        run = log.starting_at(self.at.place, count)
        if log.generation() != self.generation:
            raise _lost("That position is from another store, or from before a restore or a move.")
        put_back = "An earlier copy of the database may have been put back."
        if self.at.place and not run:
            raise _lost(f"That position is past the end of the log. {put_back}")
        if not self.at.is_first_of(run):
            raise _lost(f"The log has something else at that position. {put_back}")
        later = self.relies_on
        if later.place > self.at.place and not later.is_first_of(log.starting_at(later.place, 1)):
            raise _lost(f"The log has lost a change that hid events from you. {put_back}")
        return run
