"""From a report's words to its fact: the form's arguments in order, and its options anywhere."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.happenings import filled_in
from starledger.common.refusal import Refusal, bad_value
from starledger.common.typed_reports import values
from starledger.common.typed_reports.values import DASHES
from starledger.common.words import fold, listed

AT = pb.FormField(name="--at", flags=["--at"])
NOTE = pb.FormField(name="--note", flags=["--note"], type=pb.FIELD_TYPE_TEXT)
"""Options of every happening. No form's field has such a name."""

END_OF_OPTIONS = ("--", "\u2014")


class Part(NamedTuple):
    """An argument, or an option with its value."""

    words: Sequence[str]
    """As typed."""
    value: str | None = None
    option: pb.FormField | None = None
    is_unknown: bool = False
    """It is written like an option, and is none."""


def unreadable(message: str) -> Refusal:
    """Its words are wrong. A wrong value is refused under the name of its field."""
    return bad_value("text", message)


def command_name(form: pb.HappeningForm) -> str:
    return form.name.replace("_", "-")


def bare(word: str) -> str:
    """What the spellings of a happening or an option have in common."""
    return re.sub(f"[{DASHES}_]", "-", fold(word[:100])).lstrip("-")


def form_called(word: str, forms: Iterable[pb.HappeningForm]) -> pb.HappeningForm | None:
    return next((form for form in forms if command_name(form) == bare(word)), None)


def arguments_of(form: pb.HappeningForm) -> list[pb.FormField]:
    return sorted((x for x in form.fields if x.position), key=lambda field: field.position)


def options_of(form: pb.HappeningForm) -> dict[str, pb.FormField]:
    """By each of their flags."""
    return {flag: x for x in (*form.fields, AT, NOTE) if not x.position for flag in x.flags}


def _option_in(
    word: str, options: Mapping[str, pb.FormField]
) -> tuple[pb.FormField | None, str | None]:
    """With any value that is joined to it, as in --shields=6 or -s6."""
    if not word.startswith(tuple(DASHES)):
        return None, None
    flag, equals, value = word.partition("=")
    for spelling in (flag, f"--{bare(flag)}", f"-{bare(flag)}"):
        if spelling in options:
            return options[spelling], value if equals else None
    if joined := re.fullmatch("([a-z])([0-9]+)", bare(word)):
        return options.get(f"-{joined[1]}"), joined[2]
    return None, None


def parts_of(words: Iterable[str], options: Mapping[str, pb.FormField]) -> Iterator[Part]:
    rest = iter(words)
    for word in rest:
        if word in END_OF_OPTIONS:
            yield Part([word])
            yield from (Part([each], each) for each in rest)
            return
        option, value = _option_in(word, options)
        if option is None:
            yield Part([word], word, is_unknown=bool(re.match(f"[{DASHES}][^0-9]", word)))
        elif value is not None:
            yield Part([word], value, option)
        elif option.type == pb.FIELD_TYPE_FLAG:
            yield Part([word], "yes", option)
        else:
            value = next(rest, None)
            yield Part([word] if value is None else [word, value], value, option)


def _sorted(form: pb.HappeningForm, words: Iterable[str]) -> dict[str, list[str]]:
    """What was typed for each field."""
    typed: dict[str, list[str]] = {}
    name, arguments = command_name(form), iter(arguments_of(form))
    for part in parts_of(words, options_of(form)):
        first = part.words[0][:40]
        if part.is_unknown:
            raise unreadable(f'{name} has no option "{first}".')
        if part.value is None:
            if part.option:
                raise unreadable(f"{first} needs a value.")
        elif (field := part.option or next(arguments, None)) is None:
            raise unreadable(f'{name} has no place for "{first}".')
        elif field.name in typed and field.type != pb.FIELD_TYPE_ATTACKERS:
            raise unreadable(f"{field.flags[0]} is given twice.")
        else:
            typed.setdefault(field.name, []).append(part.value)
    return typed


def spelled(field: pb.FormField) -> str:
    return field.name.upper() if field.position else field.flags[0]


def fact_in(form: pb.HappeningForm, words: Iterable[str]) -> pb.Fact:
    """`words` are those after the happening's name."""
    typed = _sorted(form, words)
    if missing := [spelled(x) for x in form.fields if x.required and x.name not in typed]:
        raise unreadable(f"{command_name(form)} needs {listed(missing)}.")
    # A custom fact does not show which were given. The scorer checks a built-in one.
    if form.custom and form.needs_one_of and typed.keys().isdisjoint(form.needs_one_of):
        wanted = [spelled(each) for each in form.fields if each.name in form.needs_one_of]
        raise unreadable(f"Give {listed(wanted, 'or')}.")
    given = (each for each in form.fields if each.name in typed)
    fact = filled_in(form, {x.name: values.value_of(x, *typed[x.name]) for x in given})
    fact.note = "".join(typed.get(NOTE.name, ()))
    if at := "".join(typed.get(AT.name, ())):
        fact.at.CopyFrom(values.time(at))
    return fact
