"""What the requests of the log mean to one reader of one game."""

from collections.abc import Callable, Container, Iterable, Iterator

from starledger import v1 as pb
from starledger.app.feed.page import Page
from starledger.app.feed.positions import ANNOUNCED, DONE, EVENTS, REVISIONS, Step
from starledger.app.feed.sights import Sight, Turn
from starledger.app.reading import views
from starledger.domain.game.record.audiences import OLD_TABLE, addresses
from starledger.domain.game.record.earlier import as_of
from starledger.domain.game.record.envelopes import as_heard
from starledger.store.request_log import Logged
from starledger.store.store import Store

Stretch = tuple[pb.Commit, pb.CommitBody, range]
Passes = Callable[[pb.Event, pb.Actor], bool]


class Telling:
    """Entries are made as ListEvents makes them, with the secrets that the caller may read now.

    Each method goes on from the step that is `done`. An item's step is the same for every reader.
    """

    def __init__(self, store: Store, sight: Sight, passes: Passes, page: Page) -> None:
        self._store, self.sight, self._passes, self._page = store, sight, passes, page
        self._has_left_out = False

    def request(self, request: Logged, done: Step, *, is_news: bool) -> None:
        """It `is_news` unless the reader had nothing until after it was stored."""
        sight, first = self.sight, request.first
        before, after = sight.after(first - 1), sight.after(request.last)
        showing = after.showing or before.showing
        is_readable = bool(showing) and showing == sight.showing
        if is_readable and first > 1 and showing != before.showing:
            self._show(request.last, done)
            return
        if is_readable:
            for stretch in self._commits_of(request, done):
                self._tell(EVENTS, stretch, done)
        elif showing:
            self._leave_out(request.last)
        if is_news and first > 1:
            if is_readable and after is not before and after.opened != before.opened:
                for stretch in self._rest(REVISIONS, 1, first - 1, done):
                    self._tell(REVISIONS, stretch, done, self._opened(stretch, before, after))
            elif is_readable or sight.kept:
                self._tell_of_erasing(request, done)
        if before.showing and not after.showing and (is_readable or is_news):
            self._hide(keep=is_readable)

    def admission(self, commits: int, done: Step) -> None:
        """The reader's league admits the game, when it has so many commits."""
        if 0 < self.sight.kept <= commits:
            self._show(self.sight.kept, done)
            self._hide(keep=True)
        elif 0 < self.sight.after(commits).showing == self.sight.showing:
            self._show(commits, done)
        else:
            self._leave_out(commits)

    def _leave_out(self, commits: int) -> None:
        """Where that is because of a later commit, the reader's position must depend on it."""
        if not self._has_left_out and (cause := self.sight.last_came_or_went()) > commits:
            self._has_left_out = True
            self._page.rely_on(self._store.requests.with_commit(self.sight.head.game_id, cause))

    def _hide(self, *, keep: bool) -> None:
        self._page.draft().hidden.CopyFrom(pb.GameHidden(keep=keep))
        self._page.keep(DONE)

    def _show(self, commits: int, done: Step) -> None:
        """The game so far, to a reader into whose view it has come."""
        if done < ANNOUNCED:
            self._page.draft().shown.SetInParent()
            self._page.keep(ANNOUNCED)
        for stretch in self._rest(EVENTS, 1, commits, done):
            self._tell(EVENTS, stretch, done)

    def _commits_of(self, request: Logged, done: Step) -> Iterable[Stretch]:
        if request.first == request.last:
            return [views.whole(request.last_commit())]
        return self._rest(EVENTS, request.first, request.last, done)

    def _rest(self, phase: int, first: int, last: int, done: Step) -> Iterator[Stretch]:
        """Of these commits, those that this phase has yet to finish."""
        game_id, (reached, number) = self.sight.head.game_id, done
        if reached == phase and number > 0:
            first = max(first, self._store.commit_holding(game_id, number))
        if reached <= phase:
            yield from map(views.whole, self._store.commits(game_id, first - 1, last))

    def _tell(self, phase: int, stretch: Stretch, done: Step, only: Container[int] = ()) -> None:
        commit, body, numbers = stretch
        if (last := (phase, numbers.stop - 1)) <= done:
            return
        if (phase, numbers.start) <= done:
            numbers = range(done[1] + 1, numbers.stop)
        wanted: Iterable[int] = numbers
        new = self._new_entry
        if phase == REVISIONS:
            wanted, new = [each for each in numbers if each in only], self._new_revision
        page, sight, step = self._page, self.sight, None
        rest = [(commit, body, wanted)] if wanted else []
        for entry in views.entries(sight.scenario, rest, sight.readable, self._passes, new):
            page.keep(step := (phase, entry.number))
        if step != last:
            page.reach(last)

    def _new_entry(self) -> pb.Entry:
        return self._page.draft().entry

    def _new_revision(self) -> pb.Entry:
        return self._page.draft().revised

    def _tell_of_erasing(self, request: Logged, done: Step) -> None:
        """To those who heard it, even if they have since been shut out."""
        body = pb.CommitBody.FromString(request.last_commit().body)
        if not body.command.HasField("erase"):
            return
        (erased,) = (x.talk_erased for x in body.events if x.HasField("talk_erased"))
        if 0 < self.sight.kept < erased.commit:
            return
        for stretch in self._rest(REVISIONS, erased.commit, erased.commit, done):
            if stretch[1].envelope_seats[-1] in as_of(self.sight.readable, erased.commit):
                self._tell(REVISIONS, stretch, done, [erased.event])

    def _opened(self, stretch: Stretch, before: Turn, after: Turn) -> set[int]:
        """The events whose secrets have opened. Even that is told only of what is still open."""
        commit, body, _ = stretch
        now = as_of(self.sight.readable, body.number)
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
