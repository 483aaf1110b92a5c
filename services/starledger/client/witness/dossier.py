"""What a device has on one game at one server."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import NamedTuple

from starledger import v1 as pb
from starledger.client.witness.alarms import Alarm, Kind

GAMES = 2_000
MARKS = 500
LINES = 200
USES = 100_000
ALARMS = 100
UNCHECKED = 20
READERS = 20
DEVICES = 20

SCHEMA = """
CREATE TABLE IF NOT EXISTS secret (one INTEGER PRIMARY KEY, seed BLOB);
CREATE TABLE IF NOT EXISTS servers (server TEXT PRIMARY KEY, key TEXT, accepted INTEGER);
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, server TEXT, game_id TEXT, state TEXT, used INTEGER,
    UNIQUE (game_id, server));
CREATE TABLE IF NOT EXISTS marks (
    game REFERENCES games ON DELETE CASCADE, commits, events, hash, request_id,
    PRIMARY KEY (game, commits)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS lines (
    game REFERENCES games ON DELETE CASCADE, event, text, request_id,
    PRIMARY KEY (game, event)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS uses (
    game REFERENCES games ON DELETE CASCADE, request, commits, may_go_on, UNIQUE (game, request));
CREATE TABLE IF NOT EXISTS alarms (
    id INTEGER PRIMARY KEY AUTOINCREMENT, game REFERENCES games ON DELETE CASCADE,
    kind, about, alarm, settled);
CREATE INDEX IF NOT EXISTS alarms_by_game ON alarms (game);
"""


class Mark(NamedTuple):
    """A recent head. These tell how far back a loss goes."""

    head: pb.Head
    request_id: str = ""


class Line(NamedTuple):
    event: int
    text: str
    request_id: str


class Use(NamedTuple):
    """Of a signed request, which the record may have only once."""

    commit: int = 0
    """0 if it has been sent, and not yet seen."""
    may_go_on: bool = False


class Pin(NamedTuple):
    key: str
    accepted: bool = False
    """Whether the user has said that it may sign games which another key did."""


class Raised(NamedTuple):
    number: int
    about: pb.SignedHead
    alarm: Alarm


@dataclass
class Place:
    """A grant that the device signs for."""

    since: int
    own_key: str
    keys: list[str]
    """Those of the other devices that are known to share it."""
    seat: str = ""
    """The seat that it is known to hold now, if any."""

    def admit(self, key: str) -> None:
        self.keys = [*self.keys, key][-DEVICES:]


def _signed(text: str) -> pb.SignedHead:
    return pb.SignedHead.FromString(bytes.fromhex(text))


def _request(key: bytes, request_id: str) -> bytes:
    return sha256(key + request_id.encode()).digest()[:16]


def _line(entry: pb.Entry) -> str:
    """Talk may be erased, so its words are not kept."""
    if entry.event.HasField("talked"):
        return f"Something that {entry.actor.seat or entry.actor.grant.name or 'the host'} said."
    return entry.text[:300]


def alarm_of(text: str, settled: int) -> Alarm:
    saved = json.loads(text)
    typed = {"kind": Kind(saved["kind"]), "lost": tuple(saved["lost"]), "settled": bool(settled)}
    return Alarm(**saved | typed)


class Dossier:
    """It is good for one transaction."""

    def __init__(self, database: sqlite3.Connection, server: str, game_id: str) -> None:
        self._run, self._run_each = database.execute, database.executemany
        self.server, self.game_id = server, game_id
        select = "SELECT id, state FROM games WHERE server = ? AND game_id = ?"
        row: tuple[int | None, str] = self._run(select, (server, game_id)).fetchone()
        self._id, self._saved = row or self._begin()
        state = json.loads(self._saved)
        self.kept = _signed(state.get("kept", ""))
        """The latest head that was shown to extend those before. Empty if there is none."""
        self.unchecked = [_signed(each) for each in state.get("unchecked", ())]
        """Heads that the server has yet to show anything about."""
        self.places = {grant: Place(*each) for grant, each in state.get("places", {}).items()}
        self.readers: dict[str, int] = state.get("readers", {})
        """For the key of each token that has seen the game here, the last alarm that it heard."""
        self.reached: dict[str, int] = state.get("reached", {})
        """For each such key, the most commits of any head that its token was given."""

    def _begin(self) -> tuple[int | None, str]:
        self._run(
            "DELETE FROM games WHERE id IN (SELECT id FROM games ORDER BY state = '{}', "
            "id IN (SELECT game FROM alarms WHERE kind != 'notice') DESC, used DESC, id DESC "
            "LIMIT -1 OFFSET ?)",
            (GAMES - 1,),
        )
        insert = "INSERT INTO games (server, game_id, state) VALUES (?, ?, '{}')"
        return self._run(insert, (self.server, self.game_id)).lastrowid, "{}"

    def save(self) -> None:
        unchecked = sorted(self.unchecked, key=lambda each: each.head.commits)[-UNCHECKED:]
        state = {
            "kept": self.kept.SerializeToString().hex(),
            "unchecked": [each.SerializeToString().hex() for each in unchecked],
            "places": {
                grant: [x.since, x.own_key, x.keys, x.seat] for grant, x in self.places.items()
            },
            "readers": dict(list(self.readers.items())[-READERS:]),
            "reached": {x: n for x, n in self.reached.items() if x in self.readers},
        }
        if (text := json.dumps({name: x for name, x in state.items() if x})) != self._saved:
            update = "UPDATE games SET state = ?, used = strftime('%s') WHERE id = ?"
            self._run(update, (text, self._id))

    @property
    def expected(self) -> list[pb.SignedHead]:
        """What the server's history must pass through, oldest first."""
        heads = (each for each in (self.kept, *self.unchecked) if each.head.commits)
        return sorted(heads, key=lambda each: each.head.commits)

    def is_own(self, key: str) -> bool:
        return key in self.readers or any(key == each.own_key for each in self.places.values())

    # The server's key

    @property
    def pin(self) -> Pin | None:
        select = "SELECT key, accepted FROM servers WHERE server = ?"
        row = self._run(select, (self.server,)).fetchone()
        return row and Pin(*row)

    def pin_to(self, key: str) -> None:
        self._run("REPLACE INTO servers VALUES (?, ?, 0)", (self.server, key))

    # What was seen

    def hash_after(self, commits: int) -> str:
        """Empty unless that head is among the marks."""
        select = "SELECT hash FROM marks WHERE game = ? AND commits = ?"
        return "".join(self._run(select, (self._id, commits)).fetchone() or ())

    def reach(self, reader: str, head: pb.Head) -> None:
        self.reached[reader] = max(self.reached.get(reader, 0), head.commits)

    def has_passed(self, head: pb.Head) -> bool:
        return self.hash_after(head.commits) == head.hash

    def marks(self) -> list[Mark]:
        select = "SELECT commits, events, hash, request_id FROM marks WHERE game = ? ORDER BY 1"
        return [
            Mark(pb.Head(game_id=self.game_id, commits=commits, events=events, hash=hash_), request)
            for commits, events, hash_, request in self._run(select, (self._id,))
        ]

    def add_marks(self, marks: list[Mark]) -> None:
        rows = [(self._id, x.commits, x.events, x.hash, request) for x, request in marks[-MARKS:]]
        self._run_each("INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?, ?)", rows)
        oldest = marks[-1].head.commits - MARKS
        self._run("DELETE FROM marks WHERE game = ? AND commits <= ?", (self._id, oldest))

    def lines(self, after: int, until: int) -> list[Line]:
        select = "SELECT event, text, request_id FROM lines WHERE game = ? ORDER BY 1"
        lines = map(Line._make, self._run(select, (self._id,)))
        return [line for line in lines if after < line.event <= until]

    def add_lines(self, entries: Iterable[pb.Entry]) -> None:
        if rows := [(self._id, x.number, _line(x), x.request_id) for x in entries][-LINES:]:
            self._run_each("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?)", rows)
            self._run(
                "DELETE FROM lines WHERE game = :game "
                "AND event <= (SELECT max(event) FROM lines WHERE game = :game) - :kept",
                {"game": self._id, "kept": LINES},
            )

    def go_back_to(self, head: pb.Head) -> None:
        """What came after it is lost, and its numbers may be given out again."""
        self._run("DELETE FROM marks WHERE game = ? AND commits > ?", (self._id, head.commits))
        self._run("DELETE FROM lines WHERE game = ? AND event > ?", (self._id, head.events))
        update = "UPDATE uses SET commits = 0 WHERE game = ? AND commits > ?"
        self._run(update, (self._id, head.commits))
        self.places = {grant: x for grant, x in self.places.items() if x.since <= head.commits}
        self.kept = pb.SignedHead()

    # What was signed

    def use_of(self, key: bytes, request_id: str) -> Use | None:
        select = "SELECT commits, may_go_on FROM uses WHERE game = ? AND request = ?"
        row = self._run(select, (self._id, _request(key, request_id))).fetchone()
        return row and Use(*row)

    def was_sent(self, key: bytes, request_id: str) -> bool:
        """At any address, since several servers may share a store."""
        select = "SELECT 1 FROM games JOIN uses ON game = id WHERE game_id = ? AND request = ?"
        return bool(self._run(select, (self.game_id, _request(key, request_id))).fetchone())

    def note_use(self, key: bytes, request_id: str, use: Use) -> None:
        verb = "REPLACE" if use.commit else "INSERT OR IGNORE"
        row = (self._id, _request(key, request_id), *use)
        self._run(f"{verb} INTO uses VALUES (?, ?, ?, ?)", row)
        self._run("DELETE FROM uses WHERE rowid <= (SELECT max(rowid) FROM uses) - ?", (USES,))

    # Alarms

    def standing(self) -> list[Raised]:
        select = "SELECT id, about, alarm FROM alarms WHERE game = ? AND NOT settled ORDER BY id"
        return [
            Raised(number, pb.SignedHead.FromString(about), alarm_of(text, 0))
            for number, about, text in self._run(select, (self._id,))
        ]

    def add_alarm(self, alarm: Alarm, about: pb.SignedHead) -> list[Alarm]:
        """Returns those that made room for it. Proof against the server is the last to go."""
        row = (self._id, alarm.kind.value, about.SerializeToString(), json.dumps(asdict(alarm)))
        self._run("INSERT INTO alarms VALUES (NULL, ?, ?, ?, ?, 0)", row)
        dropped = self._run(
            "SELECT id, alarm FROM alarms WHERE game = ? ORDER BY id = last_insert_rowid() DESC, "
            "kind IN ('loss', 'fork', 'key') DESC, id LIMIT -1 OFFSET ?",
            (self._id, ALARMS),
        ).fetchall()
        self._run_each("DELETE FROM alarms WHERE id = ?", [row[:1] for row in dropped])
        return [alarm_of(text, 0) for _, text in dropped]

    def settle(self, number: int) -> None:
        self._run("UPDATE alarms SET settled = 1 WHERE id = ?", (number,))
