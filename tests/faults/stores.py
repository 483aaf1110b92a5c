"""The two stores, as the harness reaches behind the servers' backs."""

import random
import resource
import socket
import sqlite3
import threading
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.store.listing import TABLES
from tests.faults.waiting import PATIENCE_SECONDS, until
from tests.support.postgres import OTHER_SESSIONS

_COMMANDS_STORED = b"\0\1insert_commits\0"
"""The one column in the answer of `insert_commits`."""
_DISK_FULL = """CREATE OR REPLACE FUNCTION disk_full() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$"""


class _Store:
    def is_set_up(self):
        return "settings" in self.tables() and bool(
            self.sql("SELECT 1 FROM settings WHERE name = 'schema'")
        )

    def projections(self):
        """Of a delivery, only what is owed follows from the log, and not how its posts went."""
        columns = dict.fromkeys(TABLES, "*") | {"deliveries": "webhook_id, notice_id, game_id"}
        rows = {table: self.sql(f"SELECT {columns[table]} FROM {table}") for table in columns}
        rows["game_list"] = [(*row[:-1], _canonical(row[-1])) for row in rows["game_list"]]
        return {table: Counter(rows[table]) for table in rows}


def _canonical(summary):
    """Each process writes a map, such as the rulings, in an order of its own."""
    try:
        return pb.GameSummary.FromString(summary).SerializeToString(deterministic=True)
    except DecodeError:
        return summary


class Sqlite(_Store):
    name = "SQLite"

    def __init__(self, folder):
        self._path = folder / "games.sqlite"
        self.url = f"sqlite:///{self._path}"

    def urls(self, count):
        return [self.url] * count

    def tables(self):
        select = "SELECT name FROM sqlite_master WHERE type = 'table'"
        return {name for (name,) in self.sql(select)} if self._path.exists() else set()

    def has_begun_set_up(self):
        return Path(f"{self._path}-wal").exists() or self.tables()

    def is_at_rest(self):
        return True

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self._path, PATIENCE_SECONDS)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def log_size(self):
        return Path(f"{self._path}-wal").stat().st_size

    def limit_files(self, servers, size):
        """The kernel fails any write past this size. None lifts the limit."""
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        for pid in (pid for each in servers for pid in each.processes()):
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size or most, most))

    def close(self):
        pass


class Postgres(_Store):
    name = "PostgreSQL"

    def __init__(self, cluster, seed):
        self.cluster, self.url = cluster, cluster.new_database()
        given = psycopg.conninfo.conninfo_to_dict(self.url)
        self._port = int(given["port"])
        self.cable = Cable(self._port, seed)
        # Servers must overrule this, or an immediate stop loses their last commits.
        self.sql(f"ALTER DATABASE {given['dbname']} SET synchronous_commit = off")

    def urls(self, count):
        """The last server has no cable in its way."""
        by_cable = self.url.replace(f":{self._port}/", f":{self.cable.port}/")
        return [by_cable] * (count - 1) + [self.url]

    def tables(self):
        select = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        return {name for (name,) in self.sql(select)}

    def has_begun_set_up(self):
        """Its tables cannot be seen until it ends, but its lock can."""
        here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        locks = self.sql(f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND {here}")
        return locks or self.tables()

    def is_at_rest(self):
        """A dead server's session may still commit what it was sent."""
        return not self.sql(f"SELECT 1 FROM {OTHER_SESSIONS}")

    def sql(self, statement, *values):
        while True:
            with (
                psycopg.connect(self.url, autocommit=True) as connection,
                suppress(psycopg.errors.DeadlockDetected),
            ):
                cursor = connection.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []

    def end_sessions(self):
        self.sql(f"SELECT pg_terminate_backend(pid) FROM {OTHER_SESSIONS}")

    @contextmanager
    def table_full(self, table):
        """The error of a full disk, 53100, raised by a trigger."""
        self.sql(_DISK_FULL)
        self.sql(f"CREATE TRIGGER no_room AFTER INSERT ON {table} EXECUTE FUNCTION disk_full()")
        try:
            yield
        finally:
            self.sql(f"DROP TRIGGER no_room ON {table}")

    def fill_log(self):
        """The kernel fails its writes to the write-ahead log, so it panics, as on a full disk."""
        before = self.cluster.log().count("PANIC")

        def has_panicked():
            pids = []
            with suppress(psycopg.OperationalError):
                busiest = f"{OTHER_SESSIONS} ORDER BY query_start DESC NULLS LAST LIMIT 8"
                pids = self.sql(f"SELECT pid FROM {busiest}")
            # Read after the ids, so that no session from after the recovery is given the limit.
            if (log := self.cluster.log()).count("PANIC") > before:
                return True
            size = len(log) + 2**16  # It must have room to say that it panics.
            for (pid,) in pids:
                self.cluster.run_as_owner("prlimit", f"--pid={pid}", f"--fsize={size}")
            return False

        until(has_panicked, "PostgreSQL to run out of room", pause=0.2)
        until(self._answers, "PostgreSQL to recover", pause=0.1)

    def _answers(self):
        with suppress(psycopg.OperationalError):
            return self.sql("SELECT 1")

    def close(self):
        self.cable.close()


class Cable:
    """A relay on loopback. While it is frayed it breaks after PostgreSQL has done what was asked,
    and before the server hears so. That leaves a server unsure whether it has committed."""

    def __init__(self, port, seed):
        self.is_frayed, self.lost_answers, self.lost_commits = False, 0, 0
        self._target, self._dice = ("127.0.0.1", port), random.Random(seed)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._join, args=[near], daemon=True).start()

    def _join(self, near):
        with near, suppress(OSError), socket.create_connection(self._target) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            asking = threading.Thread(target=_carry, args=[near, far, lambda _: False], daemon=True)
            asking.start()
            _carry(far, near, self._loses)
            asking.join()

    def _loses(self, answer):
        if not self.is_frayed:
            return False
        is_commit = _COMMANDS_STORED in answer
        if self._dice.random() > (0.5 if is_commit else 0.02):
            return False
        self.lost_answers += 1
        self.lost_commits += is_commit
        return True

    def close(self):
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)


def _carry(source, sink, loses):
    with suppress(OSError):
        while (data := source.recv(2**16)) and not loses(data):
            sink.sendall(data)
    for end in (source, sink):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
