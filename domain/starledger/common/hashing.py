"""How each commit's hash follows from the last. The server and its clients both compute it."""

from collections.abc import Iterable
from hashlib import sha256

GENESIS = bytes(32)
"""The hash before a game's first commit."""


def next_hash(previous: bytes, body_digest: bytes, envelope_digests: Iterable[bytes]) -> bytes:
    """It covers only digests, so it can be computed without the secrets, or even the body."""
    return sha256(previous + body_digest + b"".join(envelope_digests)).digest()
