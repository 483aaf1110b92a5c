"""Rules files, between bytes, text and the message that a form edits."""

import re
from collections import Counter
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import over_limit
from starledger.domain.scoring.house_rules.problems import problem, refused
from starledger.fileio.text import Decoded, decode

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,11})(\.[0-9]{1,15})?")
_AMOUNTS = ("points", "target", "values", "rulings", "row")


def rules_text(data: bytes) -> Decoded:
    if len(data) > limits.RULES_BYTES:
        raise over_limit("characters for a rules file", limits.RULES_LENGTH, "rules")
    return decode(data)


def _require_distinct(names: list[str]) -> None:
    """A file has one heading for each name, so a second would vanish."""
    for name, times in Counter(names).items():
        if times > 1:
            message = f'Two happenings are called "{name[:100]}". Give each a name of its own.'
            raise refused([problem(0, f"happenings.{name[:100]}", message)])


def write_rules(rules: pb.HouseRules) -> str:
    import tomlkit  # It is slow to import.

    def one(field: FieldDescriptor, value: Any) -> Any:
        if isinstance(value, Message):
            return table(value)
        is_amount = field.name in _AMOUNTS and _NUMBER.fullmatch(value)
        return tomlkit.value(value) if is_amount else value

    def written(field: FieldDescriptor, value: Any) -> Any:
        if field.message_type and field.message_type.GetOptions().map_entry:
            entries = tomlkit.inline_table() if field.name == "at_least" else tomlkit.table()
            entries.update({name: one(field, value[name]) for name in sorted(value)})
            return entries
        if not field.is_repeated:
            return one(field, value)
        values = [one(field, each) for each in value]
        if field.name == "happenings":
            _require_distinct([each.name for each in value])
            return {each.pop("name", ""): each for each in values}
        if field.name == "factors":
            return tomlkit.item(values).multiline(True)
        return values[0] if field.name == "on" and len(values) == 1 else values

    def table(message: Message) -> Any:
        fields = {field.name: written(field, value) for field, value in message.ListFields()}
        if len(message.DESCRIPTOR.fields) == 1:
            return next(iter(fields.values()), True)
        return fields

    return tomlkit.dumps(table(rules))
