"""What is wrong with a rules file, and on which of its lines."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from starledger import v1 as pb
from starledger.common.phrases import rules_refused
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import listed, suggestion

Key = tuple[str | int, ...]
"""The way to a value, such as ("awards", 0, "per")."""

MOST_PROBLEMS = 20
BOM = "\ufeff"
"""A program that reads a file from Windows as UTF-8 gets this first."""
_MARK = "\ue000"


class Problems:
    def __init__(self, text: str) -> None:
        self._text = text.removeprefix(BOM)
        self._found: list[tuple[Key, str]] = []

    def add(self, key: Key, message: str) -> None:
        self._found.append((key, message))

    def under(self, heading: str) -> bool:
        return any(key[0] == heading for key, _ in self._found)

    @contextmanager
    def at(self, *key: str | int) -> Iterator[None]:
        """A refusal becomes a problem with this key, and checking goes on."""
        try:
            yield
        except Refusal as refusal:
            self.add(key, refusal.message)

    def refuse_any(self) -> None:
        if not self._found:
            return
        found = self._found[:MOST_PROBLEMS]
        lines = _lines_of(self._text, [key for key, _ in found])
        placed = sorted(zip(lines, found, strict=True), key=lambda each: each[0])
        raise refused([problem(line, _written(key), why) for line, (key, why) in placed])


def problem(line: int, key: str, message: str) -> pb.Problem:
    return pb.Problem(reason=pb.REASON_BAD_RULES, row=line, field=key, message=message)


def refused(problems: list[pb.Problem]) -> Refusal:
    return Refusal(pb.REASON_BAD_RULES, rules_refused(problems), field="rules", problems=problems)


def unknown(what: str, name: str, known: Iterable[str]) -> Refusal:
    names = list(known)
    hint = suggestion(name, names) or (f" Use {listed(names, 'or')}." if names else "")
    return bad_value(what, f'There is no {what} called "{name[:100]}" here.{hint}')


def _written(key: Key) -> str:
    """People count from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:100]}" for part in key)
    return "".join(parts).removeprefix(".")


def _lines_of(text: str, keys: list[Key]) -> list[int]:
    """No TOML reader gives lines. This one keeps a file's layout, so a marked key can be found."""
    import tomlkit  # It is slow to import, and a good file never needs it.

    lines = dict.fromkeys(keys, 0)
    for key in lines:
        with suppress(tomlkit.exceptions.TOMLKitError, RecursionError):
            document = tomlkit.parse(text.replace(_MARK, "?"))
            _mark(document, key)
            before, mark, _ = document.as_string().partition(_MARK)
            lines[key] = before.count("\n") + 1 if mark else 0
    return [lines[key] for key in keys]


def _mark(holder: Any, key: Key) -> bool:
    """Mark the value or, if it is missing, as much of the way to it as there is."""
    try:
        value = holder[key[0]]
    except (LookupError, TypeError):
        return False
    if isinstance(value, dict | list) and key[1:] and _mark(value, key[1:]):
        return True
    if getattr(value, "is_aot_element", None) and not value.is_super_table():
        value.comment(_MARK)
    elif isinstance(value, dict | list) and value:
        return _mark(value, (next(iter(value)) if isinstance(value, dict) else 0,))
    else:
        holder[key[0]] = _MARK
    return True
