"""How each happening is typed. Reports and remedies both use these."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import typer
from typer.main import get_command

from starledger import v1 as pb
from starledger.cli import notation
from starledger.cli.options import Commands
from starledger.client import facts
from starledger.domain.game.refusal import bad_value

Weapons = Annotated[int, typer.Option("--weapons", "-w", help="How many internals were weapons.")]
Shields = Annotated[int, typer.Option("--shields", "-s", help="Shield boxes.")]
Internals = Annotated[int, typer.Option("--internals", "-i", help="Internals, armour included.")]


@dataclass
class Entry:
    at: Annotated[
        str, typer.Option(metavar="TIME", help="Like 2.14, or .14. Default: the table's clock.")
    ] = ""
    note: Annotated[str, typer.Option(help="Anything worth remembering.")] = ""

    def of(self, fact: pb.Fact) -> pb.Fact:
        fact.note = self.note
        if self.at:
            fact.at.CopyFrom(notation.time(self.at))
        return fact


def launch(
    entry: Entry,
    player: str,
    ship: str,
    bpv: Annotated[str, typer.Argument(help="Like 140, or split like 100/120.")],
    pf: Annotated[bool, typer.Option("--pf", help="It is a PF.")] = False,
    weapons: Annotated[int | None, typer.Option("--weapons", "-w", help="How many it has.")] = None,
    boxes: Annotated[int | None, typer.Option(help="The internals that it can take.")] = None,
    hex: str = "",
    facing: str = "",
) -> pb.Fact:
    """A player takes a new ship."""
    fact = facts.launch(player, ship, notation.bpv(bpv), pf=pf, weapons=weapons, boxes=boxes)
    fact.launch.hex, fact.launch.facing = hex, facing.upper()
    return entry.of(fact)


def move(
    entry: Entry, ship: str, hex: str, facing: Annotated[str, typer.Argument()] = ""
) -> pb.Fact:
    """A ship moves."""
    return entry.of(facts.move(ship, hex, facing.upper()))


def hit(
    entry: Entry,
    ship: Annotated[str, typer.Argument(help="The target.")],
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="For a shared volley: --by Red:15 --by Blue:11."),
    ] = None,
    shields: Shields = 0,
    internals: Internals = 0,
    weapons: Weapons = 0,
) -> pb.Fact:
    """A volley lands. Without --by it is terrain or the like, and scores for nobody."""
    fact = facts.hit(ship, shields=shields, internals=internals, weapons=weapons)
    fact.hit.attackers.extend(notation.attackers(by or ()))
    return entry.of(fact)


def repair(
    entry: Entry, ship: str, shields: Shields = 0, internals: Internals = 0, weapons: Weapons = 0
) -> pb.Fact:
    """Boxes are restored."""
    return entry.of(facts.repair(ship, shields=shields, internals=internals, weapons=weapons))


def shuttle(entry: Entry, player: str) -> pb.Fact:
    """A player destroys an enemy's shuttle."""
    return entry.of(facts.shuttle(player))


def fighter(entry: Entry, player: str) -> pb.Fact:
    """A player destroys an enemy's fighter."""
    return entry.of(facts.fighter(player))


def capture(entry: Entry, player: str, ship: str) -> pb.Fact:
    """A player captures a ship."""
    return entry.of(facts.capture(player, ship))


def chop(entry: Entry, ship: str) -> pb.Fact:
    """A ship flies into a Chop Shop."""
    return entry.of(facts.chop(ship))


def stuff(entry: Entry, player: str, ship: str) -> pb.Fact:
    """A player shoves an enemy's ship into a Chop Shop."""
    return entry.of(facts.stuff(player, ship))


def destroyed(entry: Entry, ship: str) -> pb.Fact:
    """A ship is destroyed."""
    return entry.of(facts.destroyed(ship))


def self_destruct(entry: Entry, ship: str) -> pb.Fact:
    """A ship blows itself up."""
    return entry.of(facts.self_destruct(ship))


def crippled(entry: Entry, ship: str) -> pb.Fact:
    """In a fleet battle, a ship is crippled."""
    return entry.of(pb.Fact(crippled=pb.Loss(ship=ship)))


def disengage(entry: Entry, ship: str) -> pb.Fact:
    """In a fleet battle, a ship leaves the map."""
    return entry.of(pb.Fact(disengage=pb.Loss(ship=ship)))


def join(
    entry: Entry,
    player: str,
    player_id: Annotated[str, typer.Option(help="Who they are across games.")] = "",
) -> pb.Fact:
    """A player sits down."""
    return entry.of(facts.join(player, player_id))


def leave(entry: Entry, player: str) -> pb.Fact:
    """A player gets up, and their ships leave play."""
    return entry.of(facts.leave(player))


def adjust(
    entry: Entry, player: str, points: Annotated[str, typer.Option(help="Like 5, or -2.5.")]
) -> pb.Fact:
    """Points are given or taken by hand. Say why with --note."""
    return entry.of(facts.adjust(player, points))


_ALL: list[Callable[..., pb.Fact]] = [
    *(launch, move, hit, repair, shuttle, fighter, capture, chop, stuff, destroyed),
    *(self_destruct, join, leave, adjust),
]
HAPPENINGS = {function.__name__.replace("_", "-"): function for function in _ALL}
# No table game has these, so they are typed only in a remedy.
_REFEREED = {"crippled": crippled, "disengage": disengage}


def parse(text: str) -> pb.Fact:
    """A happening written as it would be after `starledger report`."""
    parser = Commands()
    for name, function in (HAPPENINGS | _REFEREED).items():
        parser.add(name)(function)
    try:
        fact = get_command(parser).main(shlex.split(text), "--add", standalone_mode=False)
    except (ValueError, typer.TyperException) as error:
        cause = error.format_message() if hasattr(error, "format_message") else error
        raise bad_value("add", f'"{text}" cannot be read as a report. {cause}') from None
    if not isinstance(fact, pb.Fact):
        raise bad_value("add", f'"{text}" cannot be read as a report.')
    return fact
