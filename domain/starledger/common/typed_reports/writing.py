"""A fact, or a form, in the words that would be typed for it."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.happenings import WHOLE_NUMBERS, value_of
from starledger.common.typed_reports.grammar import arguments_of, command_name, spelled
from starledger.common.typed_reports.quoting import quoted
from starledger.common.typed_reports.values import DASHES


def _options(form: pb.HappeningForm, fact: pb.Fact) -> Iterator[str]:
    for field in form.fields:
        value = value_of(fact, field)
        is_known = field.type == pb.FIELD_TYPE_OPTIONAL_NUMBER and value is not None
        is_needed = field.required or (form.custom and field.name in form.needs_one_of)
        if field.position or not (value or is_known or is_needed):
            continue
        flag = field.flags[0]
        if field.type == pb.FIELD_TYPE_ATTACKERS:
            for each in value:
                has_damage = each.damage or ":" in each.player
                yield from (flag, f"{each.player}:{each.damage}" if has_damage else each.player)
        else:
            yield from [flag] if field.type == pb.FIELD_TYPE_FLAG else [flag, str(value)]


def written(form: pb.HappeningForm, fact: pb.Fact) -> str:
    """The text that is read as this fact, by the server or through a shell."""
    arguments = ((field, value_of(fact, field)) for field in arguments_of(form))
    words = [str(value) for field, value in arguments if value or field.required]
    options = list(_options(form, fact))
    if fact.HasField("at"):
        options += "--at", str(Time.of(fact.at)) if fact.at.turn else f".{fact.at.impulse}"
    if fact.note:
        options += "--note", fact.note
    has_dash = any(word.startswith(tuple(DASHES)) for word in words)
    ordered = [*options, "--", *words] if has_dash else [*words, *options]
    return " ".join([command_name(form), *map(quoted, ordered)])


def _asked(field: pb.FormField) -> str:
    asked = spelled(field)
    if field.type == pb.FIELD_TYPE_ATTACKERS:
        asked += " PLAYER[:DAMAGE]"
    elif not field.position and field.type != pb.FIELD_TYPE_FLAG:
        asked += " N" if field.type in WHOLE_NUMBERS else f" {field.name.upper()}"
    return asked if field.required else f"[{asked}]"


def usage(form: pb.HappeningForm) -> str:
    """Such as "move SHIP HEX [FACING]"."""
    fields = [*arguments_of(form), *(each for each in form.fields if not each.position)]
    return " ".join([command_name(form), *map(_asked, fields)])
