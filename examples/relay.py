"""Turns notices into mail or chat messages, each with the player's situation report.

    python examples/relay.py add CODE mailto:rita@example.org
    python examples/relay.py add CODE https://chat.example.org/hooks/a-private-channel
    python examples/relay.py serve --port 8099

Each code is one that a player made to let an agent into their seat. The relay's own token is in
RELAY_TOKEN. The server must allow the URL that `serve` prints. Needs `standardwebhooks`.
"""

import argparse
import json
import logging
import os
import smtplib
import sqlite3
import urllib.request
from email.message import EmailMessage
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

from google.protobuf.json_format import ParseDict
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from starledger import v1 as pb
from starledger.client import Client, StarledgerError, discord_message

CHAT_LENGTH = 1_800  # Escaping lengthens it, and Discord takes 2,000.
LARGEST_POST = 64 * 2**10
SECONDS = 5

SCHEMA = """
CREATE TABLE IF NOT EXISTS seats (game, seat, destination, told, PRIMARY KEY (game, seat));
CREATE TABLE IF NOT EXISTS sent (notice, seat, PRIMARY KEY (notice, seat));
"""

log = logging.getLogger("relay")


class Relay:
    def __init__(self, options: argparse.Namespace) -> None:
        self.client = Client(options.server, os.environ["RELAY_TOKEN"])
        self._smtp, self._sender = options.smtp, options.sender
        self._db = sqlite3.connect(options.state)
        self._db.executescript(SCHEMA)

    def add(self, code: str, destination: str) -> None:
        game = self.client.join(code, agent="Relay")
        seat = game.receipt.entries[0].actor.seat
        with self._db:
            self._db.execute("REPLACE INTO seats VALUES (?, ?, ?, 0)", (game.id, seat, destination))
        print(f"{seat}'s reports go to {destination}.")

    def pass_on(self, notice: pb.Notice) -> None:
        """A notice can come more than once, so each is noted. An ending is for every seat."""
        seats = self._db.execute(
            "SELECT seat, destination, told FROM seats WHERE game = ? AND ? IN ('', seat)",
            (notice.game_id, notice.seat),
        ).fetchall()
        if not seats:
            raise LookupError(f"{notice.seat} has no destination yet.")
        for seat, destination, told in seats:
            key = (notice.id, seat)
            if self._db.execute("SELECT 1 FROM sent WHERE notice = ? AND seat = ?", key).fetchone():
                continue
            # Naming the seat keeps the relay's other seats' secrets out of the report.
            game = self.client.game(notice.game_id, seat=seat)
            is_mail = destination.startswith("mailto:")
            report = game.situation(told, max_length=0 if is_mail else CHAT_LENGTH)
            if report.prompt != notice.prompt:
                continue  # They have answered already.
            (self._mail if is_mail else self._chat)(destination, report)
            with self._db:
                self._db.execute("INSERT INTO sent VALUES (?, ?)", key)
                update = "UPDATE seats SET told = ? WHERE game = ? AND seat = ?"
                self._db.execute(update, (report.until, game.id, seat))

    def _mail(self, destination: str, report: pb.Report) -> None:
        mail = EmailMessage()
        mail["From"], mail["To"] = self._sender, destination.removeprefix("mailto:")
        mail["Subject"] = report.title
        mail.set_content(report.text)
        with smtplib.SMTP(self._smtp, local_hostname="localhost", timeout=SECONDS) as server:
            server.send_message(mail)

    def _chat(self, destination: str, report: pb.Report) -> None:
        """In Discord's format. A report has secrets, so the channel must be the player's own."""
        body = json.dumps(discord_message(report.text)).encode()
        headers = {"content-type": "application/json", "user-agent": "starledger-relay"}
        request = urllib.request.Request(destination, body, headers)
        urllib.request.urlopen(request, timeout=SECONDS).close()


def receive(relay: Relay, webhook: Webhook, headers: dict[str, str], body: bytes) -> HTTPStatus:
    """Starledger tries again until it is told of success."""
    try:
        payload = webhook.verify(body, headers)
    except (WebhookVerificationError, ValueError):
        return HTTPStatus.UNAUTHORIZED
    try:
        relay.pass_on(ParseDict(payload["data"], pb.Notice(), ignore_unknown_fields=True))
    except (LookupError, OSError, StarledgerError) as error:
        log.warning("A notice was not passed on: %s", error)
        return HTTPStatus.SERVICE_UNAVAILABLE
    return HTTPStatus.NO_CONTENT


def serve(relay: Relay, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        timeout = SECONDS

        def do_POST(self) -> None:
            length = self.headers.get("content-length", "")
            body = self.rfile.read(min(int(length), LARGEST_POST)) if length.isdecimal() else b""
            self.send_response(receive(relay, webhook, dict(self.headers), body))
            self.end_headers()

    # One post at a time, so that two copies of a notice cannot both be passed on.
    with HTTPServer(("127.0.0.1", port), Handler) as server:
        url = f"http://127.0.0.1:{port}/notices"
        print(f"Listening at {url}", flush=True)
        # After a restart, the same request id gets the same webhook and secret.
        created = relay.client.create_webhook(url, request_id=sha256(url.encode()).hexdigest())
        webhook = Webhook(created.secret)
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description="Relay Starledger's notices by mail or chat.")
    parser.add_argument("--server", default="127.0.0.1:50051")
    parser.add_argument("--state", default="relay.sqlite")
    parser.add_argument("--smtp", default="127.0.0.1:25")
    parser.add_argument("--sender", default="starledger@localhost")
    commands = parser.add_subparsers(dest="command", required=True)
    adding = commands.add_parser("add")
    adding.add_argument("code")
    adding.add_argument("destination")
    commands.add_parser("serve").add_argument("--port", type=int, default=8099)
    options = parser.parse_args()
    if not os.environ.get("RELAY_TOKEN"):
        parser.error("Set RELAY_TOKEN to 32 or more random characters, and keep them.")
    try:
        if options.command == "add":
            Relay(options).add(options.code, options.destination)
        else:
            serve(Relay(options), options.port)
    except StarledgerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
