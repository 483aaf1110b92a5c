"""The checks can fail: each is shown a fault that was planted for it."""

from collections import Counter

import pytest

from starledger import v1 as pb
from tests.faults import checks
from tests.faults.checks import Answer, Seen


def events(*request_ids):
    return [Seen(n, each, n, each.encode()) for n, each in enumerate(request_ids, 1)]


def receipt(*seen):
    return Answer(seen[0].request_id, pb.Head(events=seen[-1].number), seen)


RECORD = events("a", "b", "b", "deadline 3", "c")
ANSWERS = [receipt(RECORD[0]), receipt(*RECORD[1:3]), receipt(*RECORD[1:3]), receipt(RECORD[4])]


def test_a_sound_run_passes():
    assert not list(checks.commands(RECORD, [*ANSWERS, Answer("too late")]))
    assert not list(checks.watcher(RECORD, RECORD))


@pytest.mark.parametrize(
    ("record", "answers", "finding"),
    [
        (RECORD[:4], ANSWERS, "c was acknowledged at event 5, and is lost."),
        ([*RECORD[:4], RECORD[4]._replace(digest=b"?")], ANSWERS, "c was acknowledged at event 5"),
        (events("a", "b", "b", "deadline 3", "c", "a"), ANSWERS, "a was applied twice"),
        (events("a", "b", "b", "deadline 3", "c", "deadline 3"), ANSWERS, "deadline 3 was applied"),
        (events("a", "a"), [receipt(events("a", "a")[1])], "a was applied twice"),
        (RECORD, [*ANSWERS[:3], Answer("c")], "c was refused, but is stored."),
        (RECORD, ANSWERS[:3], "c is stored, but nobody had an answer"),
    ],
)
def test_a_command_that_is_lost_or_doubled_is_found(record, answers, finding):
    (found,) = checks.commands(record, answers)
    assert finding in found


@pytest.mark.parametrize(
    ("numbers", "finding"),
    [
        ([1, 2, 4, 5], "gap: event 4 came when 3 was due"),
        ([1, 2, 2, 3, 4, 5], "saw event 2 again"),
        ([1, 3, 2, 4, 5], "gap: event 3 came when 2 was due"),
        ([1, 2, 3, 4], "only 4 of 5"),
    ],
)
def test_a_watchers_gap_or_repeat_is_found(numbers, finding):
    (found,) = checks.watcher(RECORD, [RECORD[each - 1] for each in numbers])
    assert finding in found


def test_an_event_that_was_shown_but_not_kept_is_found():
    assert "event 5 that is not" in next(checks.watcher(RECORD[:4], RECORD))
    assert "event 2 that is not" in next(checks.watcher(events("a", "z"), RECORD[:2]))


def test_a_feed_that_puts_two_games_in_another_order_is_found():
    stored = [("a", 1), ("b", 1), ("a", 2)]
    (found,) = checks.feed_order(stored, [stored, [("a", 1), ("a", 2), ("b", 1)]])
    assert "had ('a', 2) where the log has ('b', 1)" in found


def test_a_row_too_few_or_too_many_is_found():
    kept, rebuilt = {"timers": Counter([("a",), ("a",)])}, {"timers": Counter([("a",), ("b",)])}
    assert list(checks.projections(kept, rebuilt)) == [
        "timers lacked 1 of a rebuild's rows: ('b',)",
        "timers had 1 rows that a rebuild has not: ('a',)",
    ]
