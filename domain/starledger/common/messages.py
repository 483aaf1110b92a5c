"""Copies of protobuf messages."""

from typing import Any, TypeVar

from google.protobuf.message import Message

M = TypeVar("M", bound=Message)


def copied(message: M) -> M:
    copy = type(message)()
    copy.CopyFrom(message)
    return copy


def changed(message: M, **fields: Any) -> M:
    """A copy with some fields replaced."""
    return type(message)(**{field.name: value for field, value in message.ListFields()} | fields)
