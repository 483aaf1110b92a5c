"""Clients that sign, witness, retry through any server, and remember each answer."""

import threading
from collections import Counter, defaultdict

from starledger.client import Device, StarledgerError
from starledger.client.transport.blocking import finish
from starledger.client.witness.witness import Witness
from starledger.common.messages import copied
from tests.faults.checks import Answer
from tests.faults.wires import Wire

ADDRESS = "localhost:50051"
"""Only a name, under which devices know all the servers as one."""


class Tally(Counter):
    """What was done, counted from any thread."""

    _lock = threading.Lock()

    def add(self, what, number=1):
        with self._lock:
            self[what] += number


class Callers:
    def __init__(self, servers):
        self.servers, self.tally = servers, Tally()
        self.answers = defaultdict(list)
        """By game."""
        self.giving_up = threading.Event()
        self.witnesses, self.alarms = {}, []

    def witness_of(self, token):
        """Each token is on a device of its own."""
        new = Witness(Device(), ADDRESS, token, self.alarms.append)
        return self.witnesses.setdefault(token, new)

    def any_server(self, dice):
        assert not self.giving_up.is_set(), "The run was given up."
        return dice.choice(self.servers.at_least(1))

    def ask(self, request, token, dice, first=None):
        """Until a server answers. Any error but a passing one is raised."""
        return finish(Wire(self, token, dice, first).call(None, copied(request)))

    def send(self, request, token, dice, first=None, may_meet=()):
        """A command. It gives None if it is refused for a reason that it `may_meet`."""
        try:
            reply = self.ask(request, token, dice, first)
        except StarledgerError as error:
            if error.reason not in may_meet:
                raise
            self.answers[request.game_id].append(Answer(request.request_id))
            self.tally.add("orders that lost a race, and were refused")
            return None
        self.answers[reply.receipt.head.game_id].append(
            Answer.of(request.request_id, reply.receipt)
        )
        self.tally.add("acknowledgements")
        return reply
