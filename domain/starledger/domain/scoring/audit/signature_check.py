"""Checking that each signed command is what its sender signed, and when they signed it."""

from starledger import v1 as pb
from starledger.common.signed_commands import FalseSignature, check_commit, statement_in
from starledger.domain.game.game import Game
from starledger.domain.game.record.chain import GENESIS
from starledger.domain.game.record.envelopes import opened, public_form
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.domain.scoring.audit.senders import Senders

FIRST_RULES_WITH_SIGNATURES = 2

_AFTER_A_SHEET = ("transcribe",)
_AFTER_A_FORK = ("transcribe", "resume", "set_clock")


class SignatureCheck:
    def __init__(self) -> None:
        self.senders = Senders()
        self._heads = [(GENESIS, 0)]
        """The hash and the number of events after each commit."""
        self._requests: set[tuple[bytes, str]] = set()
        """The key and the request id of each signed command."""
        self._request: tuple[int, bytes, str] | None = None
        """The last commit's grant, key and request id."""
        self._may_follow: tuple[str, ...] = ()
        """The kinds of command with which that request may go on."""

    def follow(self, commit: pb.Commit, body: pb.CommitBody, after: Game) -> None:
        actor, kind = body.actor, body.command.WhichOneof("kind")
        request = actor.grant.id, actor.key, body.request_id
        signature, command = _as_sent(commit, body)
        if request == self._request and kind in self._may_follow and not signature:
            self._may_follow = self._may_follow if kind == "transcribe" else ()
            self.senders.note_copied(actor, body.first_event, after.events)
        else:
            self._request, self._may_follow = request, _sequels(kind, command)
            try:
                self._check(commit, body, signature, command, after)
            except FalseSignature as cause:
                raise BadEvent(body.first_event, f"its sender's signature {cause}") from None
        if after.rules_version < FIRST_RULES_WITH_SIGNATURES:
            if actor.key:
                raise BadEvent(body.first_event, "it is signed, under rules that had no signatures")
            self.senders.too_old = after.head
        self._heads.append((after.hash, after.events))

    def _check(
        self,
        commit: pb.Commit,
        body: pb.CommitBody,
        signature: pb.Signature | None,
        command: pb.Command,
        after: Game,
    ) -> None:
        actor = body.actor
        account = self.senders.account_of(actor, after)
        if not signature and not actor.key:
            account.unsigned.append(after.commits)
            return
        if actor.key not in account.keys:
            raise FalseSignature("is by a key that their grant does not have")
        if (actor.key, body.request_id) in self._requests:
            raise FalseSignature("was used before, so its command is recorded twice")
        self._requests.add((actor.key, body.request_id))
        if not signature:
            if not _is_withheld(commit, body):
                raise FalseSignature("is missing, though its commit names a key")
            account.sealed += 1
            return
        check_commit(statement := statement_in(signature), body, command)
        if not statement.sheet and not statement.command.create.HasField("parent"):
            self._may_follow = ()
        elif command.HasField("transcribe"):
            self.senders.note_copied(actor, body.first_event, after.events)
        account.note_signed(self._seen(statement), is_secret=not body.HasField("signature"))

    def _seen(self, statement: pb.Statement) -> int:
        """The last event of the head that it was signed after."""
        if 0 <= statement.seen_commits < len(self._heads):
            found, events = self._heads[statement.seen_commits]
            if statement.seen_hash == (found if statement.seen_commits else b""):
                return events
        raise FalseSignature(
            "was made after another history than this one, so something before it was changed"
        )


def _as_sent(commit: pb.Commit, body: pb.CommitBody) -> tuple[pb.Signature | None, pb.Command]:
    """Its signature and its whole command, as far as this copy has them."""
    inside = (each for _, each in opened(commit, body) if each.HasField("command"))
    holder = next(inside, body) if commit.envelopes else body
    if holder is not body and body.HasField("signature"):
        raise BadEvent(body.first_event, "its command is secret, but its signature is not")
    return holder.signature if holder.HasField("signature") else None, holder.command


def _is_withheld(commit: pb.Commit, body: pb.CommitBody) -> bool:
    """Whether its command is a secret one, in an envelope that this copy lacks."""
    command = body.command
    if public_form(command) is command or all(each.contents for each in commit.envelopes):
        return False
    return not any(each.HasField("command") for _, each in opened(commit, body))


def _sequels(kind: str | None, command: pb.Command) -> tuple[str, ...]:
    if kind not in ("create", "transcribe"):
        return ()
    return _AFTER_A_FORK if command.create.HasField("parent") else _AFTER_A_SHEET
