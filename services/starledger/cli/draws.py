"""Random draws at a table game."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from starledger.cli import files, show
from starledger.cli.options import Commands
from starledger.cli.session import Session
from starledger.cli.terminal import emit
from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, over_limit

commands = Commands("Draw lots with the game's dice: the starting order, a ship or a Chop Shop.")

_LIST_BYTES = 2**20


def _draw(session: Session, purpose: str, choices: Sequence[str] = (), count: int = 0) -> None:
    receipt = session.game().draw(purpose, choices, count)
    session.keep_head(receipt)
    if session.json:
        emit({"drawn": receipt.entries[-1].event.lots_drawn.drawn[:], "receipt": receipt})
    else:
        show.receipt(receipt)


@commands.add("order")
def order(session: Session) -> None:
    """Put the players who are at the table in a random order."""
    _draw(session, "starting order")


def _names(word: str) -> list[str]:
    if not (word == "-" or word.lower().endswith(".txt") or os.path.lexists(word)):
        return [word]
    try:
        lines = files.read(Path(word), _LIST_BYTES).decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise bad_value("file", f"{word} is not UTF-8 text.") from None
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
