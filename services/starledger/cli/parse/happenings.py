"""How each happening is typed, from its form. Reports and remedies both use this."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.main import get_command

from starledger import v1 as pb
from starledger.cli.built_in import SCENARIOS
from starledger.cli.options import Commands, Many
from starledger.cli.parse import notation
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.refusal import bad_value
from starledger.common.words import choice_called

NUMBERS = (pb.FIELD_TYPE_NUMBER, pb.FIELD_TYPE_OPTIONAL_NUMBER, pb.FIELD_TYPE_COUNT)
_HOW_TO_TYPE = {
    pb.FIELD_TYPE_BPV: "Like 140, or split like 100/120.",
    pb.FIELD_TYPE_CARD: "Like QH or 10D.",
    pb.FIELD_TYPE_CARD_DESIGN: "If the card offers two.",
    pb.FIELD_TYPE_ATTACKERS: "Like --by Red, or --by Red:15 --by Blue:11.",
}


@dataclass
class Entry:
    at: Annotated[
        str, typer.Option(metavar="TIME", help="Like 2.14, .14 or T2. Default: the table's clock.")
    ] = ""
    note: Annotated[str, typer.Option(help="Anything worth remembering.")] = ""


def _told(field: pb.FormField) -> str:
    if field.help[:1].islower():
        return f"{field.label}, {field.help}."
    return f"{field.label}. {field.help}".strip()


def _merged(forms: Iterable[pb.HappeningForm]) -> dict[str, pb.HappeningForm]:
    """One command serves every scenario, so it has the fields and flags of each one's form."""
    merged: dict[str, pb.HappeningForm] = {}
    for form in forms:
        whole = merged.setdefault(form.name, form)
        known = {field.name: field for field in whole.fields}
        for field in form.fields:
            if (same := known.get(field.name)) is None:
                whole.fields.append(field)
            elif same != field:
                same.flags.extend([flag for flag in field.flags if flag not in same.flags])
                same.help = f"{same.help} Or: {_told(field)}".strip()
    return merged


FORMS = _merged(copied(form) for scenario in SCENARIOS for form in scenario.forms)
"""By name."""


def command_name(form: pb.HappeningForm) -> str:
    return form.name.replace("_", "-")


def command_help(form: pb.HappeningForm) -> str:
    return form.help + " Say why with --note." * form.needs_reason


def _in_order(form: pb.HappeningForm) -> list[pb.FormField]:
    """Its arguments, and then its options."""
    return sorted(form.fields, key=lambda field: (not field.position, field.position))


def _parameter(field: pb.FormField) -> Parameter:
    kind: Any = str | None
    metavar = None
    if field.type in NUMBERS:
        kind, metavar = int | None, "N"
    elif field.type == pb.FIELD_TYPE_ATTACKERS:
        kind, metavar = Many, "PLAYER"
    elif field.type == pb.FIELD_TYPE_FLAG:
        kind = bool
    text = f"{_told(field)} {_HOW_TO_TYPE.get(field.type, '')}".strip()
    if field.position:
        typed = typer.Argument(help=text)
    else:
        typed = typer.Option(*field.flags, metavar=metavar, help=text)
    default = Parameter.empty if field.required else False if kind is bool else None
    annotation = Annotated[kind, typed]
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def value_of(field: pb.FormField, typed: Any) -> object:
    """What a fact holds for what was typed."""
    if field.type == pb.FIELD_TYPE_ATTACKERS:
        return notation.attackers(typed)
    if field.type == pb.FIELD_TYPE_BPV:
        return notation.bpv(typed)
    return choice_called(typed, field.choices) if isinstance(typed, str) else typed


def reader(form: pb.HappeningForm) -> Callable[..., pb.Fact]:
    """A function from which Typer can make a command. It returns the fact that was typed."""

    def read(entry: Entry, **typed: Any) -> pb.Fact:
        given = (field for field in form.fields if typed[field.name] is not None)
        values = {field.name: value_of(field, typed[field.name]) for field in given}
        happening: dict[str, Any] = {form.name: values}
        at = notation.time(entry.at) if entry.at else None
        return pb.Fact(at=at, note=entry.note, **happening)

    entry = Parameter("entry", Parameter.KEYWORD_ONLY, annotation=Entry)
    read.__signature__ = Signature([entry, *map(_parameter, _in_order(form))])  # type: ignore[attr-defined]
    read.__doc__ = command_help(form)
    return read


def _options(form: pb.HappeningForm, happening: Any) -> Iterator[str]:
    given = {field.name: value for field, value in happening.ListFields()}
    for field in form.fields:
        if field.position or not (field.name in given or field.required):
            continue
        flag, value = field.flags[0], getattr(happening, field.name)
        if field.type == pb.FIELD_TYPE_ATTACKERS:
            for each in value:
                has_damage = each.damage or ":" in each.player
                yield from (flag, f"{each.player}:{each.damage}" if has_damage else each.player)
        else:
            yield from [flag] if field.type == pb.FIELD_TYPE_FLAG else [flag, str(value)]


def written(fact: pb.Fact) -> str:
    """The text that `parse` reads as this fact."""
    form = FORMS[fact.WhichOneof("happening") or ""]
    happening = getattr(fact, form.name)
    arguments = ((each, getattr(happening, each.name)) for each in _in_order(form) if each.position)
    words = [str(value) for field, value in arguments if value or field.required]
    options = list(_options(form, happening))
    if fact.HasField("at"):
        options += "--at", str(Time.of(fact.at))
    if fact.note:
        options += "--note", fact.note
    has_dash = any(word.startswith("-") for word in words)
    ordered = [*options, "--", *words] if has_dash else [*words, *options]
    quoted = (notation.double_quoted(x) if "'" in x else shlex.quote(x) for x in ordered)
    return " ".join([command_name(form), *quoted])


def parse(text: str) -> pb.Fact:
    """A happening written as it would be after `starledger report`."""
    parser = Commands()
    for form in FORMS.values():
        parser.add(command_name(form))(reader(form))
    try:
        fact = get_command(parser).main(shlex.split(text), "--add", standalone_mode=False)
    except (ValueError, typer.TyperException) as error:
        cause = error.format_message() if hasattr(error, "format_message") else error
        raise bad_value("add", f'"{text}" cannot be read as a report. {cause}') from None
    if not isinstance(fact, pb.Fact):
        raise bad_value("add", f'"{text}" cannot be read as a report.')
    return fact
