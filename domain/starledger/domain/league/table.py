"""A league's table: its games in the order of play, and what each did for each member."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.points import ZERO
from starledger.domain.league.fixtures import Fixture, fixture_of
from starledger.domain.league.league import League
from starledger.domain.league.rating import NEWCOMER, Ratings, Skill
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
    def __init__(
        self,
        league: League,
        results: Mapping[str, pb.GameResult],
        season: int,
        earlier: "Table | None" = None,
    ) -> None:
        """Season 0 is all time. A game that has no result in `results` could not be read.

        An `earlier` table only saves time.
        """
        self.league, self.season = league, season
        self.records: defaultdict[int, Record] = defaultdict(Record)
        self._ratings = Ratings()
        known = earlier._fixtures if earlier and earlier.league.members == league.members else {}
        self._fixtures: dict[str, Fixture] = {}
        for game_id, admission in league.games.items():
            if season in (0, admission.season):
                was, result = known.get(game_id), results.get(game_id)
                if not (
                    was and was.is_read and was.admission is admission and was.result == result
                ):
                    was = fixture_of(league, admission, result)
                self._fixtures[game_id] = was
        in_order = sorted(self._fixtures.values(), key=attrgetter("order"))
        scheme = cache(lambda season: Scheme.of(scheme_of(league, season)))
        self.games = [
            Played(each, self._count(each, scheme(each.admission.season)) if each.counts else {})
            for each in _with_twins_noticed(in_order)
        ]
        for person in {x for each in in_order for x in each.in_doubt}:
            self.records[person].provisional = True

    def _count(self, fixture: Fixture, scheme: Scheme) -> dict[int, Earned]:
        sides, records, earned = fixture.sides, self.records, {}
        places = [side.place for side in sides]
        skills = self._ratings.rate([side.people for side in sides], places)
        for place, people, won in sides:
            finish = Finish(place, places.count(place) - 1, len(places) - 1, won)
            points, arithmetic = league_points(scheme, finish)
            for person in filter(None, people):
                record, after = records[person], skills[person]
                earned[person] = Earned(points, arithmetic, record.skill, after)
                record.games += 1
                record.wins += won
                record.points += points
                record.skill = after
        return earned


def _with_twins_noticed(fixtures: Iterable[Fixture]) -> Iterator[Fixture]:
    first: dict[object, Fixture] = {}
    for each in fixtures:
        twin = first.setdefault(each.likeness, each) if each.counts and each.likeness else each
        if twin is each:
            yield each
        else:
            notice = f"It has the same players and totals as game {twin.admission.game_id}."
            yield each._replace(notices=(*each.notices, notice))
