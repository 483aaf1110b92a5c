"""Where webhooks may be sent. A URL that two programs could read differently is refused."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from starledger.common.refusal import bad_value, not_allowed, over_limit

MAX_URL_LENGTH = 2_000

_LETTER = r"(?:[\w.~!$&'()*+,=:@-]|%[0-9a-f]{2})"
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"
    rf"(?P<path>(?:/{_LETTER}*)*)(?P<query>\?(?:{_LETTER}|[/?;])*)?",
    re.ASCII | re.IGNORECASE,
)
_CLIMBS = re.compile(r"[/\\;%\x00-\x1f]|^[. ]+$")
_USUAL_PORTS = {"http": 80, "https": 443}


class Place(NamedTuple):
    scheme: str
    host: str
    port: int
    segments: tuple[str, ...]

    def contains(self, other: "Place") -> bool:
        return self == other._replace(segments=other.segments[: len(self.segments)])


def _place(url: str, field: str) -> Place:
    if len(url) > MAX_URL_LENGTH:
        raise over_limit("characters in a URL", MAX_URL_LENGTH, field)
    parts = _URL.fullmatch(url)
    if parts is None or not 0 < int(parts["port"] or 1) < 2**16:
        message = "Write the URL as https://HOST:PORT/PATH, in ASCII, with no user or fragment."
        raise bad_value(field, message)
    segments = tuple(parts["path"].removesuffix("/").split("/")[1:])
    if any(not each or _CLIMBS.search(unquote(each)) for each in segments):
        message = "The URL's path has an empty segment, one of dots, or a hidden separator."
        raise bad_value(field, message)
    scheme = parts["scheme"].lower()
    return Place(
        scheme, parts["host"].lower(), int(parts["port"] or _USUAL_PORTS[scheme]), segments
    )


class Destinations:
    """The prefixes that the operator allows."""

    def __init__(self, prefixes: Iterable[str] = ()) -> None:
        self._allowed = []
        for prefix in prefixes:
            if "?" in prefix:
                raise bad_value("allow-webhook", "A prefix ends with its path, and has no query.")
            self._allowed.append(_place(prefix, "allow-webhook"))

    def __bool__(self) -> bool:
        return bool(self._allowed)

    def allowing(self, url: str) -> Place:
        """The closest prefix that allows a URL, or a refusal."""
        place = _place(url, "url")
        if fitting := [each for each in self._allowed if each.contains(place)]:
            return max(fitting, key=lambda each: len(each.segments))
        raise not_allowed(
            "This server may not post to that URL. "
            "Its operator can allow it, with `starledger serve --allow-webhook URL`."
        )
