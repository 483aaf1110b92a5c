"""What the two transports share: the channel's settings, credentials and the reading of errors."""

import ipaddress
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar
from urllib.parse import urlsplit

import grpc

from starledger.client.errors import StarledgerError

TLS = "tls://"
CALL_SECONDS = 300
MAX_REPLY_BYTES = 256 * 2**20

_LOCAL_DOMAINS = (".localhost", ".local", ".localdomain", ".lan", ".home.arpa", ".internal")

T = TypeVar("T")


def is_nearby(address: str) -> bool:
    """Whether a server is on this machine or a private network, where a web proxy cannot reach."""
    try:
        host = urlsplit("//" + address.rpartition("/")[2]).hostname or ""
    except ValueError:
        return False  # gRPC will say that it is no address.
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.removesuffix(".").endswith(_LOCAL_DOMAINS)


class Conversation(Protocol):
    """A stream on which each request gets one answer."""

    async def ask(self, request: Any) -> Any:
        """None if the server has ended the stream."""

    def close(self) -> None: ...


class Transport(ABC):
    """A `method` is an attribute of one of its stubs. Each failure is a `StarledgerError`."""

    def __init__(self, address: str, token: str, operator_key: str, roots: bytes | None) -> None:
        self.address = address
        self._roots = roots
        self._closed = False
        self._stubs: dict[object, Any] = {}
        self._metadata: tuple[tuple[str, str], ...] = (
            ("authorization", f"Bearer {token}"),
            ("x-max-reply-bytes", str(MAX_REPLY_BYTES)),  # Or a huge reply would be abridged.
        )
        if operator_key:
            self._metadata += (("x-operator-key", operator_key),)
        if not all(value.isascii() and value.isprintable() for _, value in self._metadata):
            message = "A token or an operator's key is made of printable ASCII characters."
            raise StarledgerError(message, grpc.StatusCode.UNAUTHENTICATED, "BAD_TOKEN")

    def _open(self, library: Any) -> Any:
        """A channel of `grpc` or of `grpc.aio`."""
        options = [
            ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1_000),
            # A server that has silently gone, as over lost Wi-Fi, is noticed within a minute.
            ("grpc.keepalive_time_ms", 10_000),
            ("grpc.keepalive_timeout_ms", 15_000),
            ("grpc.http2.ping_timeout_ms", 15_000),
            ("grpc.http2.max_pings_without_data", 0),
            ("grpc.use_local_subchannel_pool", 1),
            # gRPC would send even loopback to any grpc_proxy, https_proxy or http_proxy.
            ("grpc.enable_http_proxy", int(not is_nearby(self.address))),
        ]
        if self.address.startswith(TLS):
            credentials = grpc.ssl_channel_credentials(self._roots)
            return library.secure_channel(self.address.removeprefix(TLS), credentials, options)
        return library.insecure_channel(self.address, options)

    def stub(self, service: Callable[[grpc.Channel], T]) -> T:
        with self._translating():
            channel = self._channel()
            if service not in self._stubs:
                self._stubs[service] = service(channel)
        stub: T = self._stubs[service]
        return stub

    @contextmanager
    def _translating(self) -> Iterator[None]:
        if self._closed:
            raise _closed()
        try:
            yield
        except BaseException as failure:
            if self._closed and self._comes_of_closing(failure):
                raise _closed() from None
            if isinstance(failure, grpc.RpcError):
                raise StarledgerError._of(failure, self.address) from None
            raise

    @abstractmethod
    def _comes_of_closing(self, failure: BaseException) -> bool: ...

    @abstractmethod
    def _channel(self) -> Any: ...

    @abstractmethod
    async def attempt(self, method: Any, request: Any) -> Any:
        """One call, with no retry."""

    @abstractmethod
    def stream(self, method: Any, request: Any) -> AsyncGenerator[Any, None]:
        """Closing it cancels the call."""

    @abstractmethod
    def converse(self, method: Any) -> Conversation: ...

    @abstractmethod
    async def pause(self, seconds: float) -> None:
        """Closing the client cuts it short."""

    @abstractmethod
    async def aside(self, work: Callable[..., T], *arguments: Any) -> T:
        """Do what may take a while without the network, such as writing to a disk."""

    @abstractmethod
    def relaying(self, callback: Callable[[T], object]) -> Callable[[T], object]:
        """A user's callback, as work that is done `aside` must call it."""

    @abstractmethod
    async def close(self) -> None:
        """Whatever is waiting fails at once, as CANCELLED."""


def _closed() -> StarledgerError:
    return StarledgerError("The client is closed.", grpc.StatusCode.CANCELLED)
