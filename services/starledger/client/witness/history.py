"""The end of a game's chain as a server shows it, with its hashes computed here."""

from collections.abc import Generator, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple, Self, TypeVar

from google.protobuf.message import DecodeError

from starledger import v1 as pb
from starledger.common.hashing import next_hash
from starledger.common.signed_heads import is_genuine

PAGE_SIZE = 1_000

Outcome = TypeVar("Outcome")
Inquiry = Generator[pb.ListLinksRequest, pb.ListLinksResponse, Outcome]
"""Work that may need calls. Whoever runs it makes each, and sends the reply or throws the error."""


class NotShown(Exception):
    """What the server gave does not prove anything."""


class Step(NamedTuple):
    """A commit, and the head that it leads to."""

    head: pb.Head
    body: pb.CommitBody
    commit: pb.Commit

    @property
    def link(self) -> pb.ChainLink:
        envelopes = [each.digest for each in self.commit.envelopes]
        return pb.ChainLink(
            body_digest=sha256(self.commit.body).digest(), envelope_digests=envelopes
        )

    @property
    def shuts_out(self) -> bool:
        return any(x.HasField("access_revoked") or x.privacy_set.private for x in self.body.events)

    def follows(self, head: pb.Head) -> bool:
        link = self.link
        reached = next_hash(bytes.fromhex(head.hash), link.body_digest, link.envelope_digests)
        is_whole = all(len(digest) == len(reached) for digest in link.envelope_digests)
        return is_whole and reached == self.commit.hash and self.head.commits == head.commits + 1


def _step(game_id: str, number: int, commit: pb.Commit) -> Step:
    try:
        body = pb.CommitBody.FromString(commit.body)
        events = body.first_event + len(body.events) - 1
        head = pb.Head(game_id=game_id, commits=number, events=events, hash=commit.hash.hex())
    except (DecodeError, ValueError):
        raise NotShown("One of its commits cannot be read.") from None
    return Step(head, body, commit)


class History:
    """Some commits that lead to a signed head. Of the first, only the hash is proved."""

    def __init__(self, end: pb.SignedHead, commits: Sequence[pb.Commit]) -> None:
        if not is_genuine(end):
            raise NotShown("The signature of its head is false.")
        head, self.end = end.head, end
        numbered = enumerate(commits, head.commits - len(commits) + 1)
        self.steps = [_step(head.game_id, number, commit) for number, commit in numbered]
        is_chain = all(later.follows(each.head) for each, later in pairwise(self.steps))
        if not is_chain or (commits and commits[-1].hash.hex() != head.hash):
            raise NotShown("Its commits do not lead to its own head.")
        self._hashes = {each.commits: each.hash for each in (*(x.head for x in self.steps), head)}
        self.handovers: Sequence[pb.KeyHandover] = ()
        self._latest_signature = ""

    @classmethod
    def since(cls, game_id: str, first: int, challenge: str = "") -> Inquiry[Self]:
        """From that commit to the server's present head. With 0, only the head."""
        after = first - 1 if first else 2**31 - 1
        commits: list[pb.Commit] = []
        while True:
            page = yield pb.ListLinksRequest(
                game_id=game_id,
                after=after + len(commits),
                whole=True,
                page_size=PAGE_SIZE,
                challenge=challenge,
            )
            commits += page.commits
            if not page.next_page_token or not page.commits:
                break
        head = page.signed_head.head
        if head.game_id != game_id or len(commits) != max(head.commits - after, 0):
            raise NotShown("Its commits do not lead to its own head.")
        history = cls(page.signed_head, commits)
        history.handovers, history._latest_signature = page.handovers, page.latest_signature
        return history

    def __contains__(self, head: pb.Head) -> bool:
        return self._hashes.get(head.commits) == head.hash

    def extends(self, head: pb.Head) -> bool:
        return head in self or any(step.follows(head) for step in self.steps[:1])

    def after(self, commits: int) -> list[Step]:
        return [step for step in self.steps if step.head.commits > commits]

    def stops_short_of(self, head: pb.Head) -> bool:
        """Whether it looks like a former player's view, which ends where they were shut out."""
        shuts_out = any(step.shuts_out for step in self.steps[-1:])
        return shuts_out and not self._latest_signature and self.end.head.commits < head.commits

    def against(self, kept: pb.SignedHead) -> pb.Contradiction:
        """For a head that it lacks, whose hash was the challenge."""
        proof = pb.Contradiction(kept=kept, shown=self.end)
        if kept.public_key != self.end.public_key:
            proof.handovers.extend(self.handovers)
        if self.end.head.commits < kept.head.commits:
            proof.latest_signature = self._latest_signature
        elif later := self.after(kept.head.commits):
            proof.hash_instead = self._hashes.get(kept.head.commits, "")
            proof.links.extend(step.link for step in later)
        return proof
