"""A PostgreSQL cluster of the tests' own, in a temporary folder."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

OTHER_SESSIONS = """pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
    AND pid <> pg_backend_pid()"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def find_programs():
    """The folder with initdb. Debian keeps it off PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return Path(found[-1]).parent if found[-1] else None


class Cluster:
    def __init__(self, programs, *, durable=False, within=None):
        self._fsync = "on" if durable else "off"
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="starledger-pg-", dir=within))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to be root.
        self._names = (f"test_{number}" for number in itertools.count())
        self._port = free_port()

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata", self._folder / "data", *arguments]
        done = self.run_as_owner(*command)
        assert not done.returncode, done

    def run_as_owner(self, *command):
        """Not by `user=`, which forks this process. That is unsafe while gRPC has threads in it."""
        become = ["setpriv", f"--reuid={self._user}"] if self._user else []
        return subprocess.run([*become, *command], cwd=self._folder, capture_output=True, text=True)

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "club", "-A", "trust", "-E", "UTF8", "--no-sync", "--no-locale")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate")  # Nothing needs writing out.
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def log(self):
        return (self._folder / "log").read_text(errors="replace")

    def url(self, database):
        return f"postgresql://club@127.0.0.1:{self._port}/{database}"

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = next(self._names)
        self._execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
