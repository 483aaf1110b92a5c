"""A league's table: its games in the order of play, and what each did for each member."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.points import ZERO
from starledger.domain.league.fixtures import Fixture, fixture_of
from starledger.domain.league.league import League
from starledger.domain.league.rating import NEWCOMER, Skill, rated
from starledger.domain.league.results import likeness
from starledger.domain.league.scheme import Finish, Scheme, league_points
from starledger.domain.league.seasons import scheme_of


class Earned(NamedTuple):
    """What one game did for one member."""

    points: Decimal
    arithmetic: str
    before: Skill
    after: Skill


class Played(NamedTuple):
    fixture: Fixture
    earned: dict[int, Earned]
    """By a person's id. It is empty if the game does not count."""


@dataclass(slots=True)
class Record:
    games: int = 0
    wins: int = 0
    points: Decimal = ZERO
    skill: Skill = NEWCOMER
    provisional: bool = False


class Table:
    def __init__(self, league: League, results: Mapping[str, pb.GameResult], season: int) -> None:
        """Season 0 is all time. A game that has no result in `results` could not be read."""
        self.league, self.season = league, season
        self.records: defaultdict[int, Record] = defaultdict(Record)
        fixtures = [
            fixture_of(league, admission, results.get(game_id))
            for game_id, admission in league.games.items()
            if season in (0, admission.season)
        ]
        fixtures.sort(key=lambda each: each.order)
        _notice_twins(fixtures)
        scheme = cache(lambda season: Scheme.of(scheme_of(league, season)))
        self.games = [
            Played(each, self._count(each, scheme(each.admission.season)) if each.counts else {})
            for each in fixtures
        ]

    def _count(self, fixture: Fixture, scheme: Scheme) -> dict[int, Earned]:
        sides: dict[tuple[int, str], list[tuple[int, bool]]] = {}
        for player, person in zip(fixture.result.players, fixture.people, strict=True):
            if place := player.place:
                sides.setdefault((place, player.side or player.name), []).append(
                    (person, player.won)
                )
        places, records = tuple(place for place, _ in sides), self.records
        teams = tuple(
            tuple(records[person].skill if person else NEWCOMER for person, _ in side)
            for side in sides.values()
        )
        earned, sharing = {}, Counter(places)
        for place, side, skills in zip(places, sides.values(), rated(teams, places), strict=True):
            for (person, won), after in zip(side, skills, strict=True):
                if not person:
                    continue
                finish = Finish(place, sharing[place] - 1, len(places) - 1, won)
                points, arithmetic = league_points(scheme, finish)
                record = records[person]
                record.games += 1
                record.wins += won
                record.points += points
                record.provisional |= fixture.provisional
                earned[person] = Earned(points, arithmetic, record.skill, after)
                record.skill = after
        return earned


def _notice_twins(fixtures: Iterable[Fixture]) -> None:
    first: dict[object, str] = {}
    for fixture in (each for each in fixtures if each.counts):
        game_id, totals = fixture.admission.game_id, likeness(fixture.result)
        if totals and (twin := first.setdefault(totals, game_id)) != game_id:
            fixture.notices.append(f"It has the same players and totals as game {twin}.")
