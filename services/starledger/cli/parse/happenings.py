"""How each happening is typed. Reports and remedies both use these."""

import shlex
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperOption
from typer.main import get_command

from starledger import v1 as pb
from starledger.cli.options import Commands, Many
from starledger.cli.parse import notation
from starledger.client import facts
from starledger.common.refusal import bad_value

Weapons = Annotated[int, typer.Option("--weapons", "-w", help="How many internals were weapons.")]
Shields = Annotated[int, typer.Option("--shields", "-s", help="Shield boxes.")]
Internals = Annotated[int, typer.Option("--internals", "-i", help="Internals, armour included.")]

Tug = Annotated[bool, typer.Option("--tug", help="It can tow.")]
Mass = Annotated[int, typer.Option(metavar="N", help="To work out the thrust of a tow.")]
Thrust = Annotated[int | None, typer.Option(metavar="N", help="Its full thrust.")]


@dataclass
class Entry:
    at: Annotated[
        str, typer.Option(metavar="TIME", help="Like 2.14, .14 or T2. Default: the table's clock.")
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
    bpv: Annotated[str, typer.Argument(help="Its BPV or points: 140, or split like 100/120.")],
    pf: Annotated[bool, typer.Option("--pf", help="It is a PF.")] = False,
    weapons: Annotated[int | None, typer.Option("--weapons", "-w", help="How many it has.")] = None,
    boxes: Annotated[
        int | None, typer.Option("--boxes", "--hull", help="The internals or hull that it has.")
    ] = None,
    hex: str = "",
    facing: str = "",
    tug: Tug = False,
    mass: Mass = 0,
    thrust: Thrust = None,
) -> pb.Fact:
    """A player takes a new ship."""
    fact = facts.launch(player, ship, notation.bpv(bpv), pf=pf, weapons=weapons, boxes=boxes)
    fact.launch.MergeFrom(
        pb.Launch(hex=hex, facing=facing.upper(), tug=tug, mass=mass, thrust=thrust)
    )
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
        Many,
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
    """A ship leaves the map or the table, and is nobody's prize."""
    return entry.of(facts.disengage(ship))


def join(
    entry: Entry,
    player: str,
    player_id: Annotated[str, typer.Option(help="Who they are across games.")] = "",
    side: Annotated[str, typer.Option(help="In a scenario with sides, theirs.")] = "",
) -> pb.Fact:
    """A player sits down, or takes a side."""
    return entry.of(facts.join(player, player_id, side=side))


def leave(entry: Entry, player: str) -> pb.Fact:
    """A player gets up, and their ships leave play."""
    return entry.of(facts.leave(player))


def adjust(
    entry: Entry, player: str, points: Annotated[str, typer.Option(help="Like 5, or -2.5.")]
) -> pb.Fact:
    """Points are given or taken by hand. Say why with --note."""
    return entry.of(facts.adjust(player, points))


def deal(
    entry: Entry,
    card: Annotated[str, typer.Argument(help="Like QH or 10D.")],
    ship: Annotated[str, typer.Argument(help="What to call it. Default: as on the card.")] = "",
    label: Annotated[str, typer.Option(help="Which ship, if the card offers two.")] = "",
    points: Annotated[int, typer.Option(metavar="N", help="Default: the catalogue's ship.")] = 0,
    mass: Mass = 0,
    thrust: Thrust = None,
    tug: Tug = False,
) -> pb.Fact:
    """A derelict's card is turned up."""
    fact = facts.deal(card, ship, label=label, points=points, mass=mass, thrust=thrust, tug=tug)
    return entry.of(fact)


def board(entry: Entry, player: str, ship: str) -> pb.Fact:
    """A player's boarders hold a ship, with no enemy left aboard."""
    return entry.of(facts.board(player, ship))


def contest(entry: Entry, player: str, ship: str) -> pb.Fact:
    """A player's boarders fought aboard a ship this turn, and have not taken it."""
    return entry.of(facts.contest(player, ship))


def abandon(entry: Entry, ship: str) -> pb.Fact:
    """Nobody is left aboard a ship."""
    return entry.of(facts.abandon(ship))


def automaton(entry: Entry, player: str, ship: str, roll: int) -> pb.Fact:
    """The first player to board an automaton rolls a die for it."""
    return entry.of(facts.automaton(player, ship, roll))


def unlock(entry: Entry, ship: str) -> pb.Fact:
    """A prize crew breaks the weapons lock-out."""
    return entry.of(facts.unlock(ship))


def tow(entry: Entry, tug: str, ship: str) -> pb.Fact:
    """A tug takes a ship in tow."""
    return entry.of(facts.tow(tug, ship))


def release(entry: Entry, ship: str) -> pb.Fact:
    """A ship is no longer towed."""
    return entry.of(facts.release(ship))


def retrieve(entry: Entry, ship: str) -> pb.Fact:
    """A prize is flown or towed off its holder's own edge."""
    return entry.of(facts.retrieve(ship))


def hull_damage(entry: Entry, ship: str, boxes: int) -> pb.Fact:
    """A ship loses hull boxes. Armour does not count."""
    return entry.of(facts.hull_damage(ship, boxes))


def insure(entry: Entry, player: str) -> pb.Fact:
    """A side names the player who holds its insurance."""
    return entry.of(facts.insure(player))


Happening = Callable[..., pb.Fact]

PANELS: dict[str, list[Happening]] = {
    "In any game": [join, launch, destroyed, leave, adjust],
    "Spring Cleaning": [move, hit, repair, shuttle, fighter, capture, chop, stuff, self_destruct],
    "Star Ship Grave Yard": [
        *(insure, deal, board, contest, abandon, automaton, unlock),
        *(tow, release, hull_damage, retrieve, disengage),
    ],
}
# No table game has these, so they are typed only in a remedy.
_REFEREED: list[Happening] = [crippled]


def name_of(happening: Happening) -> str:
    return happening.__name__.replace("_", "-")


def _parser() -> Any:
    parser = Commands()
    for happening in chain(*PANELS.values(), _REFEREED):
        parser.add(name_of(happening))(happening)
    return get_command(parser)


def written(happening: Happening, entry: Entry, **arguments: object) -> str:
    """The text that `parse` reads as this call of a happening."""
    given = arguments | asdict(entry)
    words: list[str] = []
    options: list[str] = []
    parameters = {each.name: each for each in _parser().commands[name_of(happening)].params}
    for name in [*(each for each in parameters if each in arguments), *asdict(entry)]:
        parameter, value = parameters[name], given[name]
        if value == parameter.default:
            continue
        if not isinstance(parameter, TyperOption):
            words.append(str(value))
        elif parameter.is_flag:
            options.append(parameter.opts[0])
        else:
            for each in value if isinstance(value, list) else [value]:
                options += parameter.opts[0], str(each)
    has_dash = any(word.startswith("-") for word in words)
    ordered = [*options, "--", *words] if has_dash else [*words, *options]
    quoted = (notation.double_quoted(x) if "'" in x else shlex.quote(x) for x in ordered)
    return " ".join([name_of(happening), *quoted])


def parse(text: str) -> pb.Fact:
    """A happening written as it would be after `starledger report`."""
    try:
        fact = _parser().main(shlex.split(text), "--add", standalone_mode=False)
    except (ValueError, typer.TyperException) as error:
        cause = error.format_message() if hasattr(error, "format_message") else error
        raise bad_value("add", f'"{text}" cannot be read as a report. {cause}') from None
    if not isinstance(fact, pb.Fact):
        raise bad_value("add", f'"{text}" cannot be read as a report.')
    return fact
