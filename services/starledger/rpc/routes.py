"""Which method of the application answers each call."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import within_bytes
from starledger.app.service import Service
from starledger.app.writing.intake import MAX_LONG_COMMAND_BYTES
from starledger.common.refusal import bad_value, over_limit
from starledger.v1 import (
    audit_service_pb2,
    competition_service_pb2,
    data_service_pb2,
    feed_service_pb2,
    game_service_pb2,
    league_service_pb2,
    notice_service_pb2,
)

M = TypeVar("M", bound=Message)

SERVICES = [
    service
    for module in (
        game_service_pb2,
        audit_service_pb2,
        league_service_pb2,
        notice_service_pb2,
        competition_service_pb2,
        data_service_pb2,
        feed_service_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
]

MAX_REQUEST_BYTES = 2**20
MAX_COMMAND_REQUEST_BYTES = 4 * MAX_LONG_COMMAND_BYTES
"""The longest command must fit as JSON too, which takes two or three times the bytes."""
MAX_FILE_REQUEST_BYTES = 64 * 2**20

_CARRY_COMMANDS = {"SubmitCommand", "WhatIf"}
_CARRY_FILES = {
    "CreateGame",
    "ImportSheet",
    "CheckSheet",
    "ImportGame",
    "ReadShipFile",
    "ReadRules",
}
# These may read a whole game, or a whole file.
_SLOW = _CARRY_FILES | {
    *(
        "GetFact",
        "ListFacts",
        "GetTimeline",
        "CompareGame",
        "GetShipHistory",
        "Explain",
        "WhatIf",
        "WeighRulings",
        "ListDisputes",
    ),
    *("ExportData", "GetStatistics", "ListRolls", "GetBattleReport"),
    *("ForkGame", "ExportGame", "VerifyGame", "VerifyStore", "RebuildProjections"),
    *("ExportLeague", "VerifyLeague"),
}
# So may any other read that has one of these fields.
_SEARCHES = {"include_departed", "player", "ship", "kinds"}


@dataclass(frozen=True)
class Route:
    method: MethodDescriptor
    answer: Callable[[Caller, Any], Any]
    answer_slowly: Callable[[Caller, Any], Any]
    """In place of `answer`, when the request is slow."""

    def is_slow(self, request: Message) -> bool:
        asked = {field.name: value for field, value in request.ListFields()}
        as_corrected = getattr(asked.get("at"), "as_corrected", False)
        return self.method.name in _SLOW or as_corrected or not _SEARCHES.isdisjoint(asked)

    @property
    def size_limit(self) -> int:
        if self.method.name in _CARRY_COMMANDS:
            return MAX_COMMAND_REQUEST_BYTES
        return MAX_FILE_REQUEST_BYTES if self.method.name in _CARRY_FILES else MAX_REQUEST_BYTES

    def check_size(self, size: int) -> None:
        if size > self.size_limit:
            raise over_limit("bytes for this request", self.size_limit)

    def parse(self, data: bytes) -> Message:
        kind: type[Message] = getattr(pb, self.method.input_type.name)
        return parse(kind, data)


def parse(kind: type[M], data: bytes) -> M:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise bad_value("request", f"The request is not a {kind.__name__}.") from None


def routes(service: Service) -> Iterator[Route]:
    for descriptor in SERVICES:
        for method in descriptor.methods:
            name = re.sub(r"(?<!^)(?=[A-Z])", "_", method.name).lower()
            (answer,) = (getattr(part, name) for part in service.parts if hasattr(part, name))
            slowly = service.long_reads.instead_of(answer) if service.long_reads else answer
            if "next_page_token" in method.output_type.fields_by_name:
                answer, slowly = within_bytes(answer), within_bytes(slowly)
            yield Route(method, answer, slowly)
