"""Full Thrust moves as players write them: "P2+4", "8P2+4: 12", "+2,S1" or "1P+1"."""

import re
from functools import lru_cache
from typing import NamedTuple

from starledger.common.refusal import Refusal, illegal

LONGEST = 60
HOW = (
    "Write a turn and a change of speed, such as P2+4 for 2 points to port and 4 faster, "
    "or - for neither."
)

_WORDS = {"PORT": "P", "STARBOARD": "S", "STBD": "S", "\u2212": "-", "\u2013": "-", "\u2014": "-"}
_FRAME = re.compile(
    r"(?:(?P<before>\d{1,4})(?!\d|[PS](?!\d)))?(?P<parts>[^:]*)(?::(?P<after>\d{1,4}))?", re.ASCII
)
_PART = re.compile(
    r"(?P<turn>[PS]\d{1,3}|\d{1,3}[PS])(?!\d)|(?P<change>[+-]\d{1,3})(?!\d)|(?P<roll>ROLL)|,",
    re.ASCII,
)


class Move(NamedTuple):
    turns: tuple[int, ...] = ()
    """In points to starboard, or to port if negative. There are two in a double turn."""
    change: int = 0
    roll: bool = False
    before: int | None = None
    """The old velocity, if the player wrote it down as a check."""
    after: int | None = None

    def __str__(self) -> str:
        turns = " ".join(f"{'S' if points > 0 else 'P'}{abs(points)}" for points in self.turns)
        change = f"{self.change:+}" if self.change else ""
        return " ".join(filter(None, [turns + change, "Roll" * self.roll])) or "-"

    @property
    def turn(self) -> int:
        return sum(self.turns)

    @property
    def turning(self) -> int:
        """What it takes of the turn allowance."""
        return sum(map(abs, self.turns)) + self.roll

    @property
    def thrust(self) -> int:
        return self.turning + abs(self.change)


STRAIGHT_ON = Move()


@lru_cache(maxsize=1024)
def read_move(text: str) -> Move:
    if len(text) > LONGEST or not (frame := _FRAME.fullmatch(squeezed(text))):
        raise _unreadable(text)
    parts = _parts(frame["parts"].strip(","), text)
    turns = [points for points in map(_points, parts["turn"]) if points]
    if len(turns) > 2 or len(parts["change"]) > 1 or len(parts["roll"]) > 1:
        raise _unreadable(text)
    before, after = (int(frame[end]) if frame[end] else None for end in ("before", "after"))
    if before is not None and after is None and not frame["parts"]:
        raise _unreadable(text)  # A bare number could as well be a change of speed.
    change = sum(map(int, parts["change"]))
    return Move(tuple(turns), change, bool(parts["roll"]), before, after)


def squeezed(text: str) -> str:
    """Spaces mean nothing, except that they part two numbers."""
    text = text.upper()
    if re.search("FTL|JUMP", text):
        raise illegal("ftl", "move", "No ship may leave by FTL here. Fly it off the table.")
    for word, letter in _WORDS.items():
        text = text.replace(word, letter)
    return re.sub(r"\s+", "", re.sub(r"(?<=\d)\s+(?=\d)", ",", text))


def _parts(letters: str, text: str) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {"turn": [], "change": [], "roll": []}
    position = 1 if letters == "-" else 0
    while position < len(letters):
        if not (part := _PART.match(letters, position)):
            raise _unreadable(text)
        if part.lastgroup:
            parts[part.lastgroup].append(part[0])
        position = part.end()
    return parts


def _points(turn: str) -> int:
    return int(turn.strip("PS")) * (-1 if "P" in turn else 1)


def _unreadable(text: str) -> Refusal:
    return illegal("notation", "move", f'"{text[:LONGEST]}" is not an order. {HOW}')
