"""A reader of the feed that drops its stream at random events, and resumes on any server."""

import time
from collections import defaultdict

from starledger import v1 as pb
from starledger.client import StarledgerError
from tests.faults.checks import Seen
from tests.faults.servers import PASSING

DROPS_ONE_IN = 150


class FeedReader:
    """It keeps all that it is sent, so that nothing hides a repeat or a gap."""

    def __init__(self, callers, token, transport, dice):
        self.seen, self.order = defaultdict(list), []
        self._callers, self._token, self._transport, self._dice = callers, token, transport, dice
        self._position, self._is_finishing, self._drop = "", False, lambda: None

    def run(self):
        while True:
            is_last = self._is_finishing
            try:
                if self._follow(self._callers.any_server(self._dice), is_last) and is_last:
                    return
            except StarledgerError as error:
                if error.code not in PASSING and is_last == self._is_finishing:
                    error.add_note(f"{error.code.name}, for the feed after {self._position}")
                    raise
                self._callers.tally.add("feeds broken by a fault", is_last == self._is_finishing)
                time.sleep(0.1)

    def _follow(self, server, is_last):
        """Whether the stream came to its end."""
        request = pb.WatchFeedRequest(after=self._position, until_caught_up=is_last)
        with server.watch(request, self._token, self._transport) as (pages, self._drop):
            for page in pages if is_last == self._is_finishing else ():
                for item in page.items:
                    self._take(item)
                    if not self._dice.randrange(DROPS_ONE_IN):
                        self._callers.tally.add("feeds dropped at a random event")
                        return False
                self._position = page.position
        return True

    def _take(self, item):
        self._position = item.position
        if not item.HasField("revised"):
            assert item.HasField("entry"), f"The feed of public games had {item}"
            self.seen[item.game_id].append(Seen.of(item.entry))
            self.order.append((item.game_id, item.entry.number))

    def finish(self):
        """Once play has stopped: it reads to the end of the log."""
        self._is_finishing = True
        self._drop()
