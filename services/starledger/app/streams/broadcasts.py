"""Each watched game's latest events, read and rendered once for all its watchers."""

import asyncio
from collections.abc import Container, Iterator, Mapping
from contextlib import ExitStack, contextmanager

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.app.reading.games import Current, Games
from starledger.app.streams.subscriptions import Subscription, Subscriptions, is_set_within
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.record.audiences import OLD_TABLE, addresses
from starledger.scenarios import scenario_of

QUIET_SECONDS = 15.0


class _RenderedCommit:
    """One commit, as it is told to those who may open the same envelopes."""

    def __init__(self, scenario: Scenario, commit: pb.Commit) -> None:
        body = pb.CommitBody.FromString(commit.body)
        self.numbers = range(body.first_event, body.first_event + len(body.events))
        self._scenario, self._stretch = scenario, (commit, body, self.numbers)
        self.commit, self._seats = commit, tuple(addresses(body))
        if body.command.talk.text:
            self._seats += (OLD_TABLE,)
        self._editions: dict[tuple[str, ...], list[pb.WatchGameResponse]] = {}

    def opened(self, readable: Container[str]) -> tuple[str, ...]:
        return tuple(seat for seat in self._seats if seat in readable)

    def told(self, opened: tuple[str, ...], after: int) -> list[pb.WatchGameResponse]:
        if opened not in self._editions:
            entries = views.entries(self._scenario, [self._stretch], opened)
            self._editions[opened] = [pb.WatchGameResponse(entry=each) for each in entries]
        return self._editions[opened][max(0, after + 1 - self.numbers.start) :]


class Broadcast:
    """It holds a few commits, and waits for no watcher. It belongs to the event loop."""

    def __init__(self, games: Games, game_id: str) -> None:
        self.watchers = 0
        self.game: Game | None = None
        """None when the game is quiet or cannot be read. Watchers then ask the store."""
        self.changed = asyncio.Event()
        """Set at the next change, and then replaced."""
        self._games, self._game_id = games, game_id
        self._rendered: dict[bytes, _RenderedCommit] = {}
        self._signed_head = pb.SignedHead()
        self._endings: dict[tuple[tuple[str, ...], ...], pb.WatchGameResponse] = {}
        """The last event with the signed head, by the envelopes opened of each commit sent."""

    def since(self, after: int, readable: Container[str]) -> list[pb.WatchGameResponse] | None:
        """The rest of the events of `game`, unless some of them are no longer held."""
        unseen = [each for each in self._rendered.values() if each.numbers.stop > after + 1]
        if not unseen or unseen[0].numbers.start > after + 1:
            return None
        opened = tuple(each.opened(readable) for each in unseen)
        replies = [
            x for each, seats in zip(unseen, opened, strict=True) for x in each.told(seats, after)
        ]
        if opened not in self._endings:
            proof = views.extension(self._signed_head, [x.commit for x in unseen], readable)
            self._endings[opened] = pb.WatchGameResponse(entry=replies[-1].entry, extension=proof)
        return [*replies[:-1], self._endings[opened]]

    async def follow(self, subscriptions: Subscriptions, subscription: Subscription) -> None:
        """A notification names the game only if the news is not in memory."""
        while True:
            if not await is_set_within(subscription.notified, QUIET_SECONDS):
                self.game, self._rendered, self._endings = None, {}, {}
                continue
            is_in_store = bool(subscription.take())
            try:
                subscriptions.require_serving()
                self._advance(in_memory := self._games.in_memory(self._game_id))
                if is_in_store or not in_memory:
                    self._advance(await asyncio.to_thread(self._games.current, self._game_id))
            except Exception:  # noqa: BLE001  Each watcher will meet it, and tell its caller.
                self.game, self._rendered = None, {}
                self._wake()

    def _wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    def _advance(self, current: Current | None) -> None:
        if current is None or (self.game and current.game.commits <= self.game.commits):
            return
        if self.game and self.game.erasures != current.game.erasures:
            self._rendered = {}
        self.game, scenario = current.game, scenario_of(current.game)
        self._signed_head, self._endings = current.signed_head, {}
        self._rendered = {
            commit.hash: self._rendered.get(commit.hash) or _RenderedCommit(scenario, commit)
            for commit in current.latest
        }
        self._wake()


class Broadcasts:
    """A game has a broadcast for as long as it has a watcher."""

    def __init__(self, games: Games, subscriptions: Subscriptions) -> None:
        self._games, self._subscriptions = games, subscriptions
        self._open: dict[str, tuple[Broadcast, ExitStack]] = {}

    def announce(self, last_commits: Mapping[str, int]) -> None:
        """From any thread: the log has these games up to these commits."""
        for game_id, commits in last_commits.items():
            if game_id in self._open:
                in_memory = self._games.in_memory(game_id)
                is_known = in_memory and in_memory.game.commits >= commits
                self._subscriptions.notify(game_id, *(() if is_known else (game_id,)))

    @contextmanager
    def of(self, game_id: str) -> Iterator[Broadcast]:
        if game_id not in self._open:
            broadcast, running = self._open[game_id] = Broadcast(self._games, game_id), ExitStack()
            subscription = running.enter_context(self._subscriptions.subscribe(game_id))
            running.callback(
                asyncio.create_task(broadcast.follow(self._subscriptions, subscription)).cancel
            )
        broadcast, running = self._open[game_id]
        broadcast.watchers += 1
        try:
            yield broadcast
        finally:
            broadcast.watchers -= 1
            if not broadcast.watchers:
                del self._open[game_id]
                running.close()
