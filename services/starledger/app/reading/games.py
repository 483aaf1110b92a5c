"""Loading games, as they are now or were at any point, for those who may see them."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.departures import Departure, Departures, Places
from starledger.app.reading.game_cache import Current as Current
from starledger.app.reading.game_cache import GameCache
from starledger.app.reading.grant_cache import GrantCache
from starledger.app.reading.ledger_cache import LedgerCache
from starledger.app.signing import SigningKey
from starledger.common.clock import Time
from starledger.common.league_ids import noun_for
from starledger.common.people import role_name
from starledger.common.refusal import Refusal
from starledger.common.signed_heads import leading_to
from starledger.common.words import listed
from starledger.domain.game.access.roles import Readable, readable_seats, seat_named
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import GENESIS, BrokenChain, reached
from starledger.domain.game.snapshot import snapshot_is_due, take_snapshot
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.ledger import Ledger
from starledger.formats.export import GAME_ID
from starledger.store.handovers import EVERY_GAME
from starledger.store.store import Store

COMMITS_TO_CATCH_UP = 100
MOST_HANDOVERS = 100

T = TypeVar("T")

log = logging.getLogger(__name__)


def damaged(record_id: str, cause: object) -> Refusal:
    name = f"{noun_for(record_id)} {record_id}"
    message = f"The stored record of {name} is damaged: {cause}. Verify it to learn where."
    return Refusal(pb.REASON_RECORD_DAMAGED, message)


def no_such_game(game_id: str, cause: str = "") -> Refusal:
    message = cause or f'There is no game "{game_id[:40]}" here, or it is private.'
    return Refusal(pb.REASON_GAME_NOT_FOUND, message, field="game_id")


@contextmanager
def trusting(record_id: str) -> Iterator[None]:
    try:
        yield
    except (BrokenChain, DecodeError):
        raise damaged(record_id, "its chain is broken") from None


def unless_damaged(record_id: str, read: Callable[[], T]) -> T | None:
    """One record that cannot be read must not hold up the rest."""
    try:
        return read()
    except Refusal as refusal:
        if refusal.reason == pb.REASON_STORE_UNAVAILABLE:
            raise
        log.warning("The %s %s cannot be read. %s", noun_for(record_id), record_id, refusal)
    except Exception:
        log.exception("The %s %s cannot be read.", noun_for(record_id), record_id)
    return None


class Games:
    def __init__(self, store: Store, key: SigningKey) -> None:
        self.store = store
        self.key = key
        self.grant_cache = GrantCache(store)
        self._cache = GameCache()
        self._ledgers = LedgerCache(self)
        self._departures = Departures(self)
        self.listeners: list[Callable[[Game], None]] = []
        """Each is shown every state that this server loads or stores, and must be quick."""

    def current(self, game_id: str, *, keep: bool = True) -> Current | None:
        """The store is asked every time, since another server may have written.

        A pass over many games should not `keep` those that are not in memory already.
        """
        signed = self.store.signed_head(game_id) if GAME_ID.fullmatch(game_id) else None
        if signed is None:
            return None
        cached = self._cache.get(game_id)
        if cached and cached.signed_head == signed:
            return cached
        if not self.key.made(signed) or signed.head.game_id != game_id:
            raise damaged(game_id, "this server did not sign its head")
        news: list[pb.Commit] = []
        if cached and 0 < signed.head.commits - cached.game.commits <= COMMITS_TO_CATCH_UP:
            game = cached.game.copy()
            news += self.store.commits(game_id, game.commits, signed.head.commits)
            with trusting(game_id):
                for commit in news:
                    game.follow(commit)
        else:
            game = self.after_commit(game_id, signed.head.commits)
        if game.head != signed.head:
            raise damaged(game_id, "it does not end at its signed head")
        current = Current(game, signed, news)
        return self.remember(current) if keep or cached else current

    def in_memory(self, game_id: str) -> Current | None:
        """What is in memory, which may be out of date."""
        return self._cache.get(game_id)

    def remember(self, current: Current) -> Current:
        current = self._cache.put(current)
        for listener in self.listeners:
            listener(current.game)
        return current

    def forget(self, game_id: str) -> None:
        self._cache.forget(game_id)
        self._ledgers.doubt_snapshots(game_id)

    def forget_stale_talk(self, last_commits: Mapping[str, int]) -> None:
        """The log has these games up to these commits. Another server may have erased something."""
        for game_id, commits in last_commits.items():
            kept = self._cache.get(game_id)
            if kept and kept.game.commits < commits and kept.has_talk:
                self._cache.forget(game_id)

    def forget_unused(self) -> None:
        self._cache.forget_unused()
        self._ledgers.forget_unused()

    def grants(self, game: Game, caller: Caller) -> list[pb.Grant]:
        return self.grant_cache.of(game, caller)

    def former_seats(self, game: Game, caller: Caller) -> list[pb.Grant]:
        """Where the table votes: the caller's own seats that were revoked, oldest first."""
        return self.places(game, caller).own_seats if game.by_vote else []

    def places(self, game: Game, caller: Caller) -> Places:
        unlocked = self.store.unlocked_by(caller.digest, game.id) if caller.token else []
        return self.places_of(game, unlocked)

    def places_of(self, game: Game, grant_ids: Iterable[int]) -> Places:
        ever = tuple(sorted(each for each in grant_ids if each <= game.events))
        revoked = (each for each in ever if each not in game.grants)
        return Places(ever, [next(self.events(game, x - 1))[1].access_granted for x in revoked])

    def _departure(self, game: Game, caller: Caller) -> Departure:
        if not (places := self.places(game, caller)).took_part:
            return Departure()
        with trusting(game.id):
            return self._departures.of(game, places)

    def lost_access(self, game: Game, caller: Caller) -> str:
        """What to tell a caller who had a place in a game, and has lost it.

        It says only what they once held, since they may no longer read the game.
        """
        held = set(map(_place, self.grants(game, caller)))
        once = dict.fromkeys(map(_place, self.places(game, caller).revoked))
        if not (places := [each for each in once if each not in held]):
            return ""
        return (
            f"You no longer hold {listed(places, 'or')} in this game. Your access was "
            "revoked, or reissued to another device or player. To get back in, ask the host."
        )

    def imported_events(self, current: Current) -> int:
        if not (commits := current.signed_head.imported_commits):
            return 0
        last = pb.CommitBody.FromString(self.commit(current.game.id, commits).body)
        return last.first_event + len(last.events) - 1

    def readable(self, game: Game, caller: Caller, seat: str = "") -> Readable:
        """The envelopes that a caller may open, if `seat` may too.

        Whoever has lost a place keeps what it opened, in the commits up to that loss.
        """
        ever_held = self.grant_cache.ever(game, caller)
        held = [game.grants[each] for each in ever_held if each in game.grants]
        seat = seat_named(game, seat) if seat and game.play else ""
        readable = readable_seats(game, held, seat, ever_held)
        if len(held) == len(ever_held):
            return readable
        earlier = tuple(
            (before.commits + 1, readable_seats(before, held_then, seat))
            for before, held_then in self._departure(game, caller).losses
        )
        # The very commit that shut them out may have ended the game, which opens it to the rest.
        seats = readable.seats if self.is_let_in(game, caller) else ()
        return replace(readable, seats=seats, earlier=earlier, commit=game.commits)

    def is_let_in(self, game: Game, caller: Caller) -> bool:
        if not game.private or self.grants(game, caller):
            return True
        return self.places(game, caller).may_see(game)

    def admit(self, game_id: str, current: Current | None, caller: Caller) -> Current:
        """A private game is, to a stranger, no different from one that does not exist."""
        if current is None:
            raise no_such_game(game_id)
        if not self.is_let_in(current.game, caller):
            raise no_such_game(game_id, self.lost_access(current.game, caller))
        return current

    def live(self, game_id: str, caller: Caller) -> Game:
        """For a call that does more than read."""
        return self.admit(game_id, self.current(game_id), caller).game

    def shown(self, game_id: str, caller: Caller) -> Current:
        """The game as it is or, to one who took part and was shut out, as it was then.

        `is_let_in` tells the two apart, since that state is the first which kept them out.
        """
        current = self.current(game_id)
        return (current and self.as_it_was(current, caller)) or self.admit(game_id, current, caller)

    def as_it_was(self, current: Current, caller: Caller) -> Current | None:
        if self.is_let_in(current.game, caller):
            return None
        if (then := self._departure(current.game, caller).last_sight) is None:
            return None
        imported = min(current.signed_head.imported_commits, then.commits)
        return Current(then, self.key.sign(then.head, imported))

    def view(self, game_id: str, caller: Caller) -> Game:
        return self.shown(game_id, caller).game

    def after_commit(self, game_id: str, commits: int) -> Game:
        """A fresh state. Snapshots that turn out to be missing on the way are taken again."""
        missing: list[pb.Snapshot] = []

        def follow(game: Game, commit: pb.Commit) -> None:
            first_event = game.events + 1
            game.follow(commit)
            if snapshot_is_due(first_event, game):
                missing.append(take_snapshot(game))

        with trusting(game_id):
            game = self.store.load(game_id, commits, follow)
        self.store.save_snapshots(missing)
        return game

    def signed_head_after(self, current: Current, commits: int) -> pb.SignedHead:
        """An earlier head is signed only once it is seen to lead to the present one."""
        game, imported = current.game, current.signed_head.imported_commits
        if commits == game.commits:
            return current.signed_head
        there = self.commit_before(game.head, commits)
        body = pb.CommitBody.FromString(there.body)
        events = body.first_event + len(body.events) - 1
        head = pb.Head(game_id=game.id, commits=commits, events=events, hash=there.hash.hex())
        return self.key.sign(head, min(imported, commits))

    def commit_before(self, head: pb.Head, number: int) -> pb.Commit:
        """A commit of a game or a league, once it is seen to lead to that head."""
        record_id = head.game_id
        previous = self.commit(record_id, number - 1).hash if number > 1 else GENESIS
        there, later = (
            self.commit(record_id, number),
            self.store.commits(record_id, number, head.commits),
        )
        with trusting(record_id):
            if reached(reached(previous, [there]), later).hex() != head.hash:
                raise BrokenChain
        return there

    def handovers(self, game_id: str) -> list[pb.KeyHandover]:
        return leading_to(self.key.public_key, game_id, self.store.handovers.of(game_id))

    def adopt_handovers(self, game_id: str, offered: Sequence[pb.KeyHandover]) -> None:
        """Of those that came with a game, keep any that lead to this key or to its forerunners."""
        own = self.store.handovers.of(EVERY_GAME)
        leading = leading_to(self.key.public_key, game_id, [*offered[-MOST_HANDOVERS:], *own])
        if adopted := [each for each in leading if each not in own]:
            self.store.handovers.add(game_id, adopted)

    def commit(self, game_id: str, number: int) -> pb.Commit:
        for commit in self.store.commits(game_id, number - 1, number):
            return commit
        raise damaged(game_id, "some of it is missing")

    def commit_holding(self, game_id: str, event: int) -> int:
        return self.store.commit_holding(game_id, event)

    def commits_around(self, game_id: str, time: Time) -> tuple[int, int]:
        return self.store.commits_around(game_id, time)

    def events(self, game: Game, after: int = 0) -> Iterator[tuple[int, pb.Event, pb.CommitBody]]:
        """Each event of a state's history, with its number and its commit."""
        for _, body, numbers in self.stretches(game, after):
            for number in numbers:
                yield number, body.events[number - body.first_event], body

    def stretches(self, game: Game, after: int) -> Iterator[tuple[pb.Commit, pb.CommitBody, range]]:
        """Each commit of a state's history, with the numbers of its events that are wanted."""
        if after >= game.events:
            return
        first = self.commit_holding(game.id, after + 1)
        for commit in self.store.commits(game.id, first - 1, game.commits):
            with trusting(game.id):
                body = pb.CommitBody.FromString(commit.body)
            end = min(body.first_event + len(body.events), game.events + 1)
            yield commit, body, range(max(after + 1, body.first_event), end)

    def ledger(self, game: Game) -> Ledger:
        """A state's whole history. Others may be reading it too, so nobody changes it."""
        with trusting(game.id):
            return self._ledgers.reader(game).read(game)

    def past(self, game: Game) -> LedgerPast:
        return LedgerPast(self._ever_longer_ledgers(game))

    def _ever_longer_ledgers(self, game: Game) -> Iterator[Ledger]:
        with trusting(game.id):
            yield from self._ledgers.reader(game).ever_longer(game)


def _place(grant: pb.Grant) -> str:
    is_seat = grant.role == pb.ROLE_SEAT
    return f"{grant.name}'s seat" if is_seat else f"a {role_name(grant.role)}'s place"
