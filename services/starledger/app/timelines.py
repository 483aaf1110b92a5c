"""A game's course in a few hundred points, however long it is."""

from collections.abc import Iterable
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.points import ZERO, written

MOST_POINTS = 500


class _Course:
    def __init__(self, events: int) -> None:
        self._events = events
        self._now = pb.GameTime(turn=1)
        self._totals: dict[str, Decimal] = {}
        self._scores: dict[int, tuple[int, pb.GameTime, dict[str, Decimal]]] = {}
        self._turns = [pb.TurnStart(turn=1, event=1)]
        self._last_award = 0

    def follow(self, number: int, event: pb.Event) -> None:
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
        self._now = time
        if time.turn > self._turns[-1].turn:
            self._turns.append(pb.TurnStart(turn=time.turn, event=number))

    def _note_totals(self) -> None:
        """Only after a whole run of awards, since half a correction never held."""
        if number := self._last_award:
            stretch = (number - 1) * MOST_POINTS // self._events
            self._scores[stretch], self._last_award = (number, self._now, self._totals.copy()), 0

    def whole(self) -> pb.GetTimelineResponse:
        self._note_totals()
        step = -(-len(self._turns) // MOST_POINTS)
        course = pb.GetTimelineResponse(events=self._events, turns=self._turns[::step])
        for number, time, totals in self._scores.values():
            point = course.scores.add(event=number, clock=time)
            point.totals.update({player: written(total) for player, total in totals.items()})
        return course


def timeline(
    history: Iterable[tuple[int, pb.Event, pb.CommitBody]], events: int
) -> pb.GetTimelineResponse:
    course = _Course(events)
    for number, event, _ in history:
        course.follow(number, event)
    return course.whole()
