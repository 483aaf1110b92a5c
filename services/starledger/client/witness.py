"""Checking that a game's history only ever grows, by hashes that are computed here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from starledger import v1 as pb
from starledger.client.errors import StarledgerError
from starledger.client.reader import GameReader
from starledger.common.hashing import GENESIS, next_hash

RECENT_HEADS = 50


@dataclass(frozen=True)
class Loss:
    """A head that a server gave, and that its history no longer passes through."""

    head: pb.Head
    intact: pb.Head
    """The latest head seen before it that the history still passed through. Empty if none."""

    @property
    def _is_one_commit(self) -> bool:
        return self.head.commits == self.intact.commits + 1

    @property
    def event(self) -> int:
        """The first event after those known to be unchanged or, if none is, the head's."""
        return self.intact.events + 1 if self.intact.commits else self.head.events

    def __str__(self) -> str:
        first, last = self.intact.events + 1, self.head.events
        events = f"events {first} to {last}" if first < last else f"event {last}"
        if self._is_one_commit:
            lost = f"What you saw as {events} is no longer in its history."
        elif self.intact.commits:
            lost = f"Some or all of what you saw as {events} is no longer in its history."
        else:
            lost = f"Its history is no longer what you saw, at event {last} or before."
        kept = f" Up to event {first - 1} it is unchanged." if self.intact.commits else ""
        return f"Game {self.head.game_id} was rolled back or rewritten. {lost}{kept}"


@dataclass(frozen=True)
class Seen:
    """The heads of one game that one server has given."""

    trail: tuple[pb.Head, ...] = ()
    """Each was shown to extend the one before. The older ones tell how far back a loss goes."""
    unchecked: tuple[pb.Head, ...] = ()
    """Those that the server has yet to show anything about."""
    losses: tuple[Loss, ...] = ()

    @property
    def expected(self) -> tuple[pb.Head, ...]:
        """What the server's history must pass through."""
        return self.trail[-1:] + self.unchecked

    @property
    def events(self) -> int:
        return max((head.events for head in self.expected), default=0)


class _NotShown(Exception):
    """The server's links do not prove anything."""


class Witness(ABC):
    """Replaces a game's head only with one that is shown to extend it.

    A subclass keeps what was seen of one server's games, and tells its user.
    """

    @abstractmethod
    def recall(self, game_id: str) -> Seen: ...

    @abstractmethod
    def keep(self, game_id: str, before: Seen, after: Seen) -> bool:
        """As one step, and only if `before` is still what is kept. Returns whether it was."""

    @abstractmethod
    def warn(self, text: str) -> None: ...

    def see(self, game: GameReader, head: pb.Head) -> None:
        """Take note of a head from a reply. It may be an old one, as a retried command's is."""
        self._update(game, head)

    def catch_up(self, game: GameReader) -> None:
        """Take note of the server's present head."""
        self._update(game, None if self.recall(game.id).expected else game.head().head)

    def _update(self, game: GameReader, head: pb.Head | None) -> None:
        while True:
            # Read before the server is asked, so that all of it is in an honest server's answer.
            before, warnings = self.recall(game.id), []
            after = before
            if head and head not in before.expected:
                after = replace(before, unchecked=(*before.unchecked, head))
            if head and after.expected == (head,):
                after = replace(after, trail=after.trail or (head,), unchecked=())
            else:
                try:
                    after = _checked(game, after)
                except (StarledgerError, _NotShown) as cause:  # The caller's own call succeeded.
                    warnings.append(
                        f"The server did not show that game {game.id} still has all that you saw "
                        f"of it. {cause}"
                    )
            if after == before or self.keep(game.id, before, after):
                break
        for text in warnings + [str(loss) for loss in after.losses if loss not in before.losses]:
            self.warn(text)


class _History:
    """A game's hashes from some head on, as computed from the server's links."""

    def __init__(self, game: GameReader, start: pb.Head) -> None:
        self._first = start.commits
        self._hashes = [bytes.fromhex(start.hash)]
        for page in game.links(after=start.commits):
            for link in page.links:
                previous = self._hashes[-1]
                self._hashes.append(next_hash(previous, link.body_digest, link.envelope_digests))
        self.end = page.signed_head.head

    def __contains__(self, head: pb.Head) -> bool:
        index = head.commits - self._first
        return 0 <= index < len(self._hashes) and self._hashes[index].hex() == head.hash

    def leads_through(self, heads: Iterable[pb.Head]) -> bool:
        """And on to the server's present head, which has to be where the links stop."""
        is_whole = self.end.commits == self._first + len(self._hashes) - 1
        return is_whole and all(head in self for head in (*heads, self.end))


def _checked(game: GameReader, seen: Seen) -> Seen:
    """What is known once the server has shown its links. Only a loss takes a second look."""
    history = _History(game, min(seen.expected, key=lambda head: head.commits))
    trail: Sequence[pb.Head] = seen.trail
    if not history.leads_through(seen.expected):
        history = _History(game, pb.Head(hash=GENESIS.hex()))
        if not history.leads_through(()):
            raise _NotShown("Its links do not lead to its own head.")
        trail = [head for head in trail if head in history]
    # A server that was started on an old copy, and then on the right one, has lost nothing.
    losses = [loss for loss in seen.losses if loss.head not in history]
    for head in seen.expected:
        if head not in history and all(head != loss.head for loss in losses):
            earlier = [each for each in trail if each.commits < head.commits]
            losses.append(Loss(head, earlier[-1] if earlier else pb.Head()))
    held = [*trail, *(head for head in seen.unchecked if head in history), history.end]
    return Seen(_thinned(held), (), tuple(losses))


def _thinned(heads: Iterable[pb.Head]) -> tuple[pb.Head, ...]:
    """The newest, so that a recent loss is placed exactly, and ever fewer of the older ones."""
    newest_first = sorted(heads, key=lambda head: -head.commits)
    end = newest_first[0].commits
    oldest_in_band = {(end - head.commits).bit_length(): head for head in newest_first}
    kept = {head.commits: head for head in (*newest_first[:RECENT_HEADS], *oldest_in_band.values())}
    return tuple(kept[commits] for commits in sorted(kept))
