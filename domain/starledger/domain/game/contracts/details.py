"""Reading the events of any rule system or scenario, without knowing their kinds."""

from collections.abc import Iterator

from google.protobuf.message import Message

from starledger import v1 as pb

_FAMILIES = {
    field.name: field.message_type
    for field in pb.Event.DESCRIPTOR.oneofs[0].fields
    if field.message_type and field.message_type.name.endswith("Event")
}
FAMILIES = tuple(_FAMILIES)
"""The kinds of Event, such as "hex", that hold a message with kinds of its own."""

KINDS = [field.name for family in _FAMILIES.values() for field in family.oneofs[0].fields]

_NAMING_UNITS = ("ship", "target", "seeker", "unit")


def detail_kind(event: pb.Event, family: str) -> str:
    return str(getattr(event, family).WhichOneof("kind") or family)


def _details(event: pb.Event) -> Iterator[Message]:
    if (kind := event.WhichOneof("kind")) in (*FAMILIES, "overridden"):
        parts = (part for _, part in getattr(event, kind or "").ListFields())
        yield from (part for part in parts if isinstance(part, Message))


def units_named(event: pb.Event) -> list[str]:
    return [getattr(part, field, "") for part in _details(event) for field in _NAMING_UNITS]


def seats_named(event: pb.Event) -> list[str]:
    return [getattr(part, "seat", "") for part in _details(event)]
