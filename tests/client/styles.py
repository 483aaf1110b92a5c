"""Either client behind the blocking one's manners, so that one test serves for both."""

import inspect

from starledger.client import AsyncClient, AsyncStream, Client
from starledger.client.styles import Asynchronous
from tests.support.servers import Loop

STYLES = ["blocking", "asyncio"]


def wait_for(work):
    async def on_the_loop():
        return await work

    return Loop.run(on_the_loop()).result(60)


def _awaited(result):
    if inspect.isawaitable(result):
        result = wait_for(result)
    if isinstance(result, AsyncStream):
        return _AwaitedStream(result)
    return _Awaited(result) if isinstance(result, Asynchronous) else result


class _Closing:
    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


class _Awaited(_Closing):
    def __init__(self, inner):
        self._inner = inner

    def __getattr__(self, name):
        member = getattr(self._inner, name)
        if inspect.ismethod(member):
            return lambda *arguments, **options: _awaited(member(*arguments, **options))
        return member


class _AwaitedStream(_Closing):
    def __init__(self, inner):
        self._inner = inner

    def __iter__(self):
        return self

    def __next__(self):
        if (item := wait_for(anext(self._inner, None))) is None:
            raise StopIteration
        return item

    def close(self):
        wait_for(self._inner.aclose())


def client_in(style, *arguments, **options):
    if style == "blocking":
        return Client(*arguments, **options)
    return _Awaited(AsyncClient(*arguments, **options))
