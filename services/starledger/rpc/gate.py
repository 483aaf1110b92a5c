"""Who is calling, and whether they are calling too often."""

import hmac
import ipaddress
import time
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.common.refusal import Refusal
from starledger.rpc.forwarding import is_forwarded

OPERATOR_KEY = "x-operator-key"
CALLS_PER_SECOND = 5_000
REMEMBERED_ADDRESSES = 10_000


@lru_cache
def is_loopback(address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback


class Gate:
    """Used from the event loop alone."""

    def __init__(
        self,
        operator_key: str,
        calls_per_second: int,
        clock: Callable[[], float] = time.monotonic,
        *,
        trust_loopback: bool = False,
    ) -> None:
        """With `trust_loopback`, a call that was made on this machine needs no key."""
        self._operator_key = operator_key
        self._trust_loopback = trust_loopback
        self.rate = calls_per_second
        self._clock = clock
        self._allowances: dict[str, tuple[float, float]] = {}

    def caller(self, address: str, metadata: Mapping[str, str]) -> Caller:
        scheme, _, token = metadata.get("authorization", "bearer ").partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal(pb.REASON_BAD_TOKEN, 'Send the token as "authorization: Bearer TOKEN".')
        key = metadata.get(OPERATOR_KEY, "")
        is_operator, is_key = self.is_operator(address, metadata, key), self._is_key(key)
        return Caller(token.strip(), is_operator, is_key, has_wrong_key=bool(key) and not is_key)

    def is_operator(self, address: str, header_names: Iterable[str], key: str) -> bool:
        if self._trust_loopback and is_loopback(address) and not is_forwarded(header_names):
            return True
        return self._is_key(key)

    def _is_key(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self._operator_key.encode())

    def charge(self, address: str, cost: int) -> None:
        """A bucket for each address, which holds a second's worth of calls."""
        now = self._clock()
        allowance, then = self._allowances.pop(address, (self.rate, now))
        allowance = min(self.rate, allowance + (now - then) * self.rate)
        self._allowances[address] = (allowance - cost if allowance >= cost else allowance), now
        if len(self._allowances) > REMEMBERED_ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        if allowance < cost:
            raise Refusal(pb.REASON_TOO_FAST, "Too many calls from this address. Wait a moment.")
