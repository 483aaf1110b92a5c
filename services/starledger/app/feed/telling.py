"""What one request of the log means to one reader of the feed."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.feed.positions import ANNOUNCED, DONE, Phase, Step
from starledger.app.feed.sights import Sight, Turn
from starledger.app.reading import views
from starledger.domain.game.record.audiences import OLD_TABLE, addresses
from starledger.domain.game.record.earlier import as_of
from starledger.domain.game.record.envelopes import as_heard
from starledger.store.request_log import Logged
from starledger.store.store import Store

Stretch = tuple[pb.Commit, pb.CommitBody, range]
Passes = Callable[[pb.Event, pb.Actor], bool]


class Told(NamedTuple):
    """An item, as a field of FeedItem. With none, it only says how far the telling has got."""

    step: Step
    field: str = ""
    value: pb.Entry | pb.GameShown | pb.GameHidden | str = ""


class Telling:
    """Entries are made as ListEvents makes them, with the secrets that the caller may read now.

    It goes on from `step`. Its items have the same steps whoever reads them, and whenever.
    """

    def __init__(
        self, store: Store, game_id: str, sight: Sight, passes: Passes, step: Step
    ) -> None:
        self._store, self._game_id, self._sight = store, game_id, sight
        self._passes, self._step = passes, step

    def of(self, request: Logged, *, is_news: bool) -> Iterator[Told]:
        """It `is_news` unless the reader had nothing until after it was stored."""
        before, after = self._sight.after(request.first - 1), self._sight.after(request.last)
        showing = after.showing or before.showing
        is_readable = bool(showing) and showing == self._sight.showing
        if is_readable and request.first > 1 and showing != before.showing:
            yield from self.whole(request.last)
            return
        if is_readable:
            for stretch in self._own(request):
                yield from self._told(Phase.EVENTS, stretch)
        if is_news and is_readable and before.showing and after.opened != before.opened:
            for stretch in self._rest(Phase.REVISIONS, 1, request.first - 1):
                yield from self._told(
                    Phase.REVISIONS, stretch, self._opened(stretch, before, after)
                )
        elif is_news and request.first > 1 and (is_readable or self._sight.kept):
            yield from self._erased(request)
        if before.showing and not after.showing and (is_readable or is_news):
            yield Told(DONE, "hidden", pb.GameHidden(keep=is_readable))

    def whole(self, commits: int) -> Iterator[Told]:
        """The game so far, to a reader into whose view it has come."""
        if self._step < ANNOUNCED:
            yield Told(ANNOUNCED, "shown", pb.GameShown())
        for stretch in self._rest(Phase.EVENTS, 1, commits):
            yield from self._told(Phase.EVENTS, stretch)

    def _own(self, request: Logged) -> Iterable[Stretch]:
        if request.first == request.last:
            return [views.whole(request.last_commit)]
        return self._rest(Phase.EVENTS, request.first, request.last)

    def _rest(self, phase: Phase, first: int, last: int) -> Iterator[Stretch]:
        """Of these commits, those that this phase has yet to finish."""
        reached, number = self._step
        if reached == phase and number > 0:
            first = max(first, self._store.commit_holding(self._game_id, number))
        if reached <= phase:
            yield from map(views.whole, self._store.commits(self._game_id, first - 1, last))

    def _told(
        self, phase: Phase, stretch: Stretch, only: Container[int] | None = None
    ) -> Iterator[Told]:
        commit, body, numbers = stretch
        if (last := (phase, numbers.stop - 1)) <= self._step:
            return
        if phase == self._step[0] and numbers.start <= self._step[1]:
            numbers = range(self._step[1] + 1, numbers.stop)
        wanted = numbers if only is None else [each for each in numbers if each in only]
        field, sight, step = "entry" if only is None else "revised", self._sight, None
        rest = [(commit, body, wanted)] if wanted else []
        for entry in views.entries(sight.scenario, rest, sight.readable, self._passes):
            yield Told(step := (phase, entry.number), field, entry)
        if step != last:
            yield Told(last)

    def _erased(self, request: Logged) -> Iterator[Told]:
        """To those who heard it, even if they have since been shut out."""
        _, body, _ = views.whole(request.last_commit)
        if not body.command.HasField("erase"):
            return
        (erased,) = (x.talk_erased for x in body.events if x.HasField("talk_erased"))
        if 0 < self._sight.kept < erased.commit:
            return
        for stretch in self._rest(Phase.REVISIONS, erased.commit, erased.commit):
            if stretch[1].envelope_seats[-1] in as_of(self._sight.readable, erased.commit):
                yield from self._told(Phase.REVISIONS, stretch, [erased.event])

    def _opened(self, stretch: Stretch, before: Turn, after: Turn) -> set[int]:
        """The events whose secrets have opened. Even that is told only of what is still open."""
        commit, body, _ = stretch
        now = as_of(self._sight.readable, body.number)
        gained = {
            address
            for address in (*addresses(body), OLD_TABLE)
            if address in now and address in after.opened and address not in before.opened
        }
        if not gained:
            return set()
        events, secrets = as_heard(commit, body, gained)
        heard = (n for n, event in enumerate(events, body.first_event) if event.talked.text)
        return {*heard, *(number for number, each in secrets.items() if each)}
