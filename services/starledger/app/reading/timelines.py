"""A game's course in a few hundred points, however long it is."""

import threading
from decimal import Decimal
from functools import lru_cache

from starledger import v1 as pb
from starledger.app.reading.games import Games
from starledger.common.points import ZERO, written
from starledger.domain.game.game import Game

MOST_POINTS = 500
CACHED_COURSES = 32


class _Course:
    """It keeps the last totals of each stretch of events, and the stretches double as it grows."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.events = 0
        self._stretch = 1
        self._now = pb.GameTime(turn=1)
        self._totals: dict[str, Decimal] = {}
        self._scores: dict[int, tuple[int, pb.GameTime, dict[str, Decimal]]] = {}
        self._turns = [pb.TurnStart(turn=1, event=1)]
        self._last_award = 0

    def follow(self, number: int, event: pb.Event) -> None:
        self.events = number
        if number > self._stretch * MOST_POINTS:
            self._stretch *= 2
            self._scores = {place // 2: score for place, score in self._scores.items()}
        match event.WhichOneof("kind"):
            case "points_awarded":
                award, totals, self._last_award = event.points_awarded, self._totals, number
                totals[award.player] = totals.get(award.player, ZERO) + Decimal(award.points)
            case "fact_recorded":
                self._reach(number, event.fact_recorded.fact.at)
            case "clock_set":
                self._reach(number, event.clock_set)
            case _:
                self._note_totals()

    def _reach(self, number: int, time: pb.GameTime) -> None:
        self._note_totals()
        self._now = pb.GameTime(turn=time.turn, impulse=time.impulse)  # Not to keep its commit.
        if time.turn > self._turns[-1].turn:
            self._turns.append(pb.TurnStart(turn=time.turn, event=number))

    def _note_totals(self) -> None:
        """Only after a whole run of awards, since half a correction never held."""
        if number := self._last_award:
            self._scores[(number - 1) // self._stretch] = number, self._now, self._totals.copy()
            self._last_award = 0

    def whole(self) -> pb.GetTimelineResponse:
        self._note_totals()
        step = -(-len(self._turns) // MOST_POINTS)
        course = pb.GetTimelineResponse(events=self.events, turns=self._turns[::step])
        for number, time, totals in self._scores.values():
            point = course.scores.add(event=number, clock=time)
            point.totals.update({player: written(total) for player, total in totals.items()})
        return course


class Timelines:
    """History only grows, so a game that was asked about lately is read on from where it was."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._course_of = lru_cache(CACHED_COURSES)(lambda game_id: _Course())

    def of(self, game: Game) -> pb.GetTimelineResponse:
        course = self._course_of(game.id)
        with course.lock:
            if course.events > game.events:  # It is for somebody who may not see the rest.
                course = _Course()
            for number, event, _ in self._games.events(game, course.events):
                course.follow(number, event)
            return course.whole()
