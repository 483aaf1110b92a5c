"""Making calls, over either transport: retries, paging and streams that resume."""

import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import Any, Protocol, TypeVar, cast

import grpc

from starledger import v1 as pb
from starledger.client.command_streams import CommandStreams
from starledger.client.errors import StarledgerError
from starledger.client.errors import is_passing as is_passing
from starledger.client.request_ids import RequestIds
from starledger.client.request_ids import new_request_id as new_request_id
from starledger.client.styles import Items
from starledger.client.transport.base import Transport
from starledger.v1.audit_service_pb2_grpc import AuditServiceStub
from starledger.v1.competition_service_pb2_grpc import CompetitionServiceStub
from starledger.v1.data_service_pb2_grpc import DataServiceStub
from starledger.v1.game_service_pb2_grpc import GameServiceStub
from starledger.v1.league_service_pb2_grpc import LeagueServiceStub
from starledger.v1.notice_service_pb2_grpc import NoticeServiceStub

PAGE_SIZE = 1_000
PAUSE_SECONDS = 0.2


class _Page(Protocol):
    next_page_token: str


Request = TypeVar("Request")
Reply = TypeVar("Reply")
Page = TypeVar("Page", bound=_Page)


def new_token() -> str:
    """A secret that names its holder to a server. Keep it: it cannot be recovered."""
    return secrets.token_urlsafe(32)


class Connection:
    def __init__(self, transport: Transport, retry_seconds: float, stream_commands: bool) -> None:
        self.transport = transport
        self.request_ids = RequestIds()
        self._retry_seconds = retry_seconds
        self._command_streams = CommandStreams(transport) if stream_commands else None

    @property
    def games(self) -> GameServiceStub:
        return self.transport.stub(GameServiceStub)

    @property
    def audit(self) -> AuditServiceStub:
        return self.transport.stub(AuditServiceStub)

    @property
    def data(self) -> DataServiceStub:
        return self.transport.stub(DataServiceStub)

    @property
    def league(self) -> LeagueServiceStub:
        return self.transport.stub(LeagueServiceStub)

    @property
    def competitions(self) -> CompetitionServiceStub:
        return self.transport.stub(CompetitionServiceStub)

    @property
    def notices(self) -> NoticeServiceStub:
        return self.transport.stub(NoticeServiceStub)

    async def close(self) -> None:
        if self._command_streams:
            self._command_streams.close()
        await self.transport.close()

    async def call(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        """A retry is safe, since it carries the same request id."""
        return await self.retrying(lambda: self.attempt(method, request))

    async def attempt(
        self, method: "grpc.UnaryUnaryMultiCallable[Request, Reply]", request: Request
    ) -> Reply:
        if self._command_streams and isinstance(request, pb.SubmitCommandRequest):
            return cast(Reply, await self._command_streams.submit(request))
        reply: Reply = await self.transport.attempt(method, request)
        return reply

    async def retrying(self, attempt: Callable[[], Awaitable[Reply]]) -> Reply:
        deadline = time.monotonic() + self._retry_seconds
        while True:
            try:
                return await attempt()
            except StarledgerError as error:
                if not is_passing(error) or time.monotonic() >= deadline:
                    raise
            await self.transport.pause(PAUSE_SECONDS)

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Request, Reply]", request: Request
    ) -> Items[Reply]:
        return self.transport.stream(method, request)

    async def resuming(self, reopen: Callable[[], Items[Reply]]) -> Items[Reply]:
        """An endless stream, opened again whenever it drops."""
        deadline = time.monotonic() + self._retry_seconds
        while True:
            heard = False
            try:
                async with aclosing(reopen()) as messages:
                    async for message in messages:
                        heard = True
                        yield message
            except StarledgerError as error:
                if heard:
                    deadline = time.monotonic() + self._retry_seconds
                if not is_passing(error) or time.monotonic() > deadline:
                    raise
            await self.transport.pause(PAUSE_SECONDS)

    async def pages(
        self, method: "grpc.UnaryUnaryMultiCallable[Any, Page]", request: Any
    ) -> Items[Page]:
        request.page_size = PAGE_SIZE
        while True:
            page = await self.call(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def with_every_problem(
        self, sending: Awaitable[Reply], check: pb.CheckSheetRequest
    ) -> Reply:
        """Send a sheet. If it has more problems than an error can carry, fetch the rest."""
        try:
            return await sending
        except StarledgerError as error:
            if error.unlisted_problems:
                error.problems = list((await self.call(self.games.CheckSheet, check)).problems)
                error.unlisted_problems = 0
            raise
