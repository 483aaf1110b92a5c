"""Building up the answer to a prompt, and sealing it."""

from collections.abc import Callable, Iterable, MutableSequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

import typer

from starledger import v1 as pb
from starledger.cli.options import Many, option
from starledger.cli.render.terminal import emit, notice, say
from starledger.cli.seat import Seat
from starledger.cli.session import Session
from starledger.cli.systems.interface import Review
from starledger.common.messages import copied
from starledger.common.phrases import question_told
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import listed

Part = TypeVar("Part")

LINES = "lines"
"""The command that takes the plan notation."""

ShipName = Annotated[str, typer.Argument(help="Not needed if the prompt has only one.")]
Weapons = Annotated[
    Many, typer.Argument(metavar="[SHIP] WEAPON...", help='Their names, a kind, or "all".')
]
Target = Annotated[
    str, typer.Option("--at", metavar="TARGET", help="Not needed if there is only one.")
]
Parties = Annotated[int | None, typer.Option(metavar="N", help="Default: all but a guard.")]
Deck = Annotated[str, typer.Option("--on", metavar="SHIP", help="Not needed if only one has room.")]


_sending = partial(option, panel="Sending")


@dataclass
class Sending:
    more: Annotated[bool, _sending("--more", None, "Keep it as a draft, to add to.")] = False
    afresh: Annotated[bool, _sending("--afresh", None, "Leave out what is drafted or sealed.")] = (
        False
    )
    dry_run: Annotated[bool, _sending("--dry-run", None, "Check it, and keep nothing.")] = False
    wait: Annotated[bool, _sending("--wait", None, "Then follow the game until you are asked.")] = (
        False
    )
    prompt: Annotated[int, _sending("--prompt", "ID", "Default: the last that you were shown.")] = 0
    seat: Annotated[str, _sending("--for", "PLAYER", "As referee, or if you hold several.")] = ""


@dataclass
class Aim:
    words: Weapons = None
    target: Target = ""


def drop(parts: MutableSequence[Part], is_replaced: Callable[[Part], bool]) -> None:
    for index in reversed(range(len(parts))):
        if is_replaced(parts[index]):
            del parts[index]


class Drafting:
    """An order starts as the seat's draft or, with none, as what it has sealed."""

    def __init__(self, session: Session, sending: Sending, command: str = "") -> None:
        self._session, self._sending = session, sending
        self.seat = Seat(session, sending.seat)
        self.asked = self.seat.prompt_to_answer(sending.prompt)
        question = self.asked.prompt.question
        if command and question == pb.QUESTION_PLAN:
            raise impossible("order", "Play has stopped for plans. Use `starledger plan`.")
        if command not in ("", LINES, *(fitting := self.seat.system.orders.get(question, ()))):
            ways = listed([f"`order {each}`" for each in (*fitting, "default")], "or")
            raise impossible("order", f"It is time to {question_told(question)}. Use {ways}.")
        self.order = pb.Order() if sending.afresh else copied(self.seat.draft or self.asked.sealed)
        self.order.prompt = self.asked.prompt.id

    def unit(self, typed: str) -> str:
        """As the board spells it. The server says what is wrong with one that is not there."""
        return typed

    def target(self, typed: str, offered: Iterable[str]) -> str:
        if typed:
            return self.unit(typed)
        if len(targets := list(dict.fromkeys(offered))) == 1:
            return targets[0]
        if targets:
            raise bad_value("target", f"Name the target with --at: {listed(targets, 'or')}.")
        raise bad_value("target", "No target is on offer. Name one with --at to be told why.")

    def send_lines(self, lines: Iterable[str]) -> None:
        self.order = self.seat.game.read_order("\n".join(lines), self.order).order
        self.finish()

    def check(self, order: pb.Order) -> pb.Receipt:
        order.prompt = self.order.prompt
        return self.seat.game.order(order, dry_run=True)

    def finish(self) -> None:
        if self._sending.dry_run or self._sending.more:
            self._hold_back()
            return
        view, forecast = self.seat.view, self._forecast()
        receipt = self.seat.send(pb.Command(order=self.order))
        self.seat.keep_draft(None)
        self._remark_on(Review(view, self.asked, self.order, receipt, forecast))
        self.seat.report(wait=self._sending.wait, also={"order": self.order, "receipt": receipt})

    def _forecast(self) -> pb.PlotForecast:
        if not self.asked.thrust.plots:
            return pb.PlotForecast()
        return self.seat.game.forecast(self.order.plot, seat=self.seat.name)

    def _hold_back(self) -> None:
        receipt = self.check(self.order)
        review = Review(self.seat.view, self.asked, self.order, receipt, self._forecast())
        if not self._sending.dry_run:
            self.seat.keep_draft(self.order)
        if self._session.json:
            emit({"order": self.order, "receipt": review.receipt})
        else:
            say("\n".join(self.seat.words_of(self.order)) or "The default.")
            if self._sending.dry_run:
                self.seat.system.preview(review)
        self._remark_on(review)
        if self._sending.dry_run:
            notice("That is legal. It was a dry run: nothing was kept.")
        else:
            notice("That is a draft. An order without --more seals it, as does `order seal`.")

    def _remark_on(self, review: Review) -> None:
        for remark in self.seat.system.remarks(review):
            notice(f"Note: {remark}")
