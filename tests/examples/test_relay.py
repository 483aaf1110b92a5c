"""The relay, between a real server and a mail and a chat receiver on loopback."""

import email
import email.policy
import json
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from hashlib import sha256
from http.client import HTTPConnection

import pytest
from standardwebhooks.webhooks import Webhook

from tests.support.duel import Duel, token_of
from tests.support.programs import EXAMPLES, direct, output_of
from tests.support.servers import eventually


class Postman(socketserver.StreamRequestHandler):
    """Just enough SMTP to take a message."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mail.append(email.message_from_bytes(data, policy=email.policy.default))
            self.wfile.write(b"221 bye\r\n" if verb == b"QUIT" else b"250 ok\r\n")


class Club:
    """Red reads mail and Blue reads chat. Both let the relay in."""

    def __init__(self, serve, store, folder, chat, cleanup):
        self._cleanup, self._chat = cleanup, chat
        mailbox = cleanup.enter_context(socketserver.TCPServer(("127.0.0.1", 0), Postman))
        self.mail = mailbox.mail = []
        threading.Thread(target=mailbox.serve_forever, args=[0.05], daemon=True).start()
        cleanup.callback(mailbox.shutdown)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/notices"
        server = serve(store, allow_webhooks=[self.url])
        self.duel = Duel(server)
        self._command = [
            *(sys.executable, EXAMPLES / "relay.py", "--server", server.address),
            *(
                "--state",
                folder / "relay.sqlite",
                "--smtp",
                f"127.0.0.1:{mailbox.server_address[1]}",
            ),
        ]
        for game, to in ((self.duel.red, "mailto:red@example.org"), (self.duel.blue, chat.url)):
            output_of(*self._command, "add", game.invite_agent(), to, RELAY_TOKEN=token_of("Relay"))
        self.as_relay = self.duel.client("Relay")

    def start_relay(self):
        command = [*self._command, "serve", "--port", str(self.port)]
        environment = direct(RELAY_TOKEN=token_of("Relay"))
        self.relay = self._cleanup.enter_context(
            subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
        )
        self._cleanup.callback(self.relay.kill)
        assert self.url in self.relay.stdout.readline().decode()
        eventually(self.as_relay.webhooks)

    def settle(self):
        eventually(lambda: not self.as_relay.webhooks()[0].pending)

    @property
    def chat(self):
        return [json.loads(post.body)["content"] for post in self._chat.posts]

    def post(self, secret, notice_id, data):
        """As the server would. Returns the relay's status."""
        body, now = json.dumps({"data": {"id": notice_id, **data}}), datetime.now(UTC)
        headers = {
            "webhook-id": notice_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(notice_id, now, body),
        }
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST", "/notices", body, headers)
            return connection.getresponse().status


@pytest.fixture
def club(serve, sqlite_url, tmp_path, receiver):
    with ExitStack() as cleanup:
        club = Club(serve, sqlite_url, tmp_path, receiver, cleanup)
        club.start_relay()
        yield club


def test_each_player_gets_their_own_report_and_no_news_twice(club):
    duel = club.duel
    duel.host.talk("Fight fair.")
    duel.start()
    eventually(lambda: club.mail and club.chat)
    club.settle()
    duel.red.talk("I mean to overload.", to_side=True)
    duel.allocate(duel.red, "Anvil", speed=0)
    duel.allocate(duel.blue, "Bolt", speed=0)
    eventually(lambda: len(club.mail) == len(club.chat) == 2)

    first, second = (mail.get_content() for mail in club.mail)
    assert club.mail[0]["To"] == "red@example.org"
    assert club.mail[0]["Subject"] == "Duel, 1.1: Red is to allocate energy"
    assert ("Fight fair." in first, "Fight fair." in second) == (True, False)
    assert "I mean to overload." in second
    assert "Bolt (yours)" in club.chat[1]
    assert "overload" not in club.chat[1]

    duel.host.end()
    eventually(lambda: len(club.mail) == len(club.chat) == 3)
    assert "the game has ended" in club.mail[-1]["Subject"]


def test_a_repeat_is_dropped_even_after_a_restart_and_a_bad_signature_is_refused(club):
    club.duel.start()
    eventually(lambda: club.mail)
    club.settle()
    club.relay.kill()
    club.relay.wait()
    club.start_relay()
    request_id = sha256(club.url.encode()).hexdigest()
    secret = club.as_relay.create_webhook(club.url, request_id=request_id).secret
    with closing(club.duel.client("Red").watch_prompts()) as stream:
        notice = next(stream).notice
    data = {"gameId": notice.game_id, "seat": "Red", "prompt": notice.prompt}

    assert club.post(secret, notice.id, data) == 204
    assert club.post("whsec_" + "A" * 32, "another", data) == 401
    assert len(club.mail) == 1
    assert club.post(secret, "another", data) == 204
    assert len(club.mail) == 2
