"""From a ship file's bytes to its TOML, however it was saved or pasted."""

import json
import re
import tomllib

from starledger.domain.game.refusal import bad_value
from starledger.formats.ship_file.values import AS_TYPED, short

_MOST_DOTS = 100


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
        text.encode()
    except UnicodeError:
        if encoding != "utf-8":
            raise bad_value("file", "The file's text is damaged, or cut short.") from None
        text = data.decode("cp1252", errors="replace")
    if "\x00" in text:
        raise bad_value("file", "This file is not text. Save it as plain text.")
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def parse(text: str) -> dict[str, object]:
    text = re.sub(r"^```(toml)? *$", "", text, flags=re.MULTILINE)  # As pasted from a forum.
    lines = text.split("\n")
    too_much = bad_value("file", "This file nests too deeply, or has a number that is too long.")
    # The cost of a dotted key grows as the square of its length.
    if any(len(re.findall(r"\.[ \t]*[^\s.]", line)) > _MOST_DOTS for line in lines):
        raise too_much
    failures = []
    # A word processor curls quotation marks, but within a string they may be meant.
    for attempt in (text, text.translate(AS_TYPED)):
        try:
            return tomllib.loads(attempt + "\n")
        except tomllib.TOMLDecodeError as error:
            cause, _, where = str(error).rpartition(" (at ")
            line = re.search(r"\d+", where)
            failures.append((min(int(line[0]), len(lines)) if line else len(lines) + 1, cause))
        except (ValueError, RecursionError):
            raise too_much from None
    number, cause = max(failures)
    if number > len(lines):
        raise bad_value("file", "The file ends with a bracket or a quotation mark still open.")
    shown = short(lines[number - 1])
    raise bad_value("file", f"Line {number} ({shown}): {_advice(cause, shown)}")


def _advice(cause: str, line: str) -> str:
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        return "This is given twice. Start each of several ships with [[ship]]."
    if cause.startswith("Unclosed array"):
        return "A comma or a closing bracket is missing, here or on the line before."
    if cause.startswith(("Invalid value", "Expected newline")) and "=" in line:
        return 'Words and fractions go in quotation marks, as "2/3", and lists in [brackets].'
    return f'{short(cause)}. A ship file is TOML, with lines such as name = "Wren".'
