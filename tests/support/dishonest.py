"""An operator who has the database and the signing key, and uses them."""

import sqlite3
import uuid
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from starledger import v1 as pb
from starledger.app.admin.rekeying import rekey
from starledger.app.caller import Caller
from starledger.app.signing import SigningKey
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.requests import Decision
from starledger.app.writing.signatures import Signed
from starledger.client import new_token
from starledger.common.signed_commands import sign
from starledger.scenarios import scenario_of
from tests.support.forgery import bodies_of, resealed


class Operator:
    """Of a server on SQLite, from the `serve` fixture. It always comes back on the same ports.

    A restart closes the clients from `server.client()`. Those from `Client(address)` carry on.
    """

    def __init__(self, server, serve):
        self.server, self._serve = server, serve
        self._key, self._numbers = "server.key", count(1)

    @property
    def _path(self):
        return Path(self.server.url.removeprefix("sqlite:///"))

    def restart(self, url=""):
        """On its own store, or on one from `copy`."""
        old = self.server
        old.stop()
        self.server = self._serve(url or old.url, self._key, port=old.port, http_port=old.http_port)

    def copy(self):
        """The URL of a copy of the store as it is now."""
        path = self._path.with_name(f"operators-copy-{next(self._numbers)}.sqlite")
        with closing(sqlite3.connect(self._path)) as old, closing(sqlite3.connect(path)) as new:
            old.backup(new)
        return f"sqlite:///{path}"

    def second_history(self):
        """Another server with the same key and a copy of the store, to show to somebody else."""
        return self._serve(self.copy(), self._key)

    def commits(self, game_id):
        signed = self.server.service.store.signed_head(game_id)
        return list(self.server.service.store.commits(game_id, 0, signed.head.commits))

    @contextmanager
    def _editing(self):
        self.server.stop()
        with closing(sqlite3.connect(self._path)) as database, database:
            triggers = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
            guards = database.execute(triggers).fetchall()
            for name, _ in guards:
                database.execute(f"DROP TRIGGER {name}")
            yield database.execute
            for _, definition in guards:
                database.execute(definition)
        self.restart()

    def _replace(self, game_id, commits, alter=lambda body: None):
        """With no more commits than it has. Every number, hash and signature is made to fit."""
        key, bodies, was = self.server.service.key, [], []

        def renumber(body, envelopes):
            alter(body)
            was.append(body.number)
            body.number = len(bodies) + 1
            body.first_event = 1 + sum(len(each.events) for each in bodies)
            bodies.append(body)

        forged = resealed(commits, renumber)
        events = sum(len(each.events) for each in bodies)
        head = pb.Head(game_id=game_id, commits=len(was), events=events, hash=forged[-1].hash.hex())
        with self._editing() as sql:
            index = {row[1]: row for row in sql("SELECT * FROM commit_index") if row[0] == game_id}
            sql("DELETE FROM commit_index WHERE game_id = ?", [game_id])
            for commit, body, old in zip(forged, bodies, was, strict=True):
                sql(
                    "UPDATE commits SET state = ? "
                    "WHERE originator_id = ? AND originator_version = ?",
                    [commit.SerializeToString(), game_id, body.number],
                )
                row = [game_id, body.number, body.first_event + len(body.events) - 1]
                sql(
                    "INSERT INTO commit_index VALUES (?, ?, ?, ?, ?, ?, ?)", [*row, *index[old][3:]]
                )
            later = "originator_id = ? AND originator_version > ?"
            sql(f"DELETE FROM commits WHERE {later}", [game_id, head.commits])
            sql(f"DELETE FROM snapshots WHERE {later}", [game_id, 0])
            sql("DELETE FROM credentials WHERE game_id = ? AND unlocks > ?", [game_id, events])
            sql("DELETE FROM tracking")
            signed = key.sign(head, 0).SerializeToString()
            sql("UPDATE heads SET signed_head = ? WHERE game_id = ?", [signed, game_id])

    def rewrite(self, game_id, alter):
        """`alter` is given each commit's body."""
        self._replace(game_id, self.commits(game_id), alter)

    def rewrite_a_hit(self, game_id, shields=1):
        """The game's first hit becomes one of so many shields, in its command and its fact."""
        bodies = bodies_of(self.commits(game_id))
        number = next(each.number for each in bodies if each.command.report.HasField("hit"))

        def alter(body):
            if body.number == number:
                facts = (event.fact_recorded.fact for event in body.events)
                for fact in (body.command.report, *facts):
                    if fact.HasField("hit"):
                        fact.hit.shields = shields

        self.rewrite(game_id, alter)

    def drop(self, game_id, commit):
        """Take out one commit, by its number, and keep those after it."""
        commits = self.commits(game_id)
        self._replace(game_id, commits[: commit - 1] + commits[commit:])

    def roll_back(self, game_id, commits=1):
        """By so many commits."""
        self._replace(game_id, self.commits(game_id)[:-commits])

    def forge(self, game_id, name, command, *, keys=None, seat=""):
        """A command under somebody's grant: unsigned, or signed by a key of the operator's."""
        signed, request_id = Signed(), str(uuid.uuid4())
        if keys:
            signed.statement = pb.Statement(game_id=game_id, request_id=request_id, command=command)
            signed.signature = sign(signed.statement, keys)
        return self._write(game_id, name, command, request_id, signed, seat)

    def replay(self, game_id, commit, command=None):
        """A commit's signature again, on its own command or on another."""
        body, signed = bodies_of(self.commits(game_id))[commit - 1], Signed()
        signed.signature = body.signature
        signed.statement = pb.Statement.FromString(body.signature.statement)
        request_id = str(uuid.uuid4()) if command else body.request_id
        return self._write(
            game_id, body.actor.grant.name, command or body.command, request_id, signed
        )

    def _write(self, game_id, name, command, request_id, signed, seat=""):
        def decide(current, past):
            game = current.game
            grant = next(each for each in reversed(game.grants.values()) if each.name == name)
            actor = pb.Actor(grant=grant, seat=name if grant.role == pb.ROLE_SEAT else seat)
            builder = CommitBuilder(game, scenario_of(game), past, actor, request_id, signed)
            builder.write(command)
            rows = builder.pending.commits  # Or the store would refuse a signature that it has.
            rows[:] = [row._replace(signed_request=None) for row in rows]
            return Decision(builder.game, builder.pending)

        request = pb.SubmitCommandRequest(game_id=game_id, request_id=request_id)
        writer = self.server.service.commands._writer
        return writer.submit(game_id, Caller(new_token()), request, decide).result()

    def rekey(self):
        """Honestly, so that the old key vouches for the new."""
        old, self._key = self.server.service.key, f"operators-{next(self._numbers)}.key"
        self.server.stop()
        rekey(self.server.url, self._path.with_name(self._key), old)
        self.restart()

    def swap_the_key(self):
        """Sign every game with a key that the old one has not vouched for. Returns it."""
        self._key = f"operators-{next(self._numbers)}.key"
        key = SigningKey.at(self._path.with_name(self._key), create=True)
        with self._editing() as sql:
            sql("UPDATE settings SET value = ? WHERE name = 'public_key'", [key.public_key])
            for game_id, encoded in sql("SELECT game_id, signed_head FROM heads").fetchall():
                old = pb.SignedHead.FromString(encoded)
                signed = key.sign(old.head, old.imported_commits).SerializeToString()
                sql("UPDATE heads SET signed_head = ? WHERE game_id = ?", [signed, game_id])
        return key.public_key
