"""Real time: the length of a deadline, and times as people read them."""

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value
from starledger.common.words import count, listed

_UNITS = {"day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}


def duration_told(seconds: int) -> str:
    parts = []
    for unit, length in _UNITS.items():
        whole, seconds = divmod(seconds, length)
        parts += [count(whole, unit)] * bool(whole)
    return listed(parts)


def time_told(time: Timestamp, *, to_the_second: bool = False) -> str:
    """Its no-break space marks it as the server's, since `tidy` leaves none in people's text."""
    told = time.ToJsonString().replace("T", "\u00a0")
    return f"{told[: 19 if to_the_second else 16]} UTC"


def until_told(wait: pb.Wait) -> str:
    """Its deadline, if it has one. To the minute, unless waits are short."""
    if not wait.HasField("deadline"):
        return ""
    return time_told(wait.deadline, to_the_second=wait.seconds < _UNITS["hour"])


def is_paced(setup: pb.Setup) -> bool:
    return setup.pacing in (pb.PACING_WINDOWS, pb.PACING_BREAKS)


def check_seconds(seconds: int, field: str, *, least: int) -> None:
    if not least <= seconds <= limits.DEADLINE_SECONDS:
        days = limits.DEADLINE_SECONDS // _UNITS["day"]
        raise bad_value(field, f"A deadline is from 1 second to {days} days away.")
