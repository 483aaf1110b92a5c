"""Commands that the rules allow, but that their sender probably does not mean."""

from collections.abc import Iterable

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal
from starledger.common.words import fold, tidy
from starledger.domain.game.game import Game

SHORTEST_TO_MISSPELL = 4
"""Shorter names that differ in a letter, such as Red and Ted, are usually different people."""


def likely_meant(name: str, known: Iterable[str]) -> str:
    """The known name that a new one seems to be a slip for, if any."""
    spellings = {fold(each): each for each in known}
    if (typed := fold(name[:200])) in spellings:
        return ""
    return next((meant for folded, meant in spellings.items() if _is_mistyped(typed, folded)), "")


def query_new_name(name: str, known: Iterable[str], field: str) -> None:
    if meant := likely_meant(name, known):
        message = f'Nobody is called "{tidy(name)}". Did you mean "{meant}", or a new player?'
        raise Refusal(pb.REASON_UNCONFIRMED, message, field=field)


def _is_mistyped(one: str, other: str) -> bool:
    """Whether two names differ by two swapped letters, or one added, dropped or changed.

    Names that differ in a digit or a one-letter last word, such as "Bot 2" and "Team B", do not
    count.
    """
    start = _shared_start(one, other)
    end = _shared_start(one[start:][::-1], other[start:][::-1])
    a, b = one[start : len(one) - end], other[start : len(other) - end]
    is_a_word = one[start - 1 : start] == " " and not end
    if is_a_word or any(letter.isdigit() for letter in a + b):
        return False
    is_swap = len(a) == 2 and a == b[::-1]
    is_long = max(len(one), len(other)) >= SHORTEST_TO_MISSPELL
    return is_swap or (is_long and len(a) <= 1 and len(b) <= 1)


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def allow_for_delay(command: pb.Command, game: Game, seen: Time) -> None:
    """Fill in a command's time from the clock that its sender saw.

    A move of the clock is refused if the clock has since gone back, or reached the time meant.
    """
    if command.HasField("report"):
        at = command.report.at
        at.turn, at.impulse = seen.completing(at.turn, at.impulse)
    elif command.HasField("set_clock"):
        at = command.set_clock
        at.turn, at.impulse = meant = seen.completing(at.turn, at.impulse)
        if seen != game.clock and not seen < game.clock < meant:
            message = f"The clock has moved from {seen} to {game.clock} meanwhile, so it stays."
            raise Refusal(pb.REASON_STALE_CLOCK, message, field="seen_clock")
