"""Filling one page of the feed."""

from starledger import v1 as pb
from starledger.app.feed.positions import DONE, Anchor, Position, Step
from starledger.store.request_log import Logged

MOST_STEPS, MOST_BYTES = 1_000, 2**20
"""The bytes are those of its items. Where it ends must not depend on what is kept out of it."""


class PageFull(Exception):
    def __init__(self, position: Position) -> None:
        self.position = position


class Page:
    """Items are made in place, since copying one takes half as long as putting it into words."""

    def __init__(self, start: Position) -> None:
        self.reply = pb.WatchFeedResponse()
        self._items, self._item = self.reply.items, pb.FeedItem()
        self._generation, self._at, _, self._relies_on = start
        self._game_id = ""
        self._steps = self._bytes = 0

    def begin(self, request: Logged, game_id: str = "") -> None:
        self._at, self._game_id = Anchor.of(request), game_id

    def rely_on(self, later: Logged) -> None:
        self._relies_on = max(self._relies_on, Anchor.of(later))

    def position(self, step: Step = DONE) -> Position:
        return Position(self._generation, self._at, step, self._relies_on)

    def draft(self) -> pb.FeedItem:
        """The next item, to fill in and then `keep`."""
        self._item = item = self._items.add()
        return item

    def keep(self, step: Step) -> None:
        item = self._item
        item.position, item.game_id = str(self.position(step)), self._game_id
        self._bytes += item.ByteSize()
        self.reach(step)

    def drop_draft(self) -> None:
        if self._items and not self._items[-1].position:
            del self._items[-1]

    def reach(self, step: Step) -> None:
        """Steps that give no item count too, so that a long search is done in turns."""
        self._steps += 1
        if self._steps >= MOST_STEPS or self._bytes >= MOST_BYTES:
            raise PageFull(self.position(step))
