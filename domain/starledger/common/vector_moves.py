"""Full Thrust's vector moves as players write them: "TS2, MD4", "md2 tp3 md2" or "PP1"."""

import re
from functools import lru_cache
from typing import NamedTuple, Self

from starledger.common.refusal import illegal
from starledger.common.written_moves import LONGEST, squeezed

BURN, ROLL = "MD", "Roll"
ROTATIONS = {"TP": -1, "TS": 1}
PUSHES = {"PP": -3, "PS": 3, "PR": 6}
"""The way that each shifts a ship, in points from its bow."""
HOW = (
    "Write parts such as TS2, MD4 to rotate 2 points to starboard and then burn 4, or - for none. "
    "MD burns, TP and TS rotate, and PP, PS and PR push to port, to starboard and astern."
)

_PART = re.compile(r"(MD|T[PS]|P[PSR])(\d{1,3})|ROLL", re.ASCII)
_ORDER = re.compile(rf"-|(?:{_PART.pattern}|,)*", re.ASCII)


class Part(NamedTuple):
    kind: str
    amount: int = 1

    @classmethod
    def rotation(cls, points: int) -> Self:
        """To starboard, or to port if negative."""
        return cls("TS" if points > 0 else "TP", abs(points))

    def __str__(self) -> str:
        return ROLL if self.kind == ROLL else f"{self.kind}{self.amount}"


class VectorMove(NamedTuple):
    parts: tuple[Part, ...] = ()
    """In the order in which they are made."""

    @classmethod
    def of(cls, *parts: Part) -> Self:
        """Without those that do nothing."""
        return cls(tuple(part for part in parts if part.amount))

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts)) or "-"

    @property
    def turn(self) -> int:
        return sum(ROTATIONS.get(kind, 0) * amount for kind, amount in self.parts)

    @property
    def roll(self) -> bool:
        return Part(ROLL) in self.parts

    @property
    def burn(self) -> int:
        return sum(amount for kind, amount in self.parts if kind == BURN)

    @property
    def thrusters(self) -> int:
        """A rotation takes one point, however far it goes."""
        return sum(n if kind in PUSHES else 1 for kind, n in self.parts if kind != BURN)

    @property
    def thrust(self) -> int:
        return self.burn + self.thrusters


@lru_cache(maxsize=1024)
def read_vector_move(text: str) -> VectorMove:
    if len(text) > LONGEST or not _ORDER.fullmatch(letters := squeezed(text)):
        raise illegal("vector-notation", "move", f'"{text[:LONGEST]}" is not an order. {HOW}')
    found = _PART.findall(letters)
    return VectorMove.of(*(Part(kind, int(n)) if kind else Part(ROLL) for kind, n in found))
