"""How each happening is typed, from its form. Reports and remedies both use this."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from inspect import Parameter, Signature
from itertools import starmap
from typing import Annotated, Any

import typer
from typer.main import get_command

from starledger import v1 as pb
from starledger.cli.built_in import SCENARIOS
from starledger.cli.options import Commands, Many
from starledger.cli.parse import notation
from starledger.cli.render.terminal import as_help
from starledger.common import happenings
from starledger.common.clock import Time
from starledger.common.happenings import NAMES, filled_in
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import choice_called, listed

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
                continue
            same.flags.extend([flag for flag in field.flags if flag not in same.flags])
            if _told(field) not in _told(same):
                same.help = f"{same.help} Or: {_told(field)}".strip()
    return merged


FORMS = _merged(copied(form) for scenario in SCENARIOS for form in scenario.forms)
"""By name."""


def forms_in(scenario: pb.ScenarioInfo) -> dict[str, pb.HappeningForm]:
    """The built-in ones, so that they are typed alike in every game, and the game's own."""
    if scenario.missing:
        raise Refusal(pb.REASON_MISSING_PACKAGE, scenario.missing)
    return FORMS | {form.name: form for form in scenario.forms if form.custom}


def command_name(form: pb.HappeningForm) -> str:
    return form.name.replace("_", "-")


def command_help(form: pb.HappeningForm) -> str:
    return as_help(form.help or form.title) + " Say why with --note." * form.needs_reason


def _in_order(form: pb.HappeningForm) -> list[pb.FormField]:
    """Its arguments, and then its options."""
    return sorted(form.fields, key=lambda field: (not field.position, field.position))


def _parameter(name: str, field: pb.FormField) -> Parameter:
    kind: Any = str | None
    metavar = None
    if field.type in NUMBERS:
        kind, metavar = int | None, "N"
    elif field.type == pb.FIELD_TYPE_ATTACKERS:
        kind, metavar = Many, "PLAYER"
    elif field.type == pb.FIELD_TYPE_FLAG:
        kind = bool
    text = as_help(f"{_told(field)} {_HOW_TO_TYPE.get(field.type, '')}".strip())
    if field.position:
        typed = typer.Argument(metavar=None if name == field.name else field.name, help=text)
    else:
        typed = typer.Option(*field.flags, metavar=metavar, help=text)
    default = Parameter.empty if field.required else False if kind is bool else None
    annotation = Annotated[kind, typed]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def value_of(field: pb.FormField, typed: Any) -> object:
    """What a fact holds for what was typed."""
    if field.type == pb.FIELD_TYPE_ATTACKERS:
        return notation.attackers(typed)
    if field.type == pb.FIELD_TYPE_BPV:
        return notation.bpv(typed)
    return choice_called(typed, field.choices) if isinstance(typed, str) else typed


def reader(form: pb.HappeningForm) -> Callable[..., pb.Fact]:
    """A function from which Typer can make a command. It returns the fact that was typed."""
    # A club may call a number "class" or "session", which no parameter here could be called.
    fields = {
        f"own_{place}" if form.custom and field.name not in NAMES else field.name: field
        for place, field in enumerate(_in_order(form))
    }

    def read(entry: Entry, **typed: Any) -> pb.Fact:
        given = ((field, typed[name]) for name, field in fields.items() if typed[name] is not None)
        values = {field.name: value_of(field, value) for field, value in given}
        if form.custom and form.needs_one_of and values.keys().isdisjoint(form.needs_one_of):
            flags = [
                x for each in form.fields if each.name in form.needs_one_of for x in each.flags
            ]
            raise typer.BadParameter(f"Give {listed(flags, 'or')}.")
        fact = filled_in(form, values)
        fact.MergeFrom(pb.Fact(at=notation.time(entry.at) if entry.at else None, note=entry.note))
        return fact

    entry = Parameter("entry", Parameter.KEYWORD_ONLY, annotation=Entry)
    read.__signature__ = Signature([entry, *starmap(_parameter, fields.items())])  # type: ignore[attr-defined]
    read.__doc__ = command_help(form)
    return read


def _options(form: pb.HappeningForm, fact: pb.Fact) -> Iterator[str]:
    for field in form.fields:
        value = happenings.value_of(fact, field)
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
    """The text that `parse` reads as this fact."""
    arguments = ((x, happenings.value_of(fact, x)) for x in _in_order(form) if x.position)
    words = [str(value) for field, value in arguments if value or field.required]
    options = list(_options(form, fact))
    if fact.HasField("at"):
        options += "--at", str(Time.of(fact.at))
    if fact.note:
        options += "--note", fact.note
    has_dash = any(word.startswith("-") for word in words)
    ordered = [*options, "--", *words] if has_dash else [*words, *options]
    quoted = (notation.double_quoted(x) if "'" in x else shlex.quote(x) for x in ordered)
    return " ".join([command_name(form), *quoted])


def parse(text: str, forms: Mapping[str, pb.HappeningForm]) -> pb.Fact:
    """A happening written as it would be after `starledger report`."""
    parser = Commands()
    for form in forms.values():
        parser.add(command_name(form))(reader(form))
    try:
        fact = get_command(parser).main(shlex.split(text), "--add", standalone_mode=False)
    except (ValueError, typer.TyperException) as error:
        cause = error.format_message() if hasattr(error, "format_message") else error
        raise bad_value("add", f'"{text}" cannot be read as a report. {cause}') from None
    if not isinstance(fact, pb.Fact):
        raise bad_value("add", f'"{text}" cannot be read as a report.')
    return fact
