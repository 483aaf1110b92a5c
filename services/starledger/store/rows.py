"""What the application hands to the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.clock import Time


class IndexedCommit(NamedTuple):
    number: int
    commit: pb.Commit
    last_event: int
    time: Time | None
    """Of its first fact, or the one that it moves the clock to."""
    is_talk: bool = False
    """If so, the contents of its last envelope are kept apart."""
    erases: int = 0
    """The number of the commit whose talk it erases."""
    signed_request: str | None = None
    """If it begins a signed request, a hash of its key and id. A game has each once."""


class Credential(NamedTuple):
    """The digest of a token or an invitation's code, and the grant or invitation that it opens."""

    digest: str
    unlocks: int


class Request(NamedTuple):
    """A request's id and its contents, each hashed with the sender's token."""

    key: str
    digest: str


@dataclass(frozen=True)
class Batch:
    """What one request stores, all or nothing."""

    commits: Sequence[IndexedCommit]
    signed_head: pb.SignedHead
    request: Request
    credentials: Sequence[Credential] = ()
    follows: pb.SignedHead | None = None
    """The head that it was decided on. A new game has none."""
