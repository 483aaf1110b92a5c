"""Each happening as a command, for help to describe. `common.typed_reports` reads what is typed."""

from collections.abc import Iterable
from inspect import Parameter
from typing import Annotated, Any

import typer

from starledger import v1 as pb
from starledger.cli.built_in import SCENARIOS
from starledger.cli.options import Many, option
from starledger.cli.render.terminal import as_help
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.common.typed_reports.grammar import AT, NOTE, arguments_of
from starledger.common.typed_reports.values import NUMBERS

DECLARED = "typed_"
"""How the name of each parameter that is declared here begins."""

_HOW_TO_TYPE = {
    pb.FIELD_TYPE_BPV: "Like 140, or split like 100/120.",
    pb.FIELD_TYPE_CARD: "Like QH or 10D.",
    pb.FIELD_TYPE_CARD_DESIGN: "If the card offers two.",
    pb.FIELD_TYPE_ATTACKERS: "Like --by Red, or --by Red:15 --by Blue:11.",
}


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


def command_help(form: pb.HappeningForm) -> str:
    return as_help(form.help or form.title) + " Say why with --note." * form.needs_reason


def _annotation(field: pb.FormField) -> object:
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
        typed = typer.Argument(metavar=field.name, help=text)
    else:
        typed = typer.Option(*field.flags, metavar=metavar, help=text)
    return Annotated[kind, typed]


def declared(form: pb.HappeningForm) -> list[Parameter]:
    """Its arguments and then its options, from which Typer makes a command's help."""
    fields = [*arguments_of(form), *(each for each in form.fields if not each.position)]
    at = option(AT.name, "TIME", "Like 2.14, .14 or T2. Default: the table's clock.")
    note = option(NOTE.name, None, "Anything worth remembering.")
    annotations = [*map(_annotation, fields), Annotated[str, at], Annotated[str, note]]
    defaults = [*map(_default, fields), "", ""]
    return [
        Parameter(f"{DECLARED}{place}", Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for place, (kind, default) in enumerate(zip(annotations, defaults, strict=True))
    ]


def _default(field: pb.FormField) -> object:
    if field.required:
        return Parameter.empty
    return False if field.type == pb.FIELD_TYPE_FLAG else None
