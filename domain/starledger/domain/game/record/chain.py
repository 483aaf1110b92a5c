"""The hash chain that binds a game's commits, and the envelopes that keep their secrets."""

from collections.abc import Container, Iterable, Mapping
from hashlib import sha256
from typing import TypeVar

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.common.hashing import GENESIS as GENESIS
from starledger.common.hashing import next_hash
from starledger.domain.game.record.audiences import addresses
from starledger.domain.game.record.earlier import as_of

Body = TypeVar("Body", pb.CommitBody, pb.LeagueCommitBody)


class BrokenChain(Exception):
    """A commit does not belong where it was found."""


def link(previous: bytes, body: bytes, envelopes: Iterable[pb.Envelope]) -> bytes:
    """A commit's hash."""
    return next_hash(previous, sha256(body).digest(), [each.digest for each in envelopes])


def reached(previous: bytes, commits: Iterable[pb.Commit]) -> bytes:
    """The hash that these commits lead to, each following from the one before."""
    for commit in commits:
        if (previous := link(previous, commit.body, commit.envelopes)) != commit.hash:
            raise BrokenChain
    return previous


def digests(commit: pb.Commit) -> pb.ChainLink:
    """The digests that a commit's hash is made from."""
    of_envelopes = [each.digest for each in commit.envelopes]
    return pb.ChainLink(body_digest=sha256(commit.body).digest(), envelope_digests=of_envelopes)


def seal(previous: bytes, body: pb.CommitBody, secrets: Mapping[str, pb.Secrets]) -> pb.Commit:
    """Make the commit for a body, with an envelope for each seat in `secrets`."""
    body.envelope_seats[:] = list(secrets)
    sealed = [each.SerializeToString(deterministic=True) for each in secrets.values()]
    envelopes = [pb.Envelope(digest=sha256(each).digest(), contents=each) for each in sealed]
    encoded = body.SerializeToString(deterministic=True)
    return pb.Commit(body=encoded, envelopes=envelopes, hash=link(previous, encoded, envelopes))


def body_of(
    kind: type[Body], previous: bytes, commit: pb.Commit, envelopes: Iterable[pb.Envelope] = ()
) -> Body:
    """Check a commit against the previous hash, and decode its body."""
    encoded = commit.body
    if link(previous, encoded, envelopes) != commit.hash:
        raise BrokenChain(
            "its commit does not follow from the one before, so something here was changed, "
            "dropped, added or moved"
        )
    try:
        return kind.FromString(encoded)
    except DecodeError:
        raise BrokenChain("its commit cannot be decoded") from None


def unseal(previous: bytes, commit: pb.Commit) -> pb.CommitBody:
    """Check a game's commit against the previous hash, and its envelopes, and return its body."""
    envelopes = commit.envelopes[:]
    body = body_of(pb.CommitBody, previous, commit, envelopes)
    is_intact = not envelopes or all(map(_is_intact, envelopes))
    if not is_intact or len(envelopes) != len(body.envelope_seats):
        raise BrokenChain("an envelope of its commit was tampered with")
    return body


def _is_intact(envelope: pb.Envelope) -> bool:
    if not envelope.contents:
        return len(envelope.digest) == len(GENESIS)
    return sha256(envelope.contents).digest() == envelope.digest


def withhold(commit: pb.Commit, may_read: Container[str]) -> pb.Commit:
    """A copy for a viewer, with every envelope emptied but those that they may read."""
    if not commit.envelopes:
        return commit
    body = pb.CommitBody.FromString(commit.body)
    seats, may_read = addresses(body), as_of(may_read, body.number)
    envelopes = [
        envelope if seat in may_read else pb.Envelope(digest=envelope.digest)
        for seat, envelope in zip(seats, commit.envelopes, strict=True)
    ]
    return pb.Commit(body=commit.body, envelopes=envelopes, hash=commit.hash)
