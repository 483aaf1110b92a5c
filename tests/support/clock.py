"""Moving on the time that servers in this process see."""

import time
from types import SimpleNamespace

from starledger.app import wall_clock
from starledger.app.jobs import follower, outages, timers

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class Clock:
    def __init__(self, monkeypatch):
        self._monkeypatch, self._ahead = monkeypatch, 0
        monkeypatch.setattr(wall_clock, "time", SimpleNamespace(time_ns=self._time_ns))
        monkeypatch.setattr(follower, "PROJECT_EVERY_SECONDS", 0.03)
        monkeypatch.setattr(timers, "POLL_SECONDS", 0.03)

    def _time_ns(self):
        return time.time_ns() + self._ahead * 10**9

    @property
    def now(self):
        return self._time_ns() // 10**9

    def jump(self, seconds):
        """As if no server ran meanwhile."""
        self._ahead += seconds

    def run(self, seconds):
        """As if servers ran all the while. After this, they notice no outage."""
        self._monkeypatch.setattr(outages, "SHORTEST_OUTAGE", 10**18)
        self.jump(seconds)
