"""Tables that give each kind of a message, such as each kind of command, its own function.

mypy checks that a function takes the type that `on` names. Making a table checks that type
against the .proto file, and `complete` checks that no kind is left out.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from google.protobuf.message import Message

Whole = TypeVar("Whole", bound=Message)
Part = TypeVar("Part")
Context = TypeVar("Context")
Result = TypeVar("Result")


class Handler(NamedTuple, Generic[Context, Result]):
    takes: type
    run: Callable[[Context, Any], Result]


def on(takes: type[Part], run: Callable[[Context, Part], Result]) -> Handler[Context, Result]:
    return Handler(takes, run)


class Handlers(Generic[Whole, Context, Result]):
    """A handler for each of some fields of a message's oneof, given by the field's name."""

    def __init__(
        self,
        whole: type[Whole],
        /,
        *included: "Handlers[Whole, Context, Result]",
        **by_kind: Handler[Context, Result],
    ) -> None:
        self._oneof = whole.DESCRIPTOR.oneofs[0]
        self.by_kind = {kind: handler.run for kind, handler in by_kind.items()}
        for kind, handler in by_kind.items():
            if not isinstance(part := getattr(whole(), kind), handler.takes):
                raise TypeError(f"The handler for {kind} must take a {type(part).__name__}.")
        for table in included:
            if twice := self.by_kind.keys() & table.by_kind.keys():
                raise TypeError(f"There are two handlers for {sorted(twice)}.")
            self.by_kind |= table.by_kind

    def complete(self) -> Self:
        """Check that every kind has a handler."""
        if missing := [field.name for field in self._oneof.fields if field.name not in self]:
            raise TypeError(f"{self._oneof.full_name} has no handler for {missing}.")
        return self

    def __contains__(self, kind: object) -> bool:
        return kind in self.by_kind

    def handle(self, context: Context, whole: Whole, kind: str) -> Result:
        """Call the handler for `kind`, which is what the message's `WhichOneof` gave."""
        return self.by_kind[kind](context, getattr(whole, kind))
