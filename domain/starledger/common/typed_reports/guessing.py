"""What a report that cannot be read probably means. A guess is offered, and never acted on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches

from starledger import v1 as pb
from starledger.common.typed_reports.grammar import (
    NOTE,
    arguments_of,
    bare,
    command_name,
    options_of,
    parts_of,
)
from starledger.common.typed_reports.values import DASHES

MOST_WORDS = 100

_PREAMBLE = ("starledger", "report")
_NAMES = (
    *(pb.FIELD_TYPE_SHIP, pb.FIELD_TYPE_TEXT, pb.FIELD_TYPE_SIDE),
    *(pb.FIELD_TYPE_PLAYER, pb.FIELD_TYPE_ANY_PLAYER, pb.FIELD_TYPE_ATTACKERS),
)
"""What can have a space in it, the likeliest first."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    spellings = {bare(each): each for each in known}
    return next((spellings[x] for x in get_close_matches(bare(word), spellings, 1, 0.6)), None)


def likely_meaning(
    words: Sequence[str], forms: Iterable[pb.HappeningForm]
) -> tuple[pb.HappeningForm, list[str]] | None:
    """A form, and the words after its name with the usual slips mended."""
    named, rest = {command_name(form): form for form in forms}, list(words)
    while rest and bare(rest[0]) in _PREAMBLE and bare(rest[0]) not in named:
        del rest[0]
    if bare("-".join(rest[:2])) in named:  # As in "self destruct".
        rest[:2] = ["-".join(rest[:2])]
    if not 0 < len(rest) <= MOST_WORDS or (name := nearest(rest[0], named)) is None:
        return None
    form = named[name]
    mended = _quoted(form, list(_respelled(rest[1:], options_of(form))))
    return None if mended is None else (form, mended)


def _respelled(words: Sequence[str], options: Mapping[str, pb.FormField]) -> Iterator[str]:
    """With options that were misspelled, or had no dashes, put right. A note is left alone."""
    undashed, in_note = {bare(flag): flag for flag in options}, False
    for part in parts_of(words, options):
        word = part.words[0]
        if part.option:
            in_note = part.option == NOTE
            yield from part.words
        elif word.startswith(tuple(DASHES)):
            flag, equals, value = word.partition("=")
            yield (nearest(flag, options) or flag) + equals + value
        else:
            yield word if in_note else undashed.get(bare(word), word)


def _quoted(form: pb.HappeningForm, words: Sequence[str]) -> list[str] | None:
    """With words that have no place joined to the name or the note that they follow."""
    fields, arguments = arguments_of(form), list[str]()
    options: list[str] = []
    runs_on = None
    for part in parts_of(words, options_of(form)):
        if part.is_unknown or part.value is None:
            return None
        if part.option:
            options.append(f"{part.option.flags[0]}={part.value}")
            runs_on = part.option if len(arguments) >= sum(x.required for x in fields) else None
        elif runs_on and runs_on.type in _NAMES and (runs_on == NOTE or not part.value.isdecimal()):
            options[-1] += f" {part.value}"
        else:
            arguments.append(part.value)
    if (spare := len(arguments) - len(fields)) > 0:
        names = [x for x in fields if x.type in _NAMES and not x.choices]
        if not names:
            return None
        first = fields.index(min(names, key=lambda field: _NAMES.index(field.type)))
        joined = arguments[first : first + spare + 1]
        if any(each.isdecimal() for each in joined[1:]):  # More likely it lacks its option.
            return None
        arguments[first : first + spare + 1] = [" ".join(joined)]
    return [*options, "--", *arguments]
