"""Turning the bytes of somebody's file into text. Every reader of such files comes here."""

import re
from typing import NamedTuple

from starledger.common.refusal import bad_value

# Among more code pages than these, a few names are too little to choose by.
_CODE_PAGES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac-roman": "Mac Roman",
}
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


class Decoded(NamedTuple):
    text: str
    """Its lines end in a line feed alone."""
    notices: list[str]


def decode(data: bytes) -> Decoded:
    import chardet  # It is slow to import.

    encoding = chardet.detect(
        data.replace(b"\r", b"\n"),  # Or its line ends alone would make a file Mac Roman.
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        raise bad_value("file", "The file's text is damaged, or cut short.") from None
    if text is None or "\x00" in text:
        raise bad_value("file", "This file is not text.")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    if encoding not in _CODE_PAGES or text.isascii():
        return Decoded(text, [])
    _refuse_a_mixture(data)
    return Decoded(text, [_guessed(_CODE_PAGES[encoding], text)])


def _refuse_a_mixture(data: bytes) -> None:
    """Lines of UTF-8 among those of a code page would give one name two spellings."""
    first_lines: dict[bool, int] = {}
    for number, line in enumerate(data.splitlines(), 1):
        if not line.isascii():
            first_lines.setdefault(line.decode(errors="ignore").encode() == line, number)
    if len(first_lines) > 1:
        raise bad_value(
            "file",
            f"This file mixes encodings: line {first_lines[True]} is in UTF-8, and line "
            f"{first_lines[False]} is not. Mend its accented letters, and save it as UTF-8.",
        )


def _guessed(code_page: str, text: str) -> str:
    words = dict.fromkeys(word for word in re.split(r'[ \t\n,;|"]', text) if not word.isascii())
    examples = ", ".join(f'"{word[:30]}"' for word in list(words)[:3])
    return (
        f"The file does not say its encoding, and was read as {code_page}, which gives {examples}. "
        "If that is wrong, save it as UTF-8."
    )
