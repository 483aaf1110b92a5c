"""From a refusal to a status, which every transport carries."""

import grpc
from google.protobuf.any_pb2 import Any
from google.protobuf.message import Message
from google.rpc import code_pb2, error_details_pb2, status_pb2

from starledger import v1 as pb
from starledger.common.refusal import Refusal

DOMAIN = "starledger"

# Clients drop trailers over 8 KB. The message travels twice, and both parts grow when encoded.
MESSAGE_BYTES = 600
FIELD_BYTES = 200
DETAIL_BYTES = 3_000

_CODES = {
    pb.REASON_BAD_VALUE: grpc.StatusCode.INVALID_ARGUMENT,
    pb.REASON_BAD_SIGNATURE: grpc.StatusCode.INVALID_ARGUMENT,
    pb.REASON_BAD_RULES: grpc.StatusCode.INVALID_ARGUMENT,
    pb.REASON_BAD_SHEET: grpc.StatusCode.INVALID_ARGUMENT,
    pb.REASON_BAD_EXPORT: grpc.StatusCode.INVALID_ARGUMENT,
    pb.REASON_GAME_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    pb.REASON_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    pb.REASON_PAST_THE_END: grpc.StatusCode.OUT_OF_RANGE,
    pb.REASON_REQUEST_ID_REUSED: grpc.StatusCode.ALREADY_EXISTS,
    pb.REASON_GAME_EXISTS: grpc.StatusCode.ALREADY_EXISTS,
    pb.REASON_BAD_TOKEN: grpc.StatusCode.UNAUTHENTICATED,
    pb.REASON_NOT_ALLOWED: grpc.StatusCode.PERMISSION_DENIED,
    pb.REASON_OPERATOR_ONLY: grpc.StatusCode.PERMISSION_DENIED,
    pb.REASON_OVER_LIMIT: grpc.StatusCode.RESOURCE_EXHAUSTED,
    pb.REASON_TOO_FAST: grpc.StatusCode.RESOURCE_EXHAUSTED,
    pb.REASON_CONTENDED: grpc.StatusCode.ABORTED,
    pb.REASON_STORE_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    pb.REASON_STOPPING: grpc.StatusCode.UNAVAILABLE,
    pb.REASON_RECORD_DAMAGED: grpc.StatusCode.DATA_LOSS,
    pb.REASON_INTERNAL: grpc.StatusCode.INTERNAL,
}


def _packed(message: Message) -> Any:
    packed = Any()
    packed.Pack(message)
    return packed


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")


def status_of(refusal: Refusal) -> status_pb2.Status:
    code = _CODES.get(refusal.reason, grpc.StatusCode.FAILED_PRECONDITION)
    metadata = {"field": _cut(refusal.field, FIELD_BYTES), "rule": refusal.rule}
    if refusal.problems:
        metadata["problems"] = str(len(refusal.problems))
    info = error_details_pb2.ErrorInfo(
        domain=DOMAIN,
        reason=pb.Reason.Name(refusal.reason).removeprefix("REASON_"),
        metadata={key: value for key, value in metadata.items() if value},
    )
    details, room = [_packed(info)], DETAIL_BYTES
    workings = [refusal.workings()] if refusal.workings else []
    for detail in map(_packed, [*refusal.problems, *workings]):
        room -= detail.ByteSize()
        if room < 0:
            break
        details.append(detail)
    message = _cut(refusal.message, MESSAGE_BYTES)
    if refusal.reason == pb.REASON_STORE_UNAVAILABLE:  # The cause is the operator's business.
        message = "The server cannot use its database just now. Try again."
    return status_pb2.Status(code=code.value[0], message=message, details=details)


def code_name(status: status_pb2.Status) -> str:
    name: str = code_pb2.Code.Name(status.code)
    return name
