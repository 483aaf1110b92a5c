"""Telling an exported game from any other file."""

FORMAT = "starledger-game"
GZIP = b"\x1f\x8b"


def looks_like_export(data: bytes) -> bool:
    start = data[:200].replace(b"\x00", b"")
    return start.startswith(GZIP) or f'"{FORMAT}"'.encode() in start
