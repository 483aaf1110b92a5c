"""Shortening a reply that a gRPC client could not otherwise receive.

Pages are kept small by `paging`. This is for the rest: a reply that has no pages, or one huge item.
Only supporting detail is left out, and never a total, a verdict or a piece on a board.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from google.protobuf.message import Message

USUAL_LIMIT = 4 * 2**20
"""What a gRPC client receives unless it is set up for more."""
LIMIT = "x-max-reply-bytes"
"""The metadata in which a client says that it receives more."""
ABRIDGED = "x-abridged"
"""The trailing metadata that names the fields which were shortened."""

_SLIGHT_BYTES = 16 * 2**10
"""Anything smaller is not worth shortening."""


def _keep_first_half(owner: Message, field: str) -> None:
    items = getattr(owner, field)
    del items[(len(items) + 1) // 2 :]


def _keep_both_ends(owner: Message, field: str) -> None:
    items = getattr(owner, field)
    kept = max(1, len(items) // 4)
    del items[kept:-kept]


def _keep_every_other_and_the_last(owner: Message, field: str) -> None:
    items = getattr(owner, field)
    del items[len(items) % 2 : -1 : 2]


def _halve_text(owner: Message, field: str) -> None:
    text = getattr(owner, field)
    setattr(owner, field, text[: len(text) // 2] + "...")


def _leave_out(owner: Any, field: str) -> None:
    owner.ClearField(field)


_WAYS: dict[str, Callable[[Message, str], None]] = {
    "CheckSheetResponse.problems": _keep_first_half,
    "CompareGameResponse.ships": _keep_first_half,
    "Difference.awards": _keep_first_half,
    "DisputeView.trail": _keep_both_ends,
    "Entry.event": _leave_out,
    "Entry.text": _halve_text,
    "Explanation.facts": _keep_first_half,
    "Explanation.payments": _keep_both_ends,
    "FactView.trail": _keep_both_ends,
    "GetTimelineResponse.scores": _keep_every_other_and_the_last,
    "PromptView.hex": _leave_out,
    "PromptView.thrust": _leave_out,
    "Proposal.remedy": _leave_out,
    "ReadShipFileResponse.notices": _keep_first_half,
    "Receipt.entries": _keep_first_half,
    "Receipt.warnings": _keep_first_half,
    "Verification.doubts": _keep_both_ends,
    "Verification.notices": _keep_first_half,
    "Verification.problems": _keep_first_half,
}


def limit_of(metadata: Mapping[str, str]) -> int:
    stated = metadata.get(LIMIT, "")
    return max(USUAL_LIMIT, int(stated[:18]) if stated.isdecimal() else 0)


def abridged(reply: Message, limit: int) -> tuple[Message, list[str]]:
    """A copy that is within the limit if it can be, and the fields that were shortened in it."""
    copy, shortened = type(reply)(), set[str]()
    copy.CopyFrom(reply)  # A stream's messages are shared between its watchers.
    while (size := copy.ByteSize()) > limit:
        for _, name, owner in sorted(_parts(copy), key=lambda part: part[0], reverse=True):
            _WAYS[name](owner, name.partition(".")[2])
            if copy.ByteSize() < size:
                shortened.add(name)
                break
        else:
            return reply, []  # It is of use only to a client that can take it whole.
    return copy, sorted(shortened)


def _parts(message: Message) -> Iterator[tuple[int, str, Message]]:
    """The size, name and owner of each field within a message that may be shortened."""
    for field, value in message.ListFields():
        name = f"{message.DESCRIPTOR.name}.{field.name}"
        items = list(value) if field.is_repeated else [value]
        sizes = [_size(each) for each in items]
        if name in _WAYS and sum(sizes) > _SLIGHT_BYTES:
            yield sum(sizes), name, message
        for item, size in zip(items, sizes, strict=True):
            if isinstance(item, Message) and size > _SLIGHT_BYTES:
                yield from _parts(item)


def _size(item: object) -> int:
    return item.ByteSize() if isinstance(item, Message) else len(str(item).encode())
