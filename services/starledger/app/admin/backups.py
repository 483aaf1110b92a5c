"""Backing a store up, restoring it, and moving it. Nothing here replaces what exists.

A backup is a folder with a SQLite store and its signing key, whichever kind of store it is of.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.admin.maintenance import open_existing, record_restore, verify_store
from starledger.app.signing import SigningKey
from starledger.common.refusal import Refusal, bad_value
from starledger.fileio import disk
from starledger.store.copying import copy_store
from starledger.store.store import SQLITE, require_existing, sqlite_path

DATABASE = "games.sqlite"
KEY = f"{DATABASE}.key"


def back_up(store_url: str, key_path: Path, folder: Path) -> list[pb.Verification]:
    """The folder appears whole, for its owner alone. Returns how each game in it verifies."""
    if os.path.lexists(folder):
        raise bad_value("folder", f"{folder} exists already. Name a new folder.")
    with _writing(folder), tempfile.TemporaryDirectory(".partial", ".", folder.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.mkdir(0o700)
        reports = _copy(store_url, key_path, url := f"{SQLITE}{draft / DATABASE}", draft / KEY)
        with closing(open_existing(url)) as copy:
            copy.set_backup(True)
        (draft / f"{DATABASE}.lock").unlink(missing_ok=True)
        _flush(draft)
        draft.rename(folder)
        _flush(folder.parent)
    return reports


class Restored(NamedTuple):
    reports: list[pb.Verification]
    unfinished: list[str]
    """The ids of the games that now record the restore."""


def restore(folder: Path, store_url: str, key_path: Path) -> Restored:
    """The restore is recorded before the copy, so no store ever has the games without it."""
    if not ((folder / DATABASE).is_file() and (folder / KEY).is_file()):
        raise bad_value("folder", f"{folder} is not a backup, which has {DATABASE} and {KEY}.")
    backup, key = folder / DATABASE, folder / KEY
    with _working_copy(backup) as url:
        with closing(open_existing(url)) as store:
            signer = store.public_key()
        if not signer:
            raise bad_value("folder", f"The backup {backup} is empty.")
        if signer != SigningKey.at(key, create=False).public_key:
            raise bad_value("folder", f"The backup {backup} is not signed with {key}.")
        unfinished = record_restore(url, key)
        return Restored(_copy(url, key, store_url, key_path), unfinished)


@contextmanager
def _working_copy(backup: Path) -> Iterator[str]:
    """One from an earlier release is brought up to date, which must not change the backup."""
    with _writing(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as scratch:
        copy, log = Path(scratch, DATABASE), Path(f"{backup}-wal")
        _copy_file(backup, copy)
        if log.exists():  # It was served, and killed. Its last pages may be only here.
            _copy_file(log, Path(scratch, log.name))
        elif _is_cut_short(copy):
            raise bad_value("folder", f"The backup {backup} is cut short.")
        try:
            yield f"{SQLITE}{copy}"
        except Refusal as refusal:
            message = refusal.message.replace(str(copy), str(backup))
            raise Refusal(refusal.reason, message, field=refusal.field) from None


def _copy_file(source: Path, target: Path) -> None:
    try:
        file = source.open("rb")
    except OSError as error:
        raise bad_value("folder", f"Cannot read {source}: {error.strerror}.") from None
    with file, target.open("wb") as copy:
        shutil.copyfileobj(file, copy)


def _is_cut_short(database: Path) -> bool:
    """By its own header. SQLite would read the missing end of its last page as zeros."""
    with database.open("rb") as file:
        header = file.read(32)
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return header.startswith(b"SQLite format 3") and database.stat().st_size < page_size * pages


def move(store_url: str, key_path: Path, to_url: str, to_key: Path) -> list[pb.Verification]:
    if not sqlite_path(store_url):
        message = (
            "Only a SQLite store is moved. Stop the servers, back this one up, and restore it."
        )
        raise bad_value("store", message)
    return _copy(store_url, key_path, to_url, to_key, alone=True)


def _copy(
    url: str, key_path: Path, to_url: str, to_key: Path, *, alone: bool = False
) -> list[pb.Verification]:
    require_existing(url)
    public_key = SigningKey.at(key_path, create=False).public_key
    is_new = not to_key.exists()
    if is_new:
        _copy_key(key_path, to_key)
    elif SigningKey.at(to_key, create=False).public_key != public_key:
        raise bad_value("key", f"Another key is at {to_key}. Name another place for this one.")
    try:
        copy_store(url, to_url, public_key, alone=alone)
    except Exception:
        if is_new:
            to_key.unlink()
        raise
    return verify_store(to_url, public_key)


def _copy_key(source: Path, target: Path) -> None:
    with _writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(target, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(source.read_bytes())
            file.flush()
            disk.sync(file.fileno())
        _flush(target.parent)


def _flush(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            disk.sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise bad_value("file", f"Cannot write {path}: {error.strerror}.") from None
