"""Looking at a refereed game: its map, its units and their sheets."""

from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import asking, battlefield, hex_map, ship_sheet
from starledger.cli.notation import When
from starledger.cli.offline import open_export
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, own_seat
from starledger.cli.session import Session
from starledger.cli.terminal import emit, say, table
from starledger.domain.game.clock import Time
from starledger.domain.game.refusal import not_found
from starledger.domain.game.words import fold, suggestion
from starledger.domain.hex.field import Field, Ship

commands = Commands()

_LEGEND = (
    f"A unit shows its facing: A is up, and B to F go clockwise. {hex_map.CROWD} is several units."
)


@commands.add("board", PANEL)
def board(
    session: Session,
    when: When,
    file: Annotated[
        Path | None, typer.Argument(help="An exported game. Default: the current game.")
    ] = None,
    ship: Annotated[str, typer.Option(metavar="NAME", help="Draw this ship's sheet.")] = "",
    viewer: Annotated[
        str, typer.Option("--from", metavar="SHIP", help="Measure from it. Default: your first.")
    ] = "",
    with_map: Annotated[bool, typer.Option("--map/--no-map", help="Draw the map.")] = True,
) -> None:
    """Show a refereed game's units and map, now or at any point. A FILE needs no server."""
    view = open_export(file).board(when.point) if file else session.game().board(when.point)
    field = battlefield.field_of(view)
    chosen = _find(field, ship or viewer) if ship or viewer else None
    if session.json:
        emit(_sheet_json(chosen) if chosen and ship else view)
    elif chosen and ship:
        _sheet(chosen)
    elif view.game.stage == pb.STAGE_MUSTERING:
        _musters(view)
    else:
        mine = [] if file or chosen else field.ships_of(own_seat(session))
        _battle(view, field, chosen or next(iter(mine), None), with_map)


def _find(field: Field, name: str) -> Ship:
    for ship in field.ships:
        if fold(ship.name) == fold(name):
            return ship
    hint = suggestion(name, (ship.name for ship in field.ships))
    raise not_found("ship", f'No ship on the map is called "{name[:40]}".{hint}')


def _musters(view: pb.BoardView) -> None:
    say(f'"{view.game.setup.title}" has not started. {asking.waiting(view)}')
    rows = [
        (each.side, each.player, s.name, s.design.name, s.design.bpv, f"{s.hex} {s.facing}")
        for each in view.musters
        for s in each.hex.ships
    ]
    if rows:
        say()
        table(["Side", "Player", "Ship", "Class", ">BPV", "Starts"], rows)


def _battle(view: pb.BoardView, field: Field, viewer: Ship | None, with_map: bool) -> None:
    news = [f'"{view.game.setup.title}" at {Time.of(view.game.clock)}.', asking.waiting(view)]
    if view.game.stage == pb.STAGE_PLAYING:
        news += (f"{seat.name} is passing." for seat in view.seats if seat.passing)
    say(" ".join(filter(None, news)) + "\n")
    keys = battlefield.keys(field)
    if not keys:
        say("Nothing is on the map.")
        return
    battlefield.list_units(field, viewer, keys)
    if with_map:
        marks = (
            (field.helms[name].hex, key + field.helms[name].facing) for name, key in keys.items()
        )
        say("\n".join(["", *hex_map.draw(marks), _LEGEND]))


def _sheet_json(ship: Ship) -> dict[str, object]:
    return {
        "name": ship.name,
        "seat": ship.seat,
        "design": ship.design.sheet,
        "helm": ship.helm,
        "damage": ship.damage,
        "readiness": ship.readiness,
        "stores": ship.stores if battlefield.is_known(ship) else None,
    }


def _sheet(ship: Ship) -> None:
    say(ship_sheet.draw(ship.design.sheet, ship.damage, ship.name))
    if battlefield.is_known(ship):
        say("\n" + "-- Secret stores ".ljust(ship_sheet.WIDTH, "-"))
        for label, text in battlefield.stores(ship):
            say(f"{label:<21} {text}")
    say(f"\n{battlefield.whereabouts(ship)}")
