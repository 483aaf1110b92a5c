"""Keeping other sites' pages out.

A page elsewhere can send a browser to a server on loopback in two ways: openly, which shows in
Origin, or by pointing a name of its own at that address, which shows in Host.
"""

import ipaddress
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from starledger.common.refusal import bad_value

_USUAL_PORTS = {"http": ":80", "https": ":443"}


def checked_origin(text: str, field: str) -> str:
    """As a browser writes it."""
    with suppress(ValueError):
        parts = urlsplit(text.strip().lower())
        is_bare = parts.path in ("", "/") and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0 and is_bare:
            return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS[parts.scheme])}"
    raise bad_value(field, f'--{field} is like https://club.example:8443, and not "{text[:100]}".')


def _hostname(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _cannot_be_rebound(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return True


class OwnPagesOnly:
    def __init__(self, app: ASGIApp, origins: Collection[str], names: Collection[str]) -> None:
        """`origins` may use the server besides its own pages, and `names` are its own."""
        self._app, self._origins, self._names = app, origins, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if cause := self._why_not(Headers(scope=scope)):
            refusal = JSONResponse({"code": "permission_denied", "message": cause}, 403)
            await refusal(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _why_not(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not (_cannot_be_rebound(name := _hostname(host)) or name in self._names):
            return "This server does not go by that name. Its operator can give it --public-url."
        if origin is not None and origin not in (
            f"http://{host}",
            f"https://{host}",
            *self._origins,
        ):
            remedy = "Its operator can give --public-url if that is its proxy, or --allow-origin."
            return f"Pages of that site may not use this server. {remedy}"
        return ""
