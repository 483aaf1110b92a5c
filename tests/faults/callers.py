"""Clients that retry through any server, and remember each answer."""

import threading
from collections import Counter, defaultdict

import grpc

from starledger.client import StarledgerError
from tests.faults.checks import Answer
from tests.faults.servers import TRANSPORTS, UNAVAILABLE
from tests.faults.waiting import until

PASSING = (UNAVAILABLE, grpc.StatusCode.ABORTED)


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

    def any_server(self, dice):
        assert not self.giving_up.is_set(), "The run was given up."
        return dice.choice(self.servers.at_least(1))

    def ask(self, request, token, dice, first=None):
        """Until a server answers. Any error but a passing one is raised."""
        chosen = [first] if first else []

        def attempt():
            server = chosen.pop() if chosen else self.any_server(dice)
            is_command, call = hasattr(request, "request_id"), object()
            try:
                if is_command:
                    server.writing.add(call)
                return [server.call(request, token, dice.choice(TRANSPORTS))]
            except StarledgerError as error:
                if error.code not in PASSING:
                    error.add_note(f"{error.code.name}, for {type(request).__name__}")
                    raise
                self.tally.add(f"calls retried after {error.reason or 'a lost server'}")
                return None
            finally:
                server.writing.discard(call)

        return until(attempt, f"an answer to a {type(request).__name__}", pause=0.05)[0]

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
