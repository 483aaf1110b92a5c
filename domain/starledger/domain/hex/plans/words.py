"""The words of the plan notation: splitting a line into them, and taking them one by one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import check_text, fold, listed, tidy
from starledger.domain.hex.space.map import DIRECTIONS

COLON = ":"
# They begin a clause, and so end a name or a list that comes before them.
STOPS = frozenset(
    {"against", "always", "at", "by", "decoy", "direct", "facing", "from", "if", "length", "low"}
    | {"of", "on", "overloaded", "rotate", "second", "speed", "suicide", "to", "toward"}
    | {"avoiding", "trigger", "type", "when", "with", "within"}
)
_COMPOUNDS = frozenset(
    {"slip-left", "slip-right", "then-left", "then-right", "low-power", "second-option"}
    | {"self-destruct", "fire-control", "break-free"}
)
_RESERVED = (
    STOPS | _COMPOUNDS | {"a", "and", "control", "impulse", "nearest", "now", "range", "the"}
)
_BARE = r'[^\s,;:#"+=]+'
_TOKEN = re.compile(
    rf'"(?P<double>(?:[^"]|"")*)"|\'(?P<single>[^\']*)\'(?!\w)|(?P<comment>#.*)|(?P<bare>[;:]|{_BARE})|"'
)
_SHIELD_NUMBER = re.compile(r"(?<=shield) *#(?=[1-6])", re.IGNORECASE)
_DOUBLE_QUOTES = str.maketrans("\u201c\u201d", '""')
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9-]*|[0-9]{4}")
_NUMBER = re.compile(r"[0-9]{1,9}")

Names = Mapping[tuple[str, ...], str]
"""The units in play, by their folded words."""


class Word(NamedTuple):
    text: str
    key: str
    """Folded. It is empty for a word in quotes, which is never a keyword."""


def quoted(name: str) -> str:
    return '"' + tidy(name).translate(_DOUBLE_QUOTES).replace('"', '""') + '"'


def spelled_name(name: str) -> str:
    """In quotes, if it could be read as anything else."""
    return name if _PLAIN.fullmatch(name) and name.lower() not in _RESERVED else quoted(name)


def names_of(units: Iterable[str]) -> Names:
    return {tuple(re.findall(_BARE, fold(name))): name for name in units}


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def statements(line: str) -> Iterator[list[Word]]:
    """The parts between semicolons, less any comment."""
    words: list[Word] = []
    line, position = line.translate(_DOUBLE_QUOTES), 0
    while token := _TOKEN.search(line, position):
        position = token.end()
        match token.lastgroup:
            case None:
                raise bad_value("plan", "A quotation mark is not closed.")
            case "comment":
                break
            case "bare" if token[0] == ";":
                yield words
                words = []
            case "bare" if (key := fold(token[0])) in _COMPOUNDS:
                words += (Word(part, part) for part in key.split("-"))
            case "bare":
                words += [Word(token[0], key)] * bool(key)
                if sign := _SHIELD_NUMBER.match(line, position):
                    position = sign.end()
            case quotes:
                words.append(Word(tidy(token[quotes].replace('""', '"')), ""))
    yield words


class Words:
    """What is left of one statement."""

    def __init__(self, words: Sequence[Word], names: Names) -> None:
        self._words, self._names = list(words), names

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def next(self) -> str:
        """As a keyword."""
        return self._words[0].key if self._words else ""

    @property
    def keys(self) -> list[str]:
        return [word.key for word in self._words]

    def label(self) -> "Words | None":
        """Take whatever comes before a colon."""
        if COLON not in (keys := self.keys):
            return None
        end = keys.index(COLON)
        label, self._words = self._words[:end], self._words[end + 1 :]
        return Words(label, self._names)

    def take(self, *phrases: str) -> str:
        """The first of these that comes next, if any does."""
        for phrase in phrases:
            wanted = phrase.split()
            if [word.key for word in self._words[: len(wanted)]] == wanted:
                del self._words[: len(wanted)]
                return phrase
        return ""

    def expected(self, what: str) -> Refusal:
        found = f'"{self._words[0].text[:40]}"' if self._words else "nothing"
        return bad_value("plan", f"Expected {what}, and found {found}.")

    def one_of(self, *phrases: str) -> str:
        if phrase := self.take(*phrases):
            return phrase
        raise self.expected(listed([f'"{each}"' for each in phrases], "or"))

    def number(self, what: str, least: int, most: int) -> int:
        if not is_number(self.next) or not least <= int(self.next) <= most:
            raise self.expected(f"{what} from {least} to {most:,}")
        return int(self._words.pop(0).key)

    def word(self, what: str) -> str:
        """Any one that begins no clause, folded."""
        if not self._words or self.next in STOPS or not fold(self._words[0].text):
            raise self.expected(what)
        return fold(_within_limit(self._words.pop(0).text))

    def direction(self) -> str:
        if not self._words or self._words[0].text.upper() not in DIRECTIONS:
            raise self.expected("a direction from A to F")
        return self._words.pop(0).text.upper()

    def several(self, what: str) -> list[str]:
        found = []
        while self._words and self.next not in STOPS:
            if not self.take("and"):
                found.append(self.word(what))
        return found

    def name(self) -> str:
        """Of a unit or a hex. It is empty for "the nearest", or if a clause comes next."""
        if self._words and not self.next:
            return _within_limit(self._words.pop(0).text)
        keys = tuple(self.keys)
        if known := [each for each in self._names if each and keys[: len(each)] == each]:
            longest = max(known, key=len)
            if keys[len(longest) :][:1] in ((), *((stop,) for stop in STOPS)):
                del self._words[: len(longest)]
                return self._names[longest]
        if self.take("the nearest", "nearest"):
            self.take("enemy ship", "enemy", "ship")
            return ""
        parts = []
        while self.next and self.next not in STOPS:
            parts.append(self._words.pop(0).text)
        return _within_limit(" ".join(parts))

    def rest(self) -> str:
        """All of it, as one name."""
        words, self._words = self._words, []
        known = self._names.get(tuple(word.key for word in words)) if words else None
        return known or _within_limit(" ".join(word.text for word in words))

    def finish(self) -> None:
        if self._words:
            raise self.expected("the end of the step")


def _within_limit(name: str) -> str:
    check_text(name, "name", limits.NAME_LENGTH)
    return tidy(name)
