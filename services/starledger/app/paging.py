"""Lists come in pages. A token says where the next one starts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, islice
from typing import Any, Protocol, TypeVar

from google.protobuf.message import Message

from starledger.app.caller import Caller
from starledger.common.refusal import Refusal, bad_value

DEFAULT_SIZE = 100
MAX_SIZE = 1_000
MAX_BYTES = 3 * 2**20
"""Of a page's items. The whole reply is then within the 4 MiB that gRPC clients take."""

T = TypeVar("T")
Answer = Callable[[Caller, Any], Any]


class Paged(Protocol):
    page_size: int
    page_token: str


def page_size(request: Paged) -> int:
    if request.page_size < 0:
        raise bad_value("page_size", "A page size cannot be negative.")
    return min(request.page_size or DEFAULT_SIZE, MAX_SIZE)


def bad_token() -> Refusal:
    return bad_value("page_token", "That page token did not come from this call.")


def resume_at(request: Paged) -> int:
    token = request.page_token or "0"
    if not (token.isascii() and token.isdigit() and len(token) < 10):
        raise bad_token()
    return int(token)


def page_after(
    request: Paged, rest: Iterable[T], place: Callable[[T], object]
) -> tuple[list[T], str]:
    """The next page of what is left. Its token is the place of its last item."""
    size = page_size(request)
    items = list(islice(rest, size + 1))
    return items[:size], str(place(items[size - 1])) if len(items) > size else ""


def page_of(request: Paged, everything: Sequence[T]) -> tuple[Sequence[T], str]:
    start = resume_at(request)
    end = start + page_size(request)
    return everything[start:end], str(end) if end < len(everything) else ""


def within_bytes(answer: Answer) -> Answer:
    """A paged call that, if its page comes out too large, asks again for as many items as fit."""

    def bounded(caller: Caller, request: Paged) -> Message:
        reply: Message = answer(caller, request)
        while reply.ByteSize() > MAX_BYTES:
            sizes = _item_sizes(reply)
            fitting = max(1, sum(total <= MAX_BYTES for total in accumulate(sizes)))
            if fitting >= min(len(sizes), page_size(request)):
                break
            request.page_size = fitting
            reply = answer(caller, request)
        return reply

    return bounded


def _item_sizes(page: Message) -> list[int]:
    """If a reply has other lists, its items are the largest."""
    lists = (items for field, items in page.ListFields() if field.is_repeated)
    return max(([item.ByteSize() for item in items] for items in lists), key=sum)
