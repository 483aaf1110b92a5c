"""Just enough gRPC to make one small call at a time, or to read one stream.

grpcio's client takes a sixth of the processor time of a whole command, on cores that the server
needs. This takes almost none.
"""

import asyncio
import socket
import struct
from collections.abc import Callable

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_DATA, _HEADERS, _RST_STREAM, _SETTINGS, _PING, _GOAWAY, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 7, 8
_END_STREAM = _ACK = 1
_END_HEADERS = 4
_INITIAL_WINDOW_SIZE = b"\0\4"
_ROOM = (2**30).to_bytes(4)


def _frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def _literal(text: str) -> bytes:
    assert len(text) < 127, "HPACK needs another byte for its length."
    return bytes([len(text)]) + text.encode()


def _greeting() -> bytes:
    """It gives so much room that no window need ever be renewed."""
    settings = _frame(_SETTINGS, 0, 0, _INITIAL_WINDOW_SIZE + _ROOM)
    return _PREFACE + settings + _frame(_WINDOW_UPDATE, 0, 0, _ROOM)


def _headers(address: str, path: str, metadata: dict[str, str]) -> bytes:
    headers = {":method": "POST", ":scheme": "http", ":path": path, ":authority": address}
    headers |= {"content-type": "application/grpc", "te": "trailers", **metadata}
    return b"".join(b"\0" + _literal(name) + _literal(value) for name, value in headers.items())


def _call(stream: int, headers: bytes, request: bytes) -> bytes:
    data = struct.pack(">xI", len(request)) + request
    return _frame(_HEADERS, _END_HEADERS, stream, headers) + _frame(
        _DATA, _END_STREAM, stream, data
    )


class Wire:
    """A connection for one method and one token."""

    def __init__(self, address: str, path: str, token: str) -> None:
        host, _, port = address.rpartition(":")
        self._socket = socket.create_connection((host, int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._incoming = self._socket.makefile("rb")
        self._stream = -1
        self._headers = _headers(address, path, {"authorization": f"Bearer {token}"})
        self._socket.sendall(_greeting())

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()

    def call(self, request: bytes) -> bytes:
        self._stream += 2
        self._socket.sendall(_call(self._stream, self._headers, request))
        reply = b""
        while True:
            head, flags, _ = struct.unpack(">IBI", self._incoming.read(9))
            kind, payload = head & 0xFF, self._incoming.read(head >> 8)
            assert kind not in (_RST_STREAM, _GOAWAY), "The server hung up."
            if kind == _DATA:
                reply += payload
            elif kind in (_SETTINGS, _PING) and not flags & _ACK:
                self._socket.sendall(_frame(kind, _ACK, 0, payload if kind == _PING else b""))
            elif kind == _HEADERS and flags & _END_STREAM:
                assert reply, "The call was refused."
                return reply[5:]


class Stream(asyncio.Protocol):
    """A connection for one streaming call. It does not see the end, so count the replies."""

    def __init__(
        self, address: str, path: str, request: bytes, take: Callable[[bytes], None]
    ) -> None:
        self._opening = _greeting() + _call(1, _headers(address, path, {}), request)
        self._take = take
        self._frames = self._replies = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._send = transport.write
        self._send(self._opening)

    def data_received(self, data: bytes) -> None:
        frames = self._frames + data
        while len(frames) >= (end := 9 + int.from_bytes(frames[:3])):
            kind, flags, payload, frames = frames[3], frames[4], frames[9:end], frames[end:]
            if kind == _DATA:
                self._read(self._replies + payload)
            elif kind in (_SETTINGS, _PING) and not flags & _ACK:
                self._send(_frame(kind, _ACK, 0, payload if kind == _PING else b""))
        self._frames = frames

    def _read(self, replies: bytes) -> None:
        while len(replies) >= (end := 5 + int.from_bytes(replies[1:5])):
            self._take(replies[5:end])
            replies = replies[end:]
        self._replies = replies
