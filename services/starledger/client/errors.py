"""What a failed call raises."""

from dataclasses import dataclass, field
from typing import Any, Self

import grpc
from google.rpc import error_details_pb2
from google.rpc.status_pb2 import Status
from grpc_status import rpc_status

from starledger import v1 as pb


@dataclass(eq=False)
class StarledgerError(Exception):
    """The server refused a call, or could not be reached."""

    message: str
    code: grpc.StatusCode
    reason: str = ""
    """A stable name, such as "UNKNOWN_SHIP". Empty if the call never reached Starledger."""
    problems: list[pb.Problem] = field(default_factory=list)
    unlisted_problems: int = 0
    """How many more there were than the error could carry."""
    rule: str = ""
    field: str = ""

    def __str__(self) -> str:
        return self.message

    @classmethod
    def _of_status(cls, status: pb.CallStatus | Status) -> Self:
        (code,) = (each for each in grpc.StatusCode if each.value[0] == status.code)
        error = cls(status.message, code)
        for detail in status.details:
            info, problem = error_details_pb2.ErrorInfo(), pb.Problem()
            if detail.Unpack(info):
                error.reason = info.reason
                error.field, error.rule = info.metadata["field"], info.metadata["rule"]
                error.unlisted_problems += int(info.metadata["problems"] or 0)
            elif detail.Unpack(problem):
                error.problems.append(problem)
                error.unlisted_problems -= 1
        return error

    @classmethod
    def _of(cls, failure: Any, address: str) -> Self:
        if status := rpc_status.from_call(failure):
            return cls._of_status(status)
        error = cls(failure.details() or "The call failed.", failure.code())
        if error.code == grpc.StatusCode.CANCELLED:
            error.code = grpc.StatusCode.UNAVAILABLE  # It arrived just as the port closed.
        if error.code == grpc.StatusCode.UNAVAILABLE:
            cause = " Its certificate was not accepted." if "CERTIFICATE" in error.message else ""
            error.message = f"No Starledger server answers at {address}.{cause}"
        return error


def is_passing(error: StarledgerError) -> bool:
    passing = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.ABORTED)
    return error.code in passing or error.reason == "TOO_FAST"


def bad_value(message: str, field: str = "") -> StarledgerError:
    return StarledgerError(message, grpc.StatusCode.INVALID_ARGUMENT, "BAD_VALUE", field=field)
