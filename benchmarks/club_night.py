"""A real server whose work can be timed, and games on it of any length."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.workload import PLAYERS, long_sheet
from starledger import v1 as pb
from starledger.client import Client, facts
from tests.support.servers import ServerProcess

ROWS = 550
"""Of a club night's sheet. They make about 500 facts."""
DISPUTES = 5
"""Upheld in a club night."""
OPERATOR_KEY = "the benchmark's operator key"


class Server:
    def __init__(self, folder: Path, *settings: object) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._process = ServerProcess(
            folder / "server.log",
            *("--store", f"sqlite:///{folder / 'games.sqlite'}", "--http-port", 0),
            *("--operator-key", OPERATOR_KEY, "--rate-limit", 10**6, *settings),
        )
        self.address, self.site = self._process.address, self._process.site
        self._clients = ExitStack()

    def client(self) -> Client:
        """With a token of its own."""
        client = Client(self.address, operator_key=OPERATOR_KEY)
        return self._clients.enter_context(client)

    def milliseconds(self, work: Callable[[], object]) -> float:
        """The processor time that the server and its workers spend meanwhile. It needs Linux."""
        before = self._once_quiet()
        work()
        after = self._processor_seconds()
        return 1000 * sum(spent - before.get(pid, 0) for pid, spent in after.items())

    def _once_quiet(self) -> dict[int, float]:
        """So that what earlier calls left to do in the background is not counted."""
        spent = self._processor_seconds()
        for _ in range(1_000):
            time.sleep(0.005)
            earlier, spent = spent, self._processor_seconds()
            if sum(spent.values()) - sum(earlier.values()) < 0.0002:
                return spent
        raise TimeoutError("The server never fell idle.")

    def peak_megabytes(self) -> float:
        """Of the server or whichever of its workers has had the most."""
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self._pids())
        return max(int(each.partition("VmHWM:")[2].split()[0]) for each in statuses) / 2**10

    def _pids(self) -> list[int]:
        pids = [self._process.process.pid]
        for children in Path(f"/proc/{pids[0]}/task").glob("*/children"):
            with suppress(OSError):  # The thread has ended.
                pids += map(int, children.read_text().split())
        return pids

    def _processor_seconds(self) -> dict[int, float]:
        spent = {}
        for pid in self._pids():
            with suppress(OSError):  # The worker has ended.
                spent[pid] = time.clock_gettime(~pid << 3 | 2)  # As clock_getcpuclockid(3) gives.
        return spent

    def close(self) -> None:
        self._clients.close()
        self._process.kill()


def striking(fact: int) -> pb.Amendment:
    return pb.Amendment(strike=fact)


class TableGame:
    """Six seated players' evening, a commit for each report."""

    def __init__(
        self, server: Server, rows: int, arbiter: pb.Arbiter.ValueType, corrections: int = 0
    ) -> None:
        """The corrections come at even intervals, and each strikes out any one earlier hit."""
        self.client = server.client()
        self.host = self.client.create_game("Club night", arbiter=arbiter)
        self.code = self.host.invite()
        self.players = {name: server.client() for name in PLAYERS}
        self.seats = {name: each.join(self.code, name) for name, each in self.players.items()}
        self._by_vote, self._dice = arbiter == pb.ARBITER_VOTE, random.Random(1)
        self._hits: list[int] = []
        self.sheet = long_sheet(rows)
        script = self.client.create_game("Script", sheet=self.sheet)
        reports = [view.fact for view in script.list_facts()][::-1]
        for number, fact in enumerate(reports, 1):
            receipt = self.host.report(fact, confirmed=True)
            if fact.HasField("hit"):
                self._hits.append(receipt.entries[0].number)
            if number * corrections % len(reports) < corrections:
                self.uphold(self.dispute())
        self.first_hit = self._hits.pop(0)
        self.ship = next(ship.name for ship in self.host.ships() if ship.controller == "Blue")

    def any_hit(self) -> int:
        """One that has not been picked before."""
        return self._hits.pop(self._dice.randrange(len(self._hits)))

    def dispute(self) -> int:
        return self.seats["Red"].dispute(None, "It missed.", striking(self.any_hit()))

    def proposal_in(self, dispute: int) -> pb.Proposal:
        views = self.host.disputes(open_only=True)
        return next(each.dispute for each in views if each.dispute.id == dispute).proposals[0]

    def is_open(self, dispute: int) -> bool:
        return any(each.dispute.id == dispute for each in self.host.disputes(open_only=True))

    def uphold(self, dispute: int) -> None:
        proposal = self.proposal_in(dispute)
        if not self._by_vote:
            self.host.decide(dispute, *proposal.remedy.amendments)
        for seat in self.seats.values():
            if self.is_open(dispute):
                seat.vote(dispute, proposal.id)

    def play_on(self) -> pb.Receipt:
        """One more hit, so that the next read is of a state that nobody has read."""
        return self.host.report(facts.hit(self.ship, "Red", shields=1), confirmed=True)
