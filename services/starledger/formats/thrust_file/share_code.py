"""The ship builder's share codes: JSON, packed by LZ-String in its URI encoding.

The Python ports of LZ-String put no limit on what a code unpacks to, and that
can grow as the square of its length.
"""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from starledger.common.refusal import bad_value, over_limit

MOST_UNPACKED = 2**20

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-"
_BITS = {digit: [int(bit) for bit in f"{value:06b}"] for value, digit in enumerate(_DIGITS)}
_LINK = re.compile(r"[^\s#]\S{0,2000}?[?&#]ship=([^&#>]*)")
# Every packed JSON object starts with N4.
_CODE = re.compile(r"N4[A-Za-z0-9+$%\s-]{8,}")
_BYTE, _WIDE, _END = range(3)
"""The first three codes. The rest are phrases."""


def share_code_in(text: str) -> str:
    """The code, if the text is one or a link to one. Mail wraps lines, and URLs lose pluses."""
    text = text.strip()
    if link := _LINK.match(text):
        text = link[1]
    elif not _CODE.fullmatch(text):
        return ""
    return unquote("".join(map(str.strip, text.splitlines()))).replace(" ", "+")


def unpacked(code: str) -> str:
    try:
        units = "".join(_phrases(code))
    except (LookupError, EOFError):
        message = "The share code is damaged, or cut short. Copy all of it again."
        raise bad_value("file", message) from None
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _number(bits: Iterator[int], width: int) -> int:
    if len(taken := list(islice(bits, width))) < width:
        raise EOFError
    return sum(bit << place for place, bit in enumerate(taken))


def _phrases(code: str) -> Iterator[str]:
    bits = (bit for digit in code for bit in _BITS[digit])
    book, last, size = [""] * 3, "", 0
    while (index := _number(bits, len(book).bit_length())) != _END:
        if index in (_BYTE, _WIDE):
            phrase = chr(_number(bits, 8 if index == _BYTE else 16))
            book.append(phrase)
        else:
            phrase = last + last[0] if index == len(book) else book[index]
        if last:
            book.append(last + phrase[0])
        if (size := size + len(phrase)) > MOST_UNPACKED:
            raise over_limit("characters in an unpacked share code", MOST_UNPACKED, "file")
        yield (last := phrase)
