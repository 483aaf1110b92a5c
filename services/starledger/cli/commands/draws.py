"""Random draws at a table game."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.panels import TABLE
from starledger.cli.render import views
from starledger.cli.render.terminal import emit
from starledger.cli.session import Session
from starledger.common import limits
from starledger.common.refusal import bad_value, over_limit

commands = Commands(
    "Draw lots with the game's dice: the starting order, a ship, a card or a roll.", TABLE
)

_LIST_BYTES = 2**20
_MOST_DICE = 20


class _Draws:
    """One draw or several, which are shown as one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._receipt = pb.Receipt()
        self.drawn: list[str] = []

    def draw(self, purpose: str, choices: Sequence[str], count: int = 1) -> None:
        receipt = self._session.game().draw(purpose, choices, count)
        self._receipt.MergeFrom(receipt)
        self.drawn += receipt.entries[-1].event.lots_drawn.drawn

    def show(self) -> None:
        if self._session.json:
            emit({"drawn": self.drawn, "receipt": self._receipt})
        else:
            views.receipt(self._receipt, self._session.flags)


def _draw(session: Session, purpose: str, choices: Sequence[str] = (), count: int = 0) -> None:
    draws = _Draws(session)
    draws.draw(purpose, choices, count)
    draws.show()


@commands.add("order")
def order(session: Session) -> None:
    """Put the players who are at the table in a random order."""
    _draw(session, "starting order")


def _names(word: str) -> list[str]:
    if not (word == "-" or word.lower().endswith(".txt") or os.path.lexists(word)):
        return [word]
    lines = files.read_text(Path(word), _LIST_BYTES).splitlines()
    if names := [line.strip() for line in lines if line.strip()]:
        return names
    raise bad_value("file", f"{word} names no ships.")


@commands.add("ship")
def ship(
    session: Session,
    pile: Annotated[
        list[str],
        typer.Argument(metavar="FROM...", help="Names, or a text file with one to a line."),
    ],
    count: Annotated[int, typer.Option(metavar="N", help="How many to draw.")] = 1,
) -> None:
    """Draw ships from a pile."""
    if count < 1:
        raise bad_value("count", "Draw at least one ship.")
    purpose = "a ship" if count == 1 else "ships"
    _draw(session, purpose, [name for word in pile for name in _names(word)], count)


@commands.add("shop")
def shop(
    session: Session,
    shops: Annotated[
        list[str], typer.Argument(metavar="N_OR_NAMES", help="How many there are, or their names.")
    ],
) -> None:
    """Pick a Chop Shop."""
    # Four digits are a hex, which names a shop.
    if len(shops) == 1 and re.fullmatch("[0-9]{1,3}|[0-9]{5,9}", shops[0]):
        if (number := int(shops[0])) > limits.LOTS:
            raise over_limit("choices in a draw", limits.LOTS, "shops")
        if not number:
            raise bad_value("shops", "There must be at least one shop.")
        shops = [f"shop {each + 1}" for each in range(number)]
    _draw(session, "a Chop Shop", shops, 1)


@commands.add("card")
def card(session: Session) -> None:
    """Draw a Grave Yard card that has not been dealt and, if it offers two ships, one of them."""
    dealt = {ship.salvage.card for ship in session.game().ships(include_departed=True)}
    draws = _Draws(session)
    cards = {each.card: each.designs for each in session.client.catalogue("thrust").cards}
    draws.draw("a card", [code for code in cards if code not in dealt])
    if len(labels := cards[draws.drawn[0]]) > 1:
        draws.draw("its ship", labels)
    draws.show()


@commands.add("dice")
def dice(session: Session, count: Annotated[int, typer.Argument(metavar="N")] = 1) -> None:
    """Roll six-sided dice."""
    if not 1 <= count <= _MOST_DICE:
        raise bad_value("count", f"Roll 1 to {_MOST_DICE} dice, not {count}.")
    draws = _Draws(session)
    for _ in range(count):
        draws.draw("a die's face", list("123456"))
    draws.show()
