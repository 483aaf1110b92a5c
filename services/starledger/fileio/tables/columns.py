"""The tables and their columns, which are the fields of `DataRows` and of its rows."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from starledger import v1 as pb

POINTS = "DECIMAL(38, 12)"

_TYPES = {
    FieldDescriptor.TYPE_STRING: "VARCHAR",
    FieldDescriptor.TYPE_INT32: "INTEGER",
    FieldDescriptor.TYPE_DOUBLE: "DOUBLE",
    FieldDescriptor.TYPE_BOOL: "BOOLEAN",
    FieldDescriptor.TYPE_MESSAGE: "TIMESTAMP",
}
_SENT_AS_TEXT = {"points": POINTS, "played": "DATE"}


class Column(NamedTuple):
    name: str
    type: str
    """As SQL has it."""
    is_optional: bool

    def of(self, rows: Sequence[Message]) -> list[Any]:
        """Whatever is absent or empty is None. Points and dates are still text."""
        values = map(attrgetter(self.name), rows)
        if self.type == "TIMESTAMP":
            return [each.ToDatetime() for each in values]
        if self.is_optional:
            return [
                x if row.HasField(self.name) else None for row, x in zip(rows, values, strict=True)
            ]
        if self.type.endswith("[]"):
            return [each[:] or None for each in values]
        if self.type in ("VARCHAR", *_SENT_AS_TEXT.values()):
            return [each or None for each in values]
        return list(values)


def _columns(row: Descriptor) -> list[Column]:
    return [
        Column(
            x.name, _SENT_AS_TEXT.get(x.name, _TYPES[x.type]) + "[]" * x.is_repeated, x.has_presence
        )
        for x in row.fields
    ]


TABLES = {x.name: _columns(x.message_type) for x in pb.DataRows.DESCRIPTOR.fields if x.message_type}
