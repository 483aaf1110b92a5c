"""The orders that move ships: where they enter, and what is written for each turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Sending, drop
from starledger.cli.options import Commands, Many, flag, option
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.cli.systems.thrust.drafting import ThrustDrafting
from starledger.cli.systems.thrust.points import distance
from starledger.common.refusal import bad_value
from starledger.common.vector_moves import Part, VectorMove, read_vector_move
from starledger.common.words import suggestion
from starledger.common.written_moves import Move, read_move

commands = Commands()

_WITH_MINUS_SIGNS = {"ignore_unknown_options": True}
"""So that -2 is a word, and not an option."""


def _by_ship(draft: ThrustDrafting, words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each ship that is named, with the words up to the next."""
    for word in (each for each in words if each.startswith("--")):
        raise bad_value("option", f"There is no option {word[:40]}. -h lists them.")
    ship, words = draft.field.leading_unit(words)
    said: list[str] = []
    while words:
        name, rest = draft.field.leading_unit(words)
        if name:
            yield _owner(draft, ship, said), " ".join(said)
            ship, said, words = name, [], rest
        else:
            said, words = [*said, words[0]], words[1:]
    yield _owner(draft, ship, said), " ".join(said)


def _owner(draft: ThrustDrafting, ship: str, said: Sequence[str]) -> str:
    """A misspelt ship would otherwise be refused as part of a move."""
    for word in said:
        if word[:3].isalpha() and (hint := suggestion(word, draft.asked.prompt.units)):
            raise bad_value("ship", f'No ship is called "{word[:40]}".{hint}')
    return draft.own(ship)


@commands.add("enter", settings=_WITH_MINUS_SIGNS)
def enter(
    session: Session,
    sending: Sending,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[SHIP] X...", help="MU east of the middle, or west if negative."),
    ],
) -> None:
    """Choose where ships come on to your edge. For several: enter Anvil -12 Mule 4."""
    draft = ThrustDrafting(session, sending, "enter")
    for ship, x in _by_ship(draft, words):
        _place(draft.order.entry, pb.EntryPoint(ship=ship, x=distance(x, "place")))
    draft.finish()


def _place(order: pb.Entrance, given: pb.EntryPoint) -> None:
    drop(order.ships, lambda each: each.ship == given.ship)
    order.ships.append(given)


@dataclass
class Extras:
    course: Annotated[int | None, option("--course", "1-12", "Turn to it, the short way.")] = None
    velocity: Annotated[int | None, option("--velocity", "N", "Change speed to it.")] = None
    facing: Annotated[int | None, option("--facing", "1-12", "Vector: rotate to it first.")] = None
    tow: Annotated[str, option("--tow", "SHIP", "If it is matched before and after.")] = ""
    release: Annotated[bool, flag("--release", "Let the tow go, before moving.")] = False
    cloak: Annotated[int, option("--cloak", "TURNS", "Vanish for so long.")] = 0
    charge: Annotated[bool, flag("--charge", "Charge the wave gun.")] = False
    ecm: Annotated[bool, flag("--ecm", "Jam scans in this turn.")] = False
    shroud: Annotated[bool, flag("--shroud", "Raise it, and fire nothing.")] = False
    scan: Annotated[Many, option("--scan", "SHIP", "One for each fire control.")] = None
    launch: Annotated[Many, option("--launch", "HANGAR", 'Or "all". It takes no move.')] = None


@commands.add("plot", settings=_WITH_MINUS_SIGNS)
def plot(
    session: Session,
    extras: Extras,
    sending: Sending,
    words: Annotated[
        Many,
        typer.Argument(metavar="[SHIP] MOVE...", help='Like P2+4, S1-2, -2, "8P2+4: 12" or -.'),
    ] = None,
) -> None:
    """Write a ship's whole order for the turn. For several: plot Anvil P2+4 Mule -2.

    P2+4 is 2 points to port and 4 faster. Under vector movement, TS2 MD4 rotates 2 points
    to starboard and then burns 4. A ship that has no order flies straight on.
    """
    draft = ThrustDrafting(session, sending, "plot")
    is_vector = any(each.HasField("thrusters") for each in draft.asked.thrust.plots)
    example, steered = ("TS2 MD4", _rotated) if is_vector else ("P2+4", _steered)
    if not words and extras == Extras():
        raise bad_value("move", f"Write a move, such as {example}, or - to fly straight on.")
    moves = list(_by_ship(draft, words or ()))
    if moves[1:] and extras != Extras():
        raise bad_value("ship", "Options are for one ship. Give each its own order, with --more.")
    for ship, move in moves:
        _write(draft, ship, steered(draft.field[ship].brief.track, move, extras), extras)
    draft.finish()


def _short_way(start: int, end: int, field: str) -> int:
    if not 1 <= end <= 12:
        raise bad_value(field, f"A {field} is from 1 to 12, not {end}.")
    return (end - start + 5) % 12 - 5


def _rotated(track: pb.Track, typed: str, extras: Extras) -> str:
    if extras.course is not None or extras.velocity is not None:
        message = "Under vector movement, write burns and pushes such as MD4, or give --facing."
        raise bad_value("move", message)
    if extras.facing is None:
        return typed
    if (move := read_vector_move(typed)).turn:
        raise bad_value("move", "Write a rotation or give --facing.")
    rotation = Part.rotation(_short_way(track.facing, extras.facing, "facing"))
    return str(VectorMove.of(rotation, *move.parts))


def _steered(track: pb.Track, typed: str, extras: Extras) -> str:
    if extras.facing is not None:
        raise bad_value("facing", "--facing is for vector movement. Give --course.")
    if extras.course is None and extras.velocity is None:
        return typed
    move = read_move(typed)
    turns, change = move.turns, move.change
    if (turns and extras.course is not None) or (change and extras.velocity is not None):
        raise bad_value("move", "Write a turn or give --course, and a change or --velocity.")
    if extras.course is not None:
        points = _short_way(track.course, extras.course, "course")
        turns = (points,) if points else ()
    if extras.velocity is not None:
        change = extras.velocity - track.velocity
    return str(Move(turns, change, move.roll))


def _write(draft: ThrustDrafting, ship: str, move: str, extras: Extras) -> None:
    loaded = [
        name for each in draft.asked.thrust.plots if each.ship == ship for name in each.launch
    ]
    drop(draft.order.plot.ships, lambda each: each.ship == ship)
    draft.order.plot.ships.add(
        ship=ship,
        move=move,
        cloak=extras.cloak,
        charge=extras.charge,
        ecm=extras.ecm,
        shroud=extras.shroud,
        scan=map(draft.unit, notation.items(extras.scan)),
        launch=draft.systems(ship, extras.launch or (), loaded, "launch"),
        tow=extras.tow and draft.unit(extras.tow),
        release=extras.release,
    )
