"""What may be said of an error in a log."""

import traceback

from starledger import v1 as pb
from starledger.common.refusal import Refusal

_OPERATORS_BUSINESS = (
    *(pb.REASON_STORE_UNAVAILABLE, pb.REASON_RECORD_DAMAGED),
    *(pb.REASON_TOO_NEW, pb.REASON_MISSING_PACKAGE),
)


class WorkerFault(RuntimeError):
    """An error in another process. Its arguments are the lines of that error's `trace`."""


def described(error: BaseException) -> str:
    """An error's own words may quote an order or a token, so most are only named."""
    if isinstance(error, Refusal):
        is_safe = error.reason in _OPERATORS_BUSINESS
        return error.message if is_safe else f"{pb.Reason.Name(error.reason)} {error.rule}".strip()
    name = type(error).__qualname__
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name


def trace(error: BaseException | None) -> list[str]:
    """Where it was raised, and then likewise each error that led to it."""
    lines: list[str] = []
    seen: set[int] = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        lines += [*error.args] if isinstance(error, WorkerFault) else []
        lines.append(described(error))
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            lines.append(f"  in {frame.name}, {frame.filename}:{frame.lineno}")
        error = error.__cause__ or error.__context__
    return lines
