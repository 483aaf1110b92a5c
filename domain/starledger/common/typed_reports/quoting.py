"""Between a line of text and its words, as quoted in a chat or for a shell.

Unlike a shell's, a quotation mark counts only at the edge of a word, so O'Hara needs none.
"""

import re
import shlex

from starledger.common.refusal import bad_value

_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\u00ab\u00bb', "'\u2018\u2019\u201a"
_SHELLS_APOSTROPHE = r"""'"'"'|'\\''"""
_END = r"(?::-?[0-9]+)?(?!\S)"  # As in --by "Red Leader":15.


class _Quotation:
    def __init__(self, marks: str, escape: str) -> None:
        self.escape = escape
        self.pattern = re.compile(
            rf"(?P<before>(?:[-\u2010-\u2015][\w-]{{1,100}}=)?)[{marks}]"
            rf"(?P<inside>(?>{escape}|.)*?)(?:[{marks}](?P<after>{_END})|\Z)",
            re.DOTALL,
        )
        """With no `after`, it is never closed."""


_BACKSLASHED = r"""\\["\\]"""
# A straight mark is closed by its like if possible, so that it can enclose curly ones.
_QUOTATIONS = (
    _Quotation('"', _BACKSLASHED),
    _Quotation("'", _SHELLS_APOSTROPHE),
    _Quotation(_DOUBLE, _BACKSLASHED),
    _Quotation(_SINGLE, _SHELLS_APOSTROPHE),
)
_ESCAPED = r"""\\[\s"'\\]"""
_PLAIN = re.compile(rf"(?:{_ESCAPED}|\S)+")
_WORD_BEGINS = re.compile(r"\S")


def _unescaped(text: str, escape: str) -> str:
    return re.sub(escape, lambda found: found[0][-1], text)


def _word_at(text: str, start: int, closable: list[_Quotation]) -> tuple[str, int]:
    """With where it ends. A quotation that nothing closes is dropped, so as to be sought once."""
    for quotation in tuple(closable):
        if (found := quotation.pattern.match(text, start)) is None:
            continue
        if found["after"] is not None:
            inside = _unescaped(found["inside"], quotation.escape)
            return found["before"] + inside + found["after"], found.end()
        closable.remove(quotation)
    if text[start] in _DOUBLE:  # A single one may be an apostrophe, as in 'Tis.
        message = f"The quotation that begins {text[start : start + 30]} is not closed."
        raise bad_value("text", message)
    plain = next(_PLAIN.finditer(text, start))
    return _unescaped(plain[0], _ESCAPED), plain.end()


def split(text: str) -> list[str]:
    words, place, closable = [], 0, list(_QUOTATIONS)
    while found := _WORD_BEGINS.search(text, place):
        word, place = _word_at(text, found.start(), closable)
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
