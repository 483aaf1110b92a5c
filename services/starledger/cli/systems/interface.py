"""What the command line needs in order to show a rule system's games."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.client import Game


class Vantage(NamedTuple):
    """How somebody wants to look at the board."""

    ship: str
    """What to measure from, as it was typed. Empty: their first ship."""
    around: int | None
    with_map: bool


class Review(NamedTuple):
    """An order that the server has found legal, with the view in which it was given."""

    view: pb.BoardView
    asked: pb.PromptView
    order: pb.Order
    receipt: pb.Receipt
    forecast: pb.PlotForecast
    """Blank unless it is a written order."""


class Examples(NamedTuple):
    """Commands that would answer a prompt."""

    orders: Sequence[Sequence[str]]
    passing: str = ""
    """The options of a pass, if one is worth suggesting."""
    advice: str = ""

    def say(self, flag: str) -> None:
        say("Type, for example:")
        for words in (*self.orders, ["default"]):
            say(f"  starledger order {shlex.join(words)}{flag}")
        if self.passing:
            say(f"  starledger pass {self.passing}{flag}")
        if self.advice:
            say(self.advice)


class Plans(NamedTuple):
    """For a system whose players may file them."""

    paths: Callable[[pb.BoardView, Sequence[pb.PlannedPath], bool], None]
    """Prints those of a dry run, on the map too if asked to."""
    example: Callable[[pb.BoardView, pb.PromptView], list[str]]
    """Prints where the prompt's units are, and gives the lines of a plan for them."""
    reminder: str
    """Of the notation, for somebody at their editor."""


class System(NamedTuple):
    """Those that return nothing print."""

    title: str
    """Completes "a ... game"."""
    orders: Mapping[pb.Question.ValueType, Sequence[str]]
    """The `order` commands that answer each question."""
    questions: Mapping[str, pb.Question.ValueType]
    """Those that a pass can keep, as they are typed."""
    offer: Callable[[Game, pb.BoardView, pb.PromptView, bool], Examples]
    """Prints a prompt's options, all of them if asked to."""
    preview: Callable[[Review], None]
    """What a dry run adds."""
    remarks: Callable[[Review], Iterable[str]]
    """What its sender may not have meant."""
    digest: Callable[[Sequence[pb.Entry]], bool]
    """Tells the news in short, and whether there was any."""
    fleets: Callable[[Sequence[pb.Muster]], None]
    scene: Callable[[pb.BoardView, str, Vantage], None]
    """The units and the map, under a headline."""
    sheet: Callable[[pb.BoardView, str, bool], None]
    """Of the ship that is named, perhaps as JSON."""
    plans: Plans | None = None
