"""The real time, which the domain is told and never reads."""

import time

from google.protobuf.timestamp_pb2 import Timestamp

SECOND = 10**6


def now() -> int:
    """In microseconds since 1970."""
    return time.time_ns() // 1000


def wall_clock() -> Timestamp:
    seconds, microseconds = divmod(now(), SECOND)
    return Timestamp(seconds=seconds, nanos=microseconds * 1000)
