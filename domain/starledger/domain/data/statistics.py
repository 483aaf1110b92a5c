"""Sums of a game's rows. Each names the filter that gives its facts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeVar

from starledger import v1 as pb
from starledger.common.points import ZERO, written
from starledger.common.words import fold, listed
from starledger.domain.data.luck import Fortune
from starledger.domain.data.reading import Deed, Reading, is_damage
from starledger.domain.data.record import Record
from starledger.domain.data.rolls import roll_rows
from starledger.domain.scoring.standings import ranks

MOST_FIGURES = 1_000

T = TypeVar("T")

_GROUPINGS = {
    "points_by_rule": "rule",
    "points_by_class": "earned_by_class",
    "points_by_target": "ship_class",
}
"""By list, the column that it goes by. A filter has a field of the same name."""


@dataclass
class _Points:
    name: str
    total: Decimal = ZERO
    awards: int = 0
    reasons: set[str] = field(default_factory=set)


class Sums:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._places = {each.name: place for place, each in enumerate(ranks(record.game))}
        self._damage = defaultdict[tuple[str, str], list[int]](lambda: [0, 0, 0])
        self._points = {column: dict[tuple[str, str], _Points]() for column in _GROUPINGS.values()}
        self._abridged = False

    def add(self, deed: Deed) -> None:
        for row in filter(is_damage, deed.facts):
            sums = self._damage[row.player, row.victim]
            sums[:] = sums[0] + row.shields, sums[1] + row.internals, sums[2] + 1
        for award in deed.awards:
            worth = Decimal(award.points)
            for column, groups in self._points.items():
                name = getattr(award, column)
                if (key := (award.player, fold(name))) not in groups:
                    groups[key] = _Points(name)
                points = groups[key]
                points.total += worth
                points.awards += 1
                points.reasons.add(award.reason)

    def statistics(self) -> pb.Statistics:
        game = self._record.game
        result = pb.Statistics(
            damage=self._damage_done(),
            luck=self._luck(),
            events=game.events,
            provisional=bool(game.disputes),
        )
        for name, column in _GROUPINGS.items():
            getattr(result, name).extend(self._points_earned(column))
        result.abridged = self._abridged
        return result

    def _place(self, player: str) -> int:
        return self._places.get(player, len(self._places))

    def _largest(self, figures: Iterable[T], size: Callable[[T], Decimal | int]) -> list[T]:
        ranked = sorted(figures, key=size, reverse=True)
        self._abridged |= len(ranked) > MOST_FIGURES
        return ranked[:MOST_FIGURES]

    def _damage_done(self) -> Iterable[pb.DamageDone]:
        pairs = self._largest(self._damage, lambda pair: sum(self._damage[pair][:2]))
        for by, to in sorted(pairs, key=lambda pair: tuple(map(self._place, pair))):
            shields, internals, hits = self._damage[by, to]
            facts = pb.FactFilter(player=by, victim=to, damage=True)
            yield pb.DamageDone(
                by=by, to=to, shields=shields, internals=internals, hits=hits, facts=facts
            )

    def _points_earned(self, column: str) -> Iterable[pb.PointsEarned]:
        groups = self._points[column]
        keys = self._largest(groups, lambda key: abs(groups[key].total))
        for key in sorted(keys, key=lambda key: (self._place(key[0]), -groups[key].total)):
            points = groups[key]
            earned = pb.PointsEarned(
                player=key[0],
                name=points.name,
                points=written(points.total),
                awards=points.awards,
                facts=pb.FactFilter(paid=key[0]),
                reason=listed(sorted(points.reasons)) if column == "rule" else "",
            )
            setattr(earned.facts, column, points.name)
            yield earned

    def _luck(self) -> Iterable[pb.Luck]:
        fortunes = defaultdict[str, defaultdict[str, Fortune]](lambda: defaultdict(Fortune))
        for roll in roll_rows(self._record) if self._record.hindsight else ():
            if roll.chart and roll.player:
                for purpose in ("", roll.purpose):
                    fortunes[roll.player][purpose].add(roll)
        for player in sorted(fortunes, key=self._place):
            overall, *purposes = (x.luck(player, name) for name, x in fortunes[player].items())
            overall.purposes.extend(sorted(purposes, key=lambda each: -each.deviation))
            yield overall


def statistics_of(record: Record) -> pb.Statistics:
    sums = Sums(record)
    for deed in Reading(record):
        sums.add(deed)
    return sums.statistics()
