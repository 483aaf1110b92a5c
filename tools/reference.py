"""The API reference: a page for each .proto file, made from its comments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from google.protobuf import descriptor_pb2 as protos

PACKAGE = ".starledger.v1."
NOTE = "<!-- Generated from proto/ by `make generate`. Do not edit. -->"

Field = protos.FieldDescriptorProto
File = protos.FileDescriptorProto

INTRODUCTION = """\
Every call and message of `starledger.v1`. [The API](../api.md) covers tokens, errors and limits,
and [Writing a frontend](../frontends.md) plays a first turn.

A call's path is `/starledger.v1.SERVICE/CALL`. In JSON, fields are in lowerCamelCase, enum values
are names, bytes are base64, and a field that is 0, false or empty is left out."""


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (headings, *rows)]
    lines.insert(1, " | ".join("---" for _ in headings))
    return "\n".join(f"| {line} |" for line in lines)


def _page_of(file: File) -> str:
    return f"{PurePosixPath(file.name).stem}.md"


class Page:
    def __init__(self, file: File, homes: dict[str, str]) -> None:
        """`homes` has the page of each message and enum."""
        self._file, self._homes = file, homes
        self._comments = {
            tuple(place.path): " ".join(place.leading_comments.split())
            for place in file.source_code_info.location
        }

    def _comment(self, *path: int) -> str:
        return re.sub(r"<(?=\w)", "&lt;", self._comments.get(path, ""))

    def _link(self, type_name: str) -> str:
        if (name := type_name.removeprefix(PACKAGE)) not in self._homes:
            return f"`{name.removeprefix('.')}`"
        return f"[{name}]({self._homes[name]}#{name.lower()})"

    def _type(self, message: protos.DescriptorProto, field: Field) -> str:
        for nested in message.nested_type:
            if nested.options.map_entry and field.type_name.endswith(f".{nested.name}"):
                key, value = (self._type(nested, part) for part in nested.field)
                return f"map from {key} to {value}"
        scalar = Field.Type.Name(field.type).removeprefix("TYPE_").lower()
        name = self._link(field.type_name) if field.type_name else scalar
        if field.label == Field.LABEL_REPEATED:
            return f"list of {name}"
        if field.proto3_optional:
            return f"optional {name}"
        if field.HasField("oneof_index"):
            return f"{name}, in `{message.oneof_decl[field.oneof_index].name}`"
        return name

    def services(self) -> Iterator[str]:
        for number, service in enumerate(self._file.service):
            path = (File.SERVICE_FIELD_NUMBER, number)
            rows = (
                (
                    f"`{call.name}`",
                    self._link(call.input_type),
                    "stream of " * call.server_streaming + self._link(call.output_type),
                    self._comment(*path, service.METHOD_FIELD_NUMBER, place),
                )
                for place, call in enumerate(service.method)
            )
            yield from (f"## {service.name}", self._comment(*path))
            yield _table(("Call", "Request", "Response", "What it does"), rows)

    def _messages(self) -> Iterator[str]:
        for number, message in enumerate(self._file.message_type):
            path = (File.MESSAGE_TYPE_FIELD_NUMBER, number)
            yield from (f"## {message.name}", self._comment(*path))
            rows = [
                (
                    f"`{field.name}`",
                    self._type(message, field),
                    self._comment(*path, message.FIELD_FIELD_NUMBER, place),
                )
                for place, field in enumerate(message.field)
            ]
            yield _table(("Field", "Type", "Meaning"), rows) if rows else "It has no fields."
            for place, choice in enumerate(message.oneof_decl):
                if comment := self._comment(*path, message.ONEOF_DECL_FIELD_NUMBER, place):
                    yield f"At most one field in `{choice.name}` is set. {comment}"

    def _enums(self) -> Iterator[str]:
        for number, enum in enumerate(self._file.enum_type):
            path = (File.ENUM_TYPE_FIELD_NUMBER, number)
            rows = (
                (f"`{value.name}`", self._comment(*path, enum.VALUE_FIELD_NUMBER, place))
                for place, value in enumerate(enum.value)
            )
            yield from (f"## {enum.name}", self._comment(*path), _table(("Value", "Meaning"), rows))

    def text(self) -> str:
        name = self._file.name
        opening = (NOTE, f"# {name}", f"[All calls](README.md), [source](../../proto/{name})")
        return "\n\n".join([*opening, *self._messages(), *self._enums()]) + "\n"


def _types_in(file: File) -> list[str]:
    return [*(each.name for each in file.message_type), *(each.name for each in file.enum_type)]


def pages(descriptors: bytes) -> dict[str, str]:
    """By file name, from an encoded FileDescriptorSet that has its comments."""
    files = sorted(protos.FileDescriptorSet.FromString(descriptors).file, key=_page_of)
    homes = {name: _page_of(file) for file in files for name in _types_in(file)}
    made = {_page_of(file): Page(file, homes) for file in files}
    services = (part for page in made.values() for part in page.services())
    rows = ((f"[{_page_of(f)[:-3]}]({_page_of(f)})", ", ".join(_types_in(f))) for f in files)
    contents = _table(("Page", "Messages and enums"), rows)
    index = [NOTE, "# API reference", INTRODUCTION, *services, "## Messages", contents]
    return {"README.md": "\n\n".join(index) + "\n"} | {n: page.text() for n, page in made.items()}
