"""Telling servers apart by their addresses."""

import re
from typing import NamedTuple, Self

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")
_IMPLIED_PORT = "443"


class Origin(NamedTuple):
    """A server, however its address is spelled."""

    host: str
    port: str

    @classmethod
    def of(cls, address: str) -> Self:
        typed = address.lower().removeprefix("tls://")
        match = re.fullmatch(r"(.*):([0-9]+)", typed)
        host, port = match.groups() if match else (typed, _IMPLIED_PORT)
        return cls("localhost" if host in _THIS_MACHINE else host, port)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"
