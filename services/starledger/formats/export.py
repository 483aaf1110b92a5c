"""A whole game as one file. docs/format.md describes the format."""

import base64
import io
import json
import re
import zlib
from binascii import a2b_base64, b2a_base64, hexlify, unhexlify
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, BinaryIO, Self

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, over_limit
from starledger.common.signed_heads import standings_text
from starledger.fileio.exports import FORMAT, GZIP, looks_like_export
from starledger.fileio.text import decode

VERSION = 2
MAX_BYTES = limits.EXPORT_BYTES

GAME_ID = re.compile(r"[a-z0-9]{1,32}")


class DamagedExport(Exception):
    """The file is an export, but cannot be read past this point."""


@dataclass(frozen=True)
class Ending:
    """What an export's last line says. Version 1 has only the first two."""

    signed_head: pb.SignedHead
    standings: dict[str, str] = field(default_factory=dict)
    standings_signature: str = ""
    handovers: list[pb.KeyHandover] = field(default_factory=list)


def _line(content: Mapping[str, object]) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _commit_content(commit: pb.Commit) -> dict[str, object]:
    content: dict[str, object] = {"hash": commit.hash.hex(), "body": _base64(commit.body)}
    if commit.envelopes:
        content["envelopes"] = [
            {"digest": envelope.digest.hex(), "contents": _base64(envelope.contents)}
            for envelope in commit.envelopes
        ]
    return content


def _ending_content(ending: Ending, version: int) -> dict[str, object]:
    signed, head = ending.signed_head, ending.signed_head.head
    content: dict[str, object] = {
        "head": {"commits": head.commits, "events": head.events, "hash": head.hash},
        "imported_commits": signed.imported_commits,
        "public_key": signed.public_key,
        "signature": signed.signature,
        "standings": ending.standings,
    }
    if version > 1:
        content["standings_signature"] = ending.standings_signature
        content["handovers"] = [
            {name: getattr(each, name) for name in ("old_key", "new_key", "game_id", "signature")}
            for each in ending.handovers
        ]
    return content


def write_export(
    commits: Iterable[pb.Commit],
    signed_head: pb.SignedHead,
    standings: Iterable[pb.Standing],
    sign: Callable[[bytes], str] | None = None,
    handovers: Iterable[pb.KeyHandover] = (),
) -> Iterator[bytes]:
    return enclose(map(commit_line, commits), signed_head, standings, sign, handovers)


def commit_line(commit: pb.Commit) -> bytes:
    return _line(_commit_content(commit))


def enclose(
    lines: Iterable[bytes],
    signed_head: pb.SignedHead,
    standings: Iterable[pb.Standing],
    sign: Callable[[bytes], str] | None = None,
    handovers: Iterable[pb.KeyHandover] = (),
) -> Iterator[bytes]:
    """The lines of a game's commits, between an export's first line and its last.

    `sign` signs the standings, with the key that signed the head.
    """
    totals = {each.name: each.total for each in standings}
    signature = sign(standings_text(signed_head.head, totals)) if sign else ""
    yield _line({"format": FORMAT, "version": VERSION, "game": signed_head.head.game_id})
    yield from lines
    yield _line(_ending_content(Ending(signed_head, totals, signature, list(handovers)), VERSION))


class ExportReader:
    """`ending` is filled in once `commits` has been read to its end."""

    def __init__(self, data: bytes | BinaryIO) -> None:
        """A file that is just as it was written is read a line at a time."""
        self._file = io.BytesIO(data) if isinstance(data, bytes) else data
        self.size = self._file.seek(0, io.SEEK_END)
        self._file.seek(0)
        if self._file.read(2) != b'{"' or self.size > MAX_BYTES:
            self._file.seek(0)
            unpacked = _unpacked(self._file.read(MAX_BYTES + 1))
            self._file, self.size = io.BytesIO(unpacked), len(unpacked)
        self.rewind()

    def rewind(self) -> Self:
        """To its first commit."""
        self._file.seek(0)
        self._version, self.game_id = self._read_header()
        self.ending = Ending(pb.SignedHead())
        return self

    @property
    def position(self) -> int:
        return self._file.tell()

    @property
    def signed_head(self) -> pb.SignedHead:
        return self.ending.signed_head

    def _read_header(self) -> tuple[int, str]:
        try:
            header = json.loads(self._file.readline(1000))
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise _refusal("This file is not an exported Starledger game.")
        version, game_id = header.get("version"), header.get("game")
        if isinstance(version, int) and version > VERSION:
            message = f"This file is in export format {version}, which needs a newer Starledger."
            raise Refusal(pb.REASON_TOO_NEW, message, field="file")
        if version not in (1, 2) or not isinstance(game_id, str) or not GAME_ID.fullmatch(game_id):
            raise _refusal("The first line of this export is damaged.")
        return version, game_id

    def commits(self) -> Iterator[pb.Commit]:
        for number, line in enumerate(self._file, 2):
            if line.isspace():
                continue
            if commit := _plain_commit(line):
                yield commit
                continue
            try:
                content = json.loads(line)
                if "head" in content:
                    self._read_last_line(content)
                    break
                commit = _read_commit(content)
            except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
                fault = "is damaged" if line.endswith(b"\n") else "is cut short"
                raise DamagedExport(f"line {number} of the file {fault}") from None
            yield commit
        else:
            raise DamagedExport("the file is cut short, for it does not end in its head")
        if self._file.read().strip():
            raise DamagedExport("the file goes on after its head")

    def _read_last_line(self, content: Any) -> None:
        signed_head = pb.SignedHead(
            head=pb.Head(game_id=self.game_id, **content["head"]),
            imported_commits=content["imported_commits"],
            public_key=content["public_key"],
            signature=content["signature"],
        )
        ending = Ending(
            signed_head,
            dict(content["standings"]),
            str(content.get("standings_signature", "")),
            [pb.KeyHandover(**each) for each in content.get("handovers", ())],
        )
        if content != _ending_content(ending, self._version):
            raise ValueError
        self.ending = ending


def _plain_commit(line: bytes) -> pb.Commit | None:
    """A shortcut for a line with no envelopes, exactly as we write it."""
    if (
        line.startswith(b'{"hash":"')
        and line.startswith(b'","body":"', 73)
        and line.endswith(b'"}\n')
    ):
        digits, letters = line[9:73], line[83:-3]
        with suppress(ValueError):
            digest, body = unhexlify(digits), a2b_base64(letters)
            if hexlify(digest) == digits and b2a_base64(body, newline=False) == letters:
                return pb.Commit(hash=digest, body=body)
    return None


def _read_commit(content: Any) -> pb.Commit:
    commit = pb.Commit(hash=bytes.fromhex(content["hash"]), body=base64.b64decode(content["body"]))
    for envelope in content.get("envelopes", ()):
        digest, contents = bytes.fromhex(envelope["digest"]), base64.b64decode(envelope["contents"])
        commit.envelopes.add(digest=digest, contents=contents)
    # The decoders are forgiving, and no change to a line should pass unseen.
    if content != _commit_content(commit):
        raise ValueError
    return commit


def _refusal(message: str) -> Refusal:
    return Refusal(pb.REASON_BAD_EXPORT, message, field="file")


def _unpacked(data: bytes) -> bytes:
    if data.startswith(GZIP):
        unzipper = zlib.decompressobj(wbits=31)
        try:
            data = unzipper.decompress(data, MAX_BYTES + 1)
        except zlib.error:
            raise _refusal("This gzip file is damaged.") from None
        if len(data) <= MAX_BYTES and (not unzipper.eof or unzipper.unused_data):
            raise _refusal("This gzip file is cut short, or goes on after its end.")
    if len(data) > MAX_BYTES:
        raise over_limit("bytes for an exported game", MAX_BYTES, "file")
    if data.startswith(b'{"') or not looks_like_export(data):
        return data
    try:
        return decode(data).text.encode()  # It was saved again, as PowerShell's > does in UTF-16.
    except Refusal as refusal:
        raise _refusal(refusal.message) from None
