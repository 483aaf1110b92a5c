"""Checking a request's signature, so that none is stored which a verifier would refuse."""

from hashlib import sha256

from starledger import v1 as pb
from starledger.app.reading.games import Current, Games
from starledger.common import limits
from starledger.common.refusal import Refusal
from starledger.common.signed_commands import (
    FalseSignature,
    SignedRequest,
    statement_for,
    statement_in,
)
from starledger.common.words import check_text


def _false(cause: object) -> Refusal:
    return Refusal(pb.REASON_BAD_SIGNATURE, f"The signature {cause}.", field="signature")


class Signed:
    """A request's signature, if it has one."""

    def __init__(self, request: SignedRequest | None = None) -> None:
        self.signature, self.statement = None, pb.Statement()
        if request is None or not request.HasField("signature"):
            return
        try:
            self.signature, self.statement = request.signature, statement_in(request.signature)
        except FalseSignature as cause:
            raise _false(cause) from None
        said, expected = self.statement, statement_for(request)
        expected.key = said.key
        if said.game_id and said.seen_commits:
            expected.seen_commits, expected.seen_hash = said.seen_commits, said.seen_hash
        if said != expected:
            raise _false("is for another request")
        check_text(said.seat, "seat", limits.NAME_LENGTH)  # It is stored as it was typed.

    def require_seen_head(self, games: Games, current: Current) -> None:
        if not (commits := self.statement.seen_commits):
            return
        found = current.hash_after(commits)
        if found is None and 0 < commits < current.game.commits:
            found = games.commit(current.game.id, commits).hash
        if found != self.statement.seen_hash:
            message = (
                "This command was signed after a head that is not in the game's history here. "
                "The game may have been rolled back. Look at it again, and then send the command."
            )
            raise Refusal(pb.REASON_HEAD_UNKNOWN, message, field="signature")


def signed_request_of(body: pb.CommitBody) -> str | None:
    """What a signature is known by, whichever token sends it and whichever server first took it."""
    key = body.actor.key
    return sha256(key + body.request_id.encode()).hexdigest()[:32] if key else None


def signature_reused() -> Refusal:
    message = "The game has a command with that key and request id. A signature counts only once."
    return Refusal(pb.REASON_REQUEST_ID_REUSED, message, field="request_id")


def needs_no_read(request: pb.SubmitCommandRequest, current: Current) -> bool:
    """Whether the head that it was signed after is among those in memory."""
    seen = pb.Statement.FromString(request.signature.statement).seen_commits
    return not seen or current.hash_after(seen) is not None


UNSIGNED = Signed()
