"""Dice that anybody can check once the seed is out. docs/refereed-games.md explains them."""

import hmac
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple, Self

from starledger import v1 as pb

SEED_BYTES = 32
MOST_DICE = 20
MOST_SIDES = 10_000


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

    def shuffle(self, number: int, things: int) -> pb.Roll:
        """A shuffle of the numbers from 1 to `things`, which sorts them by a digest of each."""
        key = bytes.fromhex(self.seed)

        def digest(thing: int) -> bytes:
            return hmac.digest(key, f"{self.pool}:{number}:{thing}".encode(), "sha256")

        order = sorted(range(1, things + 1), key=digest)
        return pb.Roll(number=number, sides=things, faces=order, shuffle=True)

    def after(self, kind: str | None, event: pb.Event) -> "Dice":
        """The dice as a public event leaves them."""
        match kind:
            case "entropy_added":
                return self.stirred(event.entropy_added.entropy)
            case "dice_changed":
                return self._replace(commitment=event.dice_changed.commitment, seed="")
            case "game_ended":
                return self._replace(
                    seed=event.game_ended.seed, rolls=self.rolls + len(event.rolls)
                )
        return self._replace(rolls=self.rolls + len(event.rolls)) if event.rolls else self


Thrower = Callable[[Dice, int, int, int], Sequence[int]]
"""`Dice.throw`, or a function that gives chosen faces for a test or an example."""
