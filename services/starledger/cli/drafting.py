"""Building up the answer to a prompt, and sealing it."""

from collections.abc import Callable, Iterable, MutableSequence, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, TypeVar

import typer

from starledger import v1 as pb
from starledger.cli import notation
from starledger.cli.hex import battlefield
from starledger.cli.hex.order_words import group, order_words
from starledger.cli.seat import Seat
from starledger.cli.session import Session
from starledger.cli.terminal import emit, notice, say, table
from starledger.domain.game.facts import copied
from starledger.domain.game.play_by_play import question_told
from starledger.domain.game.refusal import bad_value, impossible
from starledger.domain.game.words import fold, listed
from starledger.domain.hex.amounts import amount, spelled
from starledger.domain.hex.field import Field, is_ship

Part = TypeVar("Part")

ShipName = Annotated[str, typer.Argument(help="Not needed if the prompt has only one.")]
Weapons = Annotated[
    list[str],
    typer.Argument(metavar="[SHIP] WEAPON...", help='Names such as ph1, a kind, or "all".'),
]
Target = Annotated[
    str, typer.Option("--at", metavar="TARGET", help="Not needed if there is only one.")
]

_COMMANDS = {
    pb.QUESTION_ENERGY: ("energy",),
    pb.QUESTION_MOVE: ("move",),
    pb.QUESTION_TAC: ("move",),
    pb.QUESTION_ACTIVITY: (
        *("launch", "handover", "tractor", "board", "raid", "shuttle", "land"),
        *("switch", "identify", "decelerate", "self-destruct"),
    ),
    pb.QUESTION_FIRE: ("fire", "web"),
    pb.QUESTION_TRACTOR: ("bid",),
    pb.QUESTION_READY: ("ready",),
    pb.QUESTION_REDRAW: ("redraw",),
}


def flag(name: str, text: str) -> object:
    return typer.Option(name, help=text)


def _option(name: str, text: str, metavar: str | None = None) -> object:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Sending")


@dataclass
class Sending:
    more: Annotated[bool, _option("--more", "Keep it as a draft, to add to.")] = False
    afresh: Annotated[bool, _option("--afresh", "Leave out what is drafted or sealed.")] = False
    dry_run: Annotated[bool, _option("--dry-run", "Check it, and keep nothing.")] = False
    wait: Annotated[bool, _option("--wait", "Then follow the game until you are asked.")] = False
    prompt: Annotated[int, _option("--prompt", "Default: the last that you were shown.", "ID")] = 0
    seat: Annotated[str, _option("--for", "As referee, or if you hold several.", "SEAT")] = ""


def drop(parts: MutableSequence[Part], is_replaced: Callable[[Part], bool]) -> None:
    for index in reversed(range(len(parts))):
        if is_replaced(parts[index]):
            del parts[index]


def tallies(receipt: pb.Receipt) -> list[pb.EnergyTally]:
    secrets = (secret for entry in receipt.entries for secret in entry.secrets)
    return [each.event.hex.form_checked for each in secrets if each.kind == "form-checked"]


class Drafting:
    """An order starts as the seat's draft or, with none, as what it has sealed."""

    def __init__(self, session: Session, sending: Sending, command: str = "") -> None:
        self._session, self._sending = session, sending
        self.seat = Seat(session, sending.seat)
        self.asked = self.seat.prompt_to_answer(sending.prompt)
        question = self.asked.prompt.question
        if command and command not in (fitting := _COMMANDS[question]):
            ways = listed([f"`order {each}`" for each in (*fitting, "default")], "or")
            raise impossible("order", f"It is time to {question_told(question)}. Use {ways}.")
        self.order = pb.Order() if sending.afresh else copied(self.seat.draft or self.asked.sealed)
        self.order.prompt = self.asked.prompt.id

    @cached_property
    def field(self) -> Field:
        return battlefield.field_of(self.seat.view)

    @property
    def ships(self) -> list[str]:
        """Those that the prompt is about, with its shuttles and fighters."""
        names = {ship.name for ship in self.field.vessels}
        return [unit for unit in self.asked.prompt.units if unit in names]

    def kinds(self, ship: str) -> dict[str, str]:
        return {name: each.kind for name, each in self.field.ship(ship).design.weapons.items()}

    def ship(self, name: str = "") -> str:
        """A shuttle or a fighter must be named, if the prompt is about a real ship too."""
        found = [each for each in self.ships if not name or fold(each) == fold(name)]
        found = [each for each in found if is_ship(self.field.ship(each))] or found
        if len(found) == 1:
            return found[0]
        if found:
            raise bad_value("ship", f"Say which ship: {listed(found, 'or')}.")
        about = listed(self.asked.prompt.units)
        message = f"Prompt {self.order.prompt} is about {about}"
        raise bad_value("ship", f'{message}, not "{name[:40]}".' if name else f"{message}.")

    def ship_and_rest(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        named = words and fold(words[0]) in (fold(ship.name) for ship in self.field.vessels)
        return (self.ship(words[0]), words[1:]) if named else (self.ship(), words)

    def ship_and_weapons(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        ship, weapons = self.ship_and_rest(words)
        if not weapons:
            raise bad_value("weapons", f'Say which of {ship}\'s weapons, or "all".')
        return ship, weapons

    def weapons(
        self, ship: str, words: Sequence[str], able: Sequence[str], doing: str
    ) -> list[str]:
        """A word for several weapons stands for those of them that are `able`."""
        weapons: list[str] = []
        for word in notation.items(words):
            if (covered := group(word, self.kinds(ship))) is None:
                weapons.append(fold(word))
            elif found := [each for each in able if each in covered]:
                weapons += [each for each in found if each not in weapons]
            else:
                raise impossible("weapons", f'No weapon among "{word}" can {doing} now.')
        return weapons

    def unit(self, typed: str) -> str:
        """As the board spells it. The server says what is wrong with one that is not there."""
        return next((each for each in self.field.helms if fold(each) == fold(typed)), typed)

    def target(self, typed: str, offered: Iterable[str]) -> str:
        if typed:
            return self.unit(typed)
        if len(targets := list(dict.fromkeys(offered))) == 1:
            return targets[0]
        if targets:
            raise bad_value("target", f"Name the target with --at: {listed(targets, 'or')}.")
        raise bad_value("target", "No target is on offer. Name one with --at to be told why.")

    def check(self, order: pb.Order) -> pb.Receipt:
        order.prompt = self.order.prompt
        return self.seat.game.order(order, dry_run=True)

    def finish(self) -> None:
        if self._sending.dry_run or self._sending.more:
            self._hold_back()
            return
        receipt = self.seat.send(pb.Command(order=self.order))
        self.seat.keep_draft(None)
        for tally in tallies(receipt):
            _remark_on(tally)
        self.seat.report(wait=self._sending.wait, also={"order": self.order, "receipt": receipt})

    def _hold_back(self) -> None:
        receipt = self.check(self.order)
        if not self._sending.dry_run:
            self.seat.keep_draft(self.order)
        if self._session.json:
            emit({"order": self.order, "receipt": receipt})
        else:
            say("\n".join(order_words(self.order)) or "The default.")
            for tally in tallies(receipt) if self._sending.dry_run else ():
                _tally(tally)
        for tally in tallies(receipt):
            _remark_on(tally)
        if self._sending.dry_run:
            notice("That is legal. It was a dry run: nothing was kept.")
        else:
            notice("That is a draft. An order without --more seals it, as does `order seal`.")


def _tally(tally: pb.EnergyTally) -> None:
    say()
    totals = [("Total used", tally.used), ("Output", tally.output), ("Batteries", tally.drawn)]
    table([tally.ship, ">Energy"], [*((each.item, each.energy) for each in tally.lines), *totals])


def _remark_on(tally: pb.EnergyTally) -> None:
    if (unspent := amount(tally.output) - amount(tally.used)) >= 1:
        notice(f"Note: {tally.ship} leaves {spelled(unspent)} energy unspent.")
    if amount(tally.drawn):
        notice(f"Note: {tally.ship} draws {tally.drawn} from its batteries.")
    if tally.emptied:
        notice(f"Note: {tally.ship} loses the charge in {listed(tally.emptied)}.")
