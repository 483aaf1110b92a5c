"""Dice that anybody can check once the seed is out. docs/refereed-games.md explains them."""

import hmac
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple, Self

from starledger import v1 as pb

SEED_BYTES = 32
MOST_DICE = 20
MOST_SIDES = 100


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


class Dice(NamedTuple):
    commitment: str = ""
    pool: str = ""
    rolls: int = 0
    seed: str = ""
    """Empty in a copy of the game that lacks the server's secrets."""

    @classmethod
    def of(cls, state: pb.DiceState) -> Self:
        return cls(state.commitment, state.pool, state.rolls, state.seed)

    def message(self) -> pb.DiceState:
        return pb.DiceState(**self._asdict())

    def stirred(self, entropy: str) -> "Dice":
        return self._replace(pool=sha256((self.pool + entropy).encode()).hexdigest())

    def throw(self, number: int, count: int, sides: int) -> list[int]:
        """The faces of the roll with this number."""
        digest = hmac.digest(bytes.fromhex(self.seed), f"{self.pool}:{number}".encode(), "sha256")
        value, faces = int.from_bytes(digest), []
        for _ in range(count):
            value, face = divmod(value, sides)
            faces.append(face + 1)
        return faces


Thrower = Callable[[Dice, int, int, int], Sequence[int]]
"""`Dice.throw`, or something that sets the dice for an example."""
