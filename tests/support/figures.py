"""A game's rows and statistics, with no server."""

from starledger import v1 as pb
from starledger.app.reading.records import record_of
from starledger.domain.data.statistics import statistics_of
from starledger.domain.data.tables import all_rows


def record(played):
    """Of anything that has a `game` and its `commits`."""
    return record_of(played.game, lambda: played.commits)


def joined(batches):
    whole = pb.DataRows()
    for rows in batches:
        whole.MergeFrom(rows)
    return whole


def tables(played):
    return joined(all_rows(record(played)))


def statistics(played):
    return statistics_of(record(played))


def columns(rows, names):
    return [tuple(getattr(row, name) for name in names.split()) for row in rows]
