"""The orders about ships that have just been drawn."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Drafting, Sending, drop
from starledger.cli.options import Commands, Many
from starledger.cli.session import Session
from starledger.cli.systems.hex.refits import refits_taken
from starledger.common.refusal import bad_value
from starledger.common.words import fold, listed

commands = Commands()


def _berth(draft: Drafting, word: str) -> pb.BerthOption:
    """A player or a class will do for a berth, if it means only one."""
    offered = draft.asked.hex.berths
    found = [each for each in offered if fold(word) == each.berth] or [
        each for each in offered if fold(word) in ("", fold(each.seat), fold(each.design))
    ]
    if len(found) != 1:
        choices = [f"{each.berth} ({each.seat}'s {each.design})" for each in found or offered]
        raise bad_value("berth", f"Say which draw: {listed(choices, 'or')}.")
    return found[0]


@commands.add("ready")
def ready(
    session: Session,
    sending: Sending,
    berth: Annotated[str, typer.Argument(help="Or its class. Not needed if you drew one.")] = "",
    refit: Annotated[Many, typer.Option(metavar="NAME", help="Take it.")] = None,
    facing: Annotated[str, typer.Option(metavar="A-F", help="Default: toward the middle.")] = "",
    name: Annotated[str, typer.Option(help="Default: after its class.")] = "",
) -> None:
    """Choose a new ship's refits, heading and name."""
    draft = Drafting(session, sending, "ready")
    drawn, ships = _berth(draft, berth), draft.order.ready.ships
    [refits] = refits_taken([pb.HexDesign(refits=drawn.refits)], refit or ())
    drop(ships, lambda each: fold(each.berth) == drawn.berth)
    ships.add(berth=drawn.berth, refits=refits, facing=facing, name=name)
    draft.finish()


@commands.add("redraw")
def redraw(
    session: Session,
    sending: Sending,
    draws: Annotated[
        Many,
        typer.Argument(metavar="[DRAW]...", help="A player, a class or a berth."),
    ] = None,
) -> None:
    """Vote for other players' ships to be drawn again."""
    draft = Drafting(session, sending, "redraw")
    berths = draft.order.redraw.berths
    berths[:] = dict.fromkeys([*berths, *(_berth(draft, each).berth for each in draws or [""])])
    draft.finish()
