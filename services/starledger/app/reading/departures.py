"""Where in a game's history somebody lost a place, or lost sight of the game."""

import threading
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.domain.game.access.roles import PARTICIPANTS
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import BrokenChain
from starledger.store.store import Store

REMEMBERED = 64


class Places(NamedTuple):
    """What one token has in a game, and has had."""

    ever: tuple[int, ...]
    """The ids of all its grants, oldest first."""
    revoked: Sequence[pb.Grant]

    @property
    def took_part(self) -> bool:
        """A spectator only looked on, and an agent that was let in only stood in for a player."""
        return any(grant.role in PARTICIPANTS and not grant.lent_by for grant in self.revoked)

    @property
    def own_seats(self) -> list[pb.Grant]:
        return [x for x in self.revoked if x.role == pb.ROLE_SEAT and not x.lent_by]

    def held_in(self, game: Game) -> list[pb.Grant]:
        return [game.grants[each] for each in self.ever if each in game.grants]

    def may_see(self, game: Game) -> bool:
        """Where the table votes, it is enough to have played. Or a host could bar disputes."""
        if not game.private or self.held_in(game):
            return True
        seats = (grant for grant in self.own_seats if grant.id <= game.events)
        return game.by_vote and any(game.card.has_had_a_ship(grant.name) for grant in seats)


class Loss(NamedTuple):
    before: Game
    """The game just before the commit that took a grant, or the sight of it."""
    held: Collection[pb.Grant]


class Departure(NamedTuple):
    losses: Sequence[Loss] = ()
    last_sight: Game | None = None
    """The game after the commit that last shut them out. They were never given a later head."""


class _Games(Protocol):
    store: Store

    def after_commit(self, game_id: str, commits: int) -> Game: ...


class _Replay:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.game: Game | None = None
        self.found = Departure()


class Departures:
    """They are found by replay, which goes on from where it was last asked."""

    def __init__(self, games: _Games) -> None:
        self._games = games
        self._replay_of = lru_cache(REMEMBERED)(lambda game_id, ever: _Replay())

    def of(self, now: Game, places: Places) -> Departure:
        """If it was last asked about a later state, the answer is for that one."""
        replay = self._replay_of(now.id, places.ever)
        with replay.lock:
            game, found, replay.game = replay.game, replay.found, None  # In case it fails halfway.
            if game is None:
                first = self._games.store.commit_holding(now.id, places.ever[0])
                game, found = self._games.after_commit(now.id, first), Departure()
            if game.commits <= now.commits:
                found = self._read_on(game, now, places, found)
            replay.game, replay.found = game, found
            return found

    def _read_on(self, game: Game, now: Game, places: Places, found: Departure) -> Departure:
        losses, last_sight = list(found.losses), found.last_sight
        for commit in self._games.store.commits(now.id, game.commits, now.commits):
            held, could_see = places.held_in(game), places.may_see(game)
            game.follow(commit)
            if is_shut_out := could_see and not places.may_see(game):
                last_sight = game.copy()
            if is_shut_out or any(grant.id not in game.grants for grant in held):
                losses.append(Loss(self._games.after_commit(now.id, game.commits - 1), held))
        if game.hash != now.hash:
            raise BrokenChain
        return Departure(losses, last_sight)
