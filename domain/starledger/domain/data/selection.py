"""The rows behind a figure."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.words import check_text, fold
from starledger.domain.data.reading import Deed, Reading, is_damage
from starledger.domain.data.record import Record
from starledger.domain.data.rolls import roll_rows

_OF_FACTS = {
    "player": ("player",),
    "victim": ("victim",),
    "ship": ("ship", "fired_by"),
    "event": ("event",),
}
_OF_AWARDS = {
    "paid": ("player",),
    "rule": ("rule",),
    "earned_by_class": ("earned_by_class",),
    "ship_class": ("ship_class",),
}
"""By the field of a filter, the columns of which one must match it."""

_Tests = list[tuple[tuple[str, ...], str]]


def _folded(text: str, field: str) -> str:
    check_text(text, field, 2 * limits.NAME_LENGTH)
    return fold(text)


def _tests(wanted: pb.FactFilter, columns: Mapping[str, tuple[str, ...]]) -> _Tests:
    given = ((field.name, text) for field, text in wanted.ListFields() if field.name in columns)
    return [(columns[name], _folded(text, name)) for name, text in given]


def _meets(row: pb.FactRow | pb.AwardRow, tests: _Tests) -> bool:
    return all(any(fold(getattr(row, x)) == text for x in columns) for columns, text in tests)


def facts_meeting(record: Record, wanted: pb.FactFilter) -> Iterator[Deed]:
    """In game order, each with only those of its rows that meet the filter."""
    of_facts, of_awards = _tests(wanted, _OF_FACTS), _tests(wanted, _OF_AWARDS)
    for deed in Reading(record):
        facts = [x for x in deed.facts if _meets(x, of_facts) and is_damage(x) >= wanted.damage]
        awards = [x for x in deed.awards if _meets(x, of_awards)]
        if facts and (awards or not of_awards):
            yield Deed(facts, awards)


def rolls_meeting(
    record: Record, player: str, purpose: str, *, weighed: bool
) -> Iterator[pb.RollRow]:
    player, purpose = _folded(player, "player"), _folded(purpose, "purpose")
    for row in roll_rows(record):
        is_wanted = player in ("", fold(row.player)) and purpose in ("", fold(row.purpose))
        if is_wanted and (row.chart or not weighed):
            yield row
