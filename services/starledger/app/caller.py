"""Who is calling, and everything that is derived from their secrets."""

import base64
import re
from dataclasses import dataclass, field
from hashlib import blake2b, sha256
from urllib.parse import unquote

from starledger import v1 as pb
from starledger.common import league_ids
from starledger.common.refusal import Refusal

_TOKEN = re.compile(r"[!-~]{32,256}")
_IN_A_LINK = re.compile(r"#/*join/+([^/?&#\s]*)")
_LOOK_ALIKES = str.maketrans("018", "olb")
"""Base32 has none of these digits, so each can only be a misread letter."""


@dataclass(frozen=True)
class Caller:
    token: str = field(default="", repr=False)
    is_operator: bool = False
    has_operator_key: bool = False
    """A call from the server's own machine may be the operator's without it."""
    has_wrong_key: bool = False

    def __post_init__(self) -> None:
        if self.token and not _TOKEN.fullmatch(self.token):
            message = "A token is 32 to 256 random ASCII characters, with no spaces."
            raise Refusal(pb.REASON_BAD_TOKEN, message)

    @property
    def digest(self) -> str:
        """All that the store knows of a token."""
        return sha256(f"token:{self.token}".encode()).hexdigest()

    def require_token(self) -> None:
        if not self.token:
            message = (
                'This call needs the metadata "authorization: Bearer TOKEN". '
                "Make up a token of 32 or more random characters, and keep it."
            )
            raise Refusal(pb.REASON_BAD_TOKEN, message)

    def require_operator(self, deed: str) -> None:
        if not self.is_operator:
            raise Refusal(
                pb.REASON_OPERATOR_ONLY, f"On this server, {deed} needs the operator's key."
            )

    def _keyed(self, purpose: str, material: bytes) -> bytes:
        """Only this token gives it. BLAKE2 needs no HMAC round it, and a token has no spaces."""
        self.require_token()
        return blake2b(f"{self.token} {purpose} ".encode() + material, digest_size=16).digest()

    def fingerprint(self, purpose: str, material: bytes) -> str:
        return self._keyed(purpose, material).hex()

    def derive(self, purpose: str, material: bytes, length: int) -> str:
        """Up to 26 letters for people to read. A retry gets the same ones."""
        return base64.b32encode(self._keyed(purpose, material)).decode().lower()[:length]

    def new_game_id(self, request_id: str) -> str:
        return self.derive("game", request_id.encode(), 12)

    def new_league_id(self, request_id: str) -> str:
        return league_ids.PREFIX + self.derive("league", request_id.encode(), 12)

    def invitation_code(self, game_id: str, request_id: str) -> str:
        return _in_fours(self.derive("invitation", f"{game_id}:{request_id}".encode(), 16))

    def recovery_code(self, game_id: str) -> str:
        return _in_fours(self.derive("recovery", game_id.encode(), 24))


def _in_fours(letters: str) -> str:
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def code_digest(code: str, purpose: str = "invitation") -> str:
    """`code` is as somebody typed or pasted it, perhaps inside its link."""
    typed = unquote(code).lower()
    if linked := _IN_A_LINK.search(typed):
        typed = linked[1]
    letters = re.sub(r"[\W_]", "", typed).translate(_LOOK_ALIKES)
    return sha256(f"{purpose}:{letters}".encode()).hexdigest()
