"""The client's own signing and witnessing, over the run's calls."""

from functools import partial
from types import SimpleNamespace

from starledger.client import StarledgerError
from starledger.client.request_ids import RequestIds
from starledger.client.transport.blocking import BlockingTransport, finish
from starledger.client.witnessed import WitnessedConnection
from tests.faults.servers import PASSING, TRANSPORTS
from tests.faults.waiting import until


class Wire(WitnessedConnection):
    """Each attempt goes to any server, by either transport. A request's type names its call."""

    audit = SimpleNamespace(ListLinks=None)
    request_ids = RequestIds()
    transport = SimpleNamespace(aside=partial(BlockingTransport.aside, None))

    def __init__(self, callers, token, dice, first=None):
        self._callers, self._token, self._dice, self._first = callers, token, dice, first
        self.witness = callers.witness_of(token)

    async def attempt(self, method, request):
        server, self._first = self._first or self._callers.any_server(self._dice), None
        is_command, call = hasattr(request, "request_id"), object()
        try:
            if is_command:
                server.writing.add(call)
            return server.call(request, self._token, self._dice.choice(TRANSPORTS))
        except StarledgerError as error:
            error.add_note(f"{error.code.name}, for {type(request).__name__}")
            raise
        finally:
            server.writing.discard(call)

    async def retrying(self, attempt):
        def answer():
            try:
                return [finish(attempt())]
            except StarledgerError as error:
                if error.code not in PASSING:
                    raise
                self._callers.tally.add(f"calls retried after {error.reason or 'a lost server'}")
                return None

        return until(answer, "an answer", pause=0.05)[0]
