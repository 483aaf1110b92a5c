"""Real servers on loopback: in a thread, or in a process."""

import asyncio
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from pathlib import Path

from starledger.app.service import Service
from starledger.client import Client
from starledger.rpc.listening import Listening
from starledger.rpc.server import new_event_loop, serving

STARLEDGER = str(Path(sys.executable).with_name("starledger"))


def eventually(condition, seconds=60):
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(pause := min(2 * pause, 0.1))
    return result


class Loop:
    """gRPC's asyncio servers share a poller, so they all get one loop."""

    _loop = None

    @classmethod
    def run(cls, coroutine) -> Future:
        if cls._loop is None:
            cls._loop = new_event_loop()
            threading.Thread(target=cls._loop.run_forever, daemon=True).start()
        return asyncio.run_coroutine_threadsafe(coroutine, cls._loop)


class InProcessServer:
    def __init__(self, url, key_path, allow_webhooks=(), workers=False, **listening):
        self.url = url
        self.service = Service(url, key_path, allow_webhooks, workers=workers)
        self._clients = []
        self._serving = serving(self.service, Listening(**listening))
        try:
            self.port, self.http_port = Loop.run(self._serving.__aenter__()).result()
        except BaseException:
            self.service.close()
            raise
        self.address, self.site = f"127.0.0.1:{self.port}", f"http://127.0.0.1:{self.http_port}"

    def client(self, token="", **options):
        self._clients.append(Client(self.address, token, **{"retry_seconds": 0, **options}))
        return self._clients[-1]

    def stop(self):
        for client in self._clients:
            client.close()
        if self._serving:
            Loop.run(self._serving.__aexit__(None, None, None)).result()
            self._serving = None
            self.service.close()


class ServerProcess:
    def __init__(self, log, *arguments, within=()):
        """`within` is a command that runs another, as in a network namespace."""
        self._log = log
        port = [] if "--grpc-port" in arguments else ["--grpc-port", "0"]
        with log.open("w") as output:
            command = [*within, STARLEDGER, "serve", *port, *map(str, arguments)]
            self.process = subprocess.Popen(command, stdout=output, stderr=output)

    @property
    def output(self):
        return self._log.read_text()

    @property
    def address(self):
        """Waits until it serves."""
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        found = re.search(r"serving gRPC on (\S+)", self.output)
        assert found, self.output
        return found[1]

    @property
    def site(self):
        return self.address and re.search(r"Open (\S+)", self.output)[1]

    def kill(self):
        self.process.kill()
        self.process.wait()
