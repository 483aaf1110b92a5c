"""The faults. Each is dealt to servers under load, and waits until it has been felt."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

from starledger import v1 as pb
from starledger.client import StarledgerError
from starledger.store.listing import TABLES
from tests.faults.play import HOST
from tests.faults.servers import TRANSPORTS, UNAVAILABLE
from tests.faults.waiting import until

REFUSED_WRITES = "calls retried after STORE_UNAVAILABLE"

_SPOILED_PROJECTIONS = (
    ("UPDATE game_list SET summary = ?, stage = 9", b"\xff spoiled"),
    ("UPDATE game_grants SET grant_id = grant_id + 1000000 WHERE grant_id = ?", 1),
    ("UPDATE player_results SET hundredths = ?", -1),
    ("UPDATE notices SET notice = ?", b"\xff spoiled"),
    ("UPDATE timers SET due = due + ?", 10**12),
    ("INSERT INTO timers VALUES (?, 0, 0) ON CONFLICT DO NOTHING", "nosuchgame"),
)


class Faults:
    def __init__(self, store, callers, long_game, seed):
        self._store, self._callers, self._long_game = store, callers, long_game
        self._servers, self._tally = callers.servers, callers.tally
        self._dice = random.Random(seed)

    def _until(self, condition, what, pause=0.02):
        until(lambda: condition() or self._callers.giving_up.is_set(), what, pause)

    def _await_more(self, what, number):
        goal = self._tally[what] + number
        self._until(lambda: self._tally[what] >= goal, f"{number} more {what}")

    def let_play_go_on(self):
        self._await_more("acknowledgements", 10)

    def _ask(self, request):
        return self._callers.ask(request, HOST, self._dice)

    # On either store

    def kill(self):
        """One that has a command in hand. The others play on while its successor starts."""
        up = self._servers.at_least(2)
        self._await_more("races through different servers", 2)
        victim = up[int(self._dice.random() * len(up))]  # One throw, however many are up.
        self._until(lambda: victim.writing, "a command to reach a server", pause=0.002)
        time.sleep(self._dice.uniform(0, 0.005))
        self._tally.add("kills that caught a command unanswered", bool(victim.writing))
        self._servers.replace(victim)
        self._tally.add("kills")

    def kill_all(self):
        for each in self._servers.all():
            self._servers.replace(each)
            self._tally.add("kills")
        self._tally.add("times that every server was dead")

    def _damage_snapshots(self, what, statement, *values):
        """Then every server has to load the past, and a new one the present."""
        past = pb.GetStandingsRequest(game_id=self._long_game.id, at=pb.Point(event=515))
        before = self._ask(past)
        self._until(lambda: self._ask(past) and self._store.sql("SELECT 1 FROM snapshots"), what)
        self._store.sql(statement, *values)
        self._tally.add(what)
        for each in self._servers.up():
            after = self._callers.ask(past, HOST, self._dice, each)
            assert after == before, f"The past changed with the {what}."
        self._store.sql(statement, *values)
        self.kill()

    def corrupt_snapshots(self):
        states = self._store.sql("SELECT state FROM snapshots") or [(b"spoiled",)]
        state = bytearray(self._dice.choice(states)[0])
        state[self._dice.randrange(len(state))] ^= 1 << self._dice.randrange(8)
        spoiled = self._dice.choice([state, state[: len(state) // 2]])
        self._damage_snapshots(
            "snapshots corrupted", "UPDATE snapshots SET state = ?", bytes(spoiled)
        )

    def delete_snapshots(self):
        self._damage_snapshots("snapshots deleted", "DELETE FROM snapshots")

    def corrupt_projections(self):
        """Play goes on over them, until the operator rebuilds."""
        for statement in _SPOILED_PROJECTIONS:
            self._store.sql(*statement)
        self._tally.add("projections corrupted, and rebuilt")
        self.let_play_go_on()
        self._ask(pb.RebuildProjectionsRequest())

    def delete_projections(self):
        """With the note of how far they had come, so servers must make them again unasked."""
        for table in (*TABLES, "deliveries", "tracking"):
            self._store.sql(f"DELETE FROM {table}")
        self._tally.add("projections deleted")
        self.kill()

    # On SQLite

    def fill_sqlite(self):
        """First so that a write may be cut short, and then so that none can begin."""
        servers = self._servers.all()
        try:
            self._store.limit_files(servers, self._store.log_size() + self._dice.randrange(1, 9999))
            time.sleep(0.3)
            self._store.limit_files(servers, 1)
            self._await_more(REFUSED_WRITES, 10)
        finally:
            self._store.limit_files(servers, None)
        self._tally.add("full disks, by a limit on the size of files")

    # On PostgreSQL

    def fill_postgresql_log(self):
        self._servers.all()
        self._store.fill_log()
        self._tally.add("full disks, by a limit on the size of files")

    def fill_postgresql_table(self):
        self._servers.all()
        with self._store.table_full(self._dice.choice(["commits", "commit_index", "heads"])):
            self._await_more(REFUSED_WRITES, 10)
        self._tally.add("full disks, by PostgreSQL's own error from a trigger")

    def end_sessions(self):
        self._servers.all()
        self._store.end_sessions()
        self._tally.add("times that PostgreSQL ended every session")

    def cut_connections(self):
        self._servers.all()
        cable = self._store.cable
        answers, commits = cable.lost_answers, cable.lost_commits
        cable.is_frayed = True
        self._until(lambda: cable.lost_commits >= commits + 3, "answers to commits to be lost")
        cable.is_frayed = False
        self._tally.add("connections cut before an answer", cable.lost_answers - answers)
        self._tally.add(
            "connections cut between a commit and its answer", cable.lost_commits - commits
        )

    def restart(self):
        self._servers.all()
        self._store.cluster.stop()
        self._store.cluster.start()
        self._tally.add("restarts of PostgreSQL, by a fast stop")

    def crash(self):
        """It stays away until every server has said so, in every way."""
        servers = self._servers.all()
        self._store.cluster.stop("immediate")
        try:
            hit = self._long_game.hit()
            self._require_unavailable(servers, hit)
        finally:
            self._store.cluster.start()
        self._until(lambda: all(_health(servers)), "health to come back", 0.1)
        self._long_game.send(hit)
        self._tally.add("restarts of PostgreSQL, by an immediate stop")

    def _require_unavailable(self, servers, command):
        game_id = self._long_game.id
        requests = command, pb.GetGameRequest(game_id=game_id), pb.WatchGameRequest(game_id=game_id)
        calls = [(x, y, z) for x in servers for y in requests for z in TRANSPORTS]
        start = time.monotonic()
        with ThreadPoolExecutor(len(calls)) as pool:
            list(pool.map(require_unavailable, *zip(*calls, strict=True)))
        self._tally.add(
            "calls in an outage: seconds until all were told, summed",
            round(time.monotonic() - start),
        )
        self._until(lambda: not any(_health(servers)), "health to fail", 0.1)
        self._tally.add("calls in an outage, all UNAVAILABLE, with health failing", len(calls))


def _health(servers):
    return (each.is_healthy(transport) for each in servers for transport in TRANSPORTS)


def require_unavailable(server, request, transport):
    try:
        if isinstance(request, pb.WatchGameRequest):
            with server.watch(request, HOST, transport) as (messages, _):
                next(messages)
        else:
            server.call(request, HOST, transport)
        outcome = "an answer"
    except StarledgerError as error:
        outcome = error.code, error.reason
    call = f"{type(request).__name__} over {transport}"
    assert outcome == (UNAVAILABLE, "STORE_UNAVAILABLE"), f"In an outage, {call} got {outcome}."


ON_BOTH = (Faults.corrupt_snapshots, Faults.delete_snapshots)
ON_PROJECTIONS = (Faults.corrupt_projections, Faults.delete_projections)
_ENDING_IN_A_KILL = (*ON_BOTH, Faults.delete_projections)
ON_ONE = {
    "SQLite": (Faults.fill_sqlite,),
    "PostgreSQL": (
        Faults.fill_postgresql_log,
        Faults.fill_postgresql_table,
        Faults.end_sessions,
        Faults.cut_connections,
        Faults.restart,
        Faults.crash,
    ),
}


def plan(store_name, kills, times, dice):
    """Every fault so many times, among at least so many kills.

    The projections are damaged early, since a rebuild would mend what later faults do to them.
    """
    others = [*ON_BOTH, *ON_ONE[store_name]] * times + [Faults.kill_all] * (times - 1)
    others += [Faults.kill] * (kills - len(_ENDING_IN_A_KILL) * times)
    dice.shuffle(others)
    cut = len(others) // 4
    early = [*others[:cut], *ON_PROJECTIONS * times]
    dice.shuffle(early)
    return early + others[cut:]
