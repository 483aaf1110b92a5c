"""From a rules file's text to its message. Every key must be one of the message's fields."""

import re
import tomllib
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.words import has_controls, listed, suggestion
from starledger.domain.scoring.house_rules.problems import BOM, Key, Problems, problem, refused

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_SLIPS = {
    r"^\s*(```|~~~)": "Delete this line, which only marks the text as code in a message.",
    r"^\{\\rtf": "The file was saved as rich text. Save it as plain text.",
    r"[\u201c\u201d\u2018\u2019\u201e\u00ab\u00bb]": 'Quotation marks must be straight ones: ".',
    r"[\u00a0\u200b\u202f]": "The line has a space that is not an ordinary one.",
    r"=\s*[+-]?\d+,\d": "A fraction has a point, as in 0.5.",
    r"=\s*[+-]?\.\d": "A fraction starts with a digit, as in 0.5.",
    r"=\s*[+-]?[\d.]+\s*[/%]": "Write a fraction or a percentage as a decimal, as in 0.5.",
    r"=\s*[\u2212\u2013\u2014]": "A minus sign must be a plain hyphen.",
    r"^\s*\[\s*awards\s*\]": "Each award begins with [[awards]], in double brackets.",
    r"=\s*\[?\s*(?!true|false)[^\W\d]": 'Words go in quotation marks, as in on = "hit".',
    r"^[^=\[#]*:": "A key is followed by =, as in points = 5.",
}
"""What a line that is not TOML probably meant."""


def read_rules(text: str) -> pb.HouseRules:
    """Whether it makes sense is for `variant`."""
    problems = Problems(text)
    fields = _message(pb.HouseRules.DESCRIPTOR, _parsed(text.removeprefix(BOM)), (), problems)
    problems.refuse_any()
    return pb.HouseRules(**fields)


def _parsed(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    if len(text) > limits.RULES_LENGTH:
        raise refused([problem(0, "", f"The limit is {limits.RULES_LENGTH:,} characters.")])
    for number, line in enumerate(lines, 1):
        if len(line) > limits.RULES_LINE_LENGTH:
            limit = f"The limit is {limits.RULES_LINE_LENGTH:,} characters on a line."
            raise refused([problem(number, "", limit)])
        if has_controls(line):
            raise refused([problem(number, "", "The line contains a control character.")])
    try:
        return tomllib.loads(text, parse_float=lambda typed: typed.replace("_", ""))
    except RecursionError:
        raise refused([problem(0, "", "Its brackets are nested too deeply.")]) from None
    except tomllib.TOMLDecodeError as error:
        cause, place = _PLACE.findall(str(error))[0]
        number = int(place or len(text.rstrip().split("\n")))
        line = lines[number - 1]
        hint = next((hint for slip, hint in _SLIPS.items() if re.search(slip, line)), "")
        if cause.startswith(("Cannot overwrite", "Cannot declare")) and not hint:
            hint = "It was given already."
        key = re.findall(r"^\s*([\w.-]{1,100})\s*[=:]|$", line)[0]
        message = f"This is not TOML: {cause[0].lower()}{cause[1:200]}. {hint}".strip()
        raise refused([problem(number, key, message)]) from None


def _message(kind: Descriptor, given: object, key: Key, problems: Problems) -> dict[str, Any]:
    fields = kind.fields_by_name
    if len(fields) == 1 and not isinstance(given, dict):  # It is written as its one list.
        (only,) = fields.values()
        return {only.name: _field(only, [] if given is True else given, key, problems)}
    if not isinstance(given, dict):
        problems.add(key, f"This is a table, with keys such as {next(iter(fields))}.")
        return {}
    values = {}
    for name, value in given.items():
        if name in fields:
            values[name] = _field(fields[name], value, (*key, name), problems)
        else:
            problems.add((*key, name), _misplaced(name, value, list(fields), key))
    return values


def _misplaced(name: str, value: object, known: list[str], key: Key) -> str:
    if name in ("name", "description") and "title" in known:
        return f'There is no key called "{name}" here. Did you mean "title"?'
    if key and name in pb.HouseRules.DESCRIPTOR.fields_by_name:
        return f"The key {name} belongs at the top of the file, before any [heading]."
    hint = suggestion(name, known) or f" The keys here are {listed(known)}."
    if not key and isinstance(value, int):
        hint += " A scenario's own numbers go under [values]."
    return f'There is no key called "{name[:100]}".{hint}'


def _field(field: FieldDescriptor, given: object, key: Key, problems: Problems) -> Any:
    kind = field.message_type
    if kind and kind.GetOptions().map_entry:
        if not isinstance(given, dict):
            problems.add(key, f"This is a table, such as {field.name} = {{ name = 1 }}.")
            return {}
        each = kind.fields_by_name["value"]
        return {name: _one(each, value, (*key, name), problems) for name, value in given.items()}
    if not field.is_repeated:
        return None if kind and given is False else _one(field, given, key, problems)
    if kind and "name" in kind.fields_by_name:
        return _named(kind, given, key, problems)
    if isinstance(given, list):
        return [_one(field, each, (*key, index), problems) for index, each in enumerate(given)]
    if kind and isinstance(given, dict):
        problems.add(key, f"Each of these begins with [[{field.name}]], in double brackets.")
        return []
    return [_one(field, given, key, problems)]


def _named(kind: Descriptor, given: object, key: Key, problems: Problems) -> list[dict[str, Any]]:
    if not isinstance(given, dict) or not all(isinstance(each, dict) for each in given.values()):
        problems.add(key, f"Each of these begins with [{key[-1]}.NAME].")
        return []
    for name in (name for name, each in given.items() if "name" in each):
        problems.add((*key, name, "name"), "Its heading gives its name. Did you mean title?")
    return [
        _message(kind, each, (*key, name), problems) | {"name": name}
        for name, each in given.items()
    ]


def _one(field: FieldDescriptor, given: object, key: Key, problems: Problems) -> Any:
    if field.message_type:
        return _message(field.message_type, given, key, problems)
    if field.type == field.TYPE_BOOL:
        fits, wanted = isinstance(given, bool), "true or false"
    elif field.type == field.TYPE_INT32:
        fits = type(given) is int and 0 <= given <= limits.COUNT
        wanted = f"a whole number from 0 to {limits.COUNT:,}"
    else:
        fits, wanted = type(given) in (str, int) and given != "", "a word or a number"
        given = str(given)
    if not fits:
        problems.add(key, f"This must be {wanted}.")
    return given
