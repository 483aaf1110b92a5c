"""Just enough gRPC to make one small call at a time.

grpcio's client takes a sixth of the processor time of a whole command, on cores that the server
needs. This takes almost none.
"""

import socket
import struct

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_DATA, _HEADERS, _RST_STREAM, _SETTINGS, _PING, _GOAWAY, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 7, 8
_END_STREAM = _ACK = 1
_END_HEADERS = 4


def _frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def _literal(text: str) -> bytes:
    assert len(text) < 127, "HPACK needs another byte for its length."
    return bytes([len(text)]) + text.encode()


class Wire:
    """A connection for one method and one token."""

    def __init__(self, address: str, path: str, token: str) -> None:
        host, _, port = address.rpartition(":")
        self._socket = socket.create_connection((host, int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._incoming = self._socket.makefile("rb")
        self._stream = -1
        headers = {
            ":method": "POST",
            ":scheme": "http",
            ":path": path,
            ":authority": address,
            "content-type": "application/grpc",
            "te": "trailers",
            "authorization": f"Bearer {token}",
        }
        self._headers = b"".join(b"\0" + _literal(k) + _literal(v) for k, v in headers.items())
        room = _frame(_WINDOW_UPDATE, 0, 0, (2**30).to_bytes(4))
        self._socket.sendall(_PREFACE + _frame(_SETTINGS, 0, 0) + room)

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()

    def call(self, request: bytes) -> bytes:
        self._stream += 2
        self._socket.sendall(
            _frame(_HEADERS, _END_HEADERS, self._stream, self._headers)
            + _frame(_DATA, _END_STREAM, self._stream, struct.pack(">xI", len(request)) + request)
        )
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
