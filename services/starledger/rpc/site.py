"""Everything that is served over HTTP: the web client's files, and the API behind them."""

import gzip
from collections.abc import Awaitable, Callable, Collection, Iterable
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import cast

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route as Path
from starlette.routing import Router
from starlette.types import ASGIApp

from starledger.rpc.connect import Procedure
from starledger.rpc.forwarding import MarkForwarded
from starledger.rpc.origins import OwnPagesOnly

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    ("content-security-policy", _POLICY),
    ("referrer-policy", "same-origin"),
    ("x-accel-buffering", "no"),  # Or nginx would hold back the messages of a stream.
    ("x-content-type-options", "nosniff"),
]
"""For every response."""

_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "txt": "text/plain",
}
_ASKED = (
    *("authorization", "x-operator-key", "content-type", "connect-protocol-version"),
    *("connect-timeout-ms", "grpc-timeout", "x-grpc-web", "x-user-agent"),
)
_SHOWN = ("grpc-status", "grpc-message", "grpc-status-details-bin")


def _file(file: Traversable) -> Callable[[Request], Awaitable[Response]]:
    plain, kind = file.read_bytes(), _TYPES[file.name.rpartition(".")[2]]
    packed, tag = gzip.compress(plain, mtime=0), f'W/"{sha256(plain).hexdigest()[:20]}"'
    headers = {"etag": tag, "cache-control": "no-cache", "vary": "accept-encoding"}
    if file.name == "verifier.html":  # It is for keeping, and the policy here would not run it.
        headers["content-disposition"] = "attachment"

    async def respond(request: Request) -> Response:
        if request.headers.get("if-none-match") == tag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(packed, 200, headers | {"content-encoding": "gzip"}, kind)
        return Response(plain, 200, headers, kind)

    return respond


def site(
    procedures: Iterable[Procedure],
    monitors: Iterable[Path],
    origins: Collection[str],
    names: Collection[str],
) -> ASGIApp:
    pages = files("starledger.web").joinpath("static").iterdir()
    paths = [Path("/" + each.name.removesuffix("index.html"), _file(each)) for each in pages]
    paths += [Path(each.path, cast(Callable[..., object], each)) for each in procedures]
    shared = CORSMiddleware(
        Router([*paths, *monitors], redirect_slashes=False),
        allow_origins=list(origins),
        allow_methods=["POST"],
        allow_headers=_ASKED,
        expose_headers=_SHOWN,
        allow_private_network=True,
    )
    return OwnPagesOnly(MarkForwarded(shared), origins, names)
