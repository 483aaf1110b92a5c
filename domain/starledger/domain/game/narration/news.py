"""What has happened, condensed for somebody who was away."""

from collections.abc import Iterable
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.points import ZERO
from starledger.common.words import listed
from starledger.domain.game.basics.facts import named_players, named_ship
from starledger.domain.game.contracts.briefing import Leg, Shot
from starledger.domain.game.contracts.details import FAMILIES, units_named
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.narration.events import event_line
from starledger.domain.game.narration.play_by_play import rolls_told


class Worth(IntEnum):
    """How much a line matters. When a report is too long, the lowest are dropped first."""

    DETAIL = 0
    USUAL = 1
    TALK = 2
    OWN = 3
    FIGHT = 4
    """Fire by or at the reader's own units."""
    NOTABLE = 5
    VITAL = 6


class Line(NamedTuple):
    text: str
    worth: Worth = Worth.USUAL


class Happening(NamedTuple):
    event: pb.Event
    actor: pb.Actor
    keeper: str | None = None
    """For a secret event, the seat whose envelope it is in."""


_NO_NEWS = {
    *("clock_set", "prompted", "order_sealed", "pass_changed", "defaults_set", "planned"),
    *("order_given", "pass_set", "noted", "plan_filed", "seed_chosen", "entropy_added"),
    *("game_created", "invitation_issued", "invitation_closed", "rescored", "access_shown"),
}
_NOT_FOR_MATES = {"plan_noted", "woken"}
_DETAILS = {
    *("access_granted", "access_revoked", "mustered", "vote_cast", "comment_made", "woken"),
    *("timed_out", "deadline_set", "prompt_reopened", "time_given_back"),
}
_WORTHS = {"talked": Worth.TALK, "plan_noted": Worth.OWN}


class News:
    """Condenses events into lines. It does no filtering, so give it only the reader's secrets."""

    def __init__(self, scenario: Scenario, refereed: bool, seat: str, units: Iterable[str]) -> None:
        """`units` are the names of the reader's own units."""
        self._scenario, self._seat, self._own = scenario, seat, set(units)
        self._briefing = scenario.refereeing.briefing if refereed else None
        self._journeys: dict[str, Leg] = {}
        self._volleys: dict[tuple[Time, str, str], tuple[int, Shot]] = {}
        self._lines: list[Line] = []
        self.points: dict[str, Decimal] = {}
        """By player, what they have gained."""

    @property
    def lines(self) -> list[Line]:
        """Where each unit went, and then everything else in order."""
        return [*map(self._journey_line, self._journeys.values()), *self._lines]

    def _journey_line(self, journey: Leg) -> Line:
        worth = Worth.OWN if journey.unit in self._own else Worth.USUAL
        if journey.start == journey.end:
            return Line(f"{journey.unit} ended where it began, at {journey.end}.", worth)
        start = journey.start and f" from {journey.start}"
        return Line(f"{journey.unit} went{start} to {journey.end}.", worth)

    def follow(self, happenings: Iterable[Happening]) -> None:
        for event, actor, keeper in happenings:
            kind = event.WhichOneof("kind") or ""
            if kind == "started":  # Who came, and with what, is told by it and by the launches.
                self._lines = [line for line in self._lines if line.worth > Worth.DETAIL]
            if kind == "points_awarded":
                award = event.points_awarded
                so_far = self.points.get(award.player, ZERO)
                self.points[award.player] = so_far + Decimal(award.points)
            elif self._is_news(kind, event, keeper) and not self._is_condensed(event):
                text = event_line(self._scenario, event, actor).removesuffix(rolls_told(event))
                self._lines.append(Line(text, self._worth(kind, event, keeper)))

    def _is_news(self, kind: str, event: pb.Event, keeper: str | None) -> bool:
        is_aside = kind == "talked" and not event.talked.text
        is_a_mates = kind in _NOT_FOR_MATES and keeper != self._seat
        is_told_as_seating = self._briefing and event.fact_recorded.fact.HasField("join")
        return not (kind in _NO_NEWS or is_aside or is_a_mates or is_told_as_seating)

    def _is_condensed(self, event: pb.Event) -> bool:
        """Add an event's moves and fire to the summaries. True if it needs no line of its own."""
        if self._briefing is None:
            return False
        for leg in self._briefing.legs(event):
            start = self._journeys.get(leg.unit, leg).start
            self._journeys[leg.unit] = leg._replace(start=start)
        if shot := self._briefing.shot(event):
            self._add_shot(Time.of(event.at), shot)
        return bool(shot) or not self._briefing.is_news(event)

    def _add_shot(self, time: Time, shot: Shot) -> None:
        key, row = (time, shot.unit, shot.target), len(self._lines)
        if key in self._volleys:
            row, so_far = self._volleys[key]
            weapons, damage = so_far.weapons + shot.weapons, so_far.damage + shot.damage
            shot = shot._replace(weapons=weapons, damage=damage)
        self._volleys[key] = row, shot
        fires = f"{time} {shot.unit} fires {listed(shot.weapons)}".strip()
        result = f"for {shot.damage}" if shot.damage else "and misses"
        worth = Worth.FIGHT if self._own & {shot.unit, shot.target} else Worth.DETAIL
        self._lines[row : row + 1] = [Line(f"{fires} at {shot.target}, {result}.", worth)]

    def _worth(self, kind: str, event: pb.Event, keeper: str | None) -> Worth:
        if kind in FAMILIES:
            is_own = keeper is not None or not self._own.isdisjoint(units_named(event))
            return Worth.OWN if is_own else Worth.DETAIL
        fact = event.fact_recorded.fact
        if kind in _DETAILS or fact.WhichOneof("happening") in ("join", "move", "repair"):
            return Worth.DETAIL
        if fact.HasField("hit"):
            is_own = self._seat in named_players(fact) or named_ship(fact) in self._own
            return Worth.FIGHT if is_own else Worth.USUAL
        return _WORTHS.get(kind, Worth.NOTABLE)
