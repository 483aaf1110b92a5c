"""What the statistics need from a rule system: what its dice were for, and who fired at whom.

The record holds neither, so they are read off the public board as it was just before each event.
That works for a game of any age, and cannot give away a secret.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.state.board import Board, Position

FACES = range(1, 7)


class Stakes(NamedTuple):
    """What a roll is for."""

    purpose: str
    unit: str = ""
    seat: str = ""
    detail: str = ""
    chart: Sequence[float] = ()
    """What each total is worth to the seat, from the lowest. Empty if the roll is not weighed.

    It must not depend on how the dice fell, or fair dice would seem to have luck.
    """

    def worth(self, chart: Callable[[int], float]) -> "Stakes":
        """For one die."""
        return self._replace(chart=[float(chart(face)) for face in FACES])


class Throw(NamedTuple):
    roll: pb.Roll
    faces: Sequence[int]
    stakes: Stakes


class Misread(Exception):
    """An event's dice are not those that the rules throw for it."""


class Handful:
    """An event's dice, which a rule system reads in the order in which it threw them."""

    def __init__(self, rolls: Sequence[pb.Roll]) -> None:
        self.throws: list[Throw] = []
        self._unread = [(roll, face) for roll in rolls for face in roll.faces[:]][::-1]

    @property
    def left(self) -> int:
        return len(self._unread)

    @property
    def thrown_together(self) -> int:
        """The size of the throw that the next die is from."""
        return len(self._unread[-1][0].faces) if self._unread else 0

    def read(self, stakes: Stakes, dice: int = 1) -> int:
        """The total of the next dice."""
        taken = [self._unread.pop() for _ in range(min(dice, self.left))]
        if len(taken) < dice or any(roll.shuffle or roll.sides != len(FACES) for roll, _ in taken):
            raise Misread
        faces = [face for _, face in taken]
        self.throws.append(Throw(taken[0][0], faces, stakes))
        return sum(faces)

    def read_the_rest(self, stakes: Stakes) -> None:
        while self._unread:
            self.read(stakes)


class Attack(NamedTuple):
    """Something that did damage, and may be why the next facts record some."""

    unit: str
    seat: str
    target: str


class Design(NamedTuple):
    name: str
    ship_class: str


class Hindsight(NamedTuple):
    read_dice: Callable[[Position, Mapping[str, str], pb.Event, Handful], Stakes | None]
    """Given the rulings, it reads all the dice or none. If none, it may say what they were for."""
    seat_of: Callable[[Board, str], str]
    """Who commands a unit, if anybody."""
    attack: Callable[[Board, pb.Event], Attack | None]
    design_of: Callable[[Board, str], Design | None]
