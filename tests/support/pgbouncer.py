"""A PgBouncer of the tests' own on loopback, in front of their cluster."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.postgres import free_port
from tests.support.servers import eventually


def _program():
    if not (found := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        give_up = pytest.fail if os.environ.get("REQUIRE_POSTGRESQL") else pytest.skip
        give_up("PgBouncer is not installed.")
    return found


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def pgbouncer(url, folder, **settings):
    """Gives the URL that leads to the same database through it."""
    given, port = urlsplit(url), free_port()
    users, ini = folder / f"users-{port}.txt", folder / f"pgbouncer-{port}.ini"
    settings = {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "trust",
        "auth_file": users,
        "server_round_robin": 1,  # Or a lone client would always meet the same session.
        **({"user": "nobody"} if os.geteuid() == 0 else {}),  # It refuses to be root.
        **settings,
    }
    lines = ["[databases]", f"* = host=127.0.0.1 port={given.port}", "[pgbouncer]"]
    ini.write_text("\n".join([*lines, *(f"{name} = {value}" for name, value in settings.items())]))
    users.write_text(f'"{given.username}" ""\n')
    with (log := folder / f"pgbouncer-{port}.log").open("w") as output:
        process = subprocess.Popen([_program(), ini], stdout=output, stderr=output)
    try:
        eventually(lambda: _listens(port) or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield url.replace(f":{given.port}/", f":{port}/")
    finally:
        process.kill()
        process.wait()
