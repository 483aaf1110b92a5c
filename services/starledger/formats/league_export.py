"""A league's record as one file: lines of JSON, with its commits as a game's export has them."""

import base64
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from google.protobuf.json_format import MessageToDict, ParseDict, ParseError

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, over_limit
from starledger.formats.export import commit_line

FORMAT, VERSION = "starledger-league", 1


class LeagueExport(NamedTuple):
    commits: list[pb.Commit]
    signed_head: pb.SignedHead
    handovers: list[pb.KeyHandover]


def _line(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"


def write_league(
    commits: Iterable[pb.Commit], signed_head: pb.SignedHead, handovers: Iterable[pb.KeyHandover]
) -> Iterator[bytes]:
    yield _line({"format": FORMAT, "version": VERSION, "league": signed_head.head.game_id})
    yield from map(commit_line, commits)
    ending = pb.GetHeadResponse(signed_head=signed_head, handovers=handovers)
    yield _line(MessageToDict(ending, preserving_proto_field_name=True))


def is_league_export(data: bytes) -> bool:
    return data.startswith(_line({"format": FORMAT})[:-2])


def read_league(data: bytes) -> LeagueExport:
    if len(data) > limits.EXPORT_BYTES:
        raise over_limit("bytes for an exported league", limits.EXPORT_BYTES, "file")
    try:
        header, *lines, last = map(json.loads, data.splitlines())
        if header["format"] == FORMAT and header["version"] > VERSION:
            message = f"This file is in format {header['version']}, which needs a newer Starledger."
            raise Refusal(pb.REASON_TOO_NEW, message, field="file")
        ending = ParseDict(dict(last), pb.GetHeadResponse())
        commits = [
            pb.Commit(
                body=base64.b64decode(x["body"], validate=True), hash=bytes.fromhex(x["hash"])
            )
            for x in lines
        ]
        if header == {
            "format": FORMAT,
            "version": VERSION,
            "league": ending.signed_head.head.game_id,
        }:
            return LeagueExport(commits, ending.signed_head, list(ending.handovers))
    except (ValueError, KeyError, TypeError, RecursionError, ParseError):
        pass
    message = "This file is not a whole exported Starledger league."
    raise Refusal(pb.REASON_BAD_EXPORT, message, field="file")
