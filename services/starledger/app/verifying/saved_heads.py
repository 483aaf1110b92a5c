"""Holding a record to the heads that somebody saved.

A record that misses one may still be sound in itself, as a restored game is. So the check goes on.
"""

from collections.abc import Iterable, Sequence

from starledger import v1 as pb
from starledger.app.verifying import summary
from starledger.common.words import count
from starledger.domain.game.game import Game
from starledger.domain.scoring.audit.bad_event import BadEvent


class SavedHeads:
    def __init__(self, heads: Iterable[pb.Head]) -> None:
        self._unmet = sorted(heads, key=lambda head: -head.commits)
        self.anchor = pb.Head()
        """The latest that the record has passed through."""
        self.problems: list[pb.Problem] = []
        """Of the first that it has missed, if any."""

    def meet(self, game: Game) -> None:
        """After each commit."""
        earlier = self.anchor
        while self._unmet and self._unmet[-1].commits <= game.commits:
            saved = self._next(game)
            if saved == game.head:
                self.anchor = saved
            else:
                self._differs(saved, earlier)

    def end(self, game: Game) -> None:
        if not self._unmet:
            return
        furthest, saved = self._unmet[0], self._next(game)
        if saved.events <= game.events:
            self._differs(saved, self.anchor)
        else:
            cause = f"it is missing, though a head was saved at event {furthest.events}"
            why = "The game was rolled back or rewritten, unless this copy is older than that head"
            self._miss(game.events + 1, f"{cause}. {why}")

    def _next(self, game: Game) -> pb.Head:
        saved = self._unmet.pop()
        if saved.game_id != game.id:
            raise BadEvent(1, f"the saved head is of another game, {saved.game_id}")
        return saved

    def _differs(self, saved: pb.Head, anchor: pb.Head) -> None:
        """A head is one hash of all before it, so only an earlier head can narrow down where."""
        cause = "the game was rolled back or rewritten"
        if saved.commits == anchor.commits + 1:
            cause += f" here, and does not lead to the head saved at event {saved.events}"
            self._miss(anchor.events + 1, cause)
            return
        cause += " here or earlier, and does not lead to the head saved at this event"
        agrees = f". It does lead to the one saved at event {anchor.events}"
        self._miss(saved.events, cause + agrees if anchor.commits else cause)

    def _miss(self, event: int, cause: str) -> None:
        if not self.problems:
            message = str(BadEvent(event, cause))
            self.problems.append(
                pb.Problem(message=message, event=event, reason=pb.REASON_RECORD_DAMAGED)
            )


def add_losses(findings: pb.Verification, losses: Sequence[pb.Problem]) -> None:
    """Fail a record for what it no longer has, and say so if nothing else is wrong with it."""
    if losses and findings.ok:
        findings.ok, findings.summary = False, summary.NOT_AS_GIVEN
        findings.ClearField("proved")
        sound = f"What remains is sound: {count(findings.events, 'event')}."
        findings.notices.insert(0, sound)
    for place, loss in enumerate(losses):
        findings.problems.insert(place, loss)
