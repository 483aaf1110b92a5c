"""Checking a refereed game's dice against their seed."""

import re

from starledger import v1 as pb
from starledger.domain.game.dice import MOST_DICE, MOST_SIDES, SEED_BYTES, Dice, commitment_to
from starledger.domain.scoring.bad_event import BadEvent

_SEED = re.compile(f"[0-9a-f]{{{2 * SEED_BYTES}}}")


class RollCheck:
    """Rolls are kept until the seed is known, which in most copies is at the end."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, int, int, list[int]]] = []
        self._sound_seed = ""

    @property
    def unchecked(self) -> int:
        return len(self._waiting)

    def note(self, dice: Dice, number: int, event: pb.Event) -> None:
        """`dice` are as they were before the event, which has this number."""
        if event.HasField("entropy_added") and (dice.rolls or event.rolls):
            raise BadEvent(number, "it stirs the dice after they were first rolled")
        for expected, roll in enumerate(event.rolls, dice.rolls + 1):
            if roll.number != expected:
                raise BadEvent(number, f"it has roll {roll.number}, where roll {expected} is due")
            if not (0 < len(roll.faces) <= MOST_DICE and 1 < roll.sides <= MOST_SIDES):
                raise BadEvent(number, f"roll {expected} is of impossible dice")
            self._waiting.append((number, expected, roll.sides, roll.faces[:]))
        if event.HasField("game_ended"):
            self._require_committed(dice._replace(seed=event.game_ended.seed), number)

    def settle(self, dice: Dice, number: int) -> None:
        """Check the rolls so far, if the seed is known by the event with this number."""
        if not dice.seed:
            return
        self._require_committed(dice, number)
        for event, roll, sides, faces in self._waiting:
            if (fair := dice.throw(roll, len(faces), sides)) != faces:
                raise BadEvent(event, f"roll {roll} shows {faces}, and the seed gives {fair}")
        self._waiting.clear()

    def _require_committed(self, dice: Dice, number: int) -> None:
        if dice.seed and dice.seed == self._sound_seed:
            return
        if not _SEED.fullmatch(dice.seed) or commitment_to(dice.seed) != dice.commitment:
            raise BadEvent(number, "the seed of the dice is not the one that was promised")
        self._sound_seed = dice.seed
