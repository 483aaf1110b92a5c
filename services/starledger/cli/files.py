"""Reading and writing the files that people name."""

import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from starledger.cli.render.terminal import warn
from starledger.client.witness.device import data_folder as data_folder
from starledger.common.refusal import Refusal, bad_value, over_limit
from starledger.fileio import disk
from starledger.fileio.text import decode


def read(path: Path, limit: int) -> bytes:
    """A path of "-" is standard input."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        elif path.is_file() and path.stat().st_size > limit:
            raise over_limit(f"bytes for {path.name}", limit, "file")
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise bad_value("file", f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise over_limit(f"bytes for {path.name}", limit, "file")
    if not data:
        raise bad_value("file", f"{path} is empty.")
    return data


def opened(path: Path, limit: int) -> BinaryIO:
    """As `read`, but a plain file is left on the disk."""
    with suppress(OSError):
        if path.is_file() and 0 < path.stat().st_size <= limit:
            return path.open("rb")
    return BytesIO(read(path, limit))


def read_text(path: Path, limit: int) -> str:
    if text := read_draft(path, limit):
        return text
    raise bad_value("file", f"{path} is empty.")


def read_draft(path: Path, limit: int) -> str:
    """It may have no text, since some editors leave a byte-order mark in an emptied file."""
    data = read(path, limit)
    try:
        text, notices = decode(data)
    except Refusal as refusal:
        raise bad_value("file", f"{path}: {refusal.message}") from None
    warn(notices)
    return text


def make_folder(path: Path) -> None:
    """For its owner alone."""
    try:
        path.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise bad_value("file", f"Cannot write {path}: {error.strerror}.") from None


def write(path: Path, chunks: Iterable[bytes], *, secret: bool = False) -> None:
    """The file is replaced whole or not at all."""
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(b"".join(chunks))
            return
        path = path.resolve()
        with tempfile.TemporaryDirectory(prefix=".starledger-", dir=path.parent) as scratch:
            draft = Path(scratch) / "draft"
            draft.touch(0o600 if secret else 0o666)
            with draft.open("wb") as file:
                file.writelines(chunks)
                file.flush()
                disk.sync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise bad_value("file", f"Cannot write {path}: {error.strerror}.") from None
