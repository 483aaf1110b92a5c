"""What one caller could see of one game after each of its commits, and may see of it now."""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.departures import Places
from starledger.app.reading.games import Current, Games, damaged
from starledger.app.reading.recent import Recent
from starledger.app.writing.requests import request_key
from starledger.domain.game.access.roles import Readable, readable_seats
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import BrokenChain, unseal
from starledger.scenarios import scenario_of
from starledger.store.request_log import Holding

REMEMBERED = 10_000
NEAR_THE_START = 8
"""So few commits are quicker to replay with the rest than to load."""

TURNING = {
    *("game_created", "game_ended", "game_reopened", "privacy_set"),
    *("access_granted", "access_revoked", "access_recovered", "player_renamed"),
    *("started", "seat_changed", "rules_changed", "ruling_changed"),
}
"""The events that can change who may read what, or the scenario that puts it into words."""


class Turn(NamedTuple):
    """How things stood from one commit until the next turn."""

    commit: int
    showing: int
    """It is the same for as long as the game stays in view, and 0 while it is out of view."""
    opened: Readable


_UNSEEN = Turn(0, 0, Readable())


@dataclass(frozen=True, slots=True)
class Sight:
    holding: Holding
    head: pb.Head
    turns: tuple[Turn, ...]
    """From where some reader first needed them, up to that head."""
    showing: int
    """The one whose events the caller may still read, if any. No earlier one ever comes back."""
    kept: int
    """If they took part and are now shut out: the last commit that they may still read."""
    readable: Readable
    scenario: Scenario
    hangs_on_play: bool
    """Whether any commit may be a turn, as when only having had a ship keeps the game in view."""

    def after(self, commit: int) -> Turn:
        if not commit:
            return _UNSEEN
        if commit >= self.turns[-1].commit:
            return self.turns[-1]
        return self.turns[bisect_right(self.turns, commit, key=attrgetter("commit")) - 1]

    def last_came_or_went(self) -> int:
        """The last commit that brought the game into view, or took it out. It may be 0."""
        changes = (new.commit for old, new in pairwise(self.turns) if new.showing != old.showing)
        return max(changes, default=0)


class Sights:
    """They are found by replay, and kept for all streams. Strangers to a game share one."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._kept = Recent[tuple[str, str, bool], Sight](REMEMBERED)

    def of(self, game_id: str, caller: Caller, holding: Holding, since: int) -> Sight:
        """It reaches from the commit `since` to the head of `holding`, or to a later one."""
        if not holding.unlocked:
            caller = Caller(has_operator_key=caller.has_operator_key)
        key = game_id, caller.digest, caller.has_operator_key
        kept = self._kept.get(key)
        if kept and kept.holding != holding:  # Another stream may have seen a later head.
            again = self._games.store.requests.holdings([game_id], caller.digest)
            holding = again.get(game_id, holding)
        if kept and (kept.holding.unlocked != holding.unlocked or since < kept.turns[0].commit):
            kept = None
        if kept and kept.holding == holding:
            return kept
        return self._kept.put(
            key, _Survey(self._games, game_id, caller, holding).sight(kept, since)
        )


def _is_turning(events: list[pb.Event]) -> bool:
    return not TURNING.isdisjoint([event.WhichOneof("kind") for event in events])


class _Survey:
    """Reading one game up to its signed head."""

    def __init__(self, games: Games, game_id: str, caller: Caller, holding: Holding) -> None:
        self._games, self._game_id, self._caller, self._holding = games, game_id, caller, holding
        signed = pb.SignedHead.FromString(holding.signed_head)
        if not games.key.made(signed) or signed.head.game_id != game_id:
            raise damaged(game_id, "this server did not sign its head")
        self._signed, self._head = signed, signed.head

    def sight(self, earlier: Sight | None, since: int) -> Sight:
        if earlier and earlier.head.commits <= self._head.commits:
            with suppress(BrokenChain):  # It may be of a database that has since been replaced.
                if not self._turns_after(earlier):
                    return replace(earlier, holding=self._holding, head=self._head)
                return self._replay(earlier.head.commits, [*earlier.turns])
        return self._replay(since if since > NEAR_THE_START else 0, [])

    def _turns_after(self, earlier: Sight) -> bool:
        """Most commits change nothing here, and that shows without the game's state."""
        reached = bytes.fromhex(earlier.head.hash)
        news = self._games.store.commits(self._game_id, earlier.head.commits, self._head.commits)
        for commit in news:
            if _is_turning(unseal(reached, commit).events[:]) or earlier.hangs_on_play:
                return True
            reached = commit.hash
        if reached.hex() != self._head.hash:
            raise BrokenChain
        return False

    def _replay(self, since: int, turns: list[Turn]) -> Sight:
        games, caller = self._games, self._caller
        game = games.after_commit(self._game_id, since) if since else Game(self._game_id)
        places = self._places(game)
        turns = turns or [self._turn(game, places, _UNSEEN)]
        for commit in games.store.commits(game.id, since, self._head.commits):
            body = game.open(commit)
            events, actor = body.events[:], body.actor
            for event in events:
                game.apply(event, actor)
            if _is_turning(events):
                places = self._places(game)
            elif not _hangs_on_play(game, places):
                continue
            turn = self._turn(game, places, _UNSEEN if self._recovers(body) else turns[-1])
            if (turn.showing, turn.opened) != (turns[-1].showing, turns[-1].opened):
                turns.append(turn)
        if game.head != self._head:
            raise BrokenChain
        is_out = not turns[-1].showing
        then = games.as_it_was(Current(game, self._signed), caller) if is_out else None
        return Sight(
            holding=self._holding,
            head=self._head,
            turns=tuple(turns),
            showing=max(each.showing for each in turns) if then else turns[-1].showing,
            kept=then.game.commits if then else 0,
            readable=games.readable(game, caller),
            scenario=scenario_of(game),
            hangs_on_play=_hangs_on_play(game, places),
        )

    def _places(self, game: Game) -> Places:
        ever = tuple(each for each in self._holding.unlocked if each <= game.events)
        has_lost = any(each not in game.grants for each in ever)
        return Places(ever, self._games.places(game, self._caller).revoked if has_lost else ())

    def _turn(self, game: Game, places: Places, before: Turn) -> Turn:
        is_in_view = self._caller.has_operator_key or places.may_see(game)
        opened = readable_seats(game, places.held_in(game), ever_held=places.ever)
        return Turn(game.commits, (before.showing or game.commits) if is_in_view else 0, opened)

    def _recovers(self, body: pb.CommitBody) -> bool:
        """Whether the caller came in here by a recovery code, and so is shown the game afresh.

        That gives them grants of long before, which they did not hold when the feed was there.
        """
        if not (self._caller.token and body.command.HasField("recover")):
            return False
        key = request_key(self._caller, body.request_id)
        own = self._games.store.earlier_request(self._game_id, key)
        return own is not None and body.number in own[1]


def _hangs_on_play(game: Game, places: Places) -> bool:
    return bool(places.revoked and game.private and game.by_vote and places.own_seats)
