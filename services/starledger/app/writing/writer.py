"""Storing a request exactly once."""

import asyncio
import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol
from weakref import WeakValueDictionary

from starledger import v1 as pb
from starledger.app import metrics
from starledger.app.caller import Caller
from starledger.app.reading.games import Current, Games, damaged
from starledger.app.reading.views import receipt
from starledger.app.writing.commit_builder import CommitBuilder, PendingCommits
from starledger.common.refusal import Refusal, bad_value
from starledger.domain.game.access.roles import readable_seats
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.restoring import has_live_dice
from starledger.scenarios import scenario_of
from starledger.store.rows import Batch, Credential, Request
from starledger.store.store import Conflict

ATTEMPTS = 20

_REQUEST_ID = re.compile(r"[ -~]{1,100}")


class Writing(Protocol):
    """Any request that changes something."""

    request_id: str
    validate_only: bool

    def SerializeToString(self, *, deterministic: bool = ...) -> bytes: ...


@dataclass(frozen=True)
class Work:
    """What a request comes to, if it is stored."""

    game: Game
    pending: PendingCommits
    credentials: Sequence[Credential] = ()
    imported: bool = False


class Overtaken(Exception):
    """For a plan of the server's own to raise, when the game has moved on without it."""


class Writer:
    def __init__(self, games: Games, announce: Callable[[str], None]) -> None:
        self._games = games
        self._store = games.store
        self._announce = announce
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._turns_lock = threading.Lock()

    def write(
        self,
        game_id: str,
        caller: Caller,
        request: Writing,
        plan: Callable[[Current | None], Work],
    ) -> pb.Receipt:
        """`plan` is asked again whenever another server turns out to have written first."""
        caller.require_token()
        if request.validate_only:
            current = self._games.current(game_id)
            work = plan(current)
            answer = self._receipt(current.game if current else work.game, caller, _commits(work))
            answer.head.CopyFrom(current.game.head if current else pb.Head(game_id=game_id))
            return answer
        identity = _identify(caller, request)
        with self._turn_of(game_id):
            for _ in range(ATTEMPTS):
                current = self._games.current(game_id)
                if current and (first := self._first_answer(current.game, caller, identity)):
                    return first
                work = plan(current)
                if current and _has_imported_dice(current):
                    self._change_dice(current)
                elif self._store_once(work, current, identity):
                    return self._receipt(work.game, caller, _commits(work))
        raise Refusal(pb.REASON_CONTENDED, "The game is too busy just now. Try again.")

    async def write_unread(
        self, base: Current, caller: Caller, request: Writing, work: Work
    ) -> pb.Receipt | None:
        """Store what was decided on a table game in memory. None means that `write` must do it.

        The store's own check finds a head that has moved, or a request id that was used before.
        """
        # Or a run of quick commands could starve a slow one.
        if base.game.id in self._turns or _has_imported_dice(base):
            return None
        batch = self._batch(work, base, _identify(caller, request))
        is_stored = self._store.offer(batch)
        await asyncio.sleep(0)  # Once it is on its way, the receipt costs no time.
        answer = self._receipt(work.game, caller, _commits(work))
        if not await is_stored:
            return None
        self._publish(work, batch)
        return answer

    def _change_dice(self, current: Current) -> None:
        """Only once a command is accepted, so that an import alone leaves the head as it was."""
        game, request_id = current.game, f"imported {current.game.commits}"
        builder = CommitBuilder(
            game, scenario_of(game), self._games.past(game), pb.Actor(), request_id
        )
        builder.write(pb.Command(restore=pb.Restore(imported=True)))
        self._store_once(Work(builder.game, builder.pending), current, Request(request_id, ""))

    def _turn_of(self, game_id: str) -> threading.Lock:
        with self._turns_lock:
            return self._turns.setdefault(game_id, threading.Lock())

    def _first_answer(self, game: Game, caller: Caller, identity: Request) -> pb.Receipt | None:
        if (earlier := self._store.earlier_request(game.id, identity.key)) is None:
            return None
        digest, numbers = earlier
        if digest != identity.digest:
            raise request_id_reused()
        commits = list(self._store.commits(game.id, numbers[0] - 1, numbers[-1]))
        return self._receipt(game, caller, commits)

    def _receipt(self, game: Game, caller: Caller, commits: Sequence[pb.Commit]) -> pb.Receipt:
        """A command for a seat gets back no secrets but those that the seat may see."""
        held = self._games.grants(game, caller) if game.play else ()
        seat = pb.CommitBody.FromString(commits[0].body).actor.seat
        return receipt(scenario_of(game), commits, readable_seats(game, held, seat))

    def _store_once(self, work: Work, base: Current | None, identity: Request) -> bool:
        batch = self._batch(work, base, identity)
        try:
            self._store.append(batch)
        except Conflict:
            if self._store.signed_head(work.game.id) == batch.follows:
                raise damaged(work.game.id, "it goes on past its signed head") from None
            return False
        self._publish(work, batch)
        self._store.save_snapshots(work.pending.snapshots)
        return True

    def _batch(self, work: Work, base: Current | None, identity: Request) -> Batch:
        game, follows = work.game, base.signed_head if base else None
        imported = follows.imported_commits if follows else 0
        signed = self._games.key.sign(game.head, game.commits if work.imported else imported)
        return Batch(work.pending.commits, signed, identity, work.credentials, follows)

    def _publish(self, work: Work, batch: Batch) -> None:
        self._games.remember(Current(work.game, batch.signed_head, _commits(work)))
        self._announce(work.game.id)
        metrics.COMMITS.inc(len(batch.commits))


def _has_imported_dice(current: Current) -> bool:
    """The file had their seed in it, and the game may have been played on elsewhere."""
    is_untouched = current.signed_head.imported_commits == current.game.commits
    return is_untouched and has_live_dice(current.game)


def check_request_id(request_id: str) -> None:
    if not _REQUEST_ID.fullmatch(request_id):
        raise bad_value("request_id", "A request needs an id of 1 to 100 ASCII characters.")


def request_id_reused() -> Refusal:
    message = "That request id was used for a different request."
    return Refusal(pb.REASON_REQUEST_ID_REUSED, message, field="request_id")


def _identify(caller: Caller, request: Writing) -> Request:
    check_request_id(request.request_id)
    contents = type(request).__name__.encode() + request.SerializeToString(deterministic=True)
    key = caller.fingerprint("request", request.request_id.encode())
    return Request(key, caller.fingerprint("contents", contents))


def _commits(work: Work) -> list[pb.Commit]:
    return [each.commit for each in work.pending.commits]
