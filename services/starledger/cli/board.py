"""Looking at a refereed game: its map, its units and their sheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import asking
from starledger.cli.hex import battlefield, hex_map, scenery, ship_sheet
from starledger.cli.notation import When
from starledger.cli.offline import open_export
from starledger.cli.options import Commands
from starledger.cli.seat import PANEL, own_seat
from starledger.cli.session import Session
from starledger.cli.terminal import emit, say, table
from starledger.domain.game.clock import Time
from starledger.domain.game.refusal import bad_value, not_found
from starledger.domain.game.words import fold, listed, suggestion
from starledger.domain.hex.field import Field, Ship, is_ship
from starledger.domain.hex.map import HEXES, within

commands = Commands()

_FACINGS = "A unit shows its facing: A is up, and B to F go clockwise."


@commands.add("board", PANEL)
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
        int | None, typer.Option(metavar="N", help="Draw only so many hexes round that ship.")
    ] = None,
    with_map: Annotated[bool, typer.Option("--map/--no-map", help="Draw the map.")] = True,
) -> None:
    """Show a refereed game's units and map, now or at any point. A FILE needs no server."""
    view = open_export(file).board(when.point) if file else session.game().board(when.point)
    field = battlefield.field_of(view)
    berth = field.board.parts(pb.Berth).get(fold(ship))
    if berth and berth.HasField("design"):
        if session.json:
            emit(berth)
        else:
            say(ship_sheet.draw(berth.design))
        return
    chosen = _find(field, ship or viewer) if ship or viewer else None
    if session.json:
        emit(_sheet_json(chosen) if chosen and ship else view)
    elif chosen and ship:
        _sheet(chosen)
    elif view.game.stage == pb.STAGE_MUSTERING:
        _musters(view)
    else:
        mine = [] if file or chosen else field.ships_of(own_seat(session))
        chosen = chosen or next(iter(mine), None)
        frame = _frame(field, chosen, around)
        _battle(view, field, chosen)
        if with_map:
            _map(field, frame)


def _find(field: Field, name: str) -> Ship:
    for ship in field.vessels:
        if fold(ship.name) == fold(name):
            return ship
    hint = suggestion(name, (ship.name for ship in field.vessels))
    raise not_found("ship", f'No ship on the map is called "{name[:40]}".{hint}')


def _musters(view: pb.BoardView) -> None:
    say(f'"{view.game.setup.title}" has not started. {asking.waiting(view)}')
    if view.seats and not view.musters:
        say(f"Seated: {listed([seat.name for seat in view.seats])}.")
    rows = [
        (each.side, each.player, s.name, s.design.name, s.design.bpv, f"{s.hex} {s.facing}")
        for each in view.musters
        for s in each.hex.ships
    ]
    if rows:
        say()
        table(["Side", "Player", "Ship", "Class", ">BPV", "Starts"], rows)


def _battle(view: pb.BoardView, field: Field, viewer: Ship | None) -> None:
    news = [f'"{view.game.setup.title}" at {Time.of(view.game.clock)}.', asking.waiting(view)]
    if view.game.stage == pb.STAGE_PLAYING:
        news += (f"{seat.name} {words}." for seat in view.seats for words in _standing(seat))
    say(" ".join(filter(None, news)) + "\n")
    if keys := battlefield.keys(field):
        battlefield.list_units(field, viewer, keys)
    else:
        say("No ship is on the map.")
    scenery.describe(field, viewer)


def _standing(seat: pb.Seat) -> list[str]:
    states = {
        "is passing": seat.passing,
        "has had enough": seat.had_enough,
        "is leaving": seat.leaving,
        "has left": seat.left,
    }
    return [words for words, holds in states.items() if holds]


def _map(field: Field, frame: Sequence[str]) -> None:
    keys, ground = battlefield.keys(field), scenery.ground(field)
    marks = [(field.helms[name].hex, key + field.helms[name].facing) for name, key in keys.items()]
    if not (lines := list(hex_map.draw(marks, ground, frame))):
        return
    meanings = {**battlefield.MEANINGS, **scenery.MEANINGS, hex_map.CROWD: "several units"}
    drawn = [f"{mark} {text}" for mark, text in meanings.items() if any(mark in x for x in lines)]
    say("\n".join(["", *lines, _FACINGS, *(["   ".join(drawn)] if drawn else [])]))


def _frame(field: Field, viewer: Ship | None, around: int | None) -> list[str]:
    if around is None:
        return list(HEXES) if field.space.barrier else []
    if viewer is None or around < hex_map.MARGIN:
        message = f"--around takes {hex_map.MARGIN} or more, and a ship of yours or --from SHIP."
        raise bad_value("around", message)
    return [place.label for place in within(viewer.hex, around - hex_map.MARGIN)]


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
    if is_ship(ship):
        say(ship_sheet.draw(ship.design.sheet, ship.damage, ship.name))
    else:
        say("\n".join([ship.name, *ship_sheet.weapons(ship.design.sheet, ship.damage)]))
    if battlefield.is_known(ship):
        say("\n" + "-- Secret stores ".ljust(ship_sheet.WIDTH, "-"))
        for label, text in battlefield.stores(ship):
            say(f"{label:<21} {text}")
    say(f"\n{battlefield.whereabouts(ship)}")
