"""Following each admitted game for its league, as far as the league's organisers may see it."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import partial
from hashlib import sha256

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.projections.player_records import is_simulated
from starledger.app.reading.departures import Places
from starledger.app.reading.games import Games, damaged, trusting, unless_damaged
from starledger.app.reading.leagues import Leagues
from starledger.common.league_ids import is_league
from starledger.common.messages import changed
from starledger.common.words import fold
from starledger.domain.game.access.roles import bots
from starledger.domain.game.game import Game
from starledger.domain.league.results import is_amended, outcome, renamed, result_of
from starledger.scenarios import scenario_of
from starledger.store.league_results import Followed


def _result(game: Game, names: Mapping[str, str]) -> pb.GameResult:
    everybody = {each.name for each in game.card.players.values()}
    played_by_bots: Container[str] = everybody if is_simulated(game) else bots(game)
    return result_of(game, scenario_of(game), played_by_bots, names)


def _family(games: Games, game: Game) -> str:
    """A digest of its first ancestor's id, which may be of a game that the league may not see."""
    line = [game.id]
    while (parent := game.created.parent.game_id) and parent not in line:
        line.append(parent)
        if (earlier := unless_damaged(parent, partial(games.current, parent, keep=False))) is None:
            break
        game = earlier.game
    return sha256(f"family:{line[-1]}".encode()).hexdigest()[:32]


def first_sighting(games: Games, game_id: str, caller: Caller) -> pb.GameSighting:
    game = games.live(game_id, caller)
    grants = games.places(game, caller).ever
    return pb.GameSighting(result=_result(game, {}), grants=grants, family=_family(games, game))


def later_sighting(
    games: Games, league_id: str, admission: pb.Admission, caller: Caller
) -> pb.GameSighting:
    """With what the league could see before, and what this organiser can."""
    held = games.store.unlocked_by(caller.digest, admission.game_id)
    grants = sorted({*admission.sighting.grants, *held})
    result = follow(games, as_matched(league_id, admission), grants).result
    return changed(admission.sighting, result=changed(result, amended=False), grants=grants)


def is_borne_out(games: Games, result: pb.GameResult) -> bool | None:
    """Whether a game's own record once stood so. None if that record cannot be read."""
    return unless_damaged(result.head.game_id, partial(_once_stood_at, games, result))


def _once_stood_at(games: Games, result: pb.GameResult) -> bool | None:
    head = result.head
    if (now := games.current(head.game_id, keep=False)) is None:
        return None
    if not 0 < head.commits <= now.game.commits:
        return False
    is_latest = head.commits == now.game.commits
    then = now.game if is_latest else games.after_commit(head.game_id, head.commits)
    return outcome(_result(then, {})) == outcome(result)


def as_matched(league_id: str, admission: pb.Admission) -> Followed:
    result = admission.sighting.result
    names = {fold(each.name): each.name for each in result.players}
    return Followed(
        league_id, admission.game_id, admission.matched, result.head.commits, names, result
    )


def follow(games: Games, was: Followed, grants: Iterable[int], *, keep: bool = False) -> Followed:
    """To the last point that those grants may see. It comes to the same in one step or in many."""
    if (current := games.current(was.game_id, keep=keep)) is None:
        raise damaged(was.game_id, "it is missing")
    now = current.game
    places = games.places_of(now, grants)
    is_hidden, names, result = not places.may_see(now), was.names, was.result
    if seen := _last_seen(games, now, places, was.commits) if is_hidden else now:
        news = partial(_events, games, seen, result.head.events)
        names = renamed(names, news())
        result = changed(_result(seen, names), amended=is_amended(result, news()))
    return was._replace(commits=now.commits, names=names, result=changed(result, hidden=is_hidden))


def _events(games: Games, game: Game, after: int) -> Iterator[pb.Event]:
    return (event for _, event, _ in games.events(game, after))


def _last_seen(games: Games, now: Game, places: Places, since: int) -> Game | None:
    game, last = games.after_commit(now.id, since), 0
    with trusting(now.id):
        for commit in games.store.commits(now.id, since, now.commits):
            game.follow(commit)
            last = game.commits if places.may_see(game) else last
    return games.after_commit(now.id, last) if last else None


class LeagueFollower:
    def __init__(self, games: Games, leagues: Leagues) -> None:
        self._games, self._leagues = games, leagues
        self._rows = games.store.league_results

    def after(self, last_commits: Mapping[str, int], *, keep: bool) -> list[Followed]:
        """The rows that change, when the log has these games and leagues up to these commits."""
        due: dict[str, dict[str, Followed]] = {each: {} for each in filter(is_league, last_commits)}
        for row in self._rows.of_games([each for each in last_commits if each not in due]):
            if row.commits < last_commits[row.game_id]:
                due.setdefault(row.league_id, {})[row.game_id] = row
        return [
            row
            for league_id, behind in due.items()
            for row in self._of_league(league_id, behind, league_id in last_commits, keep)
        ]

    def _of_league(
        self, league_id: str, behind: dict[str, Followed], has_changed: bool, keep: bool
    ) -> Iterator[Followed]:
        if not (current := unless_damaged(league_id, partial(self._leagues.current, league_id))):
            return
        admissions = current.league.games
        if has_changed:
            matched = self._rows.matched(league_id)
            for game_id, admission in admissions.items():
                if matched.get(game_id) != admission.matched:
                    behind[game_id] = as_matched(league_id, admission)
        for game_id in behind.keys() & admissions.keys():
            was, grants = behind[game_id], admissions[game_id].sighting.grants
            if row := unless_damaged(game_id, partial(follow, self._games, was, grants, keep=keep)):
                yield row
