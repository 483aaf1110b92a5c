"""Loading leagues, for those who may see them."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.caller import Caller, code_digest
from starledger.app.reading.games import Games, damaged, trusting
from starledger.app.reading.recent import Recent
from starledger.common.league_ids import is_league
from starledger.common.refusal import Refusal, not_found
from starledger.domain.league.league import League
from starledger.domain.league.seasons import season_id

KEPT_EVENTS = 50_000
"""Of all the leagues in memory, apart from the one that was used last."""


class CurrentLeague(NamedTuple):
    """A committed state. Nobody changes it: a command works on a copy."""

    league: League
    signed_head: pb.SignedHead


def no_such_league(league_id: str) -> Refusal:
    advice = "It takes an organiser's token, or a link that has not been revoked."
    return not_found("league_id", f'There is no league "{league_id[:40]}" for you here. {advice}')


def league_code_digest(code: str, *, read_only: bool) -> str:
    """Each kind of code is hashed apart, so none can be taken for another, or for a game's."""
    return code_digest(code, "league link" if read_only else "league invitation")


def summary_of(league: League) -> pb.LeagueSummary:
    return pb.LeagueSummary(
        league_id=league.id,
        name=league.name,
        members=len(league.people),
        games=len(league.games),
        create_time=league.create_time,
        update_time=league.update_time,
    )


class Leagues:
    def __init__(self, games: Games) -> None:
        self.games, self.store = games, games.store
        self._kept = Recent[str, CurrentLeague](KEPT_EVENTS, lambda each: each.league.events)

    def current(self, league_id: str) -> CurrentLeague | None:
        """The store is asked every time, since another server may have written."""
        signed = self.store.signed_head(league_id) if is_league(league_id) else None
        if signed is None:
            return None
        kept = self._kept.get(league_id)
        if kept and kept.signed_head == signed:
            return kept
        if not self.games.key.made(signed) or signed.head.game_id != league_id:
            raise damaged(league_id, "this server did not sign its head")
        is_behind = kept and kept.league.commits < signed.head.commits
        league = kept.league.copy() if kept and is_behind else League(league_id)
        with trusting(league_id):
            for commit in self.store.commits(league_id, league.commits, signed.head.commits):
                league.follow(commit)
        if league.head != signed.head:
            raise damaged(league_id, "it does not end at its signed head")
        return self.remember(CurrentLeague(league, signed))

    def remember(self, current: CurrentLeague) -> CurrentLeague:
        return self._kept.put(current.league.id, current)

    def forget(self, league_id: str) -> None:
        self._kept.forget(league_id)

    def organiser(self, league: League, caller: Caller) -> pb.Organiser | None:
        held = self.store.unlocked_by(caller.digest, league.id) if caller.token else []
        return next((league.organisers[x] for x in held if x in league.organisers), None)

    def ever_let_in(self, league_id: str, caller: Caller, link: str = "") -> list[int]:
        """The ids of the organisers that a caller has been, and of the link that they give."""
        digests = [caller.digest] * bool(caller.token)
        digests += [league_code_digest(link, read_only=True)] if link else []
        known = digests if is_league(league_id) else []
        return [each for digest in known for each in self.store.unlocked_by(digest, league_id)]

    def shown(self, league_id: str, caller: Caller, link: str = "") -> CurrentLeague:
        """To a stranger, a league is no different from one that does not exist."""
        held = self.ever_let_in(league_id, caller, link)
        current = self.current(league_id) if held else None
        if current and not set(held).isdisjoint(
            [*current.league.organisers, *current.league.codes]
        ):
            return current
        raise no_such_league(league_id)

    def game_ids(
        self,
        league_id: str,
        caller: Caller,
        link: str = "",
        *,
        season: str = "",
        void: bool = False,
    ) -> list[str]:
        """By date, the games of a league that the caller may read. Each game has its own access."""
        league = self.shown(league_id, caller, link).league
        wanted = season_id(league, season)
        admissions = sorted(league.games.values(), key=lambda each: each.date)
        return [
            x.game_id for x in admissions if wanted in (0, x.season) and (void or not x.void_reason)
        ]
