"""From a ship file's bytes to its TOML or JSON, however it was saved or pasted."""

import json
import re
import tomllib

from starledger.common.refusal import bad_value
from starledger.fileio.text import Decoded, decode
from starledger.formats.ship_text.values import AS_TYPED, Field, short, slug

NO_SHIP = "This file has no ship in it."
_TOO_MUCH = "This file nests too deeply, or has a number that is too long."

_MOST_DOTS = 100


def ship_text(data: bytes) -> Decoded:
    """Without the fences that it has when pasted from a forum."""
    text, notices = decode(data)
    return Decoded(re.sub(r"^```[a-z]* *$", "", text, flags=re.MULTILINE), notices)


def _readings(text: str) -> tuple[str, str]:
    """A word processor curls quotation marks, but within a string they may be meant."""
    return text, text.translate(AS_TYPED)


def parse_json(text: str) -> object:
    failures = []
    for attempt in _readings(text):
        try:
            return json.loads(attempt, strict=False)
        except json.JSONDecodeError as error:
            failures.append((error.lineno, error.colno, error.msg.removesuffix(" at")))
        except (ValueError, RecursionError):
            raise bad_value("file", _TOO_MUCH) from None
    line, column, cause = max(failures)
    raise bad_value("file", f"The JSON is broken at line {line}, column {column}: {cause}.")


def parse_toml(text: str) -> dict[str, object]:
    lines = text.split("\n")
    # The cost of a dotted key grows as the square of its length.
    if any(len(re.findall(r"\.[ \t]*[^\s.]", line)) > _MOST_DOTS for line in lines):
        raise bad_value("file", _TOO_MUCH)
    failures = []
    for attempt in _readings(text):
        try:
            return tomllib.loads(attempt + "\n")
        except tomllib.TOMLDecodeError as error:
            cause, _, where = str(error).rpartition(" (at ")
            line = re.search(r"\d+", where)
            failures.append((min(int(line[0]), len(lines)) if line else len(lines) + 1, cause))
        except (ValueError, RecursionError):
            raise bad_value("file", _TOO_MUCH) from None
    number, cause = max(failures)
    if number > len(lines):
        raise bad_value("file", "The file ends with a bracket or a quotation mark still open.")
    shown = short(lines[number - 1])
    raise bad_value("file", f"Line {number} ({shown}): {_advice(cause, shown)}")


def ships_in(table: dict[str, object]) -> tuple[dict[str, object], list[Field]]:
    """The keys above the first [[ship]], and the ships."""
    shared = {key: value for key, value in table.items() if slug(key) not in ("ship", "ships")}
    lists = (Field(value, key, key) for key, value in table.items() if key not in shared)
    ships = [ship for each in lists for ship in each.tables()]
    return (shared, ships) if ships else ({}, [Field(shared)] if shared else [])


def _advice(cause: str, line: str) -> str:
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        return "This is given twice. Start each of several ships with [[ship]]."
    if cause.startswith("Unclosed array"):
        return "A comma or a closing bracket is missing, here or on the line before."
    if cause.startswith(("Invalid value", "Expected newline")) and "=" in line:
        return 'Words and fractions go in quotation marks, as "2/3", and lists in [brackets].'
    return f'{short(cause)}. A ship file is TOML, with lines such as name = "Wren".'
