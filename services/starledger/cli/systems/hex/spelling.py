"""Spelling what was typed, and the API's values, as words of the plan notation."""

import re
from typing import Any


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if name else ""


def word(typed: object) -> str:
    """In quotes if it has a space, or punctuation that would end the line."""
    return str(typed) if re.fullmatch(r"[\w./+=-]*", str(typed)) else quoted(str(typed))


def label(ship: str) -> str:
    """What goes before a ship's lines. A name that could be read as a time gets quotes."""
    is_plain = re.fullmatch(r"(?!(always|now|from|on|at|impulse|turn)\b)[a-z][\w -]*", ship.lower())
    return ship and f"{ship if is_plain else quoted(ship)}:"


def clause(keyword: str, value: object) -> str:
    """Nothing if the option was not given, and the keyword alone for a flag."""
    if value is None or value is False or value == "":
        return ""
    return keyword if value is True else f"{keyword} {word(value)}"


def at(target: str, keyword: str = "at") -> str:
    return target and f"{keyword} {quoted(target)}"


def named(enum: Any, value: int, unspecified: str = "") -> str:
    """Such as "scatter-pack", for MISSION_SCATTER_PACK."""
    return enum.Name(value).partition("_")[2].lower().replace("_", "-") if value else unspecified
