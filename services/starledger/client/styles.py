"""One method, two styles: blocking, and for asyncio.

A method is written once, in `calls`, as a coroutine under `@call` or an asynchronous generator
under `@stream`. It awaits only its connection. In a class that is `Asynchronous` it is what it
seems. In one that is `Blocking`, the transport blocks and never suspends, so the method runs to
its end in the caller's thread, with no event loop.

    @call
    async def head(self) -> pb.SignedHead:
        request = pb.GetHeadRequest(game_id=self.id)
        return (await self._wire.call(self._wire.audit.GetHead, request)).signed_head

`self.head()` would be of either style, so mypy refuses it there. One method uses another through
the class that defines it: `await Reading.head(self)`.
"""

import inspect
from collections.abc import AsyncGenerator, Callable, Coroutine
from functools import cached_property, wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_args, overload

from starledger.client.streams import AsyncStream, Stream
from starledger.client.transport.blocking import finish

P = ParamSpec("P")
T = TypeVar("T")

Items = AsyncGenerator[T, None]


class Blocking:
    """Its methods return when they are done."""


class Asynchronous:
    """Its methods are awaited."""


class call(Generic[P, T]):
    """A method with one result."""

    def __init__(self, method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> None:
        self._method = method

        @wraps(method)
        def blocking(self: Any, /, *arguments: P.args, **options: P.kwargs) -> T:
            return finish(method(self, *arguments, **options))

        self._blocking = blocking

    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(
        self, instance: Asynchronous, owner: type
    ) -> Callable[P, Coroutine[Any, Any, T]]: ...
    @overload
    def __get__(
        self, instance: None, owner: type[Blocking]
    ) -> Callable[Concatenate[Any, P], T]: ...
    @overload
    def __get__(
        self, instance: None, owner: type
    ) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]: ...
    def __get__(self, instance: object, owner: type) -> Any:
        function: Any = self._blocking if issubclass(owner, Blocking) else self._method
        return function.__get__(instance, owner)


class stream(Generic[P, T]):
    """A method with many results, whether they come in pages or as they happen."""

    def __init__(self, method: Callable[Concatenate[Any, P], Items[T]]) -> None:
        self._method = method

    def _returning(self, kind: Any) -> Any:
        method = self._method

        @wraps(method)
        def opening(self: Any, /, *arguments: P.args, **options: P.kwargs) -> Any:
            return kind(method(self, *arguments, **options))

        signature = inspect.signature(method)
        returned = kind[get_args(signature.return_annotation)[0]]
        opening.__annotations__ = method.__annotations__ | {"return": returned}
        vars(opening)["__signature__"] = signature.replace(return_annotation=returned)
        return opening

    @cached_property
    def _blocking(self) -> Any:
        return self._returning(Stream)

    @cached_property
    def _asynchronous(self) -> Any:
        return self._returning(AsyncStream)

    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, Stream[T]]: ...
    @overload
    def __get__(self, instance: Asynchronous, owner: type) -> Callable[P, AsyncStream[T]]: ...
    @overload
    def __get__(
        self, instance: None, owner: type[Blocking]
    ) -> Callable[Concatenate[Any, P], Stream[T]]: ...
    @overload
    def __get__(
        self, instance: None, owner: type[Asynchronous]
    ) -> Callable[Concatenate[Any, P], AsyncStream[T]]: ...
    @overload
    def __get__(self, instance: None, owner: type) -> Callable[Concatenate[Any, P], Items[T]]: ...
    def __get__(self, instance: object, owner: type) -> Any:
        if issubclass(owner, Blocking):
            return self._blocking.__get__(instance, owner)
        if issubclass(owner, Asynchronous):
            return self._asynchronous.__get__(instance, owner)
        return self._method.__get__(instance, owner)
