"""The one way in which Starledger says no."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial

from google.protobuf.message import Message

from starledger import v1 as pb


class Refusal(Exception):
    """Something cannot be done. The message is a sentence for whoever asked."""

    def __init__(
        self,
        reason: pb.Reason.ValueType,
        message: str,
        *,
        field: str = "",
        rule: str = "",
        problems: Sequence[pb.Problem] = (),
    ) -> None:
        # It may quote undecodable bytes from a command line, which no message could carry.
        message = message.encode(errors="replace").decode()
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.field = field
        self.rule = rule
        self.problems = list(problems)
        self.workings: Callable[[], Message] | None = None
        """Makes the sums that led to it. Most refusals are caught without anybody asking."""

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can pass between processes, with its sums made."""
        workings = self.workings and partial(copy, self.workings())
        return Refusal, (self.reason, self.message), vars(self) | {"workings": workings}

    def as_problem(self, *, row: int = 0, event: int = 0) -> pb.Problem:
        return pb.Problem(
            message=self.message,
            reason=self.reason,
            field=self.field,
            rule=self.rule,
            row=row,
            event=event,
        )


def bad_value(field: str, message: str, rule: str = "") -> Refusal:
    return Refusal(pb.REASON_BAD_VALUE, message, field=field, rule=rule)


def impossible(field: str, message: str, rule: str = "") -> Refusal:
    return Refusal(pb.REASON_IMPOSSIBLE, message, field=field, rule=rule)


def illegal(rule: str, field: str, message: str) -> Refusal:
    """`rule` is a row of the rules page, and the message says what would be legal."""
    return Refusal(pb.REASON_ILLEGAL_ORDER, message, field=field, rule=rule)


def not_found(field: str, message: str) -> Refusal:
    return Refusal(pb.REASON_NOT_FOUND, message, field=field)


def not_allowed(message: str) -> Refusal:
    return Refusal(pb.REASON_NOT_ALLOWED, message)


def over_limit(what: str, limit: int, field: str = "") -> Refusal:
    return Refusal(pb.REASON_OVER_LIMIT, f"The limit is {limit:,} {what}.", field=field)


def stopping() -> Refusal:
    return Refusal(pb.REASON_STOPPING, "The server is stopping. Try again.")


@contextmanager
def inside_field(outer: str) -> Iterator[None]:
    """A refusal of the field "mass" becomes one of "ships[2].mass"."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = f"{outer}.{refusal.field}"
        raise


def require_within(number: int, least: int, most: int, field: str, what: str) -> None:
    if not least <= number <= most:
        raise bad_value(field, f"{what} must be from {least:,} to {most:,}, not {number:,}.")
