"""Where a client keeps its secret, and what it has seen."""

import hmac
import os
import secrets
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock

from starledger.client.origin import Origin
from starledger.client.witness.alarms import Alarm
from starledger.client.witness.dossier import SCHEMA, Dossier, alarm_of
from starledger.common.ed25519 import KEY_BYTES, KeyPair

LOCK_SECONDS = 30

_NAMED: "weakref.WeakValueDictionary[tuple[Path, int], Device]" = weakref.WeakValueDictionary()
"""By folder and process, since a connection must not be used after a fork."""


def data_folder() -> Path:
    return Path(os.environ.get("STARLEDGER_HOME") or platformdirs.user_data_path("starledger"))


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        database.execute("PRAGMA fullfsync = ON")
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;"
            f"BEGIN IMMEDIATE; {SCHEMA}"
            f"INSERT OR IGNORE INTO secret VALUES (1, x'{secrets.token_hex(KEY_BYTES)}'); COMMIT;"
            "PRAGMA synchronous = NORMAL"  # Only the secret is worth waiting for the disk.
        )
    except sqlite3.Error:
        database.close()
        raise
    return database


class Device:
    """A folder that any number of clients, threads and processes can share.

    With no folder it is in memory, and forgets everything when the program ends.
    """

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = None if folder is None else Path(folder).absolute()
        self.trouble = ""
        """Why it is in memory after all, until somebody has been told."""
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._seed = b""

    @classmethod
    def named(cls, name: str = "default") -> "Device":
        """The one in the data folder that the command line's profile of that name uses."""
        folder = data_folder() / "devices" / name
        return _NAMED.setdefault((folder, os.getpid()), cls(folder))

    def _open(self) -> sqlite3.Connection:
        if self.folder is None:
            return _connect(":memory:")
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        path = self.folder / "device.sqlite"
        with FileLock(f"{path}.lock", LOCK_SECONDS):  # SQLite does not wait to switch to WAL.
            if not path.exists():  # Closing the file would drop this process's locks on it.
                path.touch(0o600)
            return _connect(path)

    def _opened(self) -> sqlite3.Connection:
        if self._database is None:
            try:
                self._database = self._open()
            except (OSError, sqlite3.Error) as error:
                return self._do_without(error)
            weakref.finalize(self, self._database.close)
            self._seed = self._seed or self._database.execute("SELECT * FROM secret").fetchone()[1]
        return self._database

    def _do_without(self, error: Exception) -> sqlite3.Connection:
        self.trouble = (
            f"Nothing can be kept in {self.folder}: {getattr(error, 'strerror', None) or error}. "
            "Games are signed and checked only until this program ends."
        )
        self.folder = self._database = None
        return self._opened()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """After it has failed once, as on a full disk, the device carries on in memory."""
        with self._lock:
            try:
                with self._opened() as database:
                    database.execute("BEGIN IMMEDIATE")
                    yield database
            except sqlite3.Error as error:
                self._do_without(error)
                raise

    def keys_for(self, token: str) -> KeyPair:
        """Each token has its own, so that a key does not link a person's games or servers."""
        with self._lock:
            self._opened()
        return KeyPair(hmac.digest(self._seed, token.encode(), "sha256"))

    @contextmanager
    def dossier(self, server: str, game_id: str) -> Iterator[Dossier]:
        with self._transaction() as database:
            yield (dossier := Dossier(database, server, game_id))
            dossier.save()

    def keep_evidence(self, name: str, proof: str) -> str:
        """The file's path, or nothing if there can be none."""
        if self.folder:
            with suppress(OSError):
                (folder := self.folder / "evidence").mkdir(0o700, exist_ok=True)
                (path := folder / name).touch(0o600)
                path.write_text(proof + "\n", "utf-8")
                return str(path)
        return ""

    def alarms(self, address: str = "") -> list[tuple[str, Alarm]]:
        """With its server, each alarm and notice of one server or of all, oldest first."""
        select = (
            "SELECT server, alarm, settled FROM alarms JOIN games ON games.id = game "
            "WHERE ? IN ('', server) ORDER BY alarms.id"
        )
        with self._transaction() as database:
            rows = database.execute(select, (address and str(Origin.of(address)),)).fetchall()
        return [(server, alarm_of(text, settled)) for server, text, settled in rows]

    def trust(self, address: str, key: str) -> None:
        """Let a key sign a server's games, whichever signed them before."""
        server = str(Origin.of(address))
        with self._transaction() as database:
            database.execute("REPLACE INTO servers VALUES (?, ?, 1)", (server, key))
            database.execute(
                "UPDATE alarms SET settled = 1 WHERE kind IN ('key', 'new-server') "
                "AND game IN (SELECT id FROM games WHERE server = ?)",
                (server,),
            )

    def move(self, old: str, new: str) -> None:
        """Hold the server at a new address to all that was seen at its old one."""
        names = {"old": str(Origin.of(old)), "new": str(Origin.of(new))}
        with self._transaction() as database:
            for table, conflict in (("servers", "IGNORE"), ("games", "REPLACE")):
                update = f"UPDATE OR {conflict} {table} SET server = :new WHERE server = :old"
                database.execute(update, names)

    def forget(self, address: str, game_ids: Iterable[str]) -> None:
        """For new games that have old ones' ids."""
        rows = [(str(Origin.of(address)), game_id) for game_id in game_ids]
        with self._transaction() as database:
            database.executemany("DELETE FROM games WHERE server = ? AND game_id = ?", rows)
