"""What a receiver's reply means for the notice, and for the posts that follow."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

SHORTEST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 12 * 3600
USUAL_PAUSE_SECONDS = 5
"""For a receiver that is overloaded, and does not say for how long."""
LONGEST_GUESS_SECONDS = 5 * 60
EXCUSED_SECONDS = 3 * 24 * 3600
"""Once a notice is so old, being throttled costs it an attempt. Or it might never be given up."""


class Outcome(NamedTuple):
    failure: str
    """Empty if the notice was delivered."""
    pause_seconds: float = 0
    """For so long, nothing more is posted to the URL."""
    is_excused: bool = False
    """The receiver asked for time, so this was not one of the notice's attempts."""


def read_reply(status: int, headers: Mapping[str, str], now: float, notice_age: float) -> Outcome:
    """Times are in seconds, and `now` is since 1970."""
    if 200 <= status < 300:
        return Outcome("", min(_until_refilled(headers), LONGEST_PAUSE_SECONDS))
    failure = f"The receiver answered {status}."
    if (pause := _asked_pause(headers, now)) is None:
        if status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT):
            return Outcome(failure, USUAL_PAUSE_SECONDS)
        if status != HTTPStatus.TOO_MANY_REQUESTS:
            return Outcome(failure)
        # As long again as the notice has waited, so that the pauses double.
        pause = min(max(notice_age, USUAL_PAUSE_SECONDS), LONGEST_GUESS_SECONDS)
    pause = min(max(pause, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
    is_throttled = status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    return Outcome(failure, pause, is_throttled and notice_age < EXCUSED_SECONDS)


def lost_channel(status: int) -> Outcome:
    """A chat's answer was not its owner's doing, so the webhook is kept for them to see why.

    Discord bars an address that keeps posting to a webhook which it has deleted.
    """
    cause = "its URL is wrong, or the chat has removed the webhook or its channel"
    return Outcome(f"The chat answered {status}: {cause}.", LONGEST_PAUSE_SECONDS)


def _seconds(text: str) -> float | None:
    return float(text) if text.replace(".", "", 1).isdecimal() else None


def _until_refilled(headers: Mapping[str, str]) -> float:
    """Discord says when the next post would be refused, and counts refusals against a sender."""
    is_spent = headers.get("x-ratelimit-remaining") == "0"
    return (is_spent and _seconds(headers.get("x-ratelimit-reset-after", ""))) or 0


def _asked_pause(headers: Mapping[str, str], now: float) -> float | None:
    asked = headers.get("retry-after", "").strip()
    if (seconds := _seconds(asked)) is not None:
        return seconds
    if (until := _date(asked)) is None:
        return None
    return until - (_date(headers.get("date", "")) or now)  # Its clock may differ from ours.


def _date(text: str) -> float | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(text)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    return None
