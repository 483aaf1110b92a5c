"""How the score moved, and the few facts that did most to move it."""

import heapq
from collections import deque
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.points import ZERO, signed, written
from starledger.common.words import listed
from starledger.domain.data.reading import Deed
from starledger.domain.data.record import Record
from starledger.domain.data.report.document import Chart, Series

CHART_STEPS, CHART_LINES = 24, 8
OF_EACH_KIND = 3
"""Of turning points: changes of the lead, awards, and ships that were destroyed."""
_WRECKED = (pb.FATE_SHOT_TO_PIECES, pb.FATE_DESTROYED, pb.FATE_SELF_DESTRUCTED, pb.FATE_STUFFED)


class TurningPoint(NamedTuple):
    fact: int
    sentences: list[str]


class _Marked(NamedTuple):
    weight: Decimal | int
    position: int
    deed: Deed


def _keep_if_weighty(kept: list[_Marked], weight: Decimal | int, deed: Deed) -> None:
    heapq.heappush(kept, _Marked(weight, deed.facts[0].position, deed))
    if len(kept) > OF_EACH_KIND:
        heapq.heappop(kept)


class Course:
    """It follows sides where points are pooled, and otherwise players."""

    def __init__(self, record: Record, players: Sequence[pb.PlayerRow]) -> None:
        game, self._victory = record.game, record.scenario.victory
        self._team = {x.player: (self._victory.by_side and x.side) or x.player for x in players}
        self._totals = dict.fromkeys(self._team.values(), ZERO)
        self._turn = record.scenario.scorer(game.created.scorer_version, game.rulings).turn_length
        self._end = game.clock
        self._steps = min(CHART_STEPS, self._ticks(game.clock))
        self._samples: list[dict[str, Decimal]] = []
        self._leader = ""
        self._leads = deque[tuple[Deed, str]](maxlen=OF_EACH_KIND)
        self._hauls: list[_Marked] = []
        self._losses: list[_Marked] = []

    def _ticks(self, time: Time) -> int:
        return (time.turn - 1) * self._turn + time.impulse if self._turn else time.turn

    def _sample_up_to(self, step: int) -> None:
        while len(self._samples) < step:
            self._samples.append(self._totals.copy())

    def add(self, deed: Deed) -> None:
        fact = deed.facts[0]
        if wrecked := [ship.bpv for ship in deed.departed if ship.departure.fate in _WRECKED]:
            _keep_if_weighty(self._losses, sum(wrecked), deed)
        if not deed.awards:
            return
        ticks = self._ticks(Time(fact.turn, fact.impulse))
        self._sample_up_to(min(self._steps, -(-ticks * self._steps // self._ticks(self._end))))
        for award in deed.awards:
            self._totals[self._team[award.player]] += Decimal(award.points)
        if haul := max(abs(Decimal(award.points)) for award in deed.awards):
            _keep_if_weighty(self._hauls, haul, deed)
        best = (min if self._victory.fewest else max)(self._totals.values())
        leader, *level = (name for name, total in self._totals.items() if total == best)
        if not level and leader != self._leader and len(self._totals) > 1:
            self._leader = leader
            self._leads.append((deed, leader))

    def chart(self) -> Chart | None:
        if not self._hauls:
            return None
        self._sample_up_to(self._steps + 1)
        best_first = sorted(
            self._totals, key=self._totals.__getitem__, reverse=not self._victory.fewest
        )
        lines = [
            Series(name, written(self._totals[name]), [float(x[name]) for x in self._samples])
            for name in best_first[:CHART_LINES]
        ]
        return Chart("the start", f"turn {self._end.turn}", lines)

    def turning_points(self) -> list[TurningPoint]:
        leads = {deed.facts[0].position: leader for deed, leader in self._leads}
        chosen = [*(x for x, _ in self._leads), *(x.deed for x in (*self._hauls, *self._losses))]
        by_position = {deed.facts[0].position: deed for deed in chosen}
        return [_told(by_position[each], leads.get(each, "")) for each in sorted(by_position)]


def _told(deed: Deed, new_leader: str) -> TurningPoint:
    fact, gains = deed.facts[0], dict[str, Decimal]()
    for award in deed.awards:
        gains[award.player] = gains.get(award.player, ZERO) + Decimal(award.points)
    sentences = [fact.text]
    fates = {ship.departure.fate for ship in deed.departed}
    if pb.FATE_SHOT_TO_PIECES in fates:
        sentences.append(f"{fact.ship} is destroyed.")
    elif pb.FATE_DESTROYED in fates and (by := [x.player for x in deed.last_damage if x.player]):
        sentences.append(f"{listed(by)} hit it last.")
    if paid := [f"{player} {signed(points)}" for player, points in gains.items() if points]:
        sentences.append(f"{listed(paid)}.")
    if new_leader:
        sentences.append(f"{new_leader} takes the lead.")
    return TurningPoint(fact.fact, sentences)
