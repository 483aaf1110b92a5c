"""The files of the vectors, and what each verifier must say of them."""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path

from google.protobuf.json_format import MessageToJson
from google.protobuf.message import Message


class Manifest:
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._vectors: list[dict[str, object]] = []

    def file(self, name: str, contents: bytes | Message) -> str:
        if isinstance(contents, Message):
            contents = f"{MessageToJson(contents, preserving_proto_field_name=True)}\n".encode()
        self._files[name] = gzip.compress(contents, mtime=0) if name.endswith(".gz") else contents
        return name

    def export(self, name: str, contents: bytes) -> str:
        return self.file(f"{name}.starledger{'.gz' * (len(contents) > 20_000)}", contents)

    def expect(
        self,
        verdict: str,
        file: str,
        what: str,
        *,
        event: int = 0,
        heads: Sequence[str] = (),
        key: str = "",
        without_rules: str = "",
    ) -> None:
        """`without_rules` is the page's verdict, where that differs."""
        vector = {"what": what, "file": file, "heads": heads, "key": key}
        vector |= {"verify": verdict, "page": without_rules or verdict}
        self._vectors.append({name: x for name, x in (vector | {"event": event}).items() if x})

    def write(self, folder: Path) -> None:
        for old in folder.iterdir():
            old.unlink()
        self.file("manifest.json", f"{json.dumps(self._vectors, indent=2)}\n".encode())
        for name, contents in self._files.items():
            (folder / name).write_bytes(contents)
