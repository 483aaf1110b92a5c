"""Games with deadlines on a server, and somewhere on loopback for their webhooks to go."""

import json
import queue
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from starledger import v1 as pb
from starledger.client import StarledgerError
from tests.support.consenting import agree, reissued
from tests.support.duel import token_of
from tests.support.servers import eventually

HOUR = 3600


class PostalGame:
    """Spring Cleaning, played live, with a token for each name. It waits for its first orders."""

    def __init__(self, server, seats="Red Blue", *, bots="", seconds=HOUR, title="By post"):
        self.host = server.client(token_of("Host")).create_game(title, refereed=True, private=True)
        self.id, code = self.host.id, self.host.invite()
        self.seats = {x: server.client(token_of(x)).join(code, x) for x in seats.split()}
        for name in bots.split():
            self.host.seat_bot(name)
        self.set_deadline(seconds=seconds)
        self.host.start()

    def set_deadline(self, **change):
        self.host.submit(pb.Command(set_deadline=pb.SetDeadline(**change)))
        agree(*self.seats.values())

    def reissue(self, seat):
        return reissued(self.host, seat, self.seats[seat])

    def through(self, server):
        self.host = server.client(token_of("Host")).game(self.id)
        self.seats = {x: server.client(token_of(x)).game(self.id, seat=x) for x in self.seats}

    @property
    def wait(self):
        return self.host.state().game.wait

    def answer(self, *seats):
        prompt = self.wait.prompt
        for seat in seats:
            self.seats[seat].order(pb.Order(prompt=prompt))


class Post(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def data(self):
        return json.loads(self.body)["data"]


class Receiver:
    """`answers` has, by path, the statuses to give first. A status of 0 is no answer at all.

    `headers` has, by path, more headers to answer with.
    """

    def __init__(self, port=0):
        self.posts, self.answers, self.headers = [], {}, {}
        self._closing = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                status = next(receiver.answers.get(self.path, iter(())), 204)
                receiver.posts.append(Post(self.path, headers, body))
                if not status:
                    receiver._closing.wait()
                    return
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.send_header("location", "/hooks/elsewhere")
                    for header in receiver.headers.get(self.path, ()):
                        self.send_header(*header)
                    self.end_headers()

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler, bind_and_activate=False)
        self._server.request_queue_size = 64
        self._server.server_bind()
        self._server.server_activate()
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/hooks"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def at(self, path):
        return [post for post in self.posts if post.path == path]

    def awaiting(self, count, path="/hooks"):
        eventually(lambda: len(self.at(path)) >= count)
        return self.at(path)

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()


class Listener:
    """A client's stream of prompts, read until the client is closed."""

    def __init__(self, client, **options):
        self._messages = queue.Queue()
        threading.Thread(target=self._read, args=[client, options], daemon=True).start()
        self.opening = []
        while not (message := self.message()).HasField("caught_up"):
            self.opening.append(message.notice)

    def _read(self, client, options):
        with suppress(StarledgerError, ValueError):
            for message in client.watch_prompts(**options):
                self._messages.put(message)

    def message(self):
        return self._messages.get(timeout=60)

    def next(self):
        while not (message := self.message()).HasField("notice"):
            pass
        return message.notice
