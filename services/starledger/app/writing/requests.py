"""A request to change a game, as the writer takes it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.games import Current
from starledger.app.writing.commit_builder import PendingCommits
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value
from starledger.common.signed_commands import SignedRequest
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.store.rows import Credential, Request

_REQUEST_ID = re.compile(r"[ -~]{1,100}")


class WriteRequest(Protocol):
    """Any message of the API that changes something."""

    request_id: str
    validate_only: bool


@dataclass(frozen=True)
class Decision:
    """What a request comes to, if it is stored."""

    game: Game
    pending: PendingCommits
    credentials: Sequence[Credential] = ()
    imported: bool = False

    @property
    def commits(self) -> list[pb.Commit]:
        return [each.commit for each in self.pending.commits]


Decide = Callable[[Current | None, Past], Decision]
"""Given a game, unless it is new, and its history. It may be asked again, with a later state."""


class NotNeeded(Exception):
    """For a decision of the server's own to raise, when the game has moved on without it."""


def check_request_id(request_id: str) -> None:
    if not _REQUEST_ID.fullmatch(request_id):
        raise bad_value("request_id", "A request needs an id of 1 to 100 ASCII characters.")


def request_id_reused() -> Refusal:
    message = "That request id was used for a different request."
    return Refusal(pb.REASON_REQUEST_ID_REUSED, message, field="request_id")


def words_of(request: WriteRequest) -> str:
    return request.command.talk.text if isinstance(request, pb.SubmitCommandRequest) else ""


def _lasting(request: Any) -> bytes:
    """A retry may be signed again, after a later head. Talk must leave nothing to guess it by."""
    if isinstance(request, SignedRequest) and request.HasField("signature"):
        request = copied(request)
        request.ClearField("signature")
    if words_of(request):
        request = copied(request)
        request.command.talk.text = ""
    encoded: bytes = request.SerializeToString(deterministic=True)
    return encoded


def request_key(caller: Caller, request_id: str) -> str:
    return caller.fingerprint("request", request_id.encode())


def identify(caller: Caller, request: WriteRequest) -> Request:
    """What the store keeps, so as to know the request again."""
    check_request_id(request.request_id)
    contents = type(request).__name__.encode() + _lasting(request)
    key = request_key(caller, request.request_id)
    return Request(key, caller.fingerprint("contents", contents))
