"""Lists come in pages. A token says where the next one starts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Protocol, TypeVar

from starledger.domain.game.refusal import Refusal, bad_value

DEFAULT_SIZE = 100
MAX_SIZE = 1_000

T = TypeVar("T")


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
