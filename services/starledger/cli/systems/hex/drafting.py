"""Sending a hex order as lines of the plan notation, which the server reads."""

from collections.abc import Sequence

from starledger.cli.drafting import Drafting
from starledger.cli.parse import notation
from starledger.cli.systems.hex.spelling import label, word
from starledger.common.refusal import bad_value
from starledger.common.words import fold


class HexDrafting(Drafting):
    def ship_and_rest(self, typed: Sequence[str] | None) -> tuple[str, Sequence[str]]:
        """The ship is empty if the first word does not name one."""
        pieces = self.seat.view.board.pieces
        ships = {fold(x.name): x.name for x in pieces if x.HasField("ship") or x.HasField("craft")}
        if typed and fold(typed[0]) in ships:
            return ships[fold(typed[0])], typed[1:]
        return "", typed or ()

    def ship_and_weapons(self, typed: Sequence[str] | None) -> tuple[str, list[str]]:
        ship, rest = self.ship_and_rest(typed)
        if not (weapons := [word(each) for each in notation.items(rest)]):
            raise bad_value("weapons", 'Say which weapons, or "all".')
        return ship, weapons

    def send(self, ship: str, *steps: str) -> None:
        self.send_lines(f"{label(ship)} {step}" for step in steps)
