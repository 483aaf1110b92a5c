"""Between a line of text and its words, as quoted in a chat or for a shell.

Unlike a shell's, a quotation mark counts only at the edge of a word, so O'Hara needs none.
"""

import re
import shlex

from starledger.common.refusal import bad_value

_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\u00ab\u00bb', "'\u2018\u2019\u201a"
_SHELLS_APOSTROPHE = r"""'"'"'|'\\''"""
_END = r"(?::-?[0-9]+)?(?!\S)"  # As in --by "Red Leader":15.


def _quoted(opening: str, closing: str, escape: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<before>(?:[-\u2010-\u2015]+[\w-]+=)?)[{opening}]"
        rf"(?P<inside>(?>{escape}|.)*?)[{closing}](?P<after>{_END})",
        re.DOTALL,
    )


_BACKSLASHED = r"""\\["\\]"""
# A straight mark is closed by its like if possible, so that it can enclose curly ones.
_QUOTED = (
    (_quoted('"', '"', _BACKSLASHED), _BACKSLASHED),
    (_quoted("'", "'", _SHELLS_APOSTROPHE), _SHELLS_APOSTROPHE),
    (_quoted(_DOUBLE, _DOUBLE, _BACKSLASHED), _BACKSLASHED),
    (_quoted(_SINGLE, _SINGLE, _SHELLS_APOSTROPHE), _SHELLS_APOSTROPHE),
)
_ESCAPED = r"""\\[\s"'\\]"""
_PLAIN = re.compile(rf"(?:{_ESCAPED}|\S)+")
_WORD_BEGINS = re.compile(r"\S")


def _unescaped(text: str, escape: str) -> str:
    return re.sub(escape, lambda found: found[0][-1], text)


def _word_at(text: str, start: int) -> tuple[str, int]:
    """With where it ends."""
    for pattern, escape in _QUOTED:
        if found := pattern.match(text, start):
            inside = _unescaped(found["inside"], escape)
            return found["before"] + inside + found["after"], found.end()
    if text[start] in _DOUBLE:  # A single one may be an apostrophe, as in 'Tis.
        message = f"The quotation that begins {text[start : start + 30]} is not closed."
        raise bad_value("text", message)
    plain = next(_PLAIN.finditer(text, start))
    return _unescaped(plain[0], _ESCAPED), plain.end()


def split(text: str) -> list[str]:
    words, place = [], 0
    while found := _WORD_BEGINS.search(text, place):
        word, place = _word_at(text, found.start())
        words.append(word)
    return words


def double_quoted(text: str) -> str:
    """As one word for a shell. It gets single quotes only if double ones would not protect it."""
    if re.search(r"[$`!\\]", text):
        return shlex.quote(text)
    return '"' + text.replace('"', r"\"") + '"'


def quoted(word: str) -> str:
    """So that both `split` and a shell read it back."""
    return double_quoted(word) if "'" in word else shlex.quote(word)
