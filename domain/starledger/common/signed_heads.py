"""What a server signs, and how anybody checks it. Its keys and signatures are in hexadecimal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from starledger import v1 as pb
from starledger.common.ed25519 import verifies

_HEXADECIMAL = re.compile(r"(?:[0-9a-f]{2})*")


def _text(*words: object) -> bytes:
    return " ".join(map(str, words)).encode()


def head_text(head: pb.Head, imported_commits: int) -> bytes:
    """The game has had this head."""
    fields = head.game_id, head.commits, head.events, head.hash, imported_commits
    return _text("starledger-head-1", *fields)


def latest_text(head: pb.Head, challenge: str) -> bytes:
    """The game goes no further than this head, now that the server has been shown that hash."""
    return _text("starledger-latest-1", head.game_id, head.commits, head.hash, challenge)


def standings_text(head: pb.Head, standings: Mapping[str, str]) -> bytes:
    """At this head, these players had these points."""
    lines = sorted(f"{name}\t{points}\n".encode() for name, points in standings.items())
    digest = sha256(b"".join(lines)).hexdigest()
    return _text("starledger-standings-1", head.game_id, head.commits, head.hash, digest)


def handover_text(handover: pb.KeyHandover) -> bytes:
    """Another key now signs for this one."""
    return _text("starledger-handover-1", handover.new_key, handover.game_id or "*")


def is_signed(text: bytes, key: str, signature: str) -> bool:
    is_plain = _HEXADECIMAL.fullmatch(key) and _HEXADECIMAL.fullmatch(signature)
    return bool(is_plain) and verifies(bytes.fromhex(key), bytes.fromhex(signature), text)


def is_genuine(signed: pb.SignedHead) -> bool:
    """Whether the key that it names made its signature."""
    text = head_text(signed.head, signed.imported_commits)
    return is_signed(text, signed.public_key, signed.signature)


def successors(key: str, game_id: str, handovers: Iterable[pb.KeyHandover]) -> set[str]:
    """A key, and all that it has vouched for, directly or not. The handovers are oldest first."""
    keys = {key}
    for each in handovers:
        applies = each.old_key in keys and each.game_id in ("", game_id)
        if applies and is_signed(handover_text(each), each.old_key, each.signature):
            keys.add(each.new_key)
    return keys


def leading_to(key: str, game_id: str, handovers: Sequence[pb.KeyHandover]) -> list[pb.KeyHandover]:
    """Those by which earlier keys vouch for this one, directly or not. Both are oldest first."""
    keys, found = {key}, []
    for each in reversed(handovers):
        applies = each.new_key in keys and each.game_id in ("", game_id)
        if applies and is_signed(handover_text(each), each.old_key, each.signature):
            keys.add(each.old_key)
            found.append(each)
    return found[::-1]
