"""Looking at a game: its map, its units and their sheets."""

from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands
from starledger.cli.panels import REFEREED
from starledger.cli.parse.notation import When
from starledger.cli.render import prompts
from starledger.cli.render.terminal import emit, say
from starledger.cli.render.waits import wait_told
from starledger.cli.seat import own_seat
from starledger.cli.session import Session
from starledger.cli.systems.hex import table_board
from starledger.cli.systems.interface import Vantage
from starledger.cli.systems.registry import system_of
from starledger.common.clock import Time
from starledger.common.refusal import bad_value
from starledger.common.words import listed

commands = Commands()


@commands.add("board", REFEREED)
def board(
    session: Session,
    when: When,
    file: Annotated[
        Path | None, typer.Argument(help="An exported game. Default: the current game.")
    ] = None,
    ship: Annotated[
        str, typer.Option(metavar="NAME", help="Draw this ship's or berth's sheet.")
    ] = "",
    viewer: Annotated[
        str, typer.Option("--from", metavar="SHIP", help="Measure from it. Default: your first.")
    ] = "",
    around: Annotated[
        int | None, typer.Option(metavar="N", help="Draw only so many hexes or MU round that ship.")
    ] = None,
    with_map: Annotated[bool, typer.Option("--map/--no-map", help="Draw the map.")] = True,
) -> None:
    """Show a game's units and map, now or at any point. A FILE needs no server."""
    seat = "" if file or viewer or ship else own_seat(session)
    vantage = pb.Vantage(ship=ship or viewer, seat=seat)
    if file:
        from starledger.cli.commands.local.scoring import open_export  # It brings in the rules.

        view = open_export(file).board(when.point, vantage=vantage)
    else:
        view = session.game().board(when.point, vantage=vantage)
    if ship and not view.game.setup.refereed:
        raise bad_value("ship", "A table game has no ships' sheets. Try `starledger ship NAME`.")
    if ship:
        system_of(view).sheet(view, ship, session.json)
    elif session.json:
        emit(view)
    elif not view.game.setup.refereed:
        table_board.scene(view, _moment(view), Vantage(viewer, around, with_map))
    elif not view.board.pieces:
        _musters(view)
    else:
        system_of(view).scene(view, _headline(view), Vantage(viewer, around, with_map))


def _musters(view: pb.BoardView) -> None:
    tense = "has not" if view.game.stage == pb.STAGE_MUSTERING else "never"
    say(f'"{view.game.setup.title}" {tense} started. {prompts.waiting(view)}')
    if view.musters:
        say()
        system_of(view).fleets(view.musters)
    elif view.seats:
        say(f"Seated: {listed([seat.name for seat in view.seats])}.")


def _moment(view: pb.BoardView) -> str:
    return f'"{view.game.setup.title}" at {Time.of(view.game.clock)}.'


def _headline(view: pb.BoardView) -> str:
    news = [_moment(view), prompts.waiting(view)]
    if view.game.stage == pb.STAGE_PLAYING:
        news += (f"{seat.name} {words}." for seat in view.seats for words in _standing(seat))
    return " ".join(filter(None, [*news, *wait_told(view)]))


def _standing(seat: pb.Seat) -> list[str]:
    states = {
        "is passing": seat.passing,
        "has had enough": seat.had_enough,
        "is leaving": seat.leaving,
        "has left": seat.left,
    }
    return [words for words, holds in states.items() if holds]
