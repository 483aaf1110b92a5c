"""Between a form's fields and a fact, for built-in and custom happenings alike."""

from collections.abc import Mapping
from typing import Any

from starledger import v1 as pb

NAMES = ("player", "ship")
"""The fields that a custom happening has of its own."""

COMMON = (
    *("hit", "shuttle", "fighter", "capture", "crippled", "destroyed", "self_destruct"),
    *("disengage", "repair", "move", "launch", "join", "leave", "adjust"),
)
"""The happenings that mean the same wherever they are found. No custom one has such a name."""

WHOLE_NUMBERS = (
    *(pb.FIELD_TYPE_NUMBER, pb.FIELD_TYPE_OPTIONAL_NUMBER),
    *(pb.FIELD_TYPE_COUNT, pb.FIELD_TYPE_BPV),
)


def form_name(fact: pb.Fact) -> str:
    name = fact.WhichOneof("happening") or ""
    return fact.custom.name if name == "custom" else name


def filled_in(form: pb.HappeningForm, values: Mapping[str, Any]) -> pb.Fact:
    """`values` are by the names of its fields. One that is None was not given."""
    if not form.custom:
        happening: dict[str, Any] = {form.name: values}
        return pb.Fact(**happening)
    fact = pb.Fact(custom=pb.CustomHappening(name=form.name))
    for name, value in values.items():
        if not value:
            continue
        if name in NAMES:
            setattr(fact.custom, name, value)
        elif isinstance(value, str):
            fact.custom.texts[name] = value
        else:
            fact.custom.numbers[name] = int(value)
    return fact


def value_of(fact: pb.Fact, field: pb.FormField) -> Any:
    """None for an optional number that is not known."""
    happening = getattr(fact, fact.WhichOneof("happening") or "")
    is_optional = field.type == pb.FIELD_TYPE_OPTIONAL_NUMBER
    if not fact.HasField("custom") or field.name in NAMES:
        is_unknown = is_optional and not happening.HasField(field.name)
        return None if is_unknown else getattr(happening, field.name)
    if field.type in (*WHOLE_NUMBERS, pb.FIELD_TYPE_FLAG):
        return happening.numbers.get(field.name, None if is_optional else 0)
    return happening.texts.get(field.name, "")
