"""Servers start together on an empty store, suffer faults under load, and are audited."""

import random
import time
import traceback
from contextlib import closing

from starledger import v1 as pb
from tests.faults.audit import Audit
from tests.faults.callers import Callers
from tests.faults.faults import Faults
from tests.faults.leagues import Club
from tests.faults.play import HOST, Load, LongTableGame, RefereedGame
from tests.faults.servers import Servers
from tests.faults.waiting import until
from tests.support.post import Receiver

CUT_SHORT = "set-ups left unfinished, by killing every server"
TOO_LATE = "set-ups that finished before their servers could be killed"


class Trial:
    """The seed settles the faults, their order and the play. The machine settles the timing."""

    def __init__(self, store, folder, seed, servers=3):
        self.store, self._seed, self._receiver = store, seed, Receiver()
        arguments = "--key", str(folder / "server.key"), "--allow-webhook", self._receiver.url
        self.servers = Servers(store.urls(servers), *arguments)
        self.callers = Callers(self.servers)
        self.tally, self.load = self.callers.tally, Load(self.callers, seed)
        self.audit = Audit(store, self.callers, self.load, self._receiver)
        self.tally.add("servers started together on an empty store", servers)

    def close(self):
        self.callers.giving_up.set()
        with closing(self._receiver), closing(self.store):
            self.servers.close()

    def kill_during_set_up(self):
        """All of them, since any may be the one at work. What they left shows if it was in time."""
        until(self.store.has_begun_set_up, "set-up to begin", pause=0.002)
        self.servers.close()
        until(self.store.is_at_rest, "the dead servers' sessions to end")
        self.tally.add(TOO_LATE if self.store.is_set_up() else CUT_SHORT)
        for each in list(self.servers.ever):
            self.servers.replace(each)

    def run(self, plan, announce=lambda fault, seconds: None):
        """Gives all that was found wrong."""
        found = []
        try:
            self._suffer(plan, announce)
            if not self.load.troubles:
                found += self.audit.findings()
        except Exception:  # noqa: BLE001
            found.append(traceback.format_exc(limit=-4))
        crashes = (each.errors()[:3000] for each in self.servers.ever)
        return [*self.load.troubles, *found, *(f"A server logged: {x}" for x in crashes if x)]

    def _suffer(self, plan, announce):
        self.servers.all()
        hook = pb.CreateWebhookRequest(request_id="hook", url=self._receiver.url, all_seats=True)
        self.callers.ask(hook, HOST, random.Random(self._seed))
        self.load.read_the_feed()
        self.load.keep_playing(RefereedGame, "Battle")
        self.load.club = Club(self.load)
        self.load.keep_playing(self.load.club.table_game, "Table")
        long_game = LongTableGame(self.load)
        self.load.start(long_game.play)
        faults = Faults(self.store, self.callers, long_game, self._seed)
        for fault in plan:
            faults.let_play_go_on()
            if self.load.troubles:
                return
            start = time.monotonic()
            fault(faults)
            announce(fault.__name__, time.monotonic() - start)
        faults.let_play_go_on()
        self.load.finish()
