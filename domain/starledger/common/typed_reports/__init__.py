"""Reports as people type them, such as `hit Anvil --by Gold -s 6`.

This is the only reader of that grammar, for the server and the command line alike. All that it
knows of a happening is its form. It knows nothing of a game's state, so a report that is read
again, for a retry, is the same fact.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value
from starledger.common.typed_reports.grammar import command_name, fact_in, form_called, unreadable
from starledger.common.typed_reports.guessing import likely_meaning
from starledger.common.typed_reports.quoting import split
from starledger.common.typed_reports.writing import usage, written
from starledger.common.words import check_text, listed

__all__ = ["command_name", "read_report", "read_words", "usage", "written"]


def read_report(text: str, forms: Iterable[pb.HappeningForm]) -> pb.Fact:
    check_text(text, "text", limits.TYPED_REPORT_LENGTH)
    return read_words(split(text), forms)


def read_words(words: Sequence[str], forms: Iterable[pb.HappeningForm]) -> pb.Fact:
    """The first word names the happening. A refusal ends with what was probably meant."""
    known = list(forms)
    if not words or (form := form_called(words[0], known)) is None:
        cause = f'"{words[0][:40]}" is not a happening.' if words else "The report is empty."
        names = listed([command_name(each) for each in known], "or")
        advice = f"Begin with {names}." if known else "This game has none to report."
        raise unreadable(f"{cause} {_guess(words, known) or advice}")
    try:
        return fact_in(form, words[1:])
    except Refusal as refusal:
        advice = _guess(words, [form]) or f"Write it as: {usage(form)}"
        raise bad_value(refusal.field, f"{refusal.message} {advice}") from None


def _guess(words: Sequence[str], forms: Sequence[pb.HappeningForm]) -> str:
    with suppress(Refusal):
        if guess := likely_meaning(words, forms):
            form, mended = guess
            return f"Did you mean: {written(form, fact_in(form, mended))}"
    return ""
