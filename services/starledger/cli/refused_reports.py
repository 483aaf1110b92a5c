"""Keeping a report that only a dispute can now add."""

from collections.abc import Iterator

from starledger.client import StarledgerError
from starledger.common.typed_reports.quoting import double_quoted

REASONS = {
    "TOO_LATE": "It was reported too late.",
    "GAME_ENDED": "It was reported after the end.",
    "BREAKS_LATER_FACTS": "It was reported late, and later facts contradict it.",
}
"""The refusals that a dispute gets past, and the reason to give in it."""


def as_a_dispute(report: str, error: StarledgerError, flags: str) -> Iterator[str]:
    """`report` is as it would be typed after `starledger report`."""
    strikes = "".join(f" --strike {each.event}" for each in error.problems if each.event)
    yield f"This was not recorded: {report}"
    if strikes:
        yield "To ask for it in place of those facts (or change each --strike to a --fix):"
    else:
        yield "To ask for it to be added:"
    reason = double_quoted(REASONS[error.reason])
    yield f"  starledger dispute open {reason} --add {double_quoted(report)}{strikes}{flags}"
