"""A watcher that drops its stream at random events, and resumes on any server."""

import time

from starledger import v1 as pb
from starledger.client import StarledgerError
from starledger.client.transport.blocking import finish
from tests.faults.checks import Seen
from tests.faults.servers import PASSING
from tests.faults.waiting import until
from tests.faults.wires import Wire

DROPS_ONE_IN = 40


class Watcher:
    """It keeps all that it is sent, so that nothing hides a repeat or a gap."""

    def __init__(self, callers, game_id, token, transport, dice):
        self.seen = []
        self._callers, self._game_id, self._token = callers, game_id, token
        self._transport, self._dice = transport, dice
        self._finished, self._drop = False, lambda: None

    @property
    def _last(self):
        return self.seen[-1].number if self.seen else 0

    def run(self):
        while not self._finished:
            try:
                self._follow(self._callers.any_server(self._dice))
            except StarledgerError as error:
                if self._finished:
                    return
                if error.code not in PASSING:
                    error.add_note(f"{error.code.name}, for a watcher after event {self._last}")
                    raise
                self._callers.tally.add("streams broken by a fault")
                time.sleep(0.1)

    def _follow(self, server):
        request = pb.WatchGameRequest(game_id=self._game_id, after=self._last)
        wire, entries = Wire(self._callers, self._token, self._dice), []
        with server.watch(request, self._token, self._transport) as (messages, self._drop):
            for message in () if self._finished else messages:
                finish(wire._watch(message, entries))
                if not message.HasField("entry"):
                    told = max(message.caught_up.events, message.heartbeat.events)
                    assert told <= self._last, f"A stream at event {self._last} claimed {told}."
                    continue
                self.seen.append(Seen.of(message.entry))
                # Less often in old history, which a server reads again for each new stream.
                is_old = time.time() - message.entry.time.seconds > 3
                if not self._dice.randrange(DROPS_ONE_IN * (5 if is_old else 1)):
                    self._callers.tally.add("streams dropped at a random event")
                    return

    def finish(self, events):
        """Once it has come to the game's last event."""
        try:
            until(
                lambda: self._last >= events or self._callers.giving_up.is_set(),
                f"a watcher of {self._game_id} to reach event {events}",
            )
        finally:
            self._finished = True
            self._drop()
