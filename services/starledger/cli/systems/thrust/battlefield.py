"""The units of a Full Thrust game, as the server describes them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.cli.systems.thrust.points import between
from starledger.common.unit_names import find_unit, unit_called
from starledger.common.words import fold


class Unit(NamedTuple):
    name: str
    piece: pb.Piece
    """What everybody knows."""
    design: pb.ThrustDesign
    """Blank if the reader may not see it."""
    brief: pb.ThrustUnit
    ship: pb.ShipBrief | None

    @property
    def at(self) -> pb.Spot:
        return self.piece.track.at

    @property
    def seat(self) -> str:
        return self.piece.colours.seat

    @property
    def is_prize(self) -> bool:
        return bool(self.ship and self.ship.prize)

    @property
    def parties(self) -> dict[str, int]:
        return dict(self.ship.parties) if self.ship else {}


class Battlefield(dict[str, Unit]):
    def __init__(self, view: pb.BoardView) -> None:
        pieces = {each.name: each for each in view.board.pieces}
        secrets = [each for locker in view.lockers for each in locker.contents.pieces]
        designs = {x.name: x.sheet for x in (*secrets, *pieces.values()) if x.HasField("sheet")}
        ships = {each.ship: each for each in view.briefs}
        self.yard = pieces.get("", pb.Piece()).grave_yard
        for each in view.thrust_brief.units:
            name, design = each.name, designs.get(each.name, pb.ThrustDesign())
            self[name] = Unit(name, pieces[name], design, each, ships.get(name))

    def find(self, typed: str) -> Unit:
        return self[find_unit(self, typed)]

    def spelled(self, typed: str) -> str:
        """As the board has it. The server says what is wrong with one that is not there."""
        return unit_called(self, typed) or typed

    def leading_unit(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        """The unit that the first words name, if any, and the other words.

        Of several words only the very name will do, since "Wren -2" is an order for Wren.
        """
        names = {fold(name): name for name in self}
        for length in range(min(len(words), max(map(len, names), default=0)), 1, -1):
            if name := names.get(fold(" ".join(words[:length]))):
                return name, words[length:]
        name = unit_called(self, words[0]) if words else ""
        return name, words[1:] if name else words

    def short(self, name: str) -> str:
        """For an example, which is easier to read without quotation marks."""
        short = re.sub("^Derelict ", "d", name)
        return short if unit_called(self, short) == name else name

    def enemies(self, unit: Unit) -> list[Unit]:
        """The ships in sight. The nearest come first, and prizes last."""
        seen = (each for each in self.values() if each.ship and not each.piece.stance.cloaked)
        enemies = (each for each in seen if each.brief.side not in ("", unit.brief.side))
        return sorted(enemies, key=lambda each: (each.is_prize, between(unit.at, each.at)))
