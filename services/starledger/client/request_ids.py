"""Ids for the commands that a caller gave none."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any


def new_request_id() -> str:
    return str(uuid.uuid4())


class RequestIds:
    """Random, unless a series has begun."""

    def __init__(self) -> None:
        self._next = ""

    def begin_with(self, first: str) -> None:
        """Each later id follows from it, so a program that is run again repeats its requests.

        It is for one that sends them one at a time, as the command line does.
        """
        self._next = first

    def peek(self) -> str:
        return self._next or new_request_id()

    @contextmanager
    def naming(self, request: Any) -> Iterator[None]:
        """Around a call. Dry runs and refusals may differ between runs, so they use up no id."""
        given = getattr(request, "request_id", None)
        if given == "":
            is_dry = getattr(request, "validate_only", False)
            given = request.request_id = new_request_id() if is_dry else self.peek()
        yield
        if given == self._next:
            self._next = sha256(self._next.encode()).hexdigest()[:32]
