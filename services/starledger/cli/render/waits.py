"""A wait in words: how long it has left, and who is not waited for."""

import time

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common.deadlines import duration_told, until_told
from starledger.common.words import count, listed

_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600


def _roughly(seconds: float) -> str:
    """In two units at most."""
    unit = _HOUR if seconds >= _DAY else _MINUTE if seconds >= 10 * _MINUTE else 1
    return duration_told(max(0, round(seconds / unit) * unit)) or "no time"


def time_left(deadline: Timestamp) -> str:
    return _roughly(deadline.seconds - time.time())


def wait_told(view: pb.BoardView) -> list[str]:
    """Sentences."""
    wait, lines = view.game.wait, []
    if view.game.stage != pb.STAGE_PLAYING:
        return []
    if wait.HasField("deadline"):
        lines.append(f"The deadline is {until_told(wait)}, with {time_left(wait.deadline)} left.")
    elif wait.paused:
        left = f", with {_roughly(wait.seconds_left)} left" * bool(wait.seconds_left)
        lines.append(f"The deadlines are paused{left}.")
    if away := [seat.name for seat in view.seats if seat.away and not seat.left]:
        lines.append(f"{listed(away)} {'are' if away[1:] else 'is'} away.")
    return lines


def pacing_told(setup: pb.Setup, wait_seconds: int) -> str:
    """Empty for a live game with no deadlines."""
    stops = {
        pb.PACING_WINDOWS: f"Play stops for plans every {count(setup.window, 'impulse')}.",
        pb.PACING_BREAKS: "Play stops for plans as each turn begins, and at a player's breaks.",
    }
    deadlines = (
        f"Each wait may last {duration_told(wait_seconds)}, and a player who misses "
        f"{count(setup.patience, 'deadline')} in a row is not waited for."
    )
    return " ".join(filter(None, [stops.get(setup.pacing), deadlines * bool(wait_seconds)]))
