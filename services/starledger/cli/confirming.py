"""Asking whether a name that the server takes for a slip is meant."""

import sys
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from starledger.cli.options import flag
from starledger.cli.render.terminal import notice
from starledger.client import StarledgerError

T = TypeVar("T")

NewPlayer = Annotated[bool, flag("--new-player", "The name is meant, though it is like another.")]


def confirming(send: Callable[[bool], T], is_meant: bool, way: str = "add --new-player") -> T:
    """`send` takes whether it is confirmed. `way` is how to confirm it, away from a terminal."""
    try:
        return send(is_meant)
    except StarledgerError as error:
        if error.reason != "UNCONFIRMED":
            raise
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            error.add_note(f"For a new player, {way}.")
            raise
        notice(error.message)
    if not typer.confirm("Is it a new player?", err=True):
        notice("Nothing was stored under that name.")
        raise typer.Exit(1)
    return send(True)
