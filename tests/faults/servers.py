"""Server processes on one store, and single calls to them over either transport."""

import base64
import compileall
import http.client
import json
import os
import re
import socket
import struct
import subprocess
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import grpc
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc

import starledger
from starledger.client import StarledgerError
from starledger.rpc.routes import SERVICES
from tests.faults.waiting import PATIENCE_SECONDS, until
from tests.support.servers import STARLEDGER

GRPC, HTTP = TRANSPORTS = "gRPC", "HTTP"
UNAVAILABLE = grpc.StatusCode.UNAVAILABLE
PASSING = (UNAVAILABLE, grpc.StatusCode.ABORTED)

_METHODS = {each.input_type.name: each for service in SERVICES for each in service.methods}
_FRAME = struct.Struct(">BI")
_LAST_FRAME = 2


def _method(request):
    """The path of the call that takes this request, and the class of its reply."""
    method = _METHODS[type(request).__name__]
    path = f"/{method.containing_service.full_name}/{method.name}"
    return path, GetMessageClass(method.output_type)


def _connect_error(error):
    infos = (x["value"] for x in error.get("details", ()) if x["type"].endswith("ErrorInfo"))
    reason = "".join(ErrorInfo.FromString(base64.b64decode(f"{x}==")).reason for x in infos)
    return StarledgerError(error.get("message", ""), grpc.StatusCode[error["code"].upper()], reason)


class Server:
    """Its output comes through a pipe, which a limit on the size of files does not touch."""

    def __init__(self, *arguments):
        command = [STARLEDGER, "serve", "--grpc-port", "0", "--http-port", "0", *arguments]
        # Under a limit on the size of files, Python 3.11 would leave bytecode cut short.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment
        )
        self.output, self.is_up, self.killed, self.writing = "", False, False, set()
        self._channel = None
        self._reader = threading.Thread(target=self._read_output, daemon=True)
        self._reader.start()

    def _read_output(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
                if "Ctrl-C" in line and not self.killed:
                    self.address = re.search(r"serving gRPC on ([\d.:]+)", self.output)[1]
                    self._site = re.search(r"Open http://([\d.:]+)", self.output)[1]
                    self._channel = grpc.insecure_channel(self.address)
                    self.is_up = True
        self.is_up = False

    def errors(self):
        """All that it has logged since its first error. An outage is only worth a warning."""
        first = re.search(r'^.*(Traceback| ERROR |"level": "error")', self.output, re.MULTILINE)
        return self.output[first.start() :] if first else ""

    def processes(self):
        """Its own id, and its workers'."""
        ids = [self.process.pid]
        for children in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            with suppress(OSError):
                ids += map(int, children.read_text().split())
        return ids

    def kill(self):
        self.is_up, self.killed = False, True
        self.process.kill()
        self.process.wait()
        if self._channel:
            self._channel.close()

    def await_end(self):
        """Its workers share its output, so that ends only when they have gone too."""
        until(lambda: not self._reader.is_alive(), "a dead server's workers to end")

    @contextmanager
    def _reaching(self):
        """Every failure becomes a StarledgerError. A dead server's ports are never called."""
        try:
            if not self.is_up:
                raise ConnectionError("It is down.")
            yield
        except (grpc.RpcError, OSError, ValueError, http.client.HTTPException) as failure:
            if isinstance(failure, grpc.RpcError) and self.is_up:
                raise StarledgerError._of(failure, self.address) from None
            if isinstance(failure, ValueError | TimeoutError) and self.is_up:
                raise
            raise StarledgerError(str(failure), UNAVAILABLE) from None

    def _http(self):
        return closing(http.client.HTTPConnection(self._site, timeout=PATIENCE_SECONDS))

    def call(self, request, token, transport=GRPC):
        (path, reply), body = _method(request), request.SerializeToString()
        headers = {"authorization": f"Bearer {token}"}
        with self._reaching():
            if transport == GRPC:
                send = self._channel.unary_unary(path)
                return reply.FromString(send(body, PATIENCE_SECONDS, tuple(headers.items())))
            with self._http() as connection:
                connection.request(
                    "POST", path, body, headers | {"content-type": "application/proto"}
                )
                response = connection.getresponse()
                if response.status != http.HTTPStatus.OK:
                    raise _connect_error(json.loads(response.read()))
                return reply.FromString(response.read())

    @contextmanager
    def watch(self, request, token, transport):
        """Gives the messages, and a function with which any thread can drop the stream."""
        (path, reply), body = _method(request), request.SerializeToString()
        headers = {"authorization": f"Bearer {token}"}
        with self._reaching():
            if transport == GRPC:
                stream = self._channel.unary_stream(path)(body, metadata=tuple(headers.items()))
                try:
                    yield map(reply.FromString, stream), stream.cancel
                finally:
                    stream.cancel()
                return
            with self._http() as connection:
                headers["content-type"] = "application/connect+proto"
                connection.request("POST", path, _FRAME.pack(0, len(body)) + body, headers)
                wire = connection.sock

                def drop():
                    with suppress(OSError):
                        wire.shutdown(socket.SHUT_RDWR)

                yield _frames(connection.getresponse(), reply), drop

    def is_healthy(self, transport):
        with self._reaching():
            if transport == HTTP:
                with self._http() as connection:
                    connection.request("GET", "/healthz")
                    return connection.getresponse().status == http.HTTPStatus.OK
            check = health_pb2_grpc.HealthStub(self._channel).Check
            reply = check(health_pb2.HealthCheckRequest(), timeout=PATIENCE_SECONDS)
        return reply.status == reply.SERVING


def _frames(response, reply):
    def exactly(size):
        if len(data := response.read(size)) < size:
            raise ConnectionError("The stream broke off.")
        return data

    while True:
        flags, size = _FRAME.unpack(exactly(_FRAME.size))
        if not flags & _LAST_FRAME:
            yield reply.FromString(exactly(size))
        elif error := json.loads(exactly(size)).get("error"):
            raise _connect_error(error)
        else:
            return


class Servers:
    """A server for each URL, all started at once. One that is killed has a successor at once."""

    def __init__(self, urls, *arguments):
        for folder in starledger.__path__:
            compileall.compile_dir(folder, quiet=2)
        self._arguments = [("--store", url, *arguments) for url in urls]
        self._present = [Server(*each) for each in self._arguments]
        self.ever = list(self._present)

    def up(self):
        for each in list(self._present):
            died = each.process.poll() is not None and not each.killed
            assert not died, f"A server ended by itself:\n{each.output[-2000:]}"
        return [each for each in self._present if each.is_up]

    def at_least(self, count):
        return until(lambda: len(up := self.up()) >= count and up, f"{count} servers to be up")

    def all(self):
        return self.at_least(len(self._present))

    def replace(self, server):
        place = self._present.index(server)
        server.kill()
        self._present[place] = Server(*self._arguments[place])
        self.ever.append(self._present[place])

    def leave_one_new(self):
        """It has nothing in memory, so all that it says comes from the store."""
        self.close()
        dead, self._present = list(self.ever), [Server(*self._arguments[-1])]
        self.ever += self._present
        for each in dead:
            each.await_end()
        return self.all()[0]

    def close(self):
        for each in self._present:  # All at one moment, before the wait for any.
            each.killed = True
            each.process.kill()
        for each in self._present:
            each.kill()
