"""The pieces of a refereed game, whatever its rules.

A piece has a name and some parts, each a message. A seat's secrets are on a board of their own,
called its locker.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple, Self, TypeVar

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.common.clock import Time

Part = TypeVar("Part", bound=Message)

ITSELF = ""
"""The name of the piece that holds the parts of the whole game or, in a locker, of its seat."""

PART_FIELDS: dict[type[Message], str] = {
    getattr(pb, field.message_type.name): field.name
    for field in pb.Piece.DESCRIPTOR.fields
    if field.message_type
}


class Board:
    """Parts are replaced and never changed, so copies of a board share them."""

    __slots__ = ("_names", "_tables")

    def __init__(self) -> None:
        self._names: dict[str, None] = {}
        self._tables: dict[type[Message], dict[str, Any]] = defaultdict(dict)
        """By kind of part. A game uses few of the kinds, so a table is made when first needed."""

    @classmethod
    def of(cls, changes: pb.Changes) -> Self:
        board = cls()
        board.apply(changes)
        return board

    @property
    def size(self) -> int:
        """In pieces."""
        return len(self._names)

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def parts(self, kind: type[Part]) -> Mapping[str, Part]:
        """The parts of one kind, by their pieces' names. It shows later changes to this board."""
        return self._tables[kind]

    def put(self, name: str, part: Message) -> None:
        self._names[name] = None
        self._tables[type(part)][name] = part

    def drop(self, name: str) -> None:
        self._names.pop(name, None)
        for table in self._tables.values():
            table.pop(name, None)

    def apply(self, changes: pb.Changes) -> None:
        for piece in changes.pieces[:]:
            name = piece.name
            for _, part in piece.ListFields():
                if not isinstance(part, str):
                    self.put(name, part)
        for name in changes.gone[:]:
            self.drop(name)

    def whole(self) -> pb.Changes:
        changes = pb.Changes()
        self.write_into(changes)
        return changes

    def write_into(self, changes: pb.Changes) -> None:
        pieces = {name: changes.pieces.add(name=name) for name in self._names}
        for kind, table in self._in_use():
            field = PART_FIELDS[kind]
            for name, part in table.items():
                getattr(pieces[name], field).CopyFrom(part)

    def copy(self) -> "Board":
        twin = Board.__new__(Board)
        twin._names = self._names.copy()
        twin._tables = defaultdict(dict, [(kind, table.copy()) for kind, table in self._in_use()])
        return twin

    def _in_use(self) -> list[tuple[type[Message], dict[str, Any]]]:
        # It loops over a copy, since a reader in another thread may add an empty table.
        return [entry for entry in self._tables.copy().items() if entry[1]]


class Position(NamedTuple):
    """What somebody knows of a game. Rules are given this, so they cannot leak any other secret."""

    now: Time
    sides: Mapping[str, str]
    """Each seat's side."""
    board: Board
    lockers: Mapping[str, Board]
    """The secrets of each seat that this reader may see."""

    @classmethod
    def of(cls, view: pb.BoardView) -> Self:
        return cls(
            Time.of(view.game.clock),
            {seat.name: seat.side for seat in view.seats},
            Board.of(view.board),
            {locker.seat: Board.of(locker.contents) for locker in view.lockers},
        )
