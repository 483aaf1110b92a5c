"""Asking whether what the server takes for a slip is meant."""

import sys
from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar

import typer

from starledger.cli.options import flag
from starledger.cli.render.terminal import notice
from starledger.client import StarledgerError

T = TypeVar("T")

NewPlayer = Annotated[bool, flag("--new-player", "The name is meant, though it is like another.")]


class Doubt(NamedTuple):
    question: str
    purpose: str
    """What confirming it is for, to begin a sentence."""
    declined: str


_NEW_PLAYER = Doubt(
    "Is it a new player?", "For a new player", "Nothing was stored under that name."
)


def is_at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirming(
    send: Callable[[bool], T],
    is_meant: bool,
    way: str = "add --new-player",
    doubt: Doubt = _NEW_PLAYER,
) -> T:
    """`send` takes whether it is confirmed. `way` is how to confirm it, away from a terminal."""
    try:
        return send(is_meant)
    except StarledgerError as error:
        if error.reason != "UNCONFIRMED":
            raise
        if not is_at_a_terminal():
            error.add_note(f"{doubt.purpose}, {way}.")
            raise
        notice(error.message)
    if not typer.confirm(doubt.question, err=True):
        notice(doubt.declined)
        raise typer.Exit(1)
    return send(True)
