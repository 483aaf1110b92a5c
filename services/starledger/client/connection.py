"""Making calls: credentials, retries and paging."""

import ipaddress
import secrets
import time
import uuid
from collections.abc import Callable, Generator, Iterator
from typing import Any, Protocol, TypeVar
from urllib.parse import urlsplit

import grpc

from starledger import v1 as pb
from starledger.client.command_streams import CommandStreams
from starledger.client.errors import StarledgerError
from starledger.client.errors import is_passing as is_passing
from starledger.v1.audit_service_pb2_grpc import AuditServiceStub
from starledger.v1.game_service_pb2_grpc import GameServiceStub
from starledger.v1.league_service_pb2_grpc import LeagueServiceStub
from starledger.v1.notice_service_pb2_grpc import NoticeServiceStub

TLS = "tls://"
PAGE_SIZE = 1_000
PAUSE_SECONDS = 0.2
CALL_SECONDS = 300
MAX_REPLY_BYTES = 256 * 2**20

_LOCAL_DOMAINS = (".localhost", ".local", ".localdomain", ".lan", ".home.arpa", ".internal")


class _Page(Protocol):
    next_page_token: str


Request = TypeVar("Request")
Reply = TypeVar("Reply")
Page = TypeVar("Page", bound=_Page)


def new_token() -> str:
    """A secret that names its holder to a server. Keep it: it cannot be recovered."""
    return secrets.token_urlsafe(32)


def new_request_id() -> str:
    return str(uuid.uuid4())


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


class Connection:
    def __init__(
        self, address: str, token: str, operator_key: str, roots: bytes | None, retry_seconds: float
    ) -> None:
        self.address = address
        self._retry_seconds = retry_seconds
        self._closed = False
        self._metadata: tuple[tuple[str, str], ...] = (
            ("authorization", f"Bearer {token}"),
            ("x-max-reply-bytes", str(MAX_REPLY_BYTES)),  # Or a huge reply would be abridged.
        )
        if operator_key:
            self._metadata += (("x-operator-key", operator_key),)
        if not all(value.isascii() and value.isprintable() for _, value in self._metadata):
            message = "A token or an operator's key is made of printable ASCII characters."
            raise StarledgerError(message, grpc.StatusCode.UNAUTHENTICATED, "BAD_TOKEN")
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
            ("grpc.enable_http_proxy", int(not is_nearby(address))),
        ]
        if address.startswith(TLS):
            credentials = grpc.ssl_channel_credentials(roots)
            self.channel = grpc.secure_channel(address.removeprefix(TLS), credentials, options)
        else:
            self.channel = grpc.insecure_channel(address, options)
        self.games = GameServiceStub(self.channel)
        self._command_streams = CommandStreams(self.channel)
        self.submit: Any = self.games.SubmitCommand
        self.audit = AuditServiceStub(self.channel)
        self.league = LeagueServiceStub(self.channel)
        self.notices = NoticeServiceStub(self.channel)

    def stream_commands(self) -> None:
        self.submit = self._command_streams

    def close(self) -> None:
        self._closed = True
        self._command_streams.close()
        self.channel.close()

    def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        """A retry is safe, since it carries the same request id."""
        return self.retrying(lambda: self.attempt(method, request))

    def attempt(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        try:
            return method(request, metadata=self._metadata, timeout=CALL_SECONDS)
        except grpc.RpcError as failure:
            raise StarledgerError._of(failure, self.address, closed=self._closed) from None
        except ValueError:
            if not self._closed:
                raise
            raise StarledgerError("The client is closed.", grpc.StatusCode.CANCELLED) from None

    def retrying(self, attempt: Callable[[], Reply]) -> Reply:
        deadline = time.monotonic() + self._retry_seconds
        while True:
            try:
                return attempt()
            except StarledgerError as error:
                if not is_passing(error) or time.monotonic() >= deadline:
                    raise
            time.sleep(PAUSE_SECONDS)

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Reply]", request: Request
    ) -> Iterator[Reply]:
        replies = method(request, metadata=self._metadata)
        try:
            yield from replies
        except grpc.RpcError as failure:
            raise StarledgerError._of(failure, self.address, closed=self._closed) from None
        finally:
            replies.cancel()

    def resuming(self, reopen: Callable[[], Iterator[Reply]]) -> Generator[Reply, None, None]:
        """An endless stream, opened again whenever it drops."""
        deadline = time.monotonic() + self._retry_seconds
        while True:
            heard = False
            try:
                for message in reopen():
                    heard = True
                    yield message
            except StarledgerError as error:
                if heard:
                    deadline = time.monotonic() + self._retry_seconds
                if not is_passing(error) or time.monotonic() > deadline:
                    raise
            time.sleep(PAUSE_SECONDS)

    def pages(
        self, method: "grpc.UnaryUnaryMultiCallable[Any, Page]", request: Any
    ) -> Iterator[Page]:
        request.page_size = PAGE_SIZE
        while True:
            page = self.call(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def with_every_problem(self, send: Callable[[], Reply], check: pb.CheckSheetRequest) -> Reply:
        """Send a sheet. If it has more problems than an error can carry, fetch the rest."""
        try:
            return send()
        except StarledgerError as error:
            if error.unlisted_problems:
                error.problems = list(self.call(self.games.CheckSheet, check).problems)
                error.unlisted_problems = 0
            raise
