"""Checking a refereed game's dice against their seed."""

import re

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.game.record.dice import (
    MOST_DICE,
    MOST_SIDES,
    SEED_BYTES,
    Dice,
    commitment_to,
)
from starledger.domain.game.record.envelopes import SERVER, opened
from starledger.domain.game.table.lots import drawn_by
from starledger.domain.scoring.audit.bad_event import BadEvent

_SEED = re.compile(f"[0-9a-f]{{{2 * SEED_BYTES}}}")


class RollCheck:
    """Rolls are kept until the seed is known, which in most copies is at the end."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, pb.Roll]] = []
        self.checked = 0
        self._sound: tuple[str, str] | None = None

    @property
    def unchecked(self) -> int:
        return len(self._waiting)

    def note(self, dice: Dice, number: int, event: pb.Event) -> None:
        """`dice` are as they were before the event, which has this number."""
        if event.HasField("dice_fetched") == bool(dice.commitment):
            raise BadEvent(number, "a game gets its dice once, and before it uses them")
        if event.HasField("entropy_added") and (dice.rolls or event.rolls):
            raise BadEvent(number, "it stirs the dice after they were first rolled")
        for expected, roll in enumerate(event.rolls, dice.rolls + 1):
            if roll.number != expected:
                raise BadEvent(number, f"it has roll {roll.number}, where roll {expected} is due")
            if roll.faces or not roll.shuffle:
                self._keep(number, roll)
        if event.HasField("lots_drawn") and not _follows_its_shuffle(event):
            raise BadEvent(number, "what it draws is not what its shuffle gives")
        if event.HasField("dice_changed"):
            old = dice._replace(seed=event.dice_changed.seed)
            self._require_committed(old, number)
            self.settle(old, number)
        if event.HasField("game_ended"):
            self._require_committed(dice._replace(seed=event.game_ended.seed), number)

    def note_secrets(self, commit: pb.Commit, body: pb.CommitBody) -> None:
        """The secret shuffles of a commit, if this copy has them."""
        for _, secrets in opened(commit, body, (SERVER,)):
            kept = [(event.after, roll) for event in secrets.events for roll in event.rolls]
            rolls = (roll for event in body.events for roll in event.rolls)
            due = [(roll.number, roll.sides) for roll in rolls if roll.shuffle and not roll.faces]
            if [(roll.number, roll.sides) for _, roll in kept] != due:
                raise BadEvent(body.first_event, "its secret shuffles are not those announced")
            for number, roll in kept:
                self._keep(number, roll)

    def _keep(self, number: int, roll: pb.Roll) -> None:
        most = MOST_SIDES if roll.shuffle else MOST_DICE
        if not (0 < len(roll.faces) <= most and 0 < roll.sides <= MOST_SIDES):
            raise BadEvent(number, f"roll {roll.number} is of impossible dice")
        self._waiting.append((number, copied(roll)))

    def settle(self, dice: Dice, number: int) -> None:
        """Check the rolls so far, if the seed is known by the event with this number."""
        if not dice.seed:
            return
        self._require_committed(dice, number)
        for event, roll in self._waiting:
            faces = roll.faces[:]
            if roll.shuffle:
                fair = dice.shuffle(roll.number, roll.sides).faces[:]
            else:
                fair = dice.throw(roll.number, len(faces), roll.sides)
            if fair != faces:
                cause = f"roll {roll.number} shows {faces[:9]}, and the seed gives {fair[:9]}"
                raise BadEvent(event, cause)
        self.checked += len(self._waiting)
        self._waiting.clear()

    def _require_committed(self, dice: Dice, number: int) -> None:
        if (dice.seed, dice.commitment) == self._sound:
            return
        if not _SEED.fullmatch(dice.seed) or commitment_to(dice.seed) != dice.commitment:
            raise BadEvent(number, "the seed of the dice is not the one that was promised")
        self._sound = dice.seed, dice.commitment


def _follows_its_shuffle(event: pb.Event) -> bool:
    lots, rolls = event.lots_drawn, event.rolls
    if len(rolls) != 1 or not rolls[0].shuffle or rolls[0].sides != len(lots.choices):
        return False
    is_an_order = sorted(rolls[0].faces) == list(range(1, len(lots.choices) + 1))
    return is_an_order and drawn_by(lots, rolls[0]) == lots.drawn[:]
