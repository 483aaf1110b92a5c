"""Opening a SQLite file. Any connection may write to it, since the last to close checkpoints."""

import sqlite3
from pathlib import Path

from starledger import v1 as pb
from starledger.common.refusal import Refusal

OLDEST = (3, 24)
"""The first with `ON CONFLICT`. Our statements use nothing later, and so no `RETURNING`."""
PATIENCE_SECONDS = 20


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST:
        has, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST))
        message = f"This Python has SQLite {has}, and Starledger needs {needed} or later."
        raise Refusal(pb.REASON_STORE_UNAVAILABLE, f"{message} Install a newer Python.")


def open_file(path: Path | str, patience: float = PATIENCE_SECONDS) -> sqlite3.Connection:
    file = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    try:
        file.execute("PRAGMA fullfsync = ON")  # On macOS, fsync leaves data in the drive's cache.
        file.execute("PRAGMA synchronous = FULL")  # The default is up to the build.
        file.execute("PRAGMA secure_delete = ON")  # Erased talk must not linger in free space.
    except sqlite3.Error:
        file.close()
        raise
    file.row_factory = sqlite3.Row
    return file
